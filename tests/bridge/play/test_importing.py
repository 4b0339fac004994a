"""Tables and rosters, imported from the Setup window."""

import base64
import json
import tomllib
from contextlib import closing

import pytest

from bridge.files.sent import Parcel
from bridge.house_rules.library import RulebookLoader
from bridge.play.setup.imports import ImportOrder
from bridge.play.setup.roster_jobs import import_roster
from bridge.play.setup.table_jobs import import_tables
from bridge.roster.store import roster_sheets
from bridge.tables import store
from bridge.tables.importing import by_language, import_files
from bridge.tables.open_doubts import open_doubts
from bridge.tables.sources import files_in
from rules_core import Rulebook
from rules_core.book.tables import Cell, Critical
from testkit.client import ANA, done
from testkit.setup_window import SetupWindow
from tests.bridge.play.test_rereading import GRAZE, SWORD, shelve
from tests.bridge.tables.command import FIXTURES

TABLES = FIXTURES / "tables/rolemaster-ss"


def attack_csv(cell="7B"):
    rows = [["roll", *map(str, range(1, 21))], ["1-50", *["-"] * 20], ["51-150", *[cell] * 20]]
    return "\n".join(map(",".join, rows)).encode()


@pytest.fixture
def setup(local_daemon, sit):
    return SetupWindow(sit(local_daemon), local_daemon.data)


def test_a_folder_gives_the_command_lines_tables_once_confirmed(setup, tmp_path):
    outcomes = import_files(by_language(files_in(TABLES), "en"), tmp_path)
    count = sum(each.status == "imported" for each in outcomes)
    files = {f"tables/{file.relative_to(TABLES).as_posix()}": file.read_bytes() for file in files_in(TABLES)[::-1]}
    setup.send(files | {"tables/.git/mace.csv": attack_csv()}, source="folder")
    assert " --" not in setup.shown(f"{count} tables to import")
    assert store.stored_keys(setup.data) == []

    done(setup.use("import"))
    setup.shown(f"{count} tables imported")
    assert store.stored_keys(setup.data) == store.stored_keys(tmp_path)
    for key in store.stored_keys(tmp_path):
        assert store.file_of(setup.data, *key).read_bytes() == store.file_of(tmp_path, *key).read_bytes()
    assert setup.client.mark == ""  # nothing was journalled


def test_an_import_that_is_stopped_while_it_saves_changes_nothing(tmp_path):
    listing = [(name, len(attack_csv())) for name in ("mace.csv", "flail.csv")]
    order = ImportOrder("u1", Parcel(listing, attack_csv() * 2), tmp_path, "en", confirmed=True)
    with closing(import_tables(Rulebook.standard(), order)) as job:
        assert next(each for each in job if each.saving).progress == (1, 2)
        assert store.stored_keys(tmp_path) == []
    assert list(tmp_path.rglob("*")) == [tmp_path / "tables"]


def test_a_roster_that_is_stopped_once_it_is_read_is_not_imported(tmp_path):
    data = b"name,hits\nOdo,60"
    order = ImportOrder("u1", Parcel([("party.csv", len(data))], data), tmp_path, "en", confirmed=True)
    with closing(import_roster(Rulebook.standard(), order)) as job:
        assert next(job).saving
    assert roster_sheets(tmp_path) == {}


def test_the_systems_tables_come_at_once_unless_they_replace_an_import(setup):
    setup.send({"arms/mace.csv": attack_csv("7B")}, source="system")
    setup.shown("1 table imported")
    setup.send({"arms/mace.csv": attack_csv("9C")}, source="system")
    assert "In place of your earlier imports" in setup.shown("1 table to import")
    assert store.stored_tables(setup.data).attack["mace"].read(100, 1).hits == 7


def test_a_name_is_text_and_can_be_given(setup):
    before = sorted(setup.data.parent.rglob("*"))
    setup.send({"../con/<b>:\0scan.csv": attack_csv()})
    setup.shown("Nothing has changed yet")
    assert sorted(setup.data.parent.rglob("*")) == before
    done(setup.use("tables-options", name="War hammer"))
    assert setup.ask({"type": "import_step", "what": "tables", "id": "u1", "step": "import"})["status"] == "refused"
    setup.shown("attack/war_hammer")
    done(setup.use("import"))
    setup.shown("1 table imported")
    assert store.stored_keys(setup.data) == [("attack", "war_hammer")]


def test_a_file_past_the_limit_is_left_out_unsent_and_stops_no_other(setup):
    done(setup.begin([["flail.xlsx", 20_000_001], ["mace.csv", len(attack_csv())]]))
    done(setup.piece(attack_csv()))
    assert "flail.xlsx: it is over the limit of 20 MB" in setup.shown("1 table to import, 1 left out")


