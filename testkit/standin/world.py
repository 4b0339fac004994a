"""A world, described from Python. Each method adds a document and returns its UUID."""

from hashlib import sha256

from .schema import complete

GM, GM2, PLAYER1, PLAYER2 = "gamemaster000001", "gamemaster000002", "player0000000001", "player0000000002"
USERS = {GM: ("Gamemaster", 4), GM2: ("Second GM", 4), PLAYER1: ("Player 1", 1), PLAYER2: ("Player 2", 1)}


def id_of(uuid):
    return uuid.rpartition(".")[2]


class WorldSetup:
    def __init__(self, id="stand-in", system="worldbuilding", settings=None, modules=()):
        self.id = id
        self.system = system
        self.modules = list(modules)
        self.settings = dict(settings or {})
        self.macro = ""  # JavaScript that a GM's page runs once it is ready
        self.documents = {}
        for user, (name, role) in USERS.items():
            self._add("User", {"_id": user, "name": name, "role": role})

    def scene(self, name="Field", *, size=100, distance=1, units="m", spaces=(20, 16)):
        """The first scene is the active one."""
        grid = {"type": 1, "size": size, "distance": distance, "units": units}
        extent = {"width": spaces[0] * size, "height": spaces[1] * size}
        first = not any(uuid.startswith("Scene.") for uuid in self.documents)
        return self._add("Scene", {"name": name, "active": first, "grid": grid, **extent})

    def actor(self, name, *, owner=None, items=(), **fields):
        items = [complete("Item", {"_id": self._id(index), **item}) for index, item in enumerate(items)]
        ownership = {"default": 0} | ({owner: 3} if owner else {})
        held = {item["_id"]: item for item in items}
        return self._add("Actor", {"name": name, "ownership": ownership, "items": held, **fields})

    def token(self, scene, actor, at, *, linked=False, bar=None, **fields):
        """`at` is the top-left corner in grid spaces, y downwards; `bar` is a path under the actor's `system`."""
        x, y = self._pixels(scene, at)
        data = {"x": x, "y": y, "actorLink": linked, "bar1": {"attribute": bar}}
        if actor:
            data |= {"name": self.documents[actor]["name"], "actorId": id_of(actor)}
        return self._add("Token", data | fields, scene)

    def wall(self, scene, start, end, **fields):
        return self._add("Wall", {"c": self._pixels(scene, (*start, *end)), **fields}, scene)

    def _pixels(self, scene, spaces):
        return [round(value * self.documents[scene]["grid"]["size"]) for value in spaces]

    def _id(self, salt=""):
        # The same from run to run, so that recordings are, and free of names, so that secrecy tests can search.
        return sha256(f"{len(self.documents)}/{salt}".encode()).hexdigest()[:16]

    def _add(self, kind, data, parent=None):
        document = complete(kind, {"_id": self._id(), **data})
        uuid = ".".join(filter(None, [parent, kind, document["_id"]]))
        self.documents[uuid] = document
        return uuid
