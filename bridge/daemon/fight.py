"""One scene's fight: the encounter, and what the daemon keeps beside it."""

from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from bridge.daemon.board import Board
from bridge.daemon.records import Record, shared_actor
from bridge.daemon.steps import AnyAction, Dice, Step, StepId
from bridge.daemon.store import Store
from bridge.protocol.facts import Sender, Token
from bridge.protocol.outbound import TokenState
from rules_core.outcome import Question
from rules_core.state.encounter import Dropped, Encounter, Scene
from rules_core.state.fighter import Fighter

STEPS_KEPT = 64  # in memory


class Attempt(Struct, frozen=True, omit_defaults=True):
    """An action on its way to being resolved, with the dice so far."""

    action: AnyAction
    sender: Sender
    dice: Dice = {}
    typed: frozenset[str] = frozenset()  # the fighters whose dice are thrown on the table
    amends: StepId | None = None
    pressed: str | None = None  # the button that offered it
    question: Question | None = None  # what it waits for; if it waits with none, the GM's approval


class Books(Struct, omit_defaults=True):
    """All that is stored of a fight besides its fighters and what lies on the ground. Most actions rewrite it."""

    round: int = 0
    scene: Scene = Scene()
    combat: str | None = None
    top: StepId | None = None  # the next to be undone
    opening: StepId | None = None  # the last step that changed the round
    undone: list[StepId] = []
    live: dict[str, StepId] = {}  # the buttons that can be pressed
    waiting: dict[str, Attempt] = {}
    throws: int = 0  # of resolutions that used dice
    hits_path: str = ""  # where its fighters' hits have been written
    overwrite: bool = False  # the GM chose to have the world follow the daemon


class Fight:
    """Changes go to the store as they are made. After a roll-back, load the fight again."""

    def __init__(self, store: Store, scene: str, actor_changed: Callable[[str, Token], None]) -> None:
        self.store, self.scene, self._actor_changed = store, scene, actor_changed
        self._place = quote(scene, safe="")
        self._key, self._ground_key = f"fight/{self._place}", f"ground/{self._place}"
        self.books = books = store.get(self._key, Books) or Books()
        prefix = self._fighter_key("")
        fighters = {key.removeprefix(prefix): store.get(key, Fighter) for key in sorted(store.under(prefix))}
        ground = store.get(self._ground_key, tuple[Dropped, ...]) or ()
        self.encounter = Encounter({}, books.round, books.scene, ground).with_fighters(fighters)
        self._steps: dict[StepId, Step] = {}
        self.forget_the_scene()

    def forget_the_scene(self) -> None:
        self.board = Board()
        self.shown: dict[str, TokenState] = {}
        self.shown_revealed = False
        self.queried_round: int | None = None  # the tracker's, when the GM was last asked about it

    def become(self, encounter: Encounter, changed: Iterable[str]) -> None:
        before, self.encounter = self.encounter, encounter
        if encounter.ground is not before.ground:
            self.store.put(self._ground_key, encounter.ground or None)
        changed = list(changed)
        if any(key in encounter.fighters and key not in before.fighters for key in changed):
            # The rules take fighters in order, so it must be the one that a restart will find.
            self.encounter = replace(encounter, fighters=dict(sorted(encounter.fighters.items())))
        for key in changed:
            fighter, token = encounter.fighters.get(key), self.board.tokens.get(key)
            self.store.put(self._fighter_key(key), fighter)
            if token and not fighter:  # its sheet was taken back, and must not return by itself
                self.store.put(self._record_key(token), None)
            elif token and fighter and shared_actor(token):
                was = before.fighters.get(key)
                if was is None or Record.of(was) != Record.of(fighter):
                    self.keep_record(token, fighter)

    def save_books(self) -> None:
        books, encounter = self.books, self.encounter
        books.round, books.scene = encounter.round, replace(encounter.scene, walls=())
        self.store.put(self._key, books if encounter.fighters or books.top or books.undone else None)

    def record(self, token: Token) -> Record | None:
        return self.store.get(self._record_key(token), Record)

    def keep_record(self, token: Token, fighter: Fighter) -> None:
        self.store.put(self._record_key(token), Record.of(fighter))
        if shared_actor(token):
            self._actor_changed(self.scene, token)

    def add_step(self, step: Step) -> None:
        self.store.add_step(step)
        self._remember(step)

    def step(self, id: StepId) -> Step:
        return self._steps.get(id) or self._remember(self.store.step(id))

    def past(self, start: StepId | None = None) -> Iterator[Step]:
        """The steps not undone, latest first."""
        id = start or self.books.top
        while id:
            step = self.step(id)
            yield step
            id = step.parent

    def _remember(self, step: Step) -> Step:
        self._steps[step.id] = step
        if len(self._steps) > STEPS_KEPT:
            del self._steps[next(iter(self._steps))]
        return step

    def _fighter_key(self, fighter: str) -> str:
        return f"fighter/{self._place}/{fighter}"

    def _record_key(self, token: Token) -> str:
        actor = shared_actor(token)
        return f"actor/{actor}" if actor else f"token/{self._place}/{token.id}"
