"""Tables as GMs type them, and as Windows and spreadsheets save them."""

import io
import random
import re
import zipfile

import pytest

from bridge.files.reading import read_text
from bridge.files.writing import write_spreadsheet
from bridge.tables.findings import Draft
from bridge.tables.ranges import OPEN, Span, bounds, cover
from bridge.tables.typed import prose_entry
from rules_core.book.tables import MISS, Cell, band
from tests.bridge.tables.command import FIXTURES
from tests.bridge.tables.test_peer_formats import effects

TYPED = FIXTURES / "tables/typed"
CLEAN = (TYPED / "broadsword.csv").read_text(encoding="utf-8")
HEADER, *ROWS = CLEAN.splitlines()


def mirrored(line):
    label, *cells = line.split(",")
    return ",".join([label, *reversed(cells)])


SAVED = {
    "semicolons": CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "en dashes in Windows-1252": CLEAN.replace("-", "–").encode("cp1252"),
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "a title": "sep=,\nMy table; second draft\n\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n,,,\n\n"),
    "an empty first column": "\n".join(f",{line}" for line in (HEADER, *ROWS)),
    "AT 20 first": "\n".join(map(mirrored, (HEADER, *ROWS))),
    "descending": "\n".join([HEADER, *reversed(ROWS)]),
    "stray spaces": CLEAN.replace(",", " ,\u00a0").replace("-5", " - 5").replace("AS", " A S"),
    "a line end in a cell": CLEAN.replace("8AS", '"8AS\n"'),
    "lower case": CLEAN.lower(),
    "empty misses": CLEAN.replace(",-", ","),
    "the header repeated": "\n".join([HEADER, *ROWS[:5], HEADER, *ROWS[5:], "Copied at Yule"]),
    "the ranges at both ends": "\n".join(f"{line},{line.split(',')[0]}" for line in (HEADER, *ROWS)),
    "the armour named under the header": "\n".join([HEADER, ",Skin,Robes,,,Leather", *ROWS, ",,Largest result"]),
    "a ruled line": "\n".join([HEADER, ",".join(["---"] * 21), *ROWS]),
    "the book's lowest rows": "\n".join([HEADER, "01-XX" + ",F" * 20, "XX-40" + ",-" * 20, *ROWS]),
    "ranges in two columns": "\n".join(
        ["De,À," + HEADER.partition(",")[2], *(row.replace("-", ",", 1) for row in ROWS)]
    ),
    "French": (TYPED / "epee-large.csv").read_bytes(),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_it_is_really_saved_gives_the_same_table(estoc, how):
    estoc.ok("tables", "import", TYPED / "broadsword.csv")
    clean = estoc.tables.attack["broadsword"]
    assert clean.read(101, 9) == Cell(12, "B", "slash")
    estoc.ok("tables", "import", estoc.write("Broad Sword.CSV", SAVED[how]))
    table = estoc.tables.attack["broadsword"]
    assert (table.source, table.columns) == ("Broad Sword.CSV", clean.columns)


@pytest.mark.parametrize(
    ("text", "encoding"), [("a,b\n∫5,12\n", "utf-8"), ("É ,12\n−5,9BS\n", "utf-8"), ("É,–\n", "cp1252")]
)
def test_a_few_signs_are_enough_to_read_a_file_rightly(estoc, text, encoding):
    assert read_text(estoc.write("short.csv", text, encoding)) == text


def test_a_workbook_holds_a_table_on_each_sheet(estoc):
    assert 'sheet "Notes": it holds no table' in estoc.ok("tables", "import", TYPED / "weapons.xlsx")
    assert estoc.tables.attack["mace"].read(71, 1) == Cell(8, "A", "krush")
    assert estoc.tables.attack["spear"].read(60, 1) == Cell(4)


@pytest.mark.parametrize(
    ("file", "title", "options", "name"),
    [
        ("Long Bow attack table.csv", "", [], "long_bow"),
        ("arbalète-légère.csv", "", [], "light_crossbow"),
        ("martial_arts_sweeps_grade_4.csv", "", [], "sweeps"),
        ("page 12.csv", "War hammer\n", [], "war_hammer"),
        ("Arms Law - Long Bow (1).csv", "", [], "long_bow"),
        ("2.3 Mace - Copie.csv", "", [], "mace"),
        ("07_mangual - Hoja 1.csv", "", [], "flail"),
        ("Classeur1.csv", "Attack table 2.5: Spear\n", [], "spear"),
        ("Bite - large.csv", "", [], "bite_large"),
        ("Katana.csv", "", [], "katana"),
        ("mace.csv", "", ["--name", "../Hand axe"], "handaxe"),
    ],
)
def test_the_name(estoc, file, title, options, name):
    estoc.ok("tables", "import", estoc.write(file, title + CLEAN), *options)
    assert estoc.tables.attack[name].source == file


