"""One action, from the encounter before it to the encounter after."""

from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from rules_core.actions.action import Action
from rules_core.actions.adjust import Adjust
from rules_core.actions.attack import Attack
from rules_core.actions.hazard import falls_to_offer
from rules_core.actions.strike import Strike
from rules_core.book.rulebook import Rulebook
from rules_core.dice import Dice
from rules_core.effects.noticing import try_hiding_places
from rules_core.effects.settling import settle
from rules_core.fight import Fight
from rules_core.messages import Interrupted, Question
from rules_core.outcome import Done, Outcome
from rules_core.state.encounter import Encounter


def resolve(encounter: Encounter, action: Action, dice: Dice, rulebook: Rulebook) -> Outcome:
    """Resolve an action: it is done, refused before any die, or stopped by a question. The encounter is not changed.

    Raises `BadDie` if a given die is not a face of that die.
    """
    fight = Fight(encounter, rulebook, dice, action.force, action.answers)
    try:
        action.prepare(fight).go()
        settle(fight)
        try_hiding_places(fight)
    except Interrupted as interruption:
        if isinstance(asked := interruption.outcome, Question) and (
            earlier := sum(len(roll.dice) for roll in fight.rolls if roll.name == asked.name)
        ):
            interruption.describe_die({"earlier_dice": earlier})
        return interruption.outcome
    fight.force = False
    offered = cast("list[Action]", fight.offers)
    offers = [*free_attacks(fight), *[offer for offer in offered if offer.is_allowed(fight)], *gm_rulings(fight)]
    offers += falls_to_offer(fight)
    changed = tuple([key for key in fight.touched if fight.fighters.get(key) != encounter.fighters.get(key)])
    events, choices = tuple(fight.events), tuple(fight.choices)
    return Done(
        fight.encounter(), changed, tuple(fight.rolls), events, choices, without_repeats(offers) if offers else ()
    )


def free_attacks(fight: Fight) -> Iterator[Action]:
    """Yield and announce the free attacks just granted that their holder can make. None is automatic (POS-6)."""
    for key in fight.touched:
        if not (fighter := fight.fighters.get(key)) or not fighter.turn.free_attacks:
            continue
        for granted in fighter.turn.free_attacks:
            if granted not in fight.before.fighters[key].turn.free_attacks:
                blows = (kind(by=key, target=granted.foe, free=True) for kind in (Attack, Strike))
                if blow := next((blow for blow in blows if blow.is_allowed(fight)), None):
                    fight.tell(granted.rule, "may_strike", who=key, foe=granted.foe)
                    yield blow


def gm_rulings(fight: Fight) -> Iterator[Action]:
    """Yield what an entry's words leave to the GM: a death that is not certain or, if they are unread, any fate."""
    for event in fight.events:
        entry = event.entry
        if not entry or not entry.needs_gm or fight[victim := str(event.args["who"])].wounds.dead:
            continue
        ruling = Adjust(by=victim)
        if entry.prose:
            yield from (replace(ruling, add=(fate,)) for fate in ("dead", "unconscious", "prone"))
        else:
            yield replace(ruling, dies_in=entry.may_die_in) if entry.may_die_in else replace(ruling, add=("dead",))


def without_repeats(actions: list[Action]) -> tuple[Action, ...]:
    return tuple(action for index, action in enumerate(actions) if action not in actions[:index])
