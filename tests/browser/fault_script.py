"""What the table does in the fault run: two fights at once, with a character who is in both."""

from dataclasses import dataclass
from itertools import count, cycle

from testkit.browser.field import Skirmish
from testkit.standin import GM, PLAYER1
from testkit.standin.world import id_of

INTENTS = ("act", "undo", "redo")
# Each kind of step, with who takes it.
KINDS = {
    *((kind, GM) for kind in (*INTENTS, "round", "enlist", "drag", "delete", "restore", "paste")),
    *((kind, PLAYER1) for kind in ("act", "drag")),
}
VERBS = ("attack", "attack", "attack", "close", "grab", "hold", "throw", "escape", "stand", "shove", "disarm")
SPACE = 100  # pixels
MOST_TOKENS = 7  # in a scene


class TwoFights(Skirmish):
    """Wulf and Edda are linked, and in both scenes. So is Grim, the GM's, in the second; its other NPCs are not."""

    def __init__(self):
        super().__init__()
        self.bayan = self.fighter("Bayan", (11.5, 4.5), "avar_horse_archer", owner=PLAYER1, facing="east")
        self.mare = self.horse("Mare", (11, 4), "steppe_pony", rider=self.bayan, facing="east")
        self.fighter("Ragnar", (16, 9), "wrestler", facing="west")

        self.hall = self.scene("The hall", distance=1.5)
        for token, at in ((self.wulf, (5, 5)), (self.edda, (6, 6))):
            self.token(self.hall, f"Actor.{self.documents[token]['actorId']}", at, linked=True, disposition=1)
        self.guards = [
            self.token(self.hall, self.actor(name, system={"health": {"value": 80, "max": 80}}), at, linked=linked)
            for name, at, linked in (("Grim", (5, 6), True), ("Guard", (6, 5), False))
        ]
        for guard in self.guards:
            self.documents[guard] |= {"disposition": -1, "displayName": 30}


@dataclass
class Step:
    """A request to the daemon, if `kind` is one of the `INTENTS`; or else a user's change to Foundry's documents.

    The calm run notes the user's `own_writes`, the `writes` of the delivery that follows, and the `world` after it.
    """

    user: str
    scene: str
    kind: str
    details: dict
    own_writes: int = 0
    writes: int = 0
    world: tuple = ()

    @property
    def is_request(self):
        return self.kind in INTENTS


class Table:
    """The users of one scene. They look at the world as it is before each step that they propose."""

    def __init__(self, scene, server, rng):
        self.scene, self.server, self.rng = scene, server, rng
        self.deleted, self.copies, self.ids = [], set(), (f"{id_of(scene)[:8]}{n:08}" for n in count())

    def play_round(self):
        """Yield what they try. The rules refuse much of it."""
        rng = self.rng
        yield from self.enlist()
        yield self.step(GM, "round")
        parts = [*(self.fight() for _ in range(5)), self.drag(PLAYER1), self.drag(GM), self.edit_map()]
        parts += [self.undo(), rng.choice([self.heal(), self.ride(), self.edit_map()])]
        for part in rng.sample(parts, len(parts)):
            yield from part

    def enlist(self):
        """Put in the tracker the tokens that have come, or come back."""
        listed = {each["tokenId"] for each in self.server.database.all("Combatant").values()}
        if newcomers := [token["_id"] for token in self.tokens() if token["_id"] not in listed]:
            yield self.step(GM, "enlist", tokens=newcomers)

    def fight(self):
        """Have a fighter go up to its nearest foe, and try a few things on it."""
        by = self.rng.choice(self.tokens())
        foes = [each for each in self.tokens() if each["disposition"] != by["disposition"]]
        if not foes or by["name"] == "Mare":
            return
        user, foe = PLAYER1 if self.is_players(by) else GM, min(foes, key=lambda each: distance(by, each))
        if by["name"] == "Bayan":
            yield self.act(user, "shoot", by, target=foe["_id"])
            yield self.act(user, "reload", by)
            return
        if distance(by, foe) > SPACE:
            yield self.step(user, "drag", _id=by["_id"], **self.beside(foe))
        for verb in self.rng.sample(VERBS, 3):
            yield self.act(user, verb, by, target=None if verb == "stand" else foe["_id"])

    def heal(self):
        yield self.act(GM, "adjust", self.rng.choice(self.tokens()), heal=True)

    def ride(self):
        for mare in [token for token in self.tokens() if token["name"] == "Mare"][:1]:
            yield self.act(GM, "move", mare, to=[self.rng.randrange(15, 21), -self.rng.randrange(4, 9)])

    def drag(self, user):
        """Drag a token a little way, or to the side of another."""
        if mine := [token for token in self.tokens() if user == GM or self.is_players(token)]:
            token = self.rng.choice(mine)
            to = self.beside(self.rng.choice([token, self.rng.choice(self.tokens())]))
            if to != {"x": token["x"], "y": token["y"]}:
                yield self.step(user, "drag", _id=token["_id"], **to)

    def edit_map(self):
        """Bring back a deleted token, as Foundry's own undo does; or paste a token, or delete one."""
        rng, tokens = self.rng, self.tokens()
        token = rng.choice(tokens)
        if self.deleted and rng.random() < 0.8:
            yield self.step(GM, "restore", **self.deleted.pop())
        elif len(tokens) + len(self.deleted) < MOST_TOKENS and rng.random() < 0.5:
            copy = rng.choice([token, *self.deleted]) | {"_id": next(self.ids)} | self.beside(token)
            self.copies.add(copy["_id"])
            yield self.step(GM, "paste", **copy)
        elif len(self.deleted) < 2:
            self.deleted += [] if token["_id"] in self.copies else [token]
            yield self.step(GM, "delete", _id=token["_id"])

    def undo(self):
        for kind in self.rng.choice([(), ("undo",), ("undo", "redo"), ("undo", "undo", "redo")]):
            yield self.step(GM, kind)

    def tokens(self):
        return [token for uuid, token in self.server.database.all("Token").items() if uuid.startswith(self.scene)]

    def is_players(self, token):
        return PLAYER1 in self.server.database.read(f"Actor.{token['actorId']}")["ownership"]

    def beside(self, token):
        steps = self.rng.choice([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y])
        return {axis: min(max(token[axis] + SPACE * step, 0), 1800) for axis, step in zip("xy", steps, strict=True)}

    def act(self, user, verb, by, **fields):
        return self.step(user, "act", action={"do": verb, "by": by["_id"], **fields})

    def step(self, user, kind, /, **details):
        return Step(user, id_of(self.scene), kind, details)


def distance(token, other):
    return max(abs(other[axis] - token[axis]) for axis in "xy")


def proposals(field, server, rng):
    """Yield steps without end, a round of each scene in turn."""
    for table in cycle([Table(scene, server, rng) for scene in (field.map, field.hall)]):
        yield from table.play_round()
