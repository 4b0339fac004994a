"""The layouts in which people type their tables, and the names that those tables get."""

import pytest

from bridge.files.reading import BadFile, NoTable, read_text
from bridge.tables.sources import drafts_in, files_in
from bridge.text import Speaker
from bridge.text.message import spoken
from rules_core.book.tables import MISS, Cell, band
from tests.bridge.tables.command import FIXTURES


def shape(name):
    return (FIXTURES / f"tables/shapes/{name}.csv").read_text(encoding="utf-8")


@pytest.fixture
def read(tmp_path):
    def drafts(file, text, name=None):
        (tmp_path / file).write_text(text, encoding="utf-8")
        return [draft for _, draft in drafts_in(tmp_path / file, name)]

    return drafts


def causes(draft):
    return [finding.text.key for finding in draft.findings]


def grid(*rolls, header="roll"):
    """A critical table whose first band deals 1 hit, its second 2, and so on."""
    return f"{header},A,B,C,D,E\n" + "".join(f"{roll}{f',+{n} hits' * 5}\n" for n, roll in enumerate(rolls, 1))


def hits(draft, *rolls):
    return [band(draft.table.columns["C"], roll).hits for roll in rolls]


def armours(header, row):
    return "\n".join([f"AT,{header}", *(f"{armour},{row}" for armour in range(1, 21))])


ATTACK = ",".join(["roll", *map(str, range(1, 21))]) + "\n1-100" + ",3" * 20 + "\n101-150" + ",8A" * 20 + "\n"


def test_a_heading_is_never_the_name(estoc):
    estoc.ok("tables", "import", estoc.write("plasma.csv", shape("letter-g")))
    assert estoc.tables.critical["grapple"].source == ""
    assert band(estoc.tables.critical["plasma"].columns["E"], 51).hits == 8


@pytest.mark.parametrize("ends", ["Start,End", "Début,Fin", "Inicio,Fin", "Min roll,Max roll", "Roll from,Roll to"])
def test_a_range_in_two_columns(read, ends):
    [draft] = read("slash.csv", shape("startend").replace("Start,End", ends))
    assert (hits(draft, 1, 50, 51, 100), draft.findings) == ([3, 3, 7, 7], [])


@pytest.mark.parametrize("rolls", [(20, 65, 66, 100), (1, 21, 66, 67), (20, 65, 66, 2000)])
def test_a_band_typed_as_its_top_or_its_foot(read, rolls):
    [draft] = read("slash.csv", grid(*rolls))
    assert (hits(draft, 1, 20, 21, 65, 66, 67, 100), draft.findings) == ([1, 1, 2, 2, 3, 4, 4], [])


def test_a_roll_missing_among_single_rolls_is_a_gap(read):
    [draft] = read("slash.csv", grid(*range(1, 40), *range(41, 101)))
    assert set(causes(draft)) == {"range.gap"}


def test_a_column_without_one_readable_roll(read):
    [draft] = read("slash.csv", grid("5E+01", "1E+02"))
    assert "range.unreadable" in causes(draft)


def test_a_row_for_each_result_by_its_top_roll(estoc):
    estoc.ok("tables", "import", estoc.write("slash.csv", shape("upto")))
    column = estoc.tables.critical["slash"].columns["E"]
    assert [(entry.upto, entry.hits, entry.dies_in) for entry in column] == [(50, 3, None), (100, 9, 0)]


def listed(read, headings, cells, rest):
    rows = "".join(f"{grade},50,A tap.,{rest}\n{grade},100,A thump.,{cells}\n" for grade in "ABCDE")
    [draft] = read("krush_crit.csv", f"crit,roll,description,{headings}\n{rows}")
    return band(draft.table.columns["B"], 51), draft


@pytest.mark.parametrize(
    ("headings", "cells", "rest", "expected"),
    [
        ("hits/rnd,stunned,no_parry,parry", "2,3,1,4", "0,0,0,0", {"bleeding": 2, "stun": 3, "must_parry": 4}),
        ("mod,mod_attacker", "-15,10", "0,0", {"penalty": -15, "penalty_rounds": 0, "bonus": 10, "bonus_rounds": 1}),
        ("mod,mod_attacker", "-15x3,5x2", "0,0", {"penalty": -15, "penalty_rounds": 3, "bonus": 5, "bonus_rounds": 2}),
        ("mod", "15", "0", {"penalty": -15}),
        ("mod,mod_attacker", "15,-5x1", "-5,0", {"penalty": 0, "bonus": 0}),
        ("stunned,ooo", "5,3", "0,0", {"stun": 5, "no_parry": 3, "unconscious": False}),
        ("ooo", "500", "0", {"stun": 0, "unconscious": True}),
        ("ooo", "10000000000", "0", {"unconscious": True}),
        ("die,ooo", "4,4", "-1,0", {"dies_in": 4, "unconscious": True}),
        ("die", "0", "", {"dies_in": 0}),
        ("die", "0.0", "-1.0", {"dies_in": 0}),
        ("hits,die", "2,0", "1,0", {"dies_in": None}),
    ],
)
def test_columns_of_effects(read, headings, cells, rest, expected):
    entry, _ = listed(read, headings, cells, rest)
    assert {name: getattr(entry, name) for name in expected} == expected


