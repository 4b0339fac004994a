"""The cells of an attack table that are hard to believe, and what each was probably meant to be."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple

from msgspec.structs import replace

from bridge.files.cells import plain
from bridge.tables.attack_cells import EXPONENT, cell_of, write_result
from rules_core.book.tables import MISS, TYPE_LETTERS, AttackTable, Cell, shared

Cause = Literal["extra_digit", "leap", "dip", "fumble", "severity", "lost_severity", "early_severity"]
Column = tuple[Cell, ...]

LEGIBLE = re.compile(rf"([0-9]{{1,4}})([a-j]?)([{''.join(TYPE_LETTERS).lower()}]?)")


class Run(NamedTuple):
    """Totals in a row that give one result."""

    totals: range
    cell: Cell


def with_doubts(table: AttackTable) -> AttackTable:
    """The table with its implausible cells marked, and a reading suggested for every marked cell that has none."""
    return replace(table, columns=filled([doubted(column)[0] for column in table.columns]))


def filled(columns: Sequence[Column]) -> tuple[Column, ...]:
    """A column that says nothing of its hits takes the nearest armour type's for its suggestions."""
    told = [at for at, column in enumerate(columns) if any(cell.harms for cell in reversed(column))]

    def borrowed(at: int) -> Column:
        pairs = zip(columns[at], columns[min(told, key=lambda other: abs(other - at))], strict=True)
        return tuple(own if own.unreadable is None else replace(near, unreadable=own.unreadable) for own, near in pairs)

    return tuple(column if at in told or not told else borrowed(at) for at, column in enumerate(columns))


def doubted(column: Column) -> tuple[Column, dict[int, Cause]]:
    """One armour type's column with its doubts marked, and the cause of each by total."""
    runs, causes = list(runs_of(column)), dict[int, Cause]()
    sound = [run for run in runs if run.cell.unreadable is None]
    marked = [run for run in runs if run.cell.unreadable is not None and not (run.cell.harms or run.cell.fumble)]
    while odd := dict(odd_hits(sound)) or dict(odd_letters(sound)) or dict(bare_hits(sound)):  # one may hide another
        sound = [run for run in sound if run not in odd]
        marked += [Run(run.totals, Cell(unreadable=write_result(run.cell))) for run in odd]
        causes |= {total: cause for run, cause in odd.items() for total in run.totals}
    if not marked:
        return column, causes
    cells = list(column)
    for run in marked:
        below = next((each for each in reversed(sound) if each.totals.stop <= run.totals.start), None)
        above = next((each for each in sound if each.totals.start >= run.totals.stop), None)
        written = legible(run.cell.unreadable or "")
        for total in run.totals:  # what is written holds for its whole run; a gap rises from one side to the other
            at = (run.totals[0] + run.totals[-1]) / 2 if written else total
            cells[total] = shared(replace(suggestion(run.cell, at, below, above), unreadable=run.cell.unreadable))
    return tuple(cells), causes


def runs_of(column: Column) -> Iterator[Run]:
    total = 0
    for cell, same in groupby(column):
        yield Run(range(total, total := total + len(list(same))), cell)


# What is hard to believe

Doubts = Iterator[tuple[Run, Cause]]


