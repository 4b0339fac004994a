"""The one projection through which everything passes on its way to a player.

What is withheld depends on who takes part, never on a secret's value: a total that was shown only when the foe's DB
is 0 would give that DB away.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.adjust import Adjust
from rules_core.actions.stance import Stance
from rules_core.ledger import Lines, Roll
from rules_core.outcome import Choice, Done, Event
from rules_core.state.fighter import Fighter

# Rolls that nothing of a foe's enters. Any other is taken to be built on both fighters.
UNOPPOSED = frozenset({"initiative", "riding", "critical", "fumble", "follow_up", "fall", "manoeuvre"})
# Rolls whose result tells their total, so that their dice would give the bonus.
TELLING = frozenset({"initiative", "manoeuvre"})
# What an NPC does without the players being told.
UNANNOUNCED = frozenset({"takes_stance", "from_next_round", "sneaks"})
# What anyone can see of the GM's changes to an NPC.
IN_PLAIN_SIGHT = ("add", "remove", "heal", "weapon", "off_hand", "shield", "gait", "mount")


@dataclass(frozen=True, slots=True)
class Secrets:
    """`players` holds the ids of the fighters that a player owns. `reveal` opens the NPCs' numbers to all.

    `offstage` are the NPCs left out of the tracker, such as the guards in the next room: a round does not name them.
    """

    players: Container[str]
    reveal: bool = False
    offstage: Container[str] = ()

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
        return cls(
            roll.name, roll.by, roll.dice, roll.lines, roll.total, roll.sides, roll.table, roll.needed, roll.against,
            roll.shift, roll.secret,
        )  # fmt: skip

    @property
    def kind(self) -> str:
        return self.name.rpartition(".")[2]


class Report(Struct, frozen=True):
    """As much of a finished action as its reader may see."""

    action: Action
    round: int
    rolls: tuple[Account, ...]
    events: tuple[Event, ...]
    choices: tuple[Choice, ...]
    offers: tuple[Action, ...]

    @classmethod
    def of(cls, action: Action, done: Done) -> Self:
        """All of it, for the GM."""
        rolls = tuple(map(Account.of, done.rolls))
        return cls(action, done.encounter.round, rolls, done.events, done.choices, done.offers)


def public(action: Action, done: Done, secrets: Secrets, fighters: Mapping[str, Fighter] | None = None) -> Report:
    """What every player may know. Give `fighters` if the action may have removed one from the encounter."""
    known = fighters or done.encounter.fighters

    def hidden(who: object) -> bool:
        fighter = known.get(str(who))
        return fighter is not None and "hidden" in fighter.conditions

    def unseen(who: object) -> bool:
        """What befalls the hidden target of a visible fighter is told, though not its name."""
        return who in secrets.offstage or (hidden(who) and (who != action.target or hidden(action.by)))

    def told(event: Event) -> bool:
        who = event.args.get("who", action.by)
        return not (event.secret or unseen(who) or (event.key in UNANNOUNCED and secrets.guards(str(who))))

    target = known.get(action.target or "")
    opposed = secrets.guards(action.by) or secrets.guards(action.target)
    opposed |= target is not None and target.turn.disengaging is not None
    return Report(
        public_action(action, secrets),
        done.encounter.round,
        tuple([public_roll(roll, secrets, opposed) for roll in done.rolls if not (roll.secret or unseen(roll.by))]),
        tuple([event for event in done.events if told(event)]),
        tuple([choice for choice in done.choices if not (secrets.guards(choice.by) or hidden(choice.by))]),
        tuple([offer for offer in done.offers if not (hidden(offer.by) or hidden(offer.target))]),
    )


def public_action(action: Action, secrets: Secrets) -> Action:
    """Without the numbers that it sets on an NPC, or a roll that it sets on anybody."""
    if isinstance(action, Adjust):
        if secrets.guards(action.by):
            return Adjust(by=action.by, **{field: getattr(action, field) for field in IN_PLAIN_SIGHT})
        return replace(action, awareness=None)
    if isinstance(action, Stance) and secrets.guards(action.by):
        return Stance(by=action.by, force=action.force)
    return action


def public_roll(roll: Roll, secrets: Secrets, opposed: bool) -> Account:
    whole, guarded = Account.of(roll), secrets.guards(roll.by)
    kind = whole.kind
    if not (guarded or (opposed and kind not in UNOPPOSED)):
        lines = roll.lines + roll.against
        if not any(line.secret or secrets.guards(line.owner) for line in lines):
            return whole
    if guarded and kind in TELLING:
        # The tracker shows every initiative.
        return Account(roll.name, roll.by, (), (), roll.total if kind == "initiative" else None, roll.sides)
    return Account(roll.name, roll.by, roll.dice, public_lines(roll.lines, secrets), None, roll.sides, roll.table)


def public_lines(lines: Lines, secrets: Secrets) -> Lines:
    """The lines of a roll or a plan that a player may read. Show no sum of them as if it were the whole."""
    return tuple([line for line in lines if not (line.secret or line.key == "cap" or secrets.guards(line.owner))])
