"""Which cells of an attack table are doubted, and what is suggested for them. Every value is invented."""

import random

import pytest

from bridge.tables.attack_cells import cell_of, write_result
from bridge.tables.doubts import with_doubts
from rules_core import Rulebook
from rules_core.book.tables import AttackTable, Cell


def table(column):
    """A word is a total's cell. One that does not read is stored as 0.1.0 did, with no suggestion."""
    cells = tuple(cell_of(text, "") or Cell(unreadable=text.replace("/", " / ")) for text in ["-", *column.split()])
    return AttackTable("blade", (cells,))


def readings(column):
    cells = with_doubts(table(column)).columns[0][1:]
    return " ".join(write_result(cell) + "?" * (cell.unreadable is not None) for cell in cells)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("9A 10B 110C 12D", "9A 10B 11C? 12D"),
        ("20AS 221AS 223BS 226BS 27CS", "20AS 21AS? 23BS? 26BS? 27CS"),
        ("12C 13D 144E", "12C 13D 14E?"),
        ("3 4 55 6", "3 4 5? 6"),
        ("1 3 24 4AT", "1 3 4? 4AT"),
        ("20B 22B 2B 26C", "20B 22B 24B? 26C"),
        ("10B 12B - 16C", "10B 12B 14B? 16C"),
        ("F - 4 F 8", "F - 4 6? 8"),
        ("6BK 7CK3 8CK", "6BK 7CK? 8CK"),
        ("8CS 9CX 10DS", "8CS 9CS? 10DS"),
        ("30DK 31EK 32K", "30DK 31EK 32EK?"),
        ("18D 2.00E+01 22E", "18D 20E? 22E"),
        ("18D 20 22E", "18D 20E? 22E"),
        ("5A 6A 7 8B", "5A 6A 7A? 8B"),
        ("4 5A 5 6 7A", "4 5? 5 6 7A"),
        ("7A 8B 9H 10B 11C", "7A 8B 9B? 10B 11C"),
        ("7D 8D 9A 10E", "7D 8D 9D? 10E"),
        ("4AP ? ? 10BP", "4AP 6AP? 8AP? 10BP"),
        ("- ? - 2", "- -? - 2"),
        ("11B 12B/14C 14C", "11B 12B? 14C"),
    ],
)
def test_a_doubtful_cell_gets_the_likely_reading(written, read):
    assert readings(written) == read


@pytest.mark.parametrize("column", ["F F - 0 9 9A 22E", "3CT 4DT 5ET 6AP 7BS", "2 4A 6B 5A 8C 30J", "44C 66E 99E 110E"])
def test_a_sound_column_is_left_alone(column):
    assert with_doubts(table(column)) == table(column)


def test_no_built_in_table_is_doubted():
    tables = Rulebook.standard().tables.attack
    assert [name for name in tables if with_doubts(tables[name]) != tables[name]] == []


def test_doubting_twice_changes_nothing_and_keeps_what_was_written():
    dice, odd = random.Random(1), ["-", "F", "?", "7CK3", "111B", "2", "40", "9J", "3AT", "1e99"]
    for _ in range(500):
        words = [dice.choice(odd) if dice.random() < 0.3 else f"{2 * at + 1}{'ABCDE'[at // 3]}" for at in range(15)]
        before = table(" ".join(words))
        once = with_doubts(before)
        assert with_doubts(once) == once
        for old, new in zip(before.columns[0], once.columns[0], strict=True):
            assert new == old or new.unreadable == (old.unreadable or write_result(old))


def test_an_empty_column_borrows_from_the_nearest_armour_type():
    columns = tuple(table(column).columns[0] for column in ("- 9A 12B", "- 5 8A", "? ? ?"))
    once = with_doubts(AttackTable("blade", columns))
    assert once.columns[2][1:] == (Cell(unreadable="?"), Cell(5, unreadable="?"), Cell(8, "A", unreadable="?"))
    assert with_doubts(once) == once
