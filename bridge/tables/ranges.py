"""The ranges that label rows: how people write them, and whether together they cover a table."""

import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, time, timedelta
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from bridge.files.cells import plain, quoted
from bridge.tables.findings import Draft, SourceRow
from bridge.text.message import Message

T = TypeVar("T")

OPEN = 999  # where a range with no end stops, either way

NUMBER = r"([-+]?[0-9]{1,3})(?:[.,]0+)?"
RANGE = re.compile(rf"{NUMBER}(?:(?:-|:|\.\.\.?|to|à|a){NUMBER})?")
BELOW = re.compile(rf"(<=|≤|<|upto|xx-){NUMBER}|{NUMBER}(?:orless|andless|andunder|oumoins|etmoins|omenos)")
ABOVE = re.compile(rf"(>=|≥|>){NUMBER}|{NUMBER}(?:\+|ormore|andmore|andover|andup|ouplus|etplus|omás)")
FAR_END = re.compile(r"(?:^|(?<=[0-9]{3}-)|(?<=[0-9]{3} to ))[1-9][0-9]{3}$")  # 2000, for "and over"
MONTH = "jan|ene|f[eé]|mar|a[pvb]r|ma[yi]|ju|a[uog]|sep|o[ck]t|nov|d[eéi]c"
DATE = re.compile(rf"(?:^|[-/ ])(?:{MONTH})[^\W\d]*\.?(?:[-/ ]|$)|\d/\d|\d+[-.]\d+[-.]\d+|^\d{{5}}(?:\.0)?$|\d:\d\d:\d")


class Span(NamedTuple, Generic[T]):
    first: int
    last: int
    place: str
    value: T


def bounds(label: object) -> tuple[int, int] | None:
    text = plain(label).replace(" ", "").replace("(", "").replace(")", "")
    if found := RANGE.fullmatch(text):
        first, last = int(found[1]), int(found[2] or found[1])
        if first > 0 and found[2] == "00":  # the dice's way to write 100
            last = 100
        return min(first, last), max(first, last)
    if found := BELOW.fullmatch(text):
        return -OPEN, int(found[2] or found[3]) - (found[1] == "<")
    if found := ABOVE.fullmatch(text):
        return int(found[2] or found[3]) + (found[1] == ">"), OPEN
    return None


def written(first: int, last: int) -> str:
    """In words, since a spreadsheet takes 1-5 for a date."""
    if first == last:
        return str(last)
    form = "range.up_to" if first <= -OPEN else "range.and_over" if last >= OPEN else "range.from_to"
    return Message(form, first=str(first), last=str(last))


def ranged(rows: Iterable[SourceRow], draft: Draft) -> Iterator[tuple[int, int, SourceRow]]:
    """The rows whose range can be read. Without its range a row has no place, so that is an error."""
    for row in rows:
        text = plain(row.label)
        if isinstance(row.label, date | time | timedelta) or (DATE.search(text) and re.search(r"\d", text)):
            draft.note("error", row.place(), "range.date")
        elif found := bounds(text if draft.kind == "attack" else FAR_END.sub(str(OPEN), text)):
            yield *found, row
        elif re.match(r"um\b|um\d|0?1 ?- ?xx", text) or text.endswith(" um"):
            draft.note("warning", row.place(), "range.unmodified")
        elif text[-1:].isalpha() and (found := bounds(text[:-1])):
            draft.note("warning", row.place(), "range.stray_letter", range=written(*found))
            yield *found, row
        else:
            draft.note("error", row.place(), "range.unreadable", text=quoted(text))


def widened(placed: list[tuple[int, int, SourceRow]]) -> list[tuple[int, int, SourceRow]]:
    """Bands that are typed as one roll each: the top of the band or, if the lowest is 1, its foot.

    Where most rolls follow one another, each stands for itself, and one that is missing is a gap.
    """
    rolls = sorted({first for first, _, _ in placed})
    leaps = sum(higher - lower > 1 for lower, higher in pairwise(rolls))
    if not placed or any(last not in (first, OPEN) for first, last, _ in placed) or leaps * 2 < len(rolls):
        return placed
    if rolls[0] <= 1:
        tops = dict(pairwise([*rolls, max(100, rolls[-1]) + 1]))
        return [(first, max(last, tops[first] - 1), row) for first, last, row in placed]
    feet = {higher: lower + 1 for lower, higher in pairwise([0, *rolls])}
    return [(feet[first], last, row) for first, last, row in placed]


def cover(
    spans: Iterable[Span[T]], draft: Draft, *, start: int | None, end: int | None, hole: T, clash: Callable[[T, T], T]
) -> list[Span[T]]:
    """The spans in order and end to end, from `start` to `end` if given.

    A gap is filled with `hole`; where two spans overlap and differ, `clash` makes one value of both.
    """
    covered: list[Span[T]] = []

    def fill(first: int, last: int, place: str) -> None:
        if first <= last:
            draft.note("unreadable", place, "range.gap", range=written(first, last))
            covered.append(Span(first, last, place, hole))

    for span in sorted(spans, key=lambda span: span[:2]):
        reached = covered[-1].last if covered else (span.first if start is None else start) - 1
        fill(reached + 1, span.first - 1, span.place)
        overlapped = []
        while covered and covered[-1].last >= span.first:
            overlapped.append(covered.pop())
        for old in reversed(overlapped):
            first, last = max(old.first, span.first), min(old.last, span.last)
            if first > last:
                covered.append(old)
                continue
            same = old.value == span.value
            text = Message("range.overlap" if same else "range.clash", other=old.place, range=written(first, last))
            draft.note("warning" if same else "unreadable", span.place, text)
            both = old._replace(first=first, last=last, value=old.value if same else clash(old.value, span.value))
            parts = old._replace(last=first - 1), both, old._replace(first=last + 1)
            covered.extend(part for part in parts if part.first <= part.last)
        if not overlapped or span.last > reached:
            covered.append(span._replace(first=reached + 1) if overlapped else span)
    if covered and end is not None:
        fill(covered[-1].last + 1, end, covered[-1].place)
    return covered
