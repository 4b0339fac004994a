"""Listing, showing, exporting and removing tables, and what is stored of them."""

import csv
import json
import shutil
import zipfile

import pytest
from msgspec.structs import replace

from bridge.files.writing import write_spreadsheet
from bridge.house_rules.library import RulebookLoader
from bridge.tables.export import spreadsheet_of
from bridge.tables.in_play import as_played
from bridge.tables.shelf import keys_of, table_at
from bridge.tables.sources import drafts_in
from rules_core import Rulebook
from rules_core.book.tables import band
from rules_core.plans import DIFFICULTIES, ManoeuvreRoll
from tests.bridge.tables.command import FIXTURES

TABLES = FIXTURES / "tables"
SWORD = TABLES / "typed/broadsword.csv"
FORMATS = ("csv", "tsv", "xlsx", "ods")


def round_trip(rulebook, key, file):
    table = table_at(rulebook, key)
    write_spreadsheet(file, spreadsheet_of(table))
    ((_, draft),) = drafts_in(file)
    read = as_played(draft.table, draft.name) if table.source else draft.table
    assert ((draft.kind, draft.name), read) == (key, replace(table, source=""))
    return draft.findings


@pytest.mark.parametrize("form", FORMATS)
def test_every_built_in_table_comes_back_the_same_with_nothing_to_report(tmp_path, form):
    for key in keys_of(Rulebook.standard()):
        assert round_trip(Rulebook.standard(), key, tmp_path / f"out.{form}") == [], key


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("folder", ["rolemaster-ss", "rolemaster-ss/critical/es", "rolemaster-core", "typed"])
def test_every_imported_table_comes_back_the_same(estoc, folder, form):
    estoc("tables", "import", "--accept-unreadable", TABLES / folder)
    rulebook = estoc.rulebook
    imported = [key for key in keys_of(rulebook) if table_at(rulebook, key).source]
    assert imported
    for key in imported:
        assert {each.level for each in round_trip(rulebook, key, estoc.folder / f"out.{form}")} <= {"warning"}


def test_the_exported_manoeuvre_table_gives_what_the_ruling_does(estoc):
    estoc.ok("tables", "export", "moving", estoc.folder / "moving.ods")
    estoc.ok("tables", "import", estoc.folder / "moving.ods")
    book = estoc.rulebook
    feats = [
        ManoeuvreRoll("", "", (), "hard").feat(book, total - DIFFICULTIES["hard"]) for total in (-26, -25, 67, 400)
    ]
    assert [(feat.percent, feat.harm and feat.harm.falls) for feat in feats] == [
        (0, "prone"),
        (0, None),
        (60, None),
        (150, None),
    ]


def test_texts_stay_text(estoc):
    texts = ["=1+1", "@SUM(A1)", "-2+3", "+cmd", "'tis <b>so</b> & [red]more"]
    row = {"lower": 1, "upper": 100} | {severity: {"text": text} for severity, text in zip("ABCDE", texts, strict=True)}
    estoc.ok("tables", "import", estoc.write("slash.json", json.dumps([row])))
    assert texts[-1] in estoc.ok("tables", "show", "slash")
    for form in FORMATS:
        estoc.ok("tables", "export", "slash", estoc.folder / f"out.{form}")
        estoc.ok("tables", "import", estoc.folder / f"out.{form}")
        assert [column[0].text["en"] for column in estoc.tables.critical["slash"].columns.values()] == texts
    with (estoc.folder / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["text_en"] for row in csv.DictReader(file)] == [f"'{text}" for text in texts]
    with zipfile.ZipFile(estoc.folder / "out.xlsx") as workbook:
        assert b"<t>=1+1</t>" in workbook.read("xl/sharedStrings.xml")
        assert b"<f>" not in workbook.read("xl/worksheets/sheet1.xml")


def test_a_cell_cannot_command_the_terminal(estoc):
    file = estoc.write("mace.csv", SWORD.read_text().replace("12BS", "\x1b[2J[/x]", 1))
    text = estoc.ok("tables", "import", file)
    assert "[2J[/x]" in text
    assert "\x1b" not in text


