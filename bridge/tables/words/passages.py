"""A text cut into passages, each with the condition under which it holds."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from bridge.tables.armour import FILLERS, PIECES, Condition, condition
from bridge.tables.words.language import Language, folded, likeliest

# An outcome's label, in brackets at the end of a text, is a sentence of its own.
SENTENCE = re.compile(r"(?:[^.!?;(]|(?<=[0-9])\.(?=[0-9])|\((?!(?:with|without|con|sin|avec|sans) ))+[.!?;]*")
PAUSE = re.compile(r"[,:)]|$")
UNKNOWN = Condition(True, "?")


class TextPassage(NamedTuple):
    """A sentence, or the part of one that a condition governs. `text` is folded, and begins at `start` of the whole."""

    text: str
    start: int
    language: Language
    condition: Condition | None = None
    follows_condition: bool = False

    def holds(self, outcome: Condition | None) -> bool:
        return self.condition is None or self.condition == outcome


def passages_of(text: str) -> list[TextPassage]:
    text = folded(text)
    _, language = likeliest(text)
    found: list[TextPassage] = []
    latest = heading = None  # what an "otherwise" denies; a "with helmet:" that governs the sentences after it
    for sentence in SENTENCE.finditer(text):
        follows = bool(latest and found[-1].condition == latest)
        for start, end, opening in branches(sentence[0], language):
            when = heading or (UNKNOWN if sentence[0].endswith("?") else None)
            words = sentence[0][start:end]
            if opening:
                when = latest = condition_of(opening, latest)
                heading = when if sentence[0][opening.end() :].lstrip().startswith(":") else None
                if when != UNKNOWN:  # the "no" of "if no helmet" denies nothing else
                    words = words.replace(opening[0], ",".ljust(len(opening[0])), 1)
            found.append(TextPassage(words, sentence.start() + start, language, when, follows))
    return found


def branches(sentence: str, language: Language) -> Iterator[tuple[int, int, re.Match[str] | None]]:
    """The spans of a sentence, each with the words that open its condition: before it, or after it."""
    conditions = language.pattern(*(f"conditions.{name}" for name in ("otherwise", "lacking", "wearing", "other")))
    openings = list(conditions.finditer(sentence))
    start, governing = 0, None
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        limit = following.start() if following else len(sentence)
        pause = PAUSE.search(sentence, opening.end(), limit)
        end = pause.end() if pause else limit
        before = sentence[start : opening.start()].rstrip()
        introduced = before.endswith((",", ":", "-")) or language.pattern("clauses.joining").search(before[-12:])
        leads = introduced and not before.endswith("(") and any(map(str.isalnum, sentence[end:limit]))
        if leads or not any(map(str.isalnum, before)):
            if any(map(str.isalnum, before)):
                yield start, opening.start(), governing
            start, governing = opening.start(), opening
        elif governing:  # one condition within another: nothing here is sure
            governing = re.compile("(?P<other>)").match(sentence, opening.start())
        else:
            end = end if following else limit
            yield start, end, opening
            start = end
    if start < len(sentence):
        yield start, len(sentence), governing


def condition_of(opening: re.Match[str], latest: Condition | None) -> Condition:
    if opening.lastgroup == "otherwise" and latest:
        return Condition(not latest.worn, latest.piece)
    if opening.lastgroup in ("wearing", "lacking"):
        gear = opening["worn"] or opening["lacked"] or opening["bare"]
        # "Armour" alone is the piece just named.
        named = (FILLERS.fullmatch(gear) and latest) or condition(f"with {gear}") or UNKNOWN
        return Condition(opening.lastgroup == "wearing", named.piece)
    return UNKNOWN


def known_piece(passages: list[TextPassage]) -> str | None:
    """The first piece of a sheet's armour on which something depends."""
    return next((each.condition.piece for each in passages if each.condition and each.condition.piece in PIECES), None)
