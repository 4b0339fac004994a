"""The GM's window on what became of actors' skills and gear, where each can be corrected."""

from collections.abc import Iterator, Mapping, Sequence

from bridge.protocol.description import Box, Datum, Fold, Form, Node, Select, Table, Tag, Text, Tone, View
from bridge.protocol.intents import Correct
from bridge.systems.adapter import Match
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.words import gear_in_hand, notice
from rules_core.book.gear import CATEGORIES, CATEGORY_OF

ALL = ""
TONES: dict[str, Tone] = {"unknown": "bad", "guessed": "warning", "stand_in": "warning", "corrected": "good"}


def mapping(window: WindowContext, actors: Mapping[str, Sequence[Match]], chosen: str | None) -> View:
    """Build the window that maps actors' gear and skills to the rulebook's.

    `actors` are by token. Showing them all, a name that several share is listed once.
    """
    voice, fighters = window.voice, window.encounter.fighters
    if not actors:
        return notice(voice, "mapping.nobody")
    chosen = str(window.draft("who").get("token", chosen))
    chosen = chosen if chosen in actors else ALL
    people = (
        (ALL, voice.say("mapping.everyone"), ""),
        *sorted(((key, voice.name(key), "") for key in actors), key=label),
    )
    children: list[Node] = [Form("who", (Select("token", voice.say("mapping.actor"), chosen, people),), live=True)]
    if fighter := fighters.get(chosen):
        sheet = fighter.sheet
        figures = {"hits": sheet.hits, "armour": sheet.armour, "db": sheet.db, "quickness": sheet.quickness}
        children.append(Text(voice.say("mapping.body", **figures, gear=gear_in_hand(voice, fighter))))
    children.append(Text(voice.say("mapping.hint"), "quiet"))

    shown = {match.key: match for key in ([chosen] if chosen else actors) for match in actors[key]}
    for status in sorted({match.status for match in shown.values()} & {"inferred", "stand_in"}):
        children.append(Text(voice.term("mapping.why", status), "quiet"))
    groups: dict[str, list[Match]] = {"doubtful": [], "mapped": [], "dropped": []}
    for match in sorted(shown.values(), key=lambda match: (match.kind == "skill", match.key)):
        groups["doubtful" if match.doubtful else "mapped" if match.becomes else "dropped"].append(match)
    head = voice.say("mapping.name"), "", "", voice.say("mapping.becomes")
    for group, matches in groups.items():
        if matches:
            rows = tuple(row(window, match, bool(chosen)) for match in matches)
            table = Form(group, (Table(head, rows),), intent=carry(Correct()), sparse=True)
            title = voice.say(f"mapping.group.{group}", count=len(matches))
            children.append(Fold(group, title, (table,)) if group == "dropped" else Box((table,), title=title))
    return View(voice.say("mapping.title"), tuple(children), width=640)


def label(option: tuple[Datum, str, str]) -> tuple[str, str]:
    return option[2], option[1]


def row(window: WindowContext, match: Match, with_figures: bool) -> tuple[Node, ...]:
    voice = window.voice
    first: list[tuple[Datum, str, str]] = [("", voice.say("mapping.nothing"), "")]
    if match.status == "corrected":
        first.append((None, voice.say("mapping.forget"), ""))
    select = Select(match.key, match.name, match.becomes, (*first, *sorted(choices(window, match), key=label)))
    return (
        Text(f"{match.name} ({match.figures})" if with_figures and match.figures else match.name),
        Text(voice.term("mapping.kind", match.kind), "quiet"),
        Tag(voice.term("mapping.status", match.status), TONES.get(match.status, "plain")),
        select,
    )


def choices(window: WindowContext, match: Match) -> Iterator[tuple[Datum, str, str]]:
    voice, book = window.voice, window.rulebook
    if match.kind == "skill":
        armed = {
            fighter.sheet.weapon: fighter.sheet
            for fighter in window.encounter.fighters.values()
            if fighter.sheet.off_hand
        }
        pairs = [
            f"{book.weapons[main].family}_and_{book.weapons[sheet.off_hand].family}"
            for main, sheet in armed.items()
            if main in book.weapons and sheet.off_hand in book.weapons
        ]
        for skill in dict.fromkeys(filter(None, (*book.skills, *pairs, match.becomes))):
            if skill not in CATEGORIES:
                category = voice.skill(CATEGORY_OF[skill]) if skill in CATEGORY_OF else voice.say("mapping.others")
                yield skill, voice.skill(skill), category
    elif match.kind != "attack":
        for key, item in (book.weapons if match.kind == "weapon" else book.shields).items():
            yield key, voice.words(item.name), voice.skill(CATEGORY_OF.get(item.family, ""))
    elif match.becomes:
        yield match.becomes, voice.term("table", match.becomes), ""
