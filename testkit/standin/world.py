"""A world, described from Python. Each method adds a document and returns its UUID."""

from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from testkit.json_types import JsonObject

from .schema import complete

Point = tuple[float, float]  # in grid spaces, y downwards

GM, GM2, PLAYER1, PLAYER2 = "gamemaster000001", "gamemaster000002", "player0000000001", "player0000000002"
USERS = {GM: ("Gamemaster", 4), GM2: ("Second GM", 4), PLAYER1: ("Player 1", 1), PLAYER2: ("Player 2", 1)}


def id_of(uuid: str) -> str:
    return uuid.rpartition(".")[2]


class WorldSetup:
    """The documents and settings with which a stand-in's world starts."""

    def __init__(
        self,
        id: str = "stand-in",
        system: str = "worldbuilding",
        settings: JsonObject | None = None,
        modules: Iterable[str] = (),
    ) -> None:
        self.id = id
        self.system = system
        self.modules = list(modules)
        self.settings = dict(settings or {})
        self.folders: dict[str, Path] = {}  # served from the data folder, by the start of their paths
        self.macro = ""  # JavaScript that a GM's page runs once it is ready
        self.documents: dict[str, JsonObject] = {}
        for user, (name, role) in USERS.items():
            self._add("User", {"_id": user, "name": name, "role": role})

    def scene(
        self,
        name: str = "Field",
        *,
        size: int = 100,
        distance: float = 1,
        units: str = "m",
        spaces: tuple[int, int] = (20, 16),
        grid_type: int = 1,
    ) -> str:
        """Add a scene. The first is the active one."""
        grid = {"type": grid_type, "size": size, "distance": distance, "units": units}
        extent = {"width": spaces[0] * size, "height": spaces[1] * size}
        first = not any(uuid.startswith("Scene.") for uuid in self.documents)
        return self._add("Scene", {"name": name, "active": first, "grid": grid, **extent})

    def actor(self, name: str, *, owner: str | None = None, items: Iterable[JsonObject] = (), **fields: object) -> str:
        items = [complete("Item", {"_id": self._id(index), **item}) for index, item in enumerate(items)]
        ownership = {"default": 0} | ({owner: 3} if owner else {})
        held = {item["_id"]: item for item in items}
        return self._add("Actor", {"name": name, "ownership": ownership, "items": held, **fields})

    def token(
        self,
        scene: str,
        actor: str | None,
        at: Point,
        *,
        linked: bool = False,
        bar: str | None = None,
        **fields: object,
    ) -> str:
        """Add a token, its top-left corner `at` so many grid spaces. `bar` is a path under the actor's `system`."""
        x, y = self._pixels(scene, at)
        data: JsonObject = {"x": x, "y": y, "actorLink": linked, "bar1": {"attribute": bar}}
        if actor:
            data |= {"name": self.documents[actor]["name"], "actorId": id_of(actor)}
        return self._add("Token", data | fields, scene)

    def wall(self, scene: str, start: Point, end: Point, **fields: object) -> str:
        return self._add("Wall", {"c": self._pixels(scene, (*start, *end)), **fields}, scene)

    def floor(self, scene: str, elevation: float, *corners: Point) -> str:
        """Add a region that is a surface, as version 14 has them."""
        shape = {"type": "polygon", "points": [pixel for corner in corners for pixel in self._pixels(scene, corner)]}
        surface = {"type": "defineSurface", "system": {"placement": "bottom", "sight": True, "move": True}}
        return self._add(
            "Region", {"shapes": [shape], "elevation": {"bottom": elevation}, "behaviors": [surface]}, scene
        )

    def _pixels(self, scene: str, spaces: Iterable[float]) -> list[int]:
        return [round(value * self.documents[scene]["grid"]["size"]) for value in spaces]

    def _id(self, salt: int | str = "") -> str:
        # The same from run to run, so that recordings are, and free of names, so that secrecy tests can search.
        return sha256(f"{len(self.documents)}/{salt}".encode()).hexdigest()[:16]

    def _add(self, kind: str, data: JsonObject, parent: str | None = None) -> str:
        document = complete(kind, {"_id": self._id(), **data})
        uuid = ".".join(filter(None, [parent, kind, document["_id"]]))
        self.documents[uuid] = document
        return uuid
