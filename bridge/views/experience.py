"""EXP-1: the experience that a fight has earned, for the GM to edit, share and award."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Button, Check, Figures, Form, Node, Number, Table, Tag, Text
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import act
from rules_core import Fighter
from rules_core.actions.award import MOST_POINTS
from rules_core.experience import Earnings, can_learn, earnings, shared
from rules_core.tally import Tally

COLUMNS = ("fighter", "hits", "criticals", "foes", "awarded", "points")


class Claim(NamedTuple):
    """What a character has been `awarded` for a fight, and what it has `earned` since."""

    fighter: Fighter
    earned: Earnings
    awarded: int


def claims(
    window: WindowContext, tally: Mapping[str, Tally], gone: Iterable[Fighter], actors: Mapping[str, str]
) -> list[Claim]:
    """Return a claim for each living character. The tokens that share one of the `actors` make one between them."""
    everyone = {each.id: each for each in gone} | window.encounter.fighters
    found, blank = dict[str, Claim](), Tally()
    for fighter in filter(can_learn, giving_way(window.fighters())):
        its, character = tally.get(fighter.id, blank), actors.get(fighter.id, fighter.id)
        earned = earnings(fighter, its.merit, everyone, window.rulebook.rulings.experience)
        twin = found.get(character, Claim(fighter, Earnings(), 0))
        found[character] = Claim(twin.fighter, twin.earned.plus(earned), twin.awarded + its.awarded)
    return list(found.values())


def wants_earlier_fights(window: WindowContext) -> bool:
    return bool(window.draft("sharing").get("earlier"))


def with_earlier(latest: list[Claim], earlier: Iterable[list[Claim]]) -> list[Claim]:
    """Add what each has earned in the earlier fights, given latest first, back to its last award."""
    summed, settled = list(latest), {claim.fighter.id for claim in latest if claim.awarded}
    for fight in earlier:
        for index, claim in enumerate(fight):
            if claim.fighter.id not in settled:
                summed[index] = summed[index]._replace(earned=summed[index].earned.plus(claim.earned))
        settled |= {claim.fighter.id for claim in fight if claim.awarded}
    return summed


def listed(window: WindowContext, every: list[Claim]) -> list[Claim]:
    """Return the players' characters, and the others who took part if the GM asks for them or there is nobody else."""
    party = [claim for claim in every if claim.fighter.id in window.viewer.players]
    if party and not window.draft("sharing").get("others"):
        return party
    others = (claim for claim in every if claim.fighter.id not in window.viewer.players)
    return party + [claim for claim in others if claim.earned.total or claim.awarded]


def award_form(window: WindowContext, every: list[Claim]) -> Iterator[Node]:
    voice, shown = window.voice, listed(window, every)
    choices = (
        Check("equally", voice.say("experience.equally")),
        Check("earlier", voice.say("experience.earlier")),
        Check("others", voice.say("experience.others")),
    )
    yield Form("sharing", (Box(choices, "row"),), live=True)
    if not shown:
        yield Text(voice.say("experience.nobody"), "quiet")
        return
    due = {claim.fighter.id: claim.earned.total for claim in shown if claim.earned.total or not claim.awarded}
    equally = bool(window.draft("sharing").get("equally"))
    points = shared(due) if equally else due
    head = tuple(voice.term("experience.column", name) for name in COLUMNS)
    table = Table(head, tuple(row(voice, claim, points.get(claim.fighter.id)) for claim in shown))
    had = {key: window.encounter.fighters[key].experience for key in due}
    give = Button("award", voice.say("experience.award"), act(do="award", had=had) if due else None, primary=True)
    # A form for each way of counting, so that what was typed over one does not hide another.
    form = ("shares" if equally else "earnings") + ("-so-far" if wants_earlier_fights(window) else "")
    yield Form(form, (table, Box((give,), "row")), guarded=True)


def row(voice: Speaker, claim: Claim, points: int | None) -> tuple[Node, ...]:
    fighter, name, none = claim.fighter, voice.name(claim.fighter.id), Text("–", "quiet")
    standing = Text(standing_of(voice, fighter), "quiet")
    return (
        Box((Text(name, "strong"), standing), "tight"),
        *(Text(voice.number(part)) if part else none for part in claim.earned),
        Tag(voice.signed(claim.awarded), "good") if claim.awarded else none,
        none if points is None else Number(f"points.{fighter.id}", name, min(points, MOST_POINTS), 0, MOST_POINTS),
    )


def standing_of(voice: Speaker, fighter: Fighter) -> str:
    return voice.say("experience.standing", level=fighter.sheet.level, points=fighter.experience)


def in_report(window: WindowContext, every: list[Claim]) -> Iterator[Node]:
    """Yield the party's experience. Players see only what is awarded: the rest would tell them their foes' levels."""
    voice, viewer = window.voice, window.viewer
    shown = listed(window, every) if viewer.gm else [claim for claim in every if claim.fighter.id in viewer.players]
    awarded = [(claim.fighter.id, claim.awarded) for claim in shown]
    due = [(claim.fighter.id, claim.earned.total) for claim in shown if viewer.gm]
    for title, points in ((voice.say("experience.due"), due), (voice.say("experience.awarded"), awarded)):
        figures = Figures(tuple((voice.name(key), voice.number(each), "plain") for key, each in points if each))
        if figures.items:
            yield Box((figures,), title=title)