@pytest.mark.parametrize(
    ("listing", "words"),
    [([], "no JSON"), ([["a.csv", 1]] * 1001, "at most 1,000 files"), ([["a.csv", 20_000_000]] * 4, "limit of 60 MB")],
)
def test_a_choice_past_the_limits_is_refused_before_its_bytes(setup, listing, words):
    reply = setup.begin(listing)
    assert reply["status"] == "refused"
    assert words.replace(",", "") in reply["text"].replace(",", "")


def test_pieces_are_taken_only_from_a_gm_in_order_and_until_stop(setup):
    assert setup.begin([["mace.csv", 10]], sender=ANA)["status"] == "refused"
    done(setup.begin([["mace.csv", 10]]))
    wrong = (
        setup.piece(b"12345", sender=ANA),
        setup.piece(b"12345", 5),
        setup.piece(b"x" * 11),
        setup.piece(b"1", id="u2"),
    )
    assert [reply["status"] for reply in wrong] == ["refused"] * 4
    done(setup.piece(b"12345"))
    setup.shown("50%")
    done(setup.use("stop"))
    assert "was stopped" in setup.piece(b"67890", 5)["text"]
    assert "Sending" not in json.dumps(setup.view())


def test_a_reload_drops_half_an_upload_and_keeps_a_whole_one(setup):
    done(setup.begin([["mace.csv", 10]]))
    setup.client.close()
    setup.client.connect()
    assert "Sending" not in json.dumps(setup.view())
    setup.send({"mace.csv": attack_csv()})
    setup.client.close()
    setup.client.connect()
    setup.shown("1 table to import")


def test_doubts_are_settled_and_tables_removed(local_daemon, sit):
    local_daemon.stop()
    smudged = Critical(100, unreadable="+?? hits")
    shelve(local_daemon.data, Cell(11, unreadable="110"), (GRAZE, smudged))
    setup = SetupWindow(sit(local_daemon.start()), local_daemon.data)

    def in_play():
        return RulebookLoader(setup.data).checked().tables

    setup.shown("Doubts to settle (6)")  # one answer for the whole attack table, and one for each severity
    assert "not a result" in setup.use(f"doubt-attack-{SWORD}-1-1", cell="eleven")["text"]
    done(setup.use(f"doubt-attack-{SWORD}-1-1", cell="12A"))
    assert open_doubts(in_play().attack[SWORD], SWORD) == []
    assert in_play().attack[SWORD].read(150, 20).notation == "12A"
    assert "Doubts to settle (5)" in json.dumps(setup.view())  # at once, and on to the next table
    done(setup.use("doubt-critical-slash-B-100", hits=9))
    entry = in_play().critical["slash"].columns["B"][1]
    assert (entry.hits, entry.unreadable) == (9, None)

    done(setup.use("remove-critical/slash"))
    assert store.stored_keys(setup.data) == [("attack", SWORD)]


def test_a_table_that_is_needed_goes_only_by_force(setup):
    import_files([write(setup.data.parent / "katana.csv", attack_csv())], setup.data)
    (setup.data / "house-rules.toml").write_text('[weapons.spatha]\ntable = "katana"\n')
    assert "attack/katana is needed by: weapons.spatha" in setup.use("remove-all")["text"]
    assert store.stored_keys(setup.data) == [("attack", "katana")]
    done(setup.use("remove-all", force=True))
    assert store.stored_keys(setup.data) == []


def write(file, data):
    file.write_bytes(data)
    return file


def test_a_rosters_changes_are_shown_first_and_it_is_exported(setup):
    def hits():
        return {key: each.sheet.hits for key, each in roster_sheets(setup.data).items()}

    setup.send({"party.csv": "name,hits\nAliénor,72\nOdo,60\nBero,50".encode()}, "roster", "file")
    setup.shown("3 sheets to import")
    done(setup.use("import"))
    setup.shown("3 sheets imported")

    setup.send({"party.csv": "name,hits\nAliénor,80\nOdo,lots".encode()}, "roster", "file")
    assert "Nothing to import" in setup.shown("party.csv has 1 fault")
    done(setup.use("roster-options", skip_faulty=True, replace=True))
    text = setup.shown("1 sheet to import")
    assert "Aliénor: hits 72 → 80" in text
    assert '"text": "Bero"' in text  # dropped
    assert hits() == {"alienor": 72, "odo": 60, "bero": 50}
    done(setup.use("import"))
    setup.shown("1 sheet imported")
    assert hits() == {"alienor": 80, "odo": 60}

    done(setup.use("export", format="toml", presets=False))
    setup.shown("Download roster.toml (2 sheets)")
    file = done(setup.use("download"))["download"]
    assert tomllib.loads(base64.b64decode(file["content"]).decode())["fighters"]["alienor"]["hits"] == 80
