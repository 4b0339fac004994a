"""The GM corrects how an imported table reads, and answers for its doubtful results."""

import json
import zipfile
from contextlib import closing

import pytest

from bridge.house_rules.library import RulebookLoader
from bridge.tables import corrections_file, store
from rules_core import Rulebook
from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable
from testkit import process
from testkit.client import ANA, Client, done, duel
from testkit.command import estoc

SWORD = Rulebook.standard().weapons["spatha"].table
GRAZE = Critical(50, {"en": "A nick."}, hits=2, prose=True)
FATAL = Critical(100, {"en": "Your edge finds the throat. Foe dies instantly."}, hits=5, prose=True)


def shelve(data, cell=None, bands=(GRAZE, FATAL)):
    column = (cell or Cell(3, "A", "slash"),) * 151
    store.save(data, "attack", SWORD, AttackTable(SWORD, (column,) * 20, "sword.csv"))
    store.save(data, "critical", "slash", CriticalTable("slash", dict.fromkeys("ABCDE", bands), "slash.csv"))
    store.announce(data)


@pytest.fixture
def duelling(local_daemon, sit):
    def duelling(**tables):
        local_daemon.stop()
        shelve(local_daemon.data, **tables)
        table = sit(local_daemon.start())
        table.settings["reveal"] = True
        return duel(table)

    return duelling


def button(table):
    return next(each["id"] for each in table.last_card["buttons"] if each["label"] == "Correct the reading")


def correct(table, key=None, **values):
    return table.ask("reread", envelope={"values": values}, button=key or button(table))


def dead(table):
    return table.states["wulf"].get("defeated", False)


def test_a_correction_amends_the_result_and_holds_at_once_for_the_next(duelling):
    table = duelling()
    table.throw("attack", "aude", "wulf", [50, 52])  # the nick is in reach
    assert dead(table)
    assert "From the words: death · neck" in table.last_card["html"]
    done(correct(table, dies_in=None, hits=0))
    assert (dead(table), table.hits("wulf")) == (False, 997)  # not moved to the nick, which is now the graver
    assert "As corrected by the GM" in table.last_card["html"]
    done(table.ask("undo"))
    assert table.hits("wulf") == 1000
    table.throw("attack", "aude", "wulf", [50, 90])
    assert (dead(table), table.hits("wulf")) == (False, 997)


def test_corrections_add_up_outlast_an_import_are_backed_up_and_can_be_forgotten(duelling, local_daemon, tmp_path):
    def entry():
        return RulebookLoader(local_daemon.data).checked().tables.critical["slash"].columns["A"][1]

    table = duelling()
    table.throw("attack", "aude", "wulf", [50, 90])
    done(correct(table, dies_in=None))
    done(correct(table, penalty=20))
    shelve(local_daemon.data)
    assert (entry().dies_in, entry().penalty, entry().hits) == (None, -20, 5)
    assert "(As corrected by the GM · neck)" in estoc("tables", "show", "slash", "--data-dir", local_daemon.data).stdout
    assert estoc("backup", tmp_path / "all.zip", "--data-dir", local_daemon.data).returncode == 0
    assert "tables/corrections.json" in zipfile.ZipFile(tmp_path / "all.zip").namelist()

    shelve(local_daemon.data, bands=(GRAZE, Critical(100, {"en": "Other words."}, dies_in=2)))
    assert (entry().dies_in, entry().penalty) == (2, 0)
    shelve(local_daemon.data)
    assert "Dies in (rounds): no · Penalty: -20" in json.dumps(table.view("corrections"), ensure_ascii=False)
    done(table.ask("forget", spot={"kind": "critical", "table": "slash", "column": "A", "roll": 100}))
    assert entry().dies_in == 0


def test_once_the_fight_has_moved_on_a_correction_is_only_remembered(duelling, local_daemon):
    table = duelling()
    table.throw("attack", "aude", "wulf", [50, 10])
    key = button(table)
    table.do("adjust", "aude", hits=900)
    assert "has moved on" in json.dumps(table.view("reading", subject=key))
    assert "stands" in done(correct(table, key, hits=9))["text"]
    assert (table.hits("wulf"), table.hits("aude")) == (995, 900)
    assert [each.effects for each in corrections_file.load(local_daemon.data)] == [{"hits": 9}]


