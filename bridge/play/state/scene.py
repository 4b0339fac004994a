"""One scene's fight: the encounter, and what the daemon keeps beside it."""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import quote

from msgspec import Struct
from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.play.state.batch import Batch
from bridge.play.state.board import Board
from bridge.play.state.characters import Character, Departed, RoundId, shared_actor, with_twins_alike
from bridge.play.state.fights import Fights
from bridge.play.state.pending import PendingAction
from bridge.play.state.steps import Step, StepId, TrackerTurn
from bridge.protocol.facts import Token
from bridge.storage.store import Store
from bridge.tactics.standing_orders import StandingOrders
from bridge.views.npcs.plan import Excuse, Remark
from rules_core.state.body import as_twin_of
from rules_core.state.encounter import Dropped, Encounter, Scene
from rules_core.state.fighter import Fighter

STEPS_KEPT = 64  # in memory, and one more for each live button, since every action looks at those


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
    resumed: bool = False  # the GM has just settled a mismatch, so the map may be of another moment
    batch: Batch | None = None  # the NPCs' turns, while they wait for somebody
    turn_left: TrackerTurn = TrackerTurn()  # by the latest batch
    remarks: list[Remark] = []  # what NPCs did in it that the GM had not been shown
    excused: dict[str, Excuse] = {}  # the NPCs that are not to be played in this round


