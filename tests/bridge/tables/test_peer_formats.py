"""Files shaped like those of RolemasterSS and rolemaster-core, faults included. Every value is invented."""

import json
import re

import pytest

from bridge.tables.armour import condition
from rules_core.book.tables import MISS, Cell, band
from tests.bridge.tables.command import FIXTURES

SS, CORE = FIXTURES / "tables/rolemaster-ss", FIXTURES / "tables/rolemaster-core"


def test_a_folder_brings_in_what_is_sound_and_says_what_is_not(estoc):
    text = estoc.refused("tables", "import", "--all", SS)
    assert "attack/broadsword from" in text
    assert "replaces the built-in table" in text
    assert "impact.json: it is not valid JSON at line 4" in text
    assert "13 tables imported, 1 left out, 3 passed over." in text
    assert estoc.tables.attack["broadsword"].source == "broadsword.json"
    assert estoc.tables.attack["dagger"].source == "dagger.json"


def test_an_attack_table_reads_as_written(estoc):
    estoc.ok("tables", "import", SS / "arms/broadsword.json", SS / "arms/bite_super_large.json")
    sword, bite = estoc.tables.attack["broadsword"], estoc.tables.attack["bite"]
    assert [sword.read(total, 1) for total in (-5, 40, 41, 71, 150, 200)] == [
        MISS, MISS, Cell(2), Cell(8, "A", "slash"), Cell(22, "E", "slash"), Cell(22, "E", "slash"),
    ]  # fmt: skip
    assert sword.read(41, 20) == MISS
    assert bite.read(2, 7) == Cell(fumble=True)
    assert [bite.read(150, at) for at in (1, 2, 3)] == [Cell(22, "F", "puncture"), Cell(22, "J"), Cell(22, "E", "tiny")]


def test_implausible_cells_are_marked_with_a_suggestion(estoc):
    text = estoc.ok("tables", "import", SS / "arms/composite_bow.json")
    assert 'row 101-110, column AT 15: unreadable: "111BP" seems to have a digit too many; suggested: 11BP' in text
    assert "row 111-120, column AT 15" in text
    assert "row 61-70, column AT 20" in text
    assert text.count("suggested") == 3
    assert estoc.tables.attack["composite_bow"].read(105, 15) == Cell(11, "B", "puncture", unreadable="111BP")


def test_a_few_unreadable_cells_come_in_marked(estoc):
    text = estoc.ok("tables", "import", SS / "arms/dagger.json")
    assert 'row 131-140, column AT 3: unreadable: "20EZ" has an unknown type' in text
    assert '"22P" has a type but no severity; suggested: 22EP' in text
    assert "marked to ask the GM" in text
    assert estoc.tables.attack["dagger"].read(150, 5) == Cell(21, "E", "krush", unreadable="21EK3")
    assert estoc.tables.attack["dagger"].read(150, 6) == Cell(21, "E", "puncture")


@pytest.mark.parametrize(
    ("listed", "read"),
    [
        ({"BONUS": {"VALUE": -30}}, {"penalty": -30}),
        ({"STUN": {"VALUE": 4}}, {"stun": 4}),
        ({"STUN": {"0": "2", "ROUNDS": 2}}, {"stun": 2}),
    ],
)
def test_a_misshapen_effect_is_mended_aloud(estoc, listed, read):
    row = {"lower": 1, "upper": 100} | {severity: {"text": "Ow.", "metadata": [listed]} for severity in "ABCDE"}
    assert "misshapen effect" in estoc.ok("tables", "import", estoc.write("slash.json", json.dumps([row])))
    assert effects(estoc.tables.critical["slash"].columns["A"][0]) == read


def test_a_bolt_has_its_own_type_and_no_row_for_the_unmodified_die(estoc):
    assert "stray letter" in estoc.ok("tables", "import", SS / "arms/fire_bolt.json")
    bolt = estoc.tables.attack["fire_bolt"]
    assert (bolt.read(100, 1), bolt.read(135, 1)) == (Cell(12, "B", "heat"), Cell(20, "E", "heat"))


def effects(entry):
    unsaid = ("upto", "text", "prose", "armoured")
    return {
        name: getattr(entry, name)
        for name in entry.__struct_fields__
        if name not in unsaid and getattr(entry, name) != getattr(type(entry)(), name)
    }