@pytest.mark.parametrize("date", ["05-Jan", "janv-50", "1/5/2026", "01/05", "2026-01-05", "5.1.2026", "46027"])
def test_a_range_turned_into_a_date_is_refused_by_cell(estoc, date):
    file = estoc.write("mace.csv", CLEAN.replace("41-50", date))
    text = estoc.refused("tables", "import", "--accept-unreadable", file)
    assert f"cell A2 (row {date}): error: a spreadsheet turned this range into a date" in text


def test_a_date_is_no_remark_even_on_a_row_of_misses(estoc):
    file = estoc.write("mace.csv", "\n".join([HEADER, "Jan-40" + ",-" * 20, *ROWS]))
    assert "cell A2 (row Jan-40): error: a spreadsheet turned" in estoc.refused("tables", "import", file)


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("131-140,20ES", "131-140,20AS", "cell B11 (row 131-140, column AT 1)"),
        ("91-100,12BS", "91-100,12HS", "cell B7 (row 91-100, column AT 1)"),
        ("131-140,20ES", "131-140,F", "cell B11 (row 131-140, column AT 1)"),
        ("131-140,20ES", "131-140,2.00E+01", '"2.00E+01" is a number that a spreadsheet'),
        ("131-140,20ES", "131-140,20", 'cell B11 (row 131-140, column AT 1): unreadable: "20" has no severity'),
        ("131-140,20ES", "131-140,", "cell B11 (row 131-140, column AT 1): unreadable: the cell is empty"),
        ("91-100", "93-100", "cell A7 (row 93-100): unreadable: gap: no row covers 91 to 92"),
        ("91-100", "90-100", "cell A7 (row 90-100): unreadable: overlap: cell A6 (row 81-90) also covers 90"),
    ],
)
def test_a_doubt_is_reported_once_and_in_place(estoc, before, after, message):
    text = estoc.ok("tables", "import", estoc.write("mace.csv", CLEAN.replace(before, after)))
    assert (message in text, text.count("unreadable:")) == (True, 1)


def test_no_table_in_a_folder_goes_unmentioned(estoc):
    estoc.write("in/mace.txt", CLEAN.replace(",", "\t"), "utf-16")
    estoc.write("in/notes.txt", "Typed from my own book.")
    estoc.write("in/club.xls", "an older workbook")
    text = estoc.refused("tables", "import", estoc.folder / "in")
    assert "club.xls: it is not JSON, CSV, TSV, XLSX or ODS" in text
    assert "1 table imported, 1 left out, 1 passed over." in text


def test_what_a_workbook_turned_into_dates_and_numbers(estoc):
    text = estoc.refused("tables", "import", TYPED / "club.xlsx")
    assert "cell A2 (row 2026-01-30): error: a spreadsheet turned this range into a date" in text
    assert "cell B14 (row 141-150, column AT 1): unreadable" in text
    assert "cell C14 (row 141-150, column AT 2): unreadable" in text


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ("131-140,20ES", "131-140,20ES,20ES", "cell V11: error: it lies under no heading"),
        ("91-100", "ninety", '"ninety" is not a range'),
        (",19,20\n", ",19\n", "has no column for AT 20"),
        (",19,20\n", ",19,19\n", "has two columns for AT 19"),
        (HEADER, "", "has no header row"),
        ("\n".join(ROWS), "", "has no rows of results"),
    ],
)  # fmt: skip
def test_a_fault_is_reported_in_place_and_the_earlier_table_stays(estoc, before, after, message):
    estoc.ok("tables", "import", TYPED / "broadsword.csv")
    assert message in estoc.refused("tables", "import", estoc.write("broad sword.csv", CLEAN.replace(before, after)))
    assert estoc.tables.attack["broadsword"].source == "broadsword.csv"


def test_an_accepted_result_is_kept_in_words_that_the_gm_can_read(estoc):
    rows = "".join(f"gash,{severity},1-100,A deep cut.,lots,2\n" for severity in "ABCDE")
    file = estoc.write("gash.csv", "table,severity,roll,text,hits,stun\n" + rows)
    estoc.ok("tables", "import", "--accept-unreadable", file)
    assert estoc.tables.critical["gash"].columns["A"][0].unreadable == "A deep cut. (hits: lots, stun: 2)"


