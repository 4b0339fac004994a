"""What a roll would be made with, always from the side of whoever acts, and as far as this user may know."""

from collections.abc import Iterator

from bridge.protocol.description import Figures, Node, Tone
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised
from rules_core import Action, Entry
from rules_core.chapters.rolls import opposed
from rules_core.ledger import Lines, total_of
from rules_core.plans import Blow, Contest, Durability, Plan


def favouring(window: WindowContext, action: Action, plan: Plan) -> Lines:
    """Signed so that more is better for the actor, even when the roll is its foe's."""
    lines = plan.lines if plan.by == action.by and not isinstance(plan, Durability) else tuple(opposed(plan.lines))
    if isinstance(plan, Contest):
        lines = plan.against + lines
    return window.viewer.lines(lines)


def modifiers(window: WindowContext, entry: Entry) -> Iterator[Node]:
    """A line for each roll, named if there are several."""
    voice = window.voice
    for plan in entry.plans:
        lines = favouring(window, entry.action, plan)
        items: list[tuple[str, str, Tone]] = [(voice.line(line), voice.signed(line.value), "quiet") for line in lines]
        if len(entry.plans) > 1:
            name = voice.term("value", plan.hand) if isinstance(plan, Blow) and plan.melee else voice.roll(plan.name)
            items.insert(0, (capitalised(name), "", "plain"))
        if items:
            yield Figures(tuple(items))


def bottom_line(window: WindowContext, entry: Entry) -> str:
    """The sum. Where the foe's numbers are secret, it says that it is not the whole."""
    voice, action, last = window.voice, entry.action, entry.plans[-1]
    whole = window.viewer.knows_numbers(action.target)
    totals = [total_of(favouring(window, action, plan)) for plan in entry.plans if type(plan) is type(last)]
    if isinstance(last, Contest):
        return voice.say("panel.resists", needed=totals[0]) if whole else ""
    if isinstance(last, Durability):
        return ""
    sums = " / ".join(map(voice.signed, totals))
    return sums if whole else voice.say("panel.less_db", sums=sums)
