"""The numbers by which players tell apart the tokens whose names they are not shown."""

from urllib.parse import quote

from bridge.play.state.scene import SceneState


def number_of(scene: SceneState, token: str) -> int:
    """Return a token's number, for good. It gets the next when players first read of it, so none tells of a secret."""
    key = f"unnamed/{quote(scene.id, safe='')}"
    numbered = scene.store.get(key, tuple[str, ...]) or ()
    if token not in numbered:
        scene.store.put(key, numbered := (*numbered, token))
    return numbered.index(token) + 1
