"""A critical whose figure is hard to believe stays in doubt, with its suggestion, however it is kept."""

import pytest

from bridge.tables import store
from rules_core.book.tables import Critical, CriticalTable

WILD = Critical(100, {"en": "A thump on the ribs."}, hits=155, stun=2)


def shelve(estoc, entry):
    """As 0.1.0 stored it: with no doubt marked."""
    mild = tuple(Critical(upto, {"en": "A nick."}, hits=1) for upto in (30, 60, 90))
    columns = dict.fromkeys("ABCE", (*mild, Critical(100, {"en": "A cut."}, hits=4))) | {"D": (*mild, entry)}
    store.save(estoc.data, "critical", "slash", CriticalTable("slash", dict(sorted(columns.items())), "mine.csv"))


def played(estoc):
    return estoc.rulebook.tables.critical["slash"].columns["D"][-1]


def test_a_stored_figure_is_doubted_with_no_new_import(estoc):
    shelve(estoc, WILD)
    entry = played(estoc)
    assert (entry.hits, entry.stun, entry.unreadable) == (15, 2, "A thump on the ribs. (hits: 155)")


@pytest.mark.parametrize("armour", [{}, {"piece": "helmet", "armoured": Critical(text={"en": "A clang."}, hits=3)}])
def test_an_export_keeps_the_doubt_and_its_suggestion(estoc, armour):
    shelve(estoc, Critical(100, WILD.text, hits=155, stun=2, **armour))
    estoc.ok("tables", "export", "critical/slash", file := estoc.folder / "slash.csv")
    estoc.ok("tables", "import", file)
    entry = played(estoc)
    assert (entry.hits, entry.stun, entry.unreadable) == (15, 2, "A thump on the ribs. (hits: 155)")
    assert (entry.armoured and entry.armoured.hits) == (3 if armour else None)
