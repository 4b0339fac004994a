"""A cell typed as the book prints it: a few sentences, then its effects.

Its numbers count as listed. They are read as any result's words are; the rest of those is read when it is loaded.
"""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bridge.files.cells import DASHES, plain, prose, quoted
from bridge.tables.armour import Condition, alternatives, condition
from bridge.tables.bands import BandResult
from bridge.tables.findings import Draft
from bridge.tables.words.clauses import voice_of
from bridge.tables.words.numbers import Figure, figures, summed, unread
from bridge.tables.words.passages import known_piece, passages_of
from bridge.text.message import Message
from rules_core.book.tables import Critical

SIDE = re.compile(r"(?<!\S)((?:with|without|w/o|w/|avec|sans|con|sin)\s[^.:,]{1,40}):", re.IGNORECASE)
FALL = "f"  # a manoeuvre table's shorthand


def prose_entry(language: str, value: object, draft: Draft, place: str) -> BandResult:
    if draft.kind == "manoeuvre" and (figure := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)? ?%?", plain(value))):
        return BandResult(Critical(), int(figure[1]))
    if draft.kind == "manoeuvre" and plain(value) == FALL:
        return BandResult(Critical(falls="prone"), 0)
    if re.fullmatch(r"[-+]?[0-9][-0-9.,:e+ ]*", plain(value)):
        cause = "bare_percentage" if draft.kind == "manoeuvre" else "bare_number"
        raise ValueError(Message(f"finding.typed.{cause}", cell=quoted(value)))
    common, sides = labelled_sides(prose(value))
    if len(sides) > 2:
        raise ValueError(Message("finding.typed.outcomes", count=len(sides)))
    doubt = partial(draft.note, "warning", place)
    reading = Reading(common, draft.kind, doubt, may_split=not sides)
    if not sides:
        return BandResult(reading.entry(language))
    outcomes = [(label, Reading(side, draft.kind, doubt, after=reading).entry(language)) for label, side in sides]
    return BandResult(alternatives(outcomes, reading.entry(language), draft, place))


def labelled_sides(cell: str) -> tuple[str, list[tuple[str, str]]]:
    """What always applies, then each label such as "With helmet:" and what follows it."""
    common, *rest = SIDE.split(cell)
    return common, [(label, side) for label, side in zip(rest[::2], rest[1::2], strict=True) if condition(label)]


class Reading:
    """The numbers of a cell, or of one side of it, which adds to those that it comes `after`.

    Those that it does not take are reported.
    """

    def __init__(
        self,
        text: str,
        kind: str,
        doubt: Callable[..., None],
        *,
        after: "Reading | None" = None,
        may_split: bool = False,
    ) -> None:
        passages = passages_of(text)
        voice = voice_of(passages, kind)
        self.text: str = " ".join(filter(None, (after.text if after else "", text.strip())))
        self.piece = known_piece(passages) if may_split else None
        outcomes = [Condition(worn, self.piece) for worn in (False, True)] if self.piece else [None]
        own = [
            [figure for each in passages if each.holds(outcome) for figure in figures(each, voice)]
            for outcome in outcomes
        ]
        self.figures: list[list[Figure]] = [[*(after.figures[0] if after else ()), *found] for found in own]
        spare = {
            figure.span: figure
            for found in self.figures
            for figure in summed(found)[1]
            if any(figure in each for each in own)
        }
        for span, figure in spare.items():
            doubt(
                f"finding.typed.second_{'bonus' if 'bonus' in figure.fields else 'penalty'}",
                words=quoted(text[slice(*span)]),
            )
        for span in unread(passages, [figure for found in own for figure in found]):
            doubt("finding.typed.unread", words=quoted(text[slice(*span)]))

    def entry(self, language: str) -> Critical:
        blank = not self.text.translate(DASHES).strip("- ")
        told = Critical(text={} if blank else {language: self.text}, prose=not blank)
        bare, *rest = (replace(told, **summed(found)[0]) for found in self.figures)
        return replace(bare, piece=self.piece, armoured=rest[0]) if rest and rest[0] != bare else bare
