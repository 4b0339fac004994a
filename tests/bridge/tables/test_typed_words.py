"""Typed cells whose effects are written in the GM's own words."""

import pytest

from bridge.tables.findings import Draft
from bridge.tables.typed import prose_entry
from bridge.tables.words import read_words
from rules_core.book.tables import band
from tests.bridge.tables.command import FIXTURES

CASES = FIXTURES / "tables" / "words"


def played(estoc, case, roll):
    estoc.ok("tables", "import", CASES / case)
    return read_words(band(estoc.tables.critical["slash"].columns["C"], roll), "critical")


@pytest.mark.parametrize(
    ("case", "roll", "effects"),
    [
        ("english", 1, {"hits": 3}),
        ("english", 51, {"hits": 7}),
        ("spanish", 1, {"hits": 3, "part": "hand"}),
        ("spanish", 51, {"hits": 7, "part": "arm"}),
        ("french", 21, {"hits": 4, "bleeding": 2}),
        ("french", 31, {"hits": 2, "must_parry": 2}),
        ("french", 41, {"hits": 5, "stun": 3, "no_parry": 1}),
        ("french", 51, {"hits": 6, "penalty": -20, "penalty_rounds": 0}),
        ("french", 61, {"hits": 6, "bleeding": 2}),
        ("french", 71, {"hits": 6, "stun": 2, "bleeding": 2}),
        ("french", 81, {"hits": 5, "stun": 2, "no_parry": 2}),
        ("french", 91, {"hits": 9, "dies_in": 3}),
        ("prose", 88, {"dies_in": 0, "part": "neck"}),
    ],
)
def test_a_table_does_what_its_words_say(estoc, case, roll, effects):
    entry = played(estoc, case, roll)
    assert {name: getattr(entry, name) for name in effects} == effects


def test_f_in_a_manoeuvre_table_is_a_fall(estoc):
    estoc.ok("tables", "import", CASES / "f-manoeuvre")
    columns = estoc.tables.manoeuvre["moving"].columns
    fall, success, _ = columns["routine"]
    assert (fall.percent, fall.harm.falls, success.harm) == (0, "prone", None)
    assert (columns["absurd"][1].percent, columns["absurd"][1].harm.falls) == (0, "prone")


@pytest.mark.parametrize(
    ("typed", "hits", "reported"),
    [
        ("Ow. +4 hits, 3 wobbles, stunned 2", 4, ['"3 wobbles"']),
        ("Aïe. +4 Trefferpunkte.", 0, ['"+4 Trefferpunkte"']),
        ("Ow. You take 2 hits. +1H", 1, ['"2 hits"']),
        ("Ow. +12345 hits", 0, ['"+12345 hits"']),
        ("He reels 10 feet, limps for 2 days and dies in 3 rounds. +4H", 4, []),
        ("Ow. +4H-2∑", 4, []),
        ("Ow. Hits: 4", 4, []),
    ],
)
def test_a_number_that_was_not_read_is_reported(typed, hits, reported):
    draft = Draft("critical", "slash")
    assert prose_entry("en", typed, draft, "").effects.hits == hits
    assert [finding.text.args["words"] for finding in draft.findings] == reported


def test_numbers_that_depend_on_known_armour_add_to_the_others():
    draft = Draft("critical", "slash")
    entry = prose_entry("en", "Ow. +2H. If he has no helmet, +6 hits.", draft, "").effects
    assert (entry.piece, entry.hits, entry.armoured.hits, draft.findings) == ("helmet", 8, 2, [])
    assert read_words(entry, "critical").hits == 8
