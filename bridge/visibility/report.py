"""A finished action, less what its viewer may not know.

What is withheld depends on who takes part, never on a secret's value: a total that was shown only when the foe's DB
is 0 would give that DB away.
"""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from bridge.visibility.viewer import Viewer
from rules_core.actions.action import Action
from rules_core.ledger import Lines, Roll
from rules_core.outcome import Choice, Done, Event

# Rolls that nothing of a foe's enters. Any other is taken to be built on both fighters.
UNOPPOSED = frozenset({"initiative", "riding", "critical", "fumble", "follow_up", "fall", "manoeuvre"})
# Rolls whose result tells their total, so that their dice would give the bonus.
TELLING = frozenset({"initiative", "manoeuvre"})
# What an NPC does without the players being told.
UNANNOUNCED = frozenset(
    {
        "takes_stance",
        "from_next_round",
        "sneaks",
        "tires",
        "resistance_margin",
        "regains_hits",
        "injuries_heal",
        "finds_shots",
    }
)


class Account(Struct, frozen=True):
    """As much of a roll as its viewer may see."""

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
    """As much of a finished action as its viewer may see."""

    action: Action
    round: int
    rolls: tuple[Account, ...]
    events: tuple[Event, ...]
    choices: tuple[Choice, ...]
    offers: tuple[Action, ...]


def report_for(viewer: Viewer, action: Action, done: Done) -> Report:
    """Return what this viewer may know of an action."""
    round = done.encounter.round
    if viewer.gm:
        return Report(action, round, tuple(map(Account.of, done.rolls)), done.events, done.choices, done.offers)
    if action.is_widespread:
        action = replace(action, by="", target=None)

    def unseen(who: str) -> bool:
        """What befalls the hidden target of a visible fighter's deed is told, though not its name."""
        if action.starts_round and viewer.is_offstage(who):
            return True
        return viewer.overlooks(who) and (who != action.target or not action.is_deed or viewer.overlooks(action.by))

    # One who breaks a grip is told so, though the holder is hidden and the action names nobody.
    struggles = action.implies_its_target

    # That the GM forced an unannounced deed would announce it, on a card with nothing else.
    unannounced = UNANNOUNCED | {"forced"} if any(each.key in UNANNOUNCED for each in done.events) else UNANNOUNCED

    def told(event: Event) -> bool:
        who = str(event.args.get("who", action.by))
        if event.secret or unseen(who) or (event.key in unannounced and not viewer.knows_numbers(who)):
            return False
        foe = str(event.args.get("foe", ""))
        return not viewer.overlooks(foe) or (who == action.by and (foe == action.target or struggles))

    if sets_only_secrets(action):
        return Report(action_for(viewer, action), round, (), (), (), ())

    target = viewer.fighters.get(action.target or "")
    opposed = not (viewer.knows_numbers(action.by) and viewer.knows_numbers(action.target))
    opposed |= target is not None and target.turn.disengaging is not None
    return Report(
        action_for(viewer, action),
        round,
        tuple([roll_for(viewer, roll, opposed) for roll in done.rolls if not (roll.secret or unseen(roll.by))]),
        tuple([event for event in done.events if told(event)]),
        tuple([each for each in done.choices if viewer.knows_numbers(each.by) and not viewer.overlooks(each.by)]),
        tuple([offer for offer in done.offers if is_shown(viewer, offer)]),
    )


def is_shown(viewer: Viewer, offer: Action) -> bool:
    return not (offer.offered_in_secret or any(viewer.overlooks(who) for _, who in offer.fighters_named()))


def sets_only_secrets(action: Action) -> bool:
    """Whether all that it does is for the GM's eyes alone, as when the GM edits an awareness roll."""
    return action.sets_state and action.without(action.secret_fields) == action.keeping(("target",)) != action


def action_for(viewer: Viewer, action: Action) -> Action:
    """Return the action without the numbers that it sets on an NPC, or a roll that it sets on anybody."""
    if action.public_fields is not None and not viewer.knows_numbers(action.by):
        action = action.keeping(action.public_fields)
    return action.without(action.secret_fields)


def roll_for(viewer: Viewer, roll: Roll, opposed: bool) -> Account:
    """Return the roll as this viewer may see it. `opposed` tells that a foe's secret numbers may have entered it."""
    whole, guarded = Account.of(roll), not viewer.knows_numbers(roll.by)
    kind = whole.kind
    if not (guarded or (opposed and kind not in UNOPPOSED)):
        lines = roll.lines + roll.against
        if all(not line.secret and viewer.knows_numbers(line.owner) for line in lines):
            return whole
    if kind in TELLING and (guarded or (kind == "initiative" and any(line.secret for line in roll.lines))):
        # The tracker shows every initiative.
        return Account(roll.name, roll.by, (), (), roll.total if kind == "initiative" else None, roll.sides)
    return Account(roll.name, roll.by, roll.dice, viewer.lines(roll.lines), None, roll.sides, roll.table)