def test_only_the_gm_corrects_and_only_with_sound_values(duelling, local_daemon):
    table = duelling()
    table.throw("attack", "aude", "wulf", [50, 10])
    key, spot = button(table), {"kind": "critical", "table": "slash", "column": "A", "roll": 50}
    for intent, fields in (
        ("press", {"button": key}),
        ("reread", {"button": key, "envelope": {"values": {"dies_in": 0}}}),
        ("forget", {"spot": spot}),
        ("view", {"name": "reading", "subject": key}),
        ("view", {"name": "corrections"}),
    ):
        assert table.ask(intent, ANA, **fields)["status"] == "refused"
    for values in ({"hits": -1}, {"falls": "over"}, {"upto": 3}, {"stun": 1.5}):
        assert correct(table, **values)["code"] == "malformed"
    assert done(correct(table, hits=2))["text"] == "Nothing was changed."
    assert (corrections_file.load(local_daemon.data), table.hits("wulf")) == ([], 995)


def test_a_doubtful_cell_is_asked_about_once_until_the_answer_is_forgotten(duelling, local_daemon):
    table = duelling(cell=Cell(11, unreadable="110"))
    questions = [table.act("attack", *pair)["open"]["subject"] for pair in (("aude", "wulf"), ("wulf", "aude"))]
    assert '"value": "11"' in json.dumps(table.view("question", subject=questions[0]))
    done(table.ask("answer", question=questions[0], answer="12"))  # which settles the other blow too
    assert (table.hits("aude"), table.hits("wulf")) == (988, 988)
    table.next_round()
    table.throw("attack", "aude", "wulf", [70])
    assert table.hits("wulf") == 976
    assert "Reads 12" in json.dumps(table.view("corrections"))

    (kept,) = json.loads(corrections_file.file_of(local_daemon.data).read_text())["corrections"]
    done(table.ask("forget", spot=kept["spot"]))
    local_daemon.look_around()
    table.next_round()
    assert table.act("attack", "aude", "wulf")["status"] == "waiting"


def test_a_doubtful_critical_suggests_its_milder_neighbour_and_remembers_the_answer(duelling):
    table = duelling(bands=(GRAZE, Critical(80, unreadable="§§"), FATAL))
    question = table.act("attack", "aude", "wulf", envelope={"real_dice": True})
    for die in (50, 60):
        question = table.ask("answer", question=question["open"]["subject"], answer=die)
    assert "Suggested: 2 more hits" in json.dumps(table.view("question", subject=question["open"]["subject"]))
    done(table.ask("answer", question=question["open"]["subject"], answer="none"))
    table.next_round()
    table.throw("attack", "aude", "wulf", [50, 60])
    assert table.hits("wulf") == 1000 - 3 - 3


def test_a_recording_with_an_answer_and_a_correction_replays(tmp_path):
    file = tmp_path / "evening.jsonl"
    with process.Daemon(tmp_path, "--seed", 1, "--record", file) as daemon:
        daemon.stop()
        shelve(daemon.data, Cell(3, "A", "slash", unreadable="33A"))
        with closing(Client(daemon.start())) as table:
            table.connect()
            table.settings["reveal"] = True
            done(duel(table).roll(table.act("attack", "aude", "wulf", envelope={"real_dice": True}), [50, "4A", 90]))
            done(correct(table, dies_in=None))
            table.next_round()
            table.throw("attack", "aude", "wulf", [50, 90])
            assert table.hits("wulf") == 1000 - 2 * (4 + 5)
    result = process.estoc("replay", file)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        ("{", "damaged"),
        ('{"version": 99, "corrections": 3}', "newer Estoc"),
        (
            '{"version": 1, "corrections": [{"written": "", "effects": {"hits": "x"},'
            ' "spot": {"kind": "fumble", "table": "thrown", "column": "", "roll": 5}}]}',
            "damaged",
        ),
    ],
)
def test_a_file_of_corrections_that_cannot_be_read_is_named(tmp_path, content, problem):
    shelve(tmp_path)
    corrections_file.file_of(tmp_path).write_text(content)
    result = estoc("play", "--data-dir", tmp_path)
    assert result.returncode == 1
    assert problem in result.stderr
    assert "corrections.json" in result.stderr
