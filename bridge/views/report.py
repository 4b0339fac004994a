"""The report of a fight: the wounds that are left, and what counts for experience."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Node, Table, Text, View
from bridge.text import Speaker
from bridge.text.speaker import Unnamed
from bridge.views.context import WindowContext
from bridge.views.experience import claims, in_report
from bridge.views.paging import page_of
from bridge.views.scoresheet import Scoresheet
from bridge.views.words import by_side, condition_tags, hits_meter, some_of
from bridge.visibility import Viewer
from rules_core import Fighter
from rules_core.tally import Tally

COLUMNS = ("fighter", "wounds", "hits_dealt", "hits_taken", "criticals_dealt", "criticals_taken", "felled")
PASSING = frozenset({"mounted", "close", "gripping", "disengaging", "sheltering", "hidden", "prone", "downed"})


class Absentee(Struct, frozen=True):
    """A fighter whose token is deleted, and the name by which the viewer knew it, if it did."""

    fighter: Fighter
    name: str | Unnamed | None


class Remembering(Struct, frozen=True):
    """An audience that can still name those who are gone."""

    viewer: Viewer
    gone: Mapping[str, Absentee]

    def name(self, who: str) -> str | Unnamed | None:
        return self.gone[who].name if who in self.gone else self.viewer.name(who)

    def knows_of(self, who: str) -> bool:
        return self.gone[who].name is not None if who in self.gone else self.viewer.knows_of(who)


def report(
    window: WindowContext,
    score: Scoresheet,
    gone: Mapping[str, Absentee] | None = None,
    actors: Mapping[str, str] | None = None,
) -> View:
    viewer, audience = window.viewer, Remembering(window.viewer, gone or {})
    voice, tally = window.voice.to(audience), score.scorer.so_far()
    # A scene may hold many who had no part in this fight.
    took_part = {
        *viewer.players,
        *tally,
        *(key for deed in giving_way(score.deeds) if not viewer.overlooks(deed[0]) for key in deed),
    }
    absent = (each.fighter for key, each in audience.gone.items() if viewer.gm or audience.knows_of(key))
    shown = [
        each
        for each in giving_way((*window.fighters(), *absent))
        if each.id in took_part and viewer.knows_numbers(each.id)
    ]
    shown.sort(key=lambda each: (each.side, voice.name(each.id), each.id))
    page = page_of(window, "report", shown, lambda each: voice.name(each.id))
    rows = by_side(voice, page.items, lambda each: row(voice, audience, each, tally.get(each.id, Tally())))
    rounds = score.rounds
    children: tuple[Node, ...] = (
        Text(voice.say("report.rounds", rounds=rounds) if rounds else voice.say("window.before_fight"), "strong"),
        *page.controls,
        Table(tuple(voice.term("report.column", name) for name in COLUMNS), rows),
        Text(voice.say("report.note"), "quiet"),
        *in_report(window, claims(window, tally, (each.fighter for each in audience.gone.values()), actors or {})),
    )
    return View(voice.say("report.title"), children, width=800)


def row(voice: Speaker, audience: Remembering, fighter: Fighter, tally: Tally) -> tuple[Node, ...]:
    tags = Box(tuple(condition_tags(voice, fighter, PASSING)), "row")
    known = [voice.name(key) for key in tally.felled if audience.knows_of(key)]
    felled = (figure(voice, len(tally.felled)), Text(some_of(voice, known, most=3), "quiet"))
    return (
        Text(voice.name(fighter.id), "strong"),
        Box((hits_meter(voice, fighter), tags), "tight"),
        figure(voice, tally.hits_dealt),
        figure(voice, tally.hits_taken),
        severities(tally.criticals_dealt),
        severities(tally.criticals_taken),
        Box(felled, "tight"),
    )


def figure(voice: Speaker, count: int) -> Text:
    return Text(voice.number(count)) if count else Text("–", "quiet")


def severities(criticals: Counter[str]) -> Text:
    text = ", ".join(f"{count}×{severity}" if count > 1 else severity for severity, count in sorted(criticals.items()))
    return Text(text) if text else Text("–", "quiet")