def test_accepted_gaps_and_overlaps_are_marked(estoc):
    file = estoc.write("mace.csv", CLEAN.replace("91-100", "93-101"))
    estoc.ok("tables", "import", "--accept-unreadable", file)
    read = [estoc.tables.attack["mace"].read(total, 1) for total in (40, 92, 93, 101, 102)]
    assert read == [
        MISS,
        Cell(11, "A", "slash", unreadable="?"),  # between 10AS and 12BS
        Cell(12, "B", "slash"),
        Cell(12, "B", "slash", unreadable="12BS / 14CS"),
        Cell(14, "C", "slash"),
    ]


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        ("071–073", (71, 73)), ("150-148", (148, 150)), (66.0, (66, 66)), ("96-00", (96, 100)), ("1 à 5", (1, 5)),
        ("-40:-21", (-40, -21)), ("-25:-0", (-25, 0)), ("(-50)-(-26)", (-50, -26)), ("<-200", (-OPEN, -201)),
        ("≤ 30", (-OPEN, 30)), (">275", (276, OPEN)), ("276+", (276, OPEN)), ("1-2-3", None), ("", None),
    ],
)  # fmt: skip
def test_ranges(label, expected):
    assert bounds(label) == expected


def test_any_ranges_end_up_end_to_end():
    dice = random.Random(1)
    for _ in range(500):
        ends = [sorted((dice.randint(1, 20), dice.randint(1, 20))) for _ in range(dice.randint(1, 5))]
        spans = [Span(first, last, "", frozenset({at})) for at, (first, last) in enumerate(ends)]
        covered = cover(spans, Draft("attack", ""), start=1, end=20, hole=frozenset(), clash=frozenset.union)
        by_total = [(total, span.value) for span in covered for total in range(span.first, span.last + 1)]
        assert by_total == [(n, {at for at, (a, z) in enumerate(ends) if a <= n <= z}) for n in range(1, 21)]


@pytest.mark.parametrize("space", [" ", "\u00a0"])
def test_criticals_typed_as_the_book_prints_them(estoc, space):
    typed = (TYPED / "puncture.tsv").read_text(encoding="utf-8").replace(" ", space)
    text = estoc.ok("tables", "import", estoc.write("puncture.tsv", typed))
    columns = estoc.tables.critical["puncture"].columns
    assert [effects(band(column, 1)) for column in columns.values()] == [
        {}, {"hits": 2}, {"hits": 3, "stun": 1}, {"hits": 4, "stun": 2, "no_parry": 2, "bleeding": 1, "penalty": -10},
        {"hits": 9, "stun": 3, "piece": "helmet"},
    ]  # fmt: skip
    assert [effects(band(column, 51)) for column in columns.values()] == [
        {"hits": 1, "must_parry": 1}, {"penalty": -20, "penalty_rounds": 2, "bonus": 10}, {"hits": 3},
        {"bleeding": 2}, {},
    ]  # fmt: skip
    assert band(columns["E"], 1).armoured.hits == 2
    assert "warning" not in text


@pytest.mark.parametrize(
    ("typed", "applied", "left"),
    [
        ("Ow. +3H – 2(π-10)", {"hits": 3, "must_parry": 2, "penalty": -10, "penalty_rounds": 2}, None),
        ("Ow. (π–20)", {"must_parry": 1, "penalty": -20, "penalty_rounds": 1}, None),
        ("Ow. 2∑ – ∑∏", {"stun": 3, "no_parry": 1}, None),
        ("Ow. +2H. With helmet: +1H Without helmet: +8H", {"hits": 10, "piece": "helmet"}, None),
        ("Ow. Stunned and unable to parry 2 rounds. +5 hits.", {"hits": 5, "stun": 2, "no_parry": 2}, None),
        ("Aïe. +5 points de coup, 2 PdC/round. Étourdi pendant 3 rounds.", {"hits": 5, "bleeding": 2, "stun": 3}, None),
        ("Ay. +5 PV, aturdido 2 asaltos", {"hits": 5, "stun": 2}, None),
        ("Ow. +5 hits. He is stunned for 2 rounds.", {"hits": 5, "stun": 2}, None),
        ("Ow. If he is bare-headed, +10 hits", {}, '"+10 hits" was not read as an effect on the victim'),
        ("Ow. He limps at (-10) and swears.", {"penalty": -10}, None),
        ("Ow. 3(-20) – (-10)", {"penalty": -20, "penalty_rounds": 3}, '"(-10)" is a second penalty'),
    ],
)
def test_a_typed_effect_is_applied_or_reported(typed, applied, left):
    draft = Draft("critical", "slash")
    assert effects(prose_entry("en", typed, draft, "").effects) == applied
    assert [finding.text.partition(",")[0] for finding in draft.findings] == ([left] if left else [])