def odd_hits(runs: Sequence[Run]) -> Doubts:
    """Hits rise with the total: a leap that falls back, or a dip, is a slip of the typist's."""
    level = 0  # the last hits that could be believed
    for index, run in enumerate(runs):
        hits = run.cell.hits
        if hits > 2 * level + 5:
            higher = [each.cell.hits for each in runs[index + 1 :] if each.cell.hits]
            back = next((at for at, each in enumerate(higher) if level - 1 <= each <= hits // 2), None)
            falls_back = back is not None and max(higher[back : back + 3]) < hits  # else that one is a dip
            ends_wildly = not higher and hits > 5 * level and re.search(r"(\d)\1", str(hits))
            if falls_back or (level and (hits >= 100 or ends_wildly)):
                yield run, "extra_digit" if hits >= 100 or hits % 11 == 0 else "leap"
                continue
        if run.cell.fumble:
            if level:
                yield run, "fumble"
        elif 2 * hits + 5 < level:
            yield run, "dip"
        else:
            level = hits


def odd_letters(runs: Sequence[Run]) -> Doubts:
    """Severities rise with the total, give or take one. Tiny criticals run from A to E before the others begin."""
    for tiny in (True, False):
        graded = [run for run in runs if run.cell.severity and (run.cell.critical == "tiny") == tiny]
        grades = [ord(run.cell.severity) for run in graded]
        for index in range(1, len(grades)):
            if abs(grades[index] - grades[index - 1]) < 2:
                continue
            near = grades[max(0, index - 2) : index] + grades[index + 1 : index + 3]
            if grades[index] < min(near) - 1 or (grades[index] > max(near) + 1 and index + 1 < len(grades)):
                yield graded[index], "severity"


def bare_hits(runs: Sequence[Run]) -> Doubts:
    """Hits alone, above a critical: they have lost their severity, unless the first criticals are the fewer."""
    stretches = [list(same) for _, same in groupby((r for r in runs if r.cell.harms), lambda r: not r.cell.severity)]
    if stretches and not stretches[0][0].cell.severity:
        del stretches[0]
    if len(stretches) > 1:
        graded, bare = (sum(len(run.totals) for run in stretch) for stretch in stretches[:2])
        if graded < bare and len(stretches[0]) == 1:
            yield stretches[0][0], "early_severity"
        else:
            yield from ((run, "lost_severity") for run in stretches[1])


# What was meant


def suggestion(cell: Cell, total: float, below: Run | None, above: Run | None) -> Cell:
    """What can be read of the cell, where it fits between the sound cells on either side; the rest comes from them."""
    written = legible(cell.unreadable or "")
    low, high = below.cell if below else MISS, above.cell if above else None
    if written and not written.harms and not low.harms:
        return written
    expected = float(low.hits)
    if below and above:
        foot = below.totals[-1]
        expected += (above.cell.hits - low.hits) * (total - foot) / (above.totals[0] - foot)
    if written is None or not written.harms:
        return Cell(round(expected), low.severity, low.critical)
    hits = likely_hits(written.hits, expected, low, high)
    severity = likely_severity(written, low, high)
    kin = next((each for each in (written, low, high) if each and each.critical), MISS)
    untyped = written.severity and cell_of(cell.unreadable or "", "")  # it leaves the type to the weapon
    return Cell(hits, severity, (written if untyped else kin).critical if severity else "")


@lru_cache(maxsize=256)
def legible(text: str) -> Cell | None:
    """As much of a cell as reads from its start. Of two rows that overlap, that is the lower one's result."""
    text = plain(text).partition(" / ")[0].replace(" ", "")
    if cell := cell_of(text, ""):
        return cell
    if EXPONENT.fullmatch(text):
        number = float(text.replace(",", "."))
        return Cell(round(number), "E") if number < 1000 else None
    if found := LEGIBLE.match(text):
        return Cell(int(found[1]), found[2].upper(), TYPE_LETTERS.get(found[3].upper(), ""))
    return None


def likely_hits(hits: int, expected: float, low: Cell, high: Cell | None) -> int:
    """The hits as written if they fit, else less one digit, best of all a doubled one, else as the column runs."""
    least, most = sorted((low.hits, high.hits)) if high else (low.hits, 2 * low.hits + 5 if low.harms else 99)
    fits = range(least - 1, most + 2)
    if hits in fits:
        return hits
    digits = str(hits)
    shorter = [
        (abs(fewer - expected) - 0.5 * (digits[at] == digits[at + 1 : at + 2]), fewer)
        for at in range(len(digits))
        if (fewer := int(digits[:at] + digits[at + 1 :] or -9)) in fits
    ]
    return min(shorter)[1] if shorter else round(expected)


def likely_severity(written: Cell, low: Cell, high: Cell | None) -> str:
    if not written.severity:
        e_is_due = low.severity in ("D", "E") and (high is None or high.severity >= "E")  # read as an exponent
        return "E" if e_is_due else low.severity or (high.severity if high and written.critical else "")
    if high and not high.severity and not low.severity:
        return ""
    same_ladder = [each for each in (low, high) if each and (each.critical == "tiny") == (written.critical == "tiny")]
    least = ord(low.severity) if low in same_ladder and low.severity else ord("A")
    most = ord(high.severity) if high and high in same_ladder and high.severity else ord("J")
    return written.severity if least - 1 <= ord(written.severity) <= most + 1 else low.severity or "A"
