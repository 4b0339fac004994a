"""The working copy of an encounter, for the time of one action."""

from collections.abc import Mapping
from typing import Any, Protocol

from msgspec import Struct
from msgspec.structs import replace

from rules_core.book.gear import Shield, Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Critical
from rules_core.dice import Dice
from rules_core.ledger import Roll
from rules_core.messages import Answer, Choice, Event, Interrupted, Option, Refused
from rules_core.state.encounter import CELL, Encounter, cell, regrid
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place


class Offer(Protocol):
    """A follow-up action, as far as a fight needs to know one."""

    def prepare(self, fight: "Fight") -> object: ...


class Pass(Struct, frozen=True):
    """MNT-14: where on a horse's ride a blow found it or its `rider`, and where either would come to lie."""

    rider: str | None
    met_at: Place
    falls_at: Place


def refusal(rule: str, key: str, **args: str | int | float) -> Interrupted:
    """Return a refusal to raise when the action means nothing, so that even the GM cannot force it."""
    return Interrupted(Refused(rule, key, args))


class Fight:
    """The working copy of an encounter. The chapters only read it; actions change it and tell what happened.

    A `Fighter` is a snapshot: after a change, look it up again with `fight[id]`.
    """

    def __init__(
        self,
        encounter: Encounter,
        rules: Rulebook,
        dice: Dice,
        force: bool = False,
        answers: Mapping[str, Answer] | None = None,
    ) -> None:
        self.before, self.rules, self.rulings, self.dice = encounter, rules, rules.rulings, dice
        self.force, self.answers = force, answers or {}
        self.fighters, self._grid = dict(encounter.fighters), encounter.grid
        self.round, self.scene, self.ground = encounter.round, encounter.scene, encounter.ground
        self.widest_reach: float | None = None  # worked out only by an action that looks round every fighter
        self.last_exchange: object = None  # kept by `exchange`, since a menu asks for the same one for each verb
        self.touched: dict[str, None] = {}
        self.rolls: list[Roll] = []
        self.events: list[Event] = []
        self.choices: list[Choice] = []
        self.passes: dict[str, Pass] = {}  # by horse, until the blow is settled
        self.settled = 0  # the events that have already had their consequences
        self.offers: list[Offer] = []

    def __getitem__(self, key: str) -> Fighter:
        return self.fighters[key]

    def near(self, place: Place, radius: float) -> list[Fighter]:
        """Return all the fighters within a radius, and perhaps some others."""
        span = 2 * radius / CELL + 2  # the most cells that a side can meet
        if span * span >= len(self.fighters):
            return list(self.fighters.values())
        columns = range(int((place.x - radius) // CELL), int((place.x + radius) // CELL) + 1)
        rows = range(int((place.y - radius) // CELL), int((place.y + radius) // CELL) + 1)
        return [self.fighters[key] for x in columns for y in rows for key in self._grid.get(cell(x, y), ())]

    def weapon(self, fighter: Fighter) -> Weapon | None:
        if not (key := fighter.kit.weapon):
            return None
        return self.rules.weapon(key, fighter.sheet) if fighter.sheet.own else self.rules.weapons.get(key)

    def off_hand(self, fighter: Fighter) -> Weapon | None:
        key = fighter.kit.off_hand
        return self.rules.weapon(key, fighter.sheet) if key else None

    def shield(self, fighter: Fighter) -> Shield | None:
        """The shield that guards the fighter: on its arm, or slung from its shoulder."""
        kit = fighter.kit
        return self.rules.shields.get(kit.shield) if kit.shield and kit.shield_on in ("arm", "slung") else None

    def put(self, fighter: Fighter) -> None:
        self._grid = regrid(self._grid, self.fighters.get(fighter.id), fighter)
        self.fighters[fighter.id] = fighter
        self.touched[fighter.id] = None

    def remove(self, key: str) -> None:
        self._grid = regrid(self._grid, self.fighters.pop(key), None)
        self.touched[key] = None

    def change(self, key: str, **fields: Any) -> None:
        fighter = replace(self.fighters[key], **fields)
        if "place" in fields:
            self._grid = regrid(self._grid, self.fighters[key], fighter)
        self.fighters[key], self.touched[key] = fighter, None

    def change_turn(self, key: str, **fields: Any) -> None:
        fighter = self.fighters[key]
        self.fighters[key], self.touched[key] = replace(fighter, turn=replace(fighter.turn, **fields)), None

    def change_kit(self, key: str, **fields: Any) -> None:
        self.change(key, kit=replace(self.fighters[key].kit, **fields))

    def change_stance(self, key: str, **fields: Any) -> None:
        self.change(key, stance=replace(self.fighters[key].stance, **fields))

    def require(self, holds: object, rule: str, key: str, **args: str | int | float) -> None:
        """Refuses the action unless the condition holds or the GM forces it."""
        if holds:
            return
        if not self.force:
            raise Interrupted(Refused(rule, key, args, forcible=True))
        if not any(event.key == "forced" and event.rule == rule for event in self.events):
            self.tell(rule, "forced")

    def tell(
        self, rule: str, key: str, entry: Critical | None = None, secret: bool = False, **args: str | int | float
    ) -> None:
        self.events.append(Event(rule, key, args, len(self.rolls), entry, secret))

    def choose(self, rule: str, key: str, default: Answer, options: tuple[Option, ...], by: str | None) -> Answer:
        """Settles a point by default, unless an amendment has answered it otherwise."""
        earlier = sum(choice.key == key for choice in self.choices)
        name = f"{key}.{earlier + 1}" if earlier else key
        answer = self.answers.get(name, default)
        chosen = answer if any(option.answer == answer for option in options) else default
        self.choices.append(Choice(rule, name, key, chosen, options, by))
        return chosen

    def encounter(self) -> Encounter:
        return Encounter(self.fighters, self.round, self.scene, self.ground, self._grid)
