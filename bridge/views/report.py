"""The report of a fight: the wounds that are left, and what counts for experience."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from bridge.protocol.description import Box, Node, Table, Text, View
from bridge.views.context import PastAction, WindowContext
from bridge.views.words import by_side, condition_tags, hits_meter, some_of
from rules_core import Fighter

COLUMNS = ("fighter", "wounds", "hits_dealt", "hits_taken", "criticals_dealt", "criticals_taken", "felled")
PASSING = frozenset({"mounted", "close", "gripping", "disengaging", "sheltering", "hidden", "prone", "downed"})


@dataclass
class Tally:
    """Criticals are counted by severity."""

    hits_dealt: int = 0
    hits_taken: int = 0
    criticals_dealt: Counter[str] = field(default_factory=Counter)
    criticals_taken: Counter[str] = field(default_factory=Counter)
    felled: list[str] = field(default_factory=list)


def tallies(history: Sequence[PastAction]) -> defaultdict[str, Tally]:
    """A foe that dies or passes out counts once, for whoever harmed it last."""
    tally: defaultdict[str, Tally] = defaultdict(Tally)
    last_harmed_by: dict[str, str] = {}
    felled: set[str] = set()
    for past in history:
        if past.action.harms_without_roll and past.action.target:
            last_harmed_by[past.action.target] = past.action.by
        for event in past.events:
            victim = str(event.args.get("who"))
            if event.key in ("dies", "passes_out") and victim in last_harmed_by and victim not in felled:
                felled.add(victim)
                tally[last_harmed_by[victim]].felled.append(victim)
            hits = (
                int(event.args["hits"])
                if event.key in ("takes_hits", "bleeds")
                else event.entry.hits
                if event.entry
                else 0
            )
            tally[victim].hits_taken += hits
            if event.key not in ("takes_hits", "critical"):
                continue
            severity = [str(event.args["severity"])] if event.key == "critical" else []
            tally[victim].criticals_taken.update(severity)
            if (dealer := past.rolls[event.after - 1].by) != victim:  # a fall is rolled by whoever falls
                last_harmed_by[victim] = dealer
                tally[dealer].hits_dealt += hits
                tally[dealer].criticals_dealt.update(severity)
    return tally


def report(window: WindowContext, history: Sequence[PastAction]) -> View:
    voice, tally = window.voice, tallies(history)
    # A scene may hold many who had no part in this fight.
    took_part = {*window.viewer.players, *(key for key, each in tally.items() if each != Tally())}
    known = (past.action for past in history if past.rolls and not window.viewer.overlooks(past.action.by))
    took_part |= {key for action in known for key in (action.by, action.target) if key}
    shown = [each for each in window.fighters() if each.id in took_part and window.viewer.knows_numbers(each.id)]
    rows = by_side(voice, shown, lambda fighter: row(window, fighter, tally[fighter.id]))
    rounds = max((past.round for past in history), default=0)
    children: tuple[Node, ...] = (
        Text(voice.say("report.rounds", rounds=rounds) if rounds else voice.say("window.before_fight"), "strong"),
        Table(tuple(voice.term("report.column", name) for name in COLUMNS), rows),
        Text(voice.say("report.note"), "quiet"),
    )
    return View(voice.say("report.title"), children, width=800)


def row(window: WindowContext, fighter: Fighter, tally: Tally) -> tuple[Node, ...]:
    voice = window.voice
    tags = Box(tuple(condition_tags(voice, fighter, PASSING)), "row")
    still_here = [voice.name(key) for key in tally.felled if window.viewer.knows_of(key)]
    felled = (figure(window, len(tally.felled)), Text(some_of(voice, still_here, most=3), "quiet"))
    return (
        Text(voice.name(fighter.id), "strong"),
        Box((hits_meter(voice, fighter), tags), "tight"),
        figure(window, tally.hits_dealt),
        figure(window, tally.hits_taken),
        severities(tally.criticals_dealt),
        severities(tally.criticals_taken),
        Box(felled, "tight"),
    )


def figure(window: WindowContext, count: int) -> Text:
    return Text(window.voice.number(count)) if count else Text("–", "quiet")


def severities(criticals: Counter[str]) -> Text:
    text = ", ".join(f"{count}×{severity}" if count > 1 else severity for severity, count in sorted(criticals.items()))
    return Text(text) if text else Text("–", "quiet")
