"""The one projection through which everything passes on its way to a player.

What is withheld depends on who takes part, never on a secret's value: a total that was shown only when the foe's DB
is 0 would give that DB away.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

from msgspec import Struct

from rules_core.ledger import Lines, Roll
from rules_core.outcome import Choice, Done, Event
from rules_core.state.fighter import Fighter

if TYPE_CHECKING:
    from rules_core.actions.action import Action

# Rolls that nothing of a foe's enters. Any other is taken to be built on both fighters.
UNOPPOSED = frozenset({"initiative", "riding", "critical", "fumble", "follow_up", "fall", "manoeuvre"})


@dataclass(frozen=True, slots=True)
class Secrets:
    """`players` holds the ids of the fighters that a player owns. `reveal` opens the NPCs' numbers to all."""

    players: Container[str]
    reveal: bool = False

    def guards(self, who: str | None) -> bool:
        return bool(who) and not self.reveal and who not in self.players


class Account(Struct, frozen=True):
    """As much of a roll as its reader may see."""

    name: str
    by: str
    dice: tuple[int, ...]
    lines: Lines
    total: int | None = None
    sides: int = 100
    table: str | None = None
    needed: int | None = None
    against: Lines = ()
    shift: int | None = None
    secret: bool = False

    @classmethod
    def of(cls, roll: Roll) -> Self:
        return cls(*(getattr(roll, field) for field in cls.__struct_fields__))

    @property
    def kind(self) -> str:
        return self.name.rpartition(".")[2]


class Report(Struct, frozen=True):
    """As much of a finished action as its reader may see. Initiative rolls come first to last."""

    rolls: tuple[Account, ...]
    events: tuple[Event, ...]
    choices: tuple[Choice, ...]
    offers: tuple["Action", ...]

    @classmethod
    def of(cls, done: Done) -> Self:
        """All of it, for the GM."""
        return cls(tuple(map(Account.of, in_order(done.rolls))), done.events, done.choices, done.offers)


def public(action: "Action", done: Done, secrets: Secrets, fighters: Mapping[str, Fighter] | None = None) -> Report:
    """What every player may know. Give `fighters` if the action may have removed one from the encounter."""
    known = fighters or done.encounter.fighters

    def unseen(who: object) -> bool:
        fighter = known.get(str(who))
        return fighter is not None and "hidden" in fighter.conditions

    opposed = secrets.guards(action.by) or secrets.guards(action.target)
    rolls = (roll for roll in in_order(done.rolls) if not roll.secret and not unseen(roll.by))
    events = (event for event in done.events if not event.secret and not unseen(event.args.get("who")))
    return Report(
        tuple(public_roll(roll, secrets, opposed) for roll in rolls),
        tuple(Event(event.rule, event.key, event.args, entry=event.entry) for event in events),
        tuple(choice for choice in done.choices if not secrets.guards(choice.by) and not unseen(choice.by)),
        tuple(offer for offer in done.offers if not unseen(offer.by) and not unseen(offer.target)),
    )


def public_roll(roll: Roll, secrets: Secrets, opposed: bool) -> Account:
    whole = Account.of(roll)
    lines = public_lines(roll.lines, secrets)
    withheld = (
        secrets.guards(roll.by)
        or (opposed and whole.kind not in UNOPPOSED)
        or any(line.secret or secrets.guards(line.owner) for line in roll.lines + roll.against)
    )
    if not withheld:
        return whole
    # The tracker shows an initiative's total, from which the dice would give the bonus.
    dice = () if whole.kind == "initiative" else roll.dice
    return Account(roll.name, roll.by, dice, lines, sides=roll.sides, table=roll.table)


def public_lines(lines: Lines, secrets: Secrets) -> Lines:
    """The lines of a roll or a plan that a player may read. Show no sum of them as if it were the whole."""
    return tuple(line for line in lines if not (line.secret or line.key == "cap" or secrets.guards(line.owner)))


def in_order(rolls: tuple[Roll, ...]) -> list[Roll]:
    return sorted(rolls, key=lambda roll: (1, -roll.total) if roll.name.endswith("initiative") else (0, 0))