class SceneState:
    """A scene's encounter, log and steps. Changes go to the store at once; after a roll-back, load it again."""

    def __init__(self, store: Store, id: str, on_character_changed: Callable[[str, str], None]) -> None:
        self.store, self.id, self._on_character_changed = store, id, on_character_changed
        self._place = quote(id, safe="")
        self._log_key, self._ground_key = f"fight/{self._place}", f"ground/{self._place}"
        self.log = log = store.get(self._log_key, SceneLog) or SceneLog()
        prefix = self._key("fighter", "")
        fighters = {key.removeprefix(prefix): store.get(key, Fighter) for key in sorted(store.under(prefix))}
        ground = store.get(self._ground_key, tuple[Dropped, ...]) or ()
        self.encounter = Encounter({}, log.round, log.scene, ground).with_fighters(fighters)
        prefix = self._key("link", "")
        self.links = {key.removeprefix(prefix): store.get(key, str) or "" for key in sorted(store.under(prefix))}
        self.board = Board()
        self.fights = Fights(self.step)
        self._steps = OrderedDict[StepId, Step]()
        self._sorts_newcomers = True

    @property
    def key(self) -> tuple[str, str]:
        """The name of this scene among those of all worlds."""
        return self.store.world, self.id

    @property
    def orders(self) -> StandingOrders:
        """The NPCs' orders, for the table and the simulator alike. They outlast a fight, and no Undo touches them."""
        return self.store.get(f"orders/{self._place}", StandingOrders) or StandingOrders()

    @orders.setter
    def orders(self, orders: StandingOrders) -> None:
        self.store.put(f"orders/{self._place}", None if orders == StandingOrders() else orders)

    def set_encounter(self, encounter: Encounter, changed: Iterable[str]) -> list[str]:
        """Make this the encounter, and store the fighters that have `changed`. Return them, with their twins."""
        before = self.encounter
        encounter, changed = with_twins_alike(before, encounter, changed, self.links)
        self.encounter = encounter
        if encounter.ground is not before.ground:
            self.store.put(self._ground_key, encounter.ground or None)
        if self._sorts_newcomers and any(key in encounter.fighters and key not in before.fighters for key in changed):
            self._sort_fighters()
        for key in changed:
            fighter, was = encounter.fighters.get(key), before.fighters.get(key)
            self.store.put(self._key("fighter", key), fighter)
            if fighter and key in self.links and (was is None or Character.of(was) != Character.of(fighter)):
                character = self.linked_character(key)
                if not (was and character and character.on(was) == fighter):  # or it has only caught up
                    self.keep_character(key, Character.of(fighter))
        return changed

    @contextmanager
    def many_joining(self) -> Iterator[None]:
        """Put newcomers in order once, after the block. Nothing in it may depend on the fighters' order."""
        self._sorts_newcomers = False
        try:
            yield
        finally:
            self._sorts_newcomers = True
            self._sort_fighters()

    def _sort_fighters(self) -> None:
        """The rules take fighters in order, so it must be the one that a restart will find."""
        self.encounter = replace(self.encounter, fighters=dict(sorted(self.encounter.fighters.items())))

    def save_log(self) -> None:
        """Put the log in the store. Call it before each commit."""
        log, encounter = self.log, self.encounter
        log.round, log.scene = encounter.round, encounter.scene.with_map_of(Scene())
        self.store.put(self._log_key, log if encounter.fighters or log.top or log.undone else None)

    def erase(self) -> None:
        """Delete the values of this scene and of its tokens. Load it again afterwards."""
        for key in self.store.under(""):
            match key.split("/", 2):
                case [_, self._place]:
                    self.store.put(key, None)
                case [_, self._place, token]:
                    self.store.put(key, None)
                    self.store.put(f"dealer/{token}", None)

    def link(self, token: Token) -> None:
        """Note which actor a token shares, if any, so that it is known after the token is deleted."""
        if (actor := shared_actor(token)) != self.links.get(token.id):
            self.store.put(self._key("link", token.id), actor)
            self.links.pop(token.id, None)
            self.links |= {token.id: actor} if actor else {}

    def twins(self, key: str) -> list[str]:
        """Return all the tokens of this token's character in the scene, itself and deleted ones included."""
        actor = self.links.get(key)
        return sorted(each for each, its in self.links.items() if its == actor) if actor else [key]

    def is_elsewhere(self, key: str) -> bool:
        """Whether a linked token's character has a token in another scene."""
        store, here = self.store, self._key("link", "")
        others = [link for link in store.under("link/") if not link.startswith(here)]
        fighters = [link.replace("link", "fighter", 1) for link in others if store.get(link, str) == self.links[key]]
        return any(store.get(fighter, Fighter) for fighter in fighters)

    def linked_character(self, key: str) -> Character | None:
        return self.store.get(f"actor/{self.links[key]}", Character) if key in self.links else None

    def keep_character(self, key: str, character: Character | None) -> None:
        """Store the character of a linked token, for all scenes. Any other token's is its fighter."""
        if actor := self.links.get(key):
            self.store.put(f"actor/{actor}", character)
            self._on_character_changed(self.id, actor)
            for twin in self.twins(key):
                if twin in self.board.tokens and twin not in self.encounter.fighters:
                    self.board.mark_dirty(twin)

    def departed(self, key: str) -> Departed | None:
        """Return what is stored of a token that is out of the fight: its whole fighter, or else its character."""
        if departed := self.store.get(self._key("departed", key), Departed):
            return departed
        character = None if key in self.links else self.store.get(self._key("token", key), Character)
        return Departed(replace(character.body(), id=key)) if character else None

    def absent(self, key: str) -> Fighter | None:
        """Return a deleted token's fighter, with all that has since happened to its character."""
        if (departed := self.departed(key)) is None:
            return None
        fighters, character = self.encounter.fighters, self.linked_character(key)
        if twin := next((fighters[each] for each in self.twins(key) if each in fighters), None):
            departed = replace(departed, fighter=as_twin_of(departed.fighter, twin))
        return character.on(departed.fighter) if character else departed.fighter

    def absentees(self) -> dict[str, Fighter]:
        """Return the fighters of the tokens deleted before this request, but for characters in play elsewhere."""
        prefix = self._key("departed", "")
        keys = [key.removeprefix(prefix) for key in sorted(self.store.under(prefix))]
        away = [key for key in keys if not (key in self.links and self.is_elsewhere(key))]
        return {key: fighter for key in away if (fighter := self.absent(key))}

    def set_absent(self, key: str, fighter: Fighter, *, leaving: bool = False, named: bool = False) -> None:
        """Store a deleted token's fighter as it is in this round. Its deleted twins keep in step."""
        last, shown = None if leaving else self.departed(key), self._actor_key("shown", key)
        if last and (was := self.linked_character(key)):
            last = replace(last, fighter=was.on(last.fighter))
        if last and last.fighter.hits != fighter.hits and self.store.get(shown, int) is None:
            self.store.put(shown, last.fighter.hits)
        self.clear_absent(key)
        mine = Departed(
            fighter, None if last and last.round is None else self.round_id(), last.named if last else named
        )
        self.store.put(self._key("departed", key), mine)
        for twin in self.twins(key):
            if twin != key and (its := self.departed(twin)):
                alike = replace(its, fighter=as_twin_of(its.fighter, fighter), round=mine.round)
                self.store.put(self._key("departed", twin), alike)
        self.keep_character(key, Character.of(fighter))

    def take_shown_hits(self, key: str) -> int | None:
        """Return, once, the hits that a token's actor was left with when an undo had no token to write to."""
        hits = self.store.get(self._actor_key("shown", key), int)
        self.store.put(self._actor_key("shown", key), None)
        return hits

    def owe(self, key: str, points: int) -> None:
        """Add to the experience that is still to be written to a token's actor."""
        self.store.put(self._actor_key("owed", key), self.take_owed(key) + points or None)

    def take_owed(self, key: str) -> int:
        """Return, once, the experience that is to be written to a token's actor."""
        if points := self.store.get(owed := self._actor_key("owed", key), int):
            self.store.put(owed, None)
        return points or 0

    def clear_absent(self, key: str) -> None:
        for kind in ("departed", "token"):
            self.store.put(self._key(kind, key), None)

    def forget(self, key: str) -> None:
        """Drop the character of a token whose sheet was taken back, so that it does not return by itself."""
        self.clear_absent(key)
        self.keep_character(key, None)

    def round_id(self) -> RoundId:
        """Return what tells the round in progress from all others, however the GM has renumbered it."""
        opening, number = self.log.opening, self.encounter.round
        while opening and (step := self.step(opening)).action is None:
            opening, number = step.opening, number + step.before.round - step.after.round
        return opening, number

    def add_step(self, step: Step) -> None:
        self.store.add_step(step)
        self._remember(step)

    def step(self, id: StepId) -> Step:
        give_way()
        return self._remember(self._steps.get(id) or self.store.step(id, Step))

    def past(self) -> Iterator[Step]:
        """Yield the steps not undone, latest first."""
        id = self.log.top
        while id:
            step = self.step(id)
            yield step
            id = step.parent

    def _remember(self, step: Step) -> Step:
        self._steps[step.id] = step
        self._steps.move_to_end(step.id)
        while len(self._steps) > STEPS_KEPT + len(self.log.live):
            self._steps.popitem(last=False)
        return step

    def _actor_key(self, kind: str, token: str) -> str:
        return f"{kind}/{self.links[token]}" if token in self.links else self._key(kind, token)

    def _key(self, kind: str, token: str) -> str:
        return f"{kind}/{self._place}/{token}"
