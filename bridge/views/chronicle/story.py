"""A fight's moments, set out as a story: who met, each round, and how it ended."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from msgspec import Struct

from bridge.pausing import giving_way
from bridge.text import Speaker
from bridge.views.chronicle.moments import GIVING_UP, PUT_OUT, Moment
from bridge.views.chronicle.sentences import Narrator, is_a_miss
from bridge.views.chronicle.turning_points import Fortunes, TurningPoint
from rules_core.tally import tallies

PARAGRAPH = 6  # sentences, after which the next moment starts another
AFTERMATH = -1  # in place of a round's number


class Paragraph(Struct, frozen=True):
    """Plain text. Its `lead` names a turning point."""

    text: str
    lead: str = ""


class Chapter(Struct, frozen=True):
    heading: str
    paragraphs: tuple[Paragraph, ...]


class Story(Struct, frozen=True):
    title: str
    opening: tuple[Paragraph, ...]
    chapters: tuple[Chapter, ...]


def story_of(voice: Speaker, moments: Sequence[Moment], title: str, caveat: str = "") -> Story:
    fortunes, narrator = Fortunes(moments), Narrator(voice)
    chapters = list(rounds(narrator, fortunes))
    if chapters and (ending := " ".join(reckoning(narrator, fortunes))):
        chapters.append(
            Chapter(voice.say("chronicle.reckoning" if fortunes.ended else "chronicle.so_far"), (Paragraph(ending),))
        )
    opening = (meeting(narrator, fortunes) if chapters else voice.say("chronicle.nothing"), caveat)
    return Story(title, tuple(Paragraph(text) for text in opening if text), tuple(chapters))


def last_names(fortunes: Fortunes) -> dict[str, str]:
    return {who: name for moment in giving_way(fortunes.moments) for who, name in moment.names.items()}


def meeting(narrator: Narrator, fortunes: Fortunes) -> str:
    """Return who fought whom, and for how long."""
    names, camps = last_names(fortunes), dict[str, list[str]]()
    for who, side in fortunes.sides.items():
        camps.setdefault(side, []).append(names[who])
    if len(camps) < 2:
        return ""
    say = narrator.voice.say
    sides = say("chronicle.against").join(narrator.listing(camp) for camp in camps.values())
    last = max(moment.round for moment in fortunes.moments)
    return say("chronicle.meeting", sides=sides, rounds=last) if last else f"{sides}."


def rounds(narrator: Narrator, fortunes: Fortunes) -> Iterator[Chapter]:
    """Yield a chapter for each round in which something happened. A run of rounds with only misses shares one."""
    say, points, moments = narrator.voice.say, fortunes.turning_points(), fortunes.moments
    end = next((place for place, each in enumerate(giving_way(moments)) if each.action.ends_fight), len(moments))
    told = []
    for round, places in groupby(range(len(moments)), lambda at: moments[at].round if at < end else AFTERMATH):
        paragraphs, misses = round_told(narrator, {place: moments[place] for place in places}, points)
        if paragraphs or misses:
            told.append((round, paragraphs, misses))
    for idle, group in groupby(told, lambda each: each[0] > 0 and not each[1]):
        if len(run := list(group)) > 1 and idle:
            text = narrator.say(narrator.voice, "stalemate", count=sum(len(misses) for *_, misses in run))
            yield Chapter(say("chronicle.rounds", first=run[0][0], last=run[-1][0]), (Paragraph(text),))
            continue
        for round, paragraphs, misses in run:
            heading = {0: "chronicle.ambush", AFTERMATH: "chronicle.aftermath"}.get(round, "card.round")
            yield Chapter(say(heading, round=round), tuple(paragraphs or [Paragraph(narrator.misses(misses))]))


def round_told(
    narrator: Narrator, moments: Mapping[int, Moment], points: Mapping[int, list[TurningPoint]]
) -> tuple[list[Paragraph], list[Moment]]:
    """Return a round's paragraphs, and its misses. With nothing but misses, it has no paragraph."""
    drafts: list[tuple[str, list[str]]] = []
    misses: list[Moment] = []
    first_miss: tuple[int, int] | None = None  # the paragraph before it, and that one's length by then
    for giving_up, group in groupby(moments, lambda place: bool(moments[place].subjects(GIVING_UP))):
        run = list(group)
        for places in [run] if giving_up else [[place] for place in run]:
            together = [moments[place] for place in places]
            sentences = [each for moment in together for each in narrator.tell(moment)]
            sentences += narrator.giving_up(together)
            if not sentences:
                if is_a_miss(together[0]):
                    misses += together
                    first_miss = first_miss or (len(drafts) - 1, len(drafts[-1][1]) if drafts else 0)
                continue
            turns = (point for place in places for point in points.get(place, ()))
            lead = " ".join(narrator.voice.say(f"chronicle.point.{point}") for point in turns)
            if lead or not drafts or drafts[-1][0] or len(drafts[-1][1]) >= PARAGRAPH:
                drafts.append((lead, []))
            drafts[-1][1].extend(sentences)
    if drafts and first_miss:  # told where the first of them came, so that nobody misses after falling
        after, length = first_miss
        if after >= 0 and not drafts[after][0]:
            drafts[after][1].insert(length, narrator.misses(misses))
        elif after + 1 < len(drafts) and not drafts[after + 1][0]:
            drafts[after + 1][1].insert(0, narrator.misses(misses))
        else:
            drafts.insert(after + 1, ("", [narrator.misses(misses)]))
    return [Paragraph(" ".join(sentences), lead) for lead, sentences in drafts], misses


def reckoning(narrator: Narrator, fortunes: Fortunes) -> Iterator[str]:
    """Yield who is left standing, what became of the others, and who felled the most."""
    say, names, beaten = narrator.voice.say, last_names(fortunes), fortunes.beaten()
    fates = {
        who: event.key
        for moment in giving_way(fortunes.moments)
        for event in moment.events
        if event.key in PUT_OUT and (who := str(event.args["who"])) in fortunes.out_at and who in moment.names
    }
    standing = {who: side for who, side in fortunes.sides.items() if who not in fortunes.out_at}
    if beaten and standing and beaten not in standing.values():
        yield say("chronicle.victors", names=narrator.listing([names[who] for who in standing]), count=len(standing))
    for fate in ("dies", "passes_out", "paralysed", "surrenders", "flees"):
        if those := [names[who] for who, key in fates.items() if key == fate]:
            yield say(f"chronicle.fate.{fate}", names=narrator.listing(those), count=len(those))
    felled = {who: len(tally.felled) for who, tally in tallies(giving_way(fortunes.moments)).items() if who in names}
    if (most := max(felled.values(), default=0)) > 1:
        best = [names[who] for who, count in felled.items() if count == most]
        yield say("chronicle.deadliest", names=narrator.listing(best), count=len(best), felled=most)
