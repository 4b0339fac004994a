"""The fields of each document, with their defaults. Any other field is a fault."""

from testkit.json_types import JsonObject

from .merge import merge

FIELDS: dict[str, JsonObject] = {
    "User": {"name": "", "role": 1, "character": None},
    "Scene": {
        "name": "",
        "active": False,
        "navigation": True,
        "width": 2000,
        "height": 1600,
        "padding": 0,
        "tokenVision": False,
        "grid": {"type": 1},
    },
    "Wall": {
        "c": [0, 0, 0, 0],
        "move": 20,
        "sight": 20,
        "door": 0,
        "ds": 0,
        "levels": [],
        "dir": 0,
        "threshold": {"sight": None},
    },
    "Region": {"name": "", "shapes": [], "elevation": {"bottom": None, "top": None}, "behaviors": []},
    # Items and status effects are kept inside their actor, by id, so that a token's delta merges over them.
    "Actor": {"name": "", "type": "character", "img": "", "system": {}, "ownership": {}, "items": {}, "effects": {}},
    "Item": {"name": "", "type": "item", "system": {}},
    "Token": {
        "name": "",
        "actorId": None,
        "actorLink": False,
        "delta": {},
        "x": 0,
        "y": 0,
        "elevation": 0,
        "level": "ground",  # this and a wall's `levels` are version 14's
        "width": 1,
        "height": 1,
        "sort": 0,
        "rotation": 0,
        "hidden": False,
        "disposition": -1,
        "displayName": 50,
        "texture": {"src": "icons/svg/mystery-man.svg"},
        "bar1": {"attribute": None},
        "bar2": {"attribute": None},
    },
    "Combat": {"scene": None, "active": False, "round": 0, "turn": None},
    "Combatant": {
        "tokenId": None,
        "sceneId": None,
        "actorId": None,
        "initiative": None,
        "hidden": False,
        "defeated": False,
    },
    "JournalEntry": {"name": "", "ownership": {}, "pages": []},
    "ChatMessage": {"author": None, "content": "", "speaker": {}, "whisper": []},
}


class RefusedError(Exception):
    """What Foundry's server would refuse too."""


class UnknownError(RefusedError):
    """What the stand-in does not imitate: it fails the test even if the module catches it."""


def check_fields(kind: str, data: JsonObject) -> None:
    for field in data:
        if field not in {"_id", "flags", *FIELDS[kind]}:
            raise UnknownError(f"{kind} has no field {field}")


def complete(kind: str, data: JsonObject) -> JsonObject:
    check_fields(kind, data)
    return merge(FIELDS[kind] | {"flags": {}}, data)