def test_where_there_is_a_very_easy_column_easy_is_light(estoc):
    header = "Tirada;Rutina;Muy fácil;Fácil;Medio;Difícil;Muy difícil;Extremadamente difícil;Locura completa;Absurdo"
    estoc.ok("tables", "import", estoc.write("maniobras.csv", f"{header}\n1-100;90;80;70;60;50;40;30;20;10\n"))
    columns = estoc.tables.manoeuvre["moving"].columns
    assert [columns[name][0].percent for name in ("routine", "easy", "light", "medium")] == [90, 80, 70, 60]


def test_typed_fumbles_and_manoeuvres(estoc):
    estoc.ok("tables", "import", TYPED / "fumbles.csv", TYPED / "moving.csv")
    assert band(estoc.tables.fumble["one_handed"].bands, 71).hits == 3
    feats = estoc.tables.manoeuvre["moving"].columns["medium"]
    assert [(feat.upto, feat.percent) for feat in feats] == [(0, 0), (90, 65), (200, 100), (OPEN, 100)]


def test_a_large_creatures_table_needs_only_its_first_column(estoc):
    estoc.ok(
        "tables", "import", estoc.write("Super large.csv", "Roll,Normal\n1-99,It blinks.\n100+,It reels. +9 hits\n")
    )
    assert band(estoc.tables.critical["super_large"].columns["normal"], 240).hits == 9


def test_a_die_and_a_severity_are_not_the_ends_of_a_range(estoc):
    estoc.ok("tables", "import", estoc.write("taille.csv", "Dé;A;B;C;D;E\n1-100;Aïe. +2 PdC;b;c;d;e\n"))
    assert band(estoc.tables.critical["slash"].columns["A"], 1).hits == 2


def test_a_text_past_the_limit_is_refused_unread(estoc):
    file = estoc.write("slash.csv", f"roll,A,B,C,D,E\n1-100,{'He has 3 hits left. ' * 101},b,c,d,e\n")
    text = estoc.refused("tables", "import", file)
    assert "cell B2 (row 1-100, column A): unreadable: its text is over 2000 letters long" in text
    assert "was not read" not in text


def test_a_missing_severity_is_a_gap(estoc):
    file = estoc.write("slash.csv", "roll,A,B,C,D\n1-100,a,b,c,d\n")
    assert "column E: unreadable: gap" in estoc.refused("tables", "import", file)


def repacked(file, change):
    packed = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, change(name, old.read(name)))
    return packed.getvalue()


def test_a_failed_formula_is_not_taken_for_an_empty_cell(estoc):
    file = estoc.folder / "slash.xlsx"
    estoc.ok("tables", "export", "slash", file)
    failed = repacked(file, lambda _, data: re.sub(rb'r="G3"[^>]*><v>[^<]*<', b'r="G3" t="e"><v>#REF!<', data))
    assert "such as #REF!, in cell G3" in estoc.refused("tables", "import", estoc.write("slash.xlsx", failed))


def test_files_past_the_limits_are_refused_and_the_others_come_in(estoc):
    small = estoc.folder / "small.xlsx"
    write_spreadsheet(small, [["a"]])
    estoc.write("in/big.csv", b"," * 20_000_001)
    estoc.write("in/swollen.xlsx", repacked(small, lambda name, data: data + b" " * 34_000_000))
    estoc.write("in/sparse.xlsx", repacked(small, lambda name, data: data.replace(b'r="A1"', b'r="XFD1048576"')))
    estoc.write("in/broken.ods", "not a workbook")
    estoc.write("in/deep.json", "[" * 100_000)
    estoc.write("in/other.json", '{"rows": 3}')
    estoc.write("in/empty.csv", "")
    estoc.write("in/~$mace.xlsx", "Excel's lock")
    estoc.write("in/mace.csv", CLEAN)
    text = estoc.refused("tables", "import", estoc.folder / "in", estoc.folder / "absent.csv")
    assert "big.csv: it is over the limit of 20 MB" in text
    assert "swollen.xlsx: it unpacks past the limit of 200 MB" in text
    assert "sparse.xlsx: it spreads over more than a million cells" in text
    assert "1 table imported, 8 left out." in text
