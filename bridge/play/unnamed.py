"""The numbers by which players tell apart the tokens whose names they are not shown."""

from urllib.parse import quote

from bridge.play.state.scene import SceneState


def number_of(scene: SceneState, token: str) -> int:
    """Return a token's number, for good. It gets the next when players first read of it, so none tells of a secret."""
    if number := given_number(scene, token):
        return number
    tokens = (*numbered(scene), token)
    scene.store.put(key_of(scene), tokens)
    scene.board.newly_numbered.append(token)
    return len(tokens)


def given_number(scene: SceneState, token: str) -> int | None:
    """Return a token's number, if it has one yet."""
    tokens = numbered(scene)
    return tokens.index(token) + 1 if token in tokens else None


def numbered(scene: SceneState) -> tuple[str, ...]:
    return scene.store.get(key_of(scene), tuple[str, ...]) or ()


def key_of(scene: SceneState) -> str:
    return f"unnamed/{quote(scene.id, safe='')}"