@pytest.mark.parametrize(
    ("file", "severity", "roll", "bare", "armoured"),
    [
        ("slash", "A", 1, {}, None),
        ("slash", "C", 30, {"hits": 2}, None),
        ("slash", "A", 31, {"hits": 4, "bleeding": 2, "stun": 1, "piece": "helmet"}, {"hits": 1}),
        ("slash", "B", 31, {"hits": 6, "piece": "vambraces"}, {"hits": 2}),
        ("slash", "C", 31, {"hits": 9, "piece": "shoulder armor"}, {"hits": 3}),
        ("slash", "D", 31, {"hits": 5, "penalty": -15, "no_parry": 2, "bonus": 10}, None),
        ("slash", "E", 31, {"must_parry": 2, "penalty": -20, "penalty_rounds": 2}, None),
        ("slash", "A", 66, {"stun": 3, "penalty": -5, "penalty_rounds": 4}, None),
        ("slash", "B", 66, {"hits": 2, "must_parry": 1}, None),
        ("slash", "C", 66, {"hits": 7, "bleeding": 1}, None),
        ("slash", "D", 66, {"hits": 12, "piece": "armour?"}, {"hits": 7}),
        ("slash", "D", 100, {"dies_in": 4}, None),
        ("krush", "A", 31, {"hits": 5, "unconscious": True, "piece": "helmet"}, {"hits": 2, "stun": 1}),
        ("krush", "B", 31, {"bleeding": 1, "piece": "greaves"}, {}),
        ("krush", "C", 31, {"hits": 5, "piece": "vambraces / breastplate?"}, {"hits": 1}),
        ("krush", "D", 31, {
            "hits": 8, "bleeding": 2, "penalty": -15, "penalty_rounds": 3, "bonus": 5, "stun": 2, "no_parry": 1,
            "must_parry": 3, "falls": "prone", "useless": "weapon_arm",
        }, None),
        ("krush", "D", 100, {"dies_in": 5, "unconscious": True}, None),
        ("krush", "E", 100, {"dies_in": 0}, None),
    ],
)  # fmt: skip
def test_a_critical_becomes_data(estoc, file, severity, roll, bare, armoured):
    estoc.ok("tables", "import", SS / "critical/en/slash.json", CORE / "critical/critical-table-k.json")
    entry = band(estoc.tables.critical[file].columns[severity], roll)
    assert (effects(entry), entry.armoured and effects(entry.armoured)) == (bare, armoured)


def test_a_death_in_prose_is_left_to_the_gm(estoc):
    estoc.ok("tables", "import", SS / "critical/en/slash.json")
    entry = band(estoc.tables.critical["slash"].columns["E"], 100)
    assert (entry.text, entry.prose, entry.dies_in) == ({"en": "The lamp goes out: he is dead."}, True, None)


def test_a_bare_array_in_spanish(estoc):
    estoc.ok("tables", "import", SS / "critical/es")
    columns = estoc.tables.critical["slash"].columns
    assert band(columns["A"], 40).piece == "helmet"
    assert band(columns["B"], 40).piece == "greaves?"  # both outcomes say "with"
    assert band(columns["A"], 1).text == {"es": "Tajo A1."}


@pytest.mark.parametrize(
    ("label", "worn", "piece"),
    [
        ("With helm, knocked out", True, "helmet"),
        ("no helmet", False, "helmet"),
        ("w/o leg armor", False, "greaves"),
        ("With neck armor", True, "gorget"),
        ("Con armadura en el abdomen", True, "breastplate"),
        ("Sin brazales", False, "vambraces"),
        ("Sans jambières", False, "greaves"),
        ("With shield", True, "shield"),
        ("With metal chest armor", True, "metal chest armor"),
        ("Sin armadura", False, "armadura"),
    ],
)
def test_wordings_of_armour(label, worn, piece):
    assert condition(label) == (worn, piece)


def test_large_creatures_have_a_column_for_each_kind_of_weapon(estoc):
    estoc.ok("tables", "import", SS / "critical/en/large_melee.json")
    columns = estoc.tables.critical["large"].columns
    assert list(columns) == ["normal", "magic", "mithril", "holy", "slaying"]
    assert band(columns["slaying"], 300).text == {"en": "Huge E4."}
    assert "replaces your earlier" in estoc.ok("tables", "import", CORE / "critical/critical-table-large-creature.json")
    normal = estoc.tables.critical["large"].columns["normal"]
    assert (band(normal, 250).hits, band(normal, 251).dies_in) == (14, 0)


def test_fumble_files_hold_a_table_for_each_kind_of_weapon(estoc):
    estoc.ok("tables", "import", SS / "en")
    estoc.ok("tables", "import", CORE / "critical/fumble-table.json")
    texts = {name: band(table.bands, 70).text["en"] for name, table in estoc.tables.fumble.items() if table.source}
    assert texts == {
        "one_handed": "A tumble (weapon-1h).", "two_handed": "A tumble (weapon-2h).", "polearm": "Mishap 2 (pa).",
        "mounted": "Mishap 2 (mounted).", "thrown": "Mishap 2 (th).", "missile": "Mishap 2 (mis).",
    }  # fmt: skip


def test_in_moving_manoeuvres_damage_is_negative(estoc):
    estoc.ok("tables", "import", CORE / "maneuver")
    feats = estoc.tables.manoeuvre["moving"].columns["very_hard"]
    assert [(feat.upto, feat.percent) for feat in feats] == [(-61, 0), (0, 0), (90, 45), (230, 105), (999, 115)]
    assert effects(feats[0].harm) == {"hits": 9, "bleeding": 1, "falls": "downed"}
    assert (feats[1].harm, feats[-1].harm.hits) == (None, 0)


def test_csv_with_armour_types_from_twenty(estoc):
    text = estoc.ok("tables", "import", CORE / "weapon")
    assert re.search(r'cell U11 \(row 121-130, column AT 1\) to AT \d+: unreadable: "X"', text)
    sword = estoc.tables.attack["short_sword"]
    assert (sword.read(40, 1), sword.read(71, 1), sword.read(71, 20)) == (MISS, Cell(8, "A", "slash"), Cell(4))
    assert estoc.tables.attack["grapple"].read(150, 20) == Cell(18, "E", "grapple")