def test_an_export_saved_under_another_tables_name_becomes_that_table(estoc):
    estoc.ok("tables", "export", "mace", estoc.folder / "flail.xlsx")
    assert 'calls itself "mace", but is taken as flail' in estoc.ok("tables", "import", estoc.folder / "flail.xlsx")
    assert (estoc.tables.attack["flail"].source, estoc.tables.attack["mace"].source) == ("flail.xlsx", "")


def test_export_replaces_no_file_unasked(estoc):
    file = estoc.write("mine.csv", "an evening's typing")
    assert "--force" in estoc.refused("tables", "export", "mace", file)
    assert file.read_text() == "an evening's typing"
    assert "end its name with" in estoc.refused("tables", "export", "mace", estoc.folder / "mace.pdf")


def source_in_list(estoc, name):
    return next(line for line in estoc.ok("tables", "list").splitlines() if line.split()[:2] == ["attack", name])


def test_list_show_and_remove(estoc):
    estoc.ok("tables", "import", SWORD)
    assert "imported from broadsword.csv" in source_in_list(estoc, "broadsword")
    assert "built in" in source_in_list(estoc, "mace")
    assert ["71", "to", "80", "8AS"] in [
        line.split()[:4] for line in estoc.ok("tables", "show", "épée large").splitlines()
    ]
    assert 'did you mean "broadsword"' in estoc.refused("tables", "show", "brodsword")
    assert "is built in" in estoc.refused("tables", "remove", "broadsword", "mace")
    assert "the built-in table is back" in estoc.ok("tables", "remove", "broadsword")
    assert estoc.tables.attack["broadsword"] == Rulebook.standard().tables.attack["broadsword"]


def test_a_name_of_two_kinds_must_be_told_apart_to_be_removed(estoc):
    estoc.ok("tables", "import", TABLES / "rolemaster-ss/en", estoc.write("polearm.csv", SWORD.read_bytes()))
    assert "attack/polearm or fumble/polearm" in estoc.refused("tables", "remove", "polearm")
    estoc.ok("tables", "remove", "fumble/polearm")
    assert (estoc.tables.attack["polearm"].source, estoc.tables.fumble["polearm"].source) == ("polearm.csv", "")
    estoc.ok("tables", "remove", "--all")
    assert "imported" not in estoc.ok("tables", "list")


def test_two_different_files_for_one_table(estoc):
    other = estoc.write("broadsword.tsv", SWORD.read_text().replace("22ES", "23ES"))
    assert "gave this table already" in estoc.refused("tables", "import", SWORD, other)
    assert estoc.tables.attack["broadsword"].read(150, 1).hits == 22


def test_a_library_follows_imports_and_a_rulebook_outlives_them(estoc):
    library = RulebookLoader(estoc.data)
    assert library.rulebook() is library.rulebook()
    estoc.ok("tables", "import", SWORD)
    during = library.rulebook()
    estoc.ok("tables", "remove", "broadsword")
    assert library.rulebook().tables.attack["broadsword"].source == ""
    assert during.tables.attack["broadsword"].source == "broadsword.csv"


@pytest.mark.parametrize(
    ("content", "message"),
    [('{"version":1,"table":{"name"', "is damaged"), ('{"version":99,"table":[]}', "written by a newer Estoc")],
)
def test_a_stored_table_that_cannot_be_read_is_named_and_can_be_removed(estoc, content, message):
    estoc.write("data/tables/attack-mace.json", content)
    assert message in estoc.refused("tables", "list")
    estoc.ok("tables", "remove", "attack/mace")
    estoc.ok("tables", "list")


def test_what_version_1_stored_still_opens(estoc):
    shutil.copytree(TABLES / "stored-v1", estoc.data)
    book = estoc.rulebook
    assert book.tables.attack["dagger"].read(150, 5).unreadable == "21EK3"
    assert band(book.tables.critical["krush"].columns["A"], 31).armoured.stun == 1
    assert band(book.tables.fumble["missile"].bands, 71).text == {"en": "The string snaps."}
    assert book.tables.manoeuvre["moving"].columns["easy"][1].percent == 85
    assert book.presets["alienor"].skills["bows"].bonus == 44
