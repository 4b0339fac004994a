"""One scene's fight: the encounter, and what the daemon keeps beside it."""

from collections.abc import Callable, Iterable, Iterator
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from bridge.play.state.board import Board
from bridge.play.state.characters import Character, shared_actor
from bridge.play.state.pending import PendingAction
from bridge.play.state.steps import Step, StepId
from bridge.protocol.facts import Token
from bridge.storage.store import Store
from rules_core.state.encounter import Dropped, Encounter, Scene
from rules_core.state.fighter import Fighter

STEPS_KEPT = 64  # in memory


class SceneLog(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """All that is stored of a fight besides its fighters and what lies on the ground. Most actions rewrite it."""

    round: int = 0
    scene: Scene = Scene()
    combat: str | None = None
    top: StepId | None = None  # the next to be undone
    opening: StepId | None = None  # the last step that changed the round
    undone: list[StepId] = []
    live: dict[str, StepId] = {}  # the buttons that can be pressed
    waiting: dict[str, PendingAction] = {}
    throws: int = 0  # of resolutions that used dice
    hits_path: str = ""  # where its fighters' hits have been written
    overwrite: bool = False  # the GM chose to have the world follow the daemon


class SceneState:
    """A scene's encounter, log and steps. Changes go to the store at once; after a roll-back, load it again."""

    def __init__(self, store: Store, id: str, on_character_changed: Callable[[str, Token], None]) -> None:
        self.store, self.id, self._on_character_changed = store, id, on_character_changed
        self._place = quote(id, safe="")
        self._log_key, self._ground_key = f"fight/{self._place}", f"ground/{self._place}"
        self.log = log = store.get(self._log_key, SceneLog) or SceneLog()
        prefix = self._fighter_key("")
        fighters = {key.removeprefix(prefix): store.get(key, Fighter) for key in sorted(store.under(prefix))}
        ground = store.get(self._ground_key, tuple[Dropped, ...]) or ()
        self.encounter = Encounter({}, log.round, log.scene, ground).with_fighters(fighters)
        self.board = Board()
        self._steps: dict[StepId, Step] = {}

    @property
    def key(self) -> tuple[str, str]:
        """The name of this scene among those of all worlds."""
        return self.store.world, self.id

    def set_encounter(self, encounter: Encounter, changed: Iterable[str]) -> None:
        """Make this the encounter, and store the fighters that have `changed`."""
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
                self.store.put(self._character_key(token), None)
            elif token and fighter and shared_actor(token):
                was = before.fighters.get(key)
                if was is None or Character.of(was) != Character.of(fighter):
                    self.keep_character(token, fighter)

    def save_log(self) -> None:
        """Put the log in the store. Call it before each commit."""
        log, encounter = self.log, self.encounter
        log.round, log.scene = encounter.round, replace(encounter.scene, walls=())
        self.store.put(self._log_key, log if encounter.fighters or log.top or log.undone else None)

    def character(self, token: Token) -> Character | None:
        return self.store.get(self._character_key(token), Character)

    def keep_character(self, token: Token, fighter: Fighter) -> None:
        self.store.put(self._character_key(token), Character.of(fighter))
        if shared_actor(token):
            self._on_character_changed(self.id, token)

    def add_step(self, step: Step) -> None:
        self.store.add_step(step)
        self._remember(step)

    def step(self, id: StepId) -> Step:
        return self._steps.get(id) or self._remember(self.store.step(id, Step))

    def past(self) -> Iterator[Step]:
        """Yield the steps not undone, latest first."""
        id = self.log.top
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

    def _character_key(self, token: Token) -> str:
        actor = shared_actor(token)
        return f"actor/{actor}" if actor else f"token/{self._place}/{token.id}"