def test_the_alternate_outcome_is_for_a_foe_without_the_cover(read):
    bare, draft = listed(read, "hits,stunned,die,cover,alternate", "4,2,-1,helm,hits:9;die:0", "1,0,-1,,")
    assert (bare.piece, bare.hits, bare.stun, bare.dies_in, draft.findings) == ("helmet", 9, 0, 0, [])
    assert (bare.armoured.hits, bare.armoured.stun, bare.armoured.dies_in) == (4, 2, None)


def test_an_alternate_outcome_that_is_no_list_of_effects_is_reported(read):
    entry, draft = listed(read, "hits,cover,alternate", "4,leg,sinews", "1,,")
    assert (entry.hits, entry.armoured, set(causes(draft))) == (4, None, {"columns.alternate"})
    entry, _ = listed(read, "hits,cover,alternate", "4,leg,hist:7", "1,,")
    assert entry.unreadable == "A thump. (hist:7)"


def test_thresholds(estoc):
    estoc.ok("tables", "import", estoc.write("Broadsword.csv", shape("thresholds")))
    table = estoc.tables.attack["broadsword"]
    assert [table.read(total, 1) for total in (60, 61, 150)] == [MISS, Cell(2), Cell(34, "E")]
    assert table.read(90, 1) == Cell(2 + 32 * 29 // 89)
    for total, below, grade in zip((91, 96, 101, 111, 126), ["", *"ABCD"], "ABCDE", strict=True):
        assert (table.read(total - 1, 1).severity, table.read(total, 1).severity) == (below, grade)


def test_types_take_turns_until_one_settles(read):
    [draft] = read("claw.csv", armours("start,low,high,TA,A,B,pattern,first,type", "50,0,100,60,70,151,KS,120,P"))
    assert [draft.table.read(total, 7) for total in (59, 60, 70, 71, 120, 150)] == [
        Cell(9), Cell(10, "A", "tiny"), Cell(20, "A", "krush"), Cell(21, "A", "slash"), Cell(70, "A", "puncture"),
        Cell(100, "A", "puncture"),
    ]  # fmt: skip


@pytest.mark.parametrize("slip", ["11", "1", "140", "810"])
def test_a_threshold_out_of_order_is_a_doubt(read, slip):
    text = armours("start,low,high,A,B,C", "50,0,100,70,90,110").replace(
        "\n3,50,0,100,70,90", f"\n3,50,0,100,70,{slip}"
    )
    [draft] = read("mace.csv", text)
    assert [(finding.place, finding.text.key) for finding in draft.findings] == [("cell F4", "thresholds.order")]
    assert [total for total in range(151) if draft.table.read(total, 3).unreadable] == list(range(71, 110))


@pytest.mark.parametrize(
    ("before", "after", "cause"),
    [("\n2,62", "\n2,6O", "number"), ("\n2,62", "\n1,62", "armour"), ("\n2,62,2", "\n2,62,40", "hits_fall")],
)
def test_a_bad_threshold_is_named_by_cell(read, before, after, cause):
    [draft] = read("mace.csv", shape("thresholds").replace(before, after))
    assert (draft.table, causes(draft), draft.findings[0].place[-1]) == (None, [f"thresholds.{cause}"], "3")


@pytest.mark.parametrize(
    "text",
    [
        shape("two-in-one"),
        shape("two-in-one").replace("Slash,51", ",51").replace("Krush,51", ",51"),
        "Slash\n" + grid("1-50", "51-100") + "\nKrush criticals\n" + grid("1-50", "51-100"),
        grid("1-50", "51-100").replace("E\n", "E\nSlash\n") + "Krush\n" + grid("1-50", "51-100").partition("\n")[2],
    ],
)
def test_several_criticals_on_a_sheet(read, text):
    drafts = read("criticals.csv", text)
    assert [(draft.name, draft.findings, draft.guessed) for draft in drafts] == [
        ("slash", [], False),
        ("krush", [], False),
    ]
    assert all([entry.upto for entry in draft.table.columns["A"]] == [50, 100] for draft in drafts)


def test_several_attack_tables_with_rows_for_the_unmodified_die(read):
    header = "Arma,Tirada,TSM," + ",".join(f"TA{armour}" for armour in range(20, 0, -1))
    rows = ("Maza,2,TSM", "F*"), ("Maza,1-9,", "F*"), ("Maza,10-150,", "5AI"), ("Daga,1-150,", "2")
    mace, dagger = read("armas.csv", "\n".join([header, *(start + f",{cell}" * 20 for start, cell in rows)]))
    assert (mace.name, mace.table.read(10, 1), mace.count("unreadable")) == ("mace", Cell(5, "A", "impact"), 0)
    assert (dagger.name, dagger.table.read(150, 20)) == ("dagger", Cell(2))


@pytest.mark.parametrize(
    "header",
    [
        shape("fumblehead").partition("\n")[0],
        "Jet,Armes à une main,Armes à deux mains,Armes d'hast et lances,Combat monté,Armes de jet,Armes de tir",
        "Tirada,Armas a una mano,Armas a dos manos,Armas de asta y lanzas,Montado,Armas arrojadizas,Proyectiles",
    ],
)
def test_fumble_headings_in_full(read, header):
    drafts = read("fumbles.csv", header + "\n" + shape("fumblehead").partition("\n")[2])
    assert [draft.name for draft in drafts] == ["one_handed", "two_handed", "polearm", "mounted", "thrown", "missile"]


@pytest.mark.parametrize(
    ("file", "text", "name", "guessed"),
    [
        ("katana.csv", "Broadsword\n" + ATTACK, "broadsword", True),
        ("page 3.csv", "Broadsword,Mace\n" + ATTACK, "broadsword", True),
        ("page 3.csv", "Broadsword\n" + ATTACK, "broadsword", False),
        ("plasma.csv", "G\n" + grid("1-100"), "plasma", False),
        ("slash.csv", grid("Krush,1-100", header="type,roll"), "slash", True),
        ("mine.csv", grid("Frío,1-100", header="tipo,roll"), "cold", False),
        ("polearm.csv", "roll,text,hits\n1-100,Oops.,1", "polearm", True),
        ("polearm fumbles.csv", "roll,text,hits\n1-100,Oops.,1", "polearm", False),
    ],
)
def test_a_guess_is_marked(read, file, text, name, guessed):
    [draft] = read(file, text)
    assert (draft.name, draft.guessed) == (name, guessed)
    assert not read(file, text, name)[0].guessed


@pytest.mark.parametrize(
    ("file", "text", "fault", "cause"),
    [
        ("mace.csv", armours("start,low,high,A", ",,,"), NoTable, "sheet.blank_form"),
        ("mace.csv", "AT,start,low,high,A\n1,50,1,9,80", BadFile, "thresholds.unfinished"),
        ("slash.csv", "crit,roll,description,hits,die\nA,50,,0,-1\nA,100,,0,-1", NoTable, "sheet.blank_form"),
        ("slash.csv", "crit,roll,text\nA,100,Ow." + "\nB,100," * 9, BadFile, "sheet.unfinished"),
        ("slash.csv", "roll,text,hits\n1-100,Ow.,1", BadFile, "sheet.no_severity"),
        ("ranges.csv", "Weapon,A,B,C\nAxe,-10,-20,-\nBow,0,-5,-30\nSling,0,-9,-", NoTable, "sheet.list"),
        ("fumbles.csv", "start,end,Attack spells\n1,100,Fizz.", NoTable, "sheet.spell_fumbles"),
        ("fumbles.csv", "roll,Chairs\n1-100,Crack.", BadFile, "sheet.no_weapon"),
    ],
)
def test_a_sheet_that_gives_no_table_says_why_in_either_language(read, file, text, fault, cause):
    [refusal] = read(file, text)
    assert (type(refusal), str(refusal).key) == (fault, cause)
    assert spoken(str(refusal), Speaker("fr")) not in (str(refusal), cause)


def test_a_table_is_met_before_its_copies(tmp_path):
    for name in ("mace-.csv", "mace (1).csv", "mace.csv"):
        (tmp_path / name).touch()
    assert files_in(tmp_path)[0].name == "mace.csv"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize(
    "text",
    [
        "nom;pdc;arme\nAndré;60;épée large\nD’Arcy;50;épieu\n",
        "jet,A\n1-100,La lame dévie et brise une côte. Il est étourdi et lâche son épée.\n",
        "tirada,A\n1-100,El golpe le daña el pulmón. Está aturdido y suelta el látigo.\n",
    ],
)
def test_accents_survive_each_way_of_saving(tmp_path, text, encoding):
    (tmp_path / "saved.csv").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "saved.csv") == text


@pytest.mark.parametrize("name", ["José", "Ramón", "María", "Éowyn", "Dáin", "Sméagol"])
def test_one_accent_in_a_file_from_windows_is_not_taken_for_mac_roman(tmp_path, name):
    text = f"name,hits,at,db,weapon\n{name},60,5,10,broadsword\nGuard,50,9,5,spear\n"
    (tmp_path / "party.csv").write_bytes(text.encode("cp1252"))
    assert read_text(tmp_path / "party.csv") == text
