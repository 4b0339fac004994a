"""From an action and what it did to a card."""

from bridge.cards.card import Card, LedgerRow, Passage, Tone
from bridge.cards.ledgers import ledger, summary
from bridge.cards.settings import rulings, settings
from bridge.text import Speaker
from bridge.visibility import Account, Report, Viewer, is_posted, report_for
from rules_core.actions.action import Action
from rules_core.actions.adjust import TOWARDS_TARGET
from rules_core.outcome import Done, Event, Refused

MOST_TURNS = 40  # the tracker shows the whole order

# The events that are an action's result, by the tone that they give its card, the weakest first.
RESULTS: dict[Tone, tuple[str, ...]] = {
    "plain": ("manoeuvre_result", "achieves", "unnoticed", "noticed", "surrenders", "flees", "binds"),
    "miss": (
        "misses", "clean_parry", "grab_fails", "grip_lost", "grip_reversed", "escape_fails", "keeps_item",
        "item_holds", "keeps_the_saddle", "cries_out", "aid_fails", "treatment_fails", "fails_to_resist",
    ),
    "hit": (
        "takes_hits", "grips", "holds", "escapes", "taken_down", "chokes", "item_at_feet", "item_flies", "item_taken",
        "item_breaks", "falls_from_saddle", "bleeding_stopped", "stabilised", "comes_round", "climbs_over",
        "treated", "resists",
    ),
    "critical": ("critical", "joint_broken", "neck_broken", "paralysed", "passes_out", "dies"),
    "fumble": ("fumbles", "loses_balance"),
}  # fmt: skip
TONES = tuple(RESULTS)
WEIGHTS = {key: weight for weight, keys in enumerate(RESULTS.values()) for key in keys}
SETTERS = frozenset({"takes_stance", "adjusted", "scene_changes"})


def card_of(action: Action, done: Done, viewer: Viewer, speaker: Speaker) -> Card:
    """Return an action's card, with as much as this viewer may know."""
    return compose(report_for(viewer, action, done), viewer, speaker)


def chat_card(report: Report, viewer: Viewer, speaker: Speaker) -> Card | None:
    """Return the card for the chat log, or None if the players have nothing to read or to press."""
    return compose(report, viewer, speaker) if is_posted(viewer, report) else None


def refusal_card(action: Action | str, refused: Refused, speaker: Speaker) -> Card:
    """Return the card of a refusal. `action` may be a bare verb, such as "undo"."""
    passages = Passage(refused.rule, speaker.refusal(refused), strong=True), Passage("", speaker.remedy(refused))
    verb, who, whom = (action, "", "") if isinstance(action, str) else (action.verb, *names(action, speaker))
    return Card(speaker.say("card.refused", verb=verb), who, whom, "refused", passages=passages)


def compose(report: Report, viewer: Viewer, speaker: Speaker) -> Card:
    speaker = speaker.to(viewer)
    action = report.action
    if action.sets_state and action.target and viewer.overlooks(action.target):
        action = action.without(TOWARDS_TARGET)  # a tie would betray who is at its other end
    opening = () if viewer.overlooks(action.by) else action.narration(report.events, report.offers)
    events = (*opening, *report.events)
    rolls = [roll for roll in report.rolls if roll.dice]
    return Card(
        heading(report, speaker),
        *names(action, speaker),
        tone=TONES[max([WEIGHTS.get(event.key, 0) for event in events], default=0)],
        rulings=rulings(action, events, speaker),
        passages=tuple([passage(event, action, speaker) for event in events if event.key != "forced"]),
        order=order(report.rolls, viewer, speaker) if action.rolls_initiative else (),
        summary=summary(rolls, speaker),
        ledgers=tuple([ledger(roll, speaker) for roll in rolls]),
        dice=tuple([(roll.sides, abs(die)) for roll in thrown(action, rolls) for die in roll.dice]),
    )


def thrown(action: Action, rolls: list[Account]) -> list[Account]:
    """Return the rolls whose dice tumble on the screen: none of a round's, and a die that victims share only once."""
    if action.starts_round:
        return []
    repeats = [roll for roll in rolls if roll.kind == "attack"][1:] if action.is_widespread else ()
    return [roll for roll in rolls if roll not in repeats]


def heading(report: Report, speaker: Speaker) -> str:
    """Return what was done: the verb, unless an event has a truer word for it, as "Charge" for an attack."""
    if report.action.starts_round:
        return speaker.say("card.round", round=report.round)
    for event in report.events:
        if speaker.knows(key := f"heading.{event.key}"):
            return speaker.say(key, **event.args)
    return speaker.verb(report.action.verb)


def names(action: Action, speaker: Speaker) -> tuple[str, str]:
    return speaker.name(action.by) if action.by else "", speaker.name(action.target) if action.target else ""


def passage(event: Event, action: Action, speaker: Speaker) -> Passage:
    text, strong = speaker.event(event), event.key in WEIGHTS
    if entry := event.entry:
        effects = tuple(speaker.effects(entry, after_a_blow=event.key == "critical"))
        return Passage(event.rule, text, speaker.words(entry.text), effects, strong, speaker.reading(entry))
    return Passage(event.rule, text, "", settings(action, speaker) if event.key in SETTERS else (), strong)


def order(rolls: tuple[Account, ...], viewer: Viewer, speaker: Speaker) -> tuple[LedgerRow, ...]:
    """Return the order of initiative. A ridden horse goes with its rider."""
    ridden = {fighter.mount for roll in rolls if (fighter := viewer.fighters.get(roll.by))}
    turns = [(roll.total or 0, roll.by) for roll in rolls if roll.kind == "initiative" and roll.by not in ridden]
    turns.sort(key=lambda turn: -turn[0])
    shown = tuple(LedgerRow(speaker.name(who), speaker.number(total)) for total, who in turns[:MOST_TURNS])
    more = len(turns) - MOST_TURNS
    return (*shown, LedgerRow(speaker.say("card.more", count=more), "")) if more > 0 else shown
