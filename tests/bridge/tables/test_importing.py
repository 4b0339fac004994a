"""What comes in, what never replaces a good table, and how the report tells it. Every value is invented."""

import json

import pytest

from bridge.tables import importing
from bridge.tables.findings import Draft
from bridge.text import Speaker
from bridge.text.message import Message, spoken
from rules_core import Rulebook
from rules_core.book.tables import Cell
from tests.bridge.tables.command import FIXTURES

DOUBTS = FIXTURES / "tables/doubts"
FLAGS = pytest.mark.parametrize("flags", [[], ["--accept-unreadable"]])


def attack(*cells):
    """Ten rows of ten totals, alike for every armour type: these cells, then sound ones."""
    column = [*cells, *(str(hits) for hits in range(len(cells) + 1, 11))]
    rows = [f"{10 * at + 1} to {10 * at + 10}" + f",{cell}" * 20 for at, cell in enumerate(column)]
    return "\n".join(["Roll," + ",".join(map(str, range(1, 21))), *rows])


def critical(text):
    return json.dumps([{"lower": 1, "upper": 100} | {severity: {"text": text} for severity in "ABCDE"}])


def test_a_doubled_digit_across_a_row_is_one_finding(estoc):
    text = estoc.ok("tables", "import", DOUBTS / "doubled.csv", "--name", "broadsword")
    assert text.count("110C") == 1
    assert "cell B5 (row 111-120, column AT 1) to AT 20" in text
    table = estoc.tables.attack["broadsword"]
    assert {table.read(115, armour) for armour in range(1, 21)} == {Cell(11, "C", unreadable="110C")}


def test_one_bad_cell_does_not_keep_a_table_out(estoc):
    estoc.ok("tables", "import", DOUBTS / "onecell.csv", "--name", "broadsword")
    table = estoc.tables.attack["broadsword"]
    assert table.read(150, 1) == Cell(14, "E", "slash")
    assert table.read(150, 20) == Cell(14, "E", "slash", unreadable="14EB")


def test_many_doubts_need_the_flag(estoc):
    file = estoc.write("mace.csv", attack("x", "x", "x"))
    assert "30% of it is in doubt" in estoc.refused("tables", "import", file)
    estoc.ok("tables", "import", "--accept-unreadable", file)
    assert estoc.tables.attack["mace"].source == "mace.csv"


@FLAGS
@pytest.mark.parametrize("name", ["mace", "katana"])
def test_a_table_that_is_mostly_unread_replaces_no_good_one(estoc, name, flags):
    estoc.ok("tables", "import", estoc.write("katana.csv", attack()))
    before = estoc.tables.attack[name]
    text = estoc.refused("tables", "import", *flags, estoc.write(f"{name}.csv", attack(*"xxxxxx")))
    assert ("60% of it is unread" in text, "--accept-unreadable" in text) == (True, False)
    assert estoc.tables.attack[name] == before


def test_a_table_that_is_mostly_unread_may_be_forced_in_as_a_new_one_and_bettered(estoc):
    for unread in ("xxxxxxx", "xxxxxx"):
        estoc.ok("tables", "import", "--accept-unreadable", estoc.write("katana.csv", attack(*unread)))
    assert estoc.tables.attack["katana"].read(65, 1) == Cell(7)


@FLAGS
def test_a_table_whose_kind_is_a_guess_replaces_none(estoc, monkeypatch, flags):
    guess = Draft("critical", "slash", Rulebook.standard().tables.critical["krush"], guessed=True)
    monkeypatch.setattr(importing, "drafts_in", lambda *_: [("", guess)])
    assert "is a guess" in estoc.refused("tables", "import", *flags, estoc.write("slash.csv", ""))
    assert estoc.tables.critical["slash"].source == ""


@pytest.mark.parametrize(
    ("flags", "text"),
    [([], {"en": "Ow."}), (["--texts", "es"], {"es": "Ay."}), (["--lang", "fr"], {"en": "Ow."}),
     (["--lang", "fr", "--texts", "es"], {"es": "Ay."})],
)  # fmt: skip
def test_the_language_of_the_texts(estoc, flags, text):
    estoc.write("in/es/slash.json", critical("Ay."))
    estoc.write("in/en/slash.json", critical("Ow."))
    estoc.ok("tables", "import", estoc.folder / "in", *flags)
    assert estoc.tables.critical["slash"].columns["A"][0].text == text


def test_a_broken_file_gives_way_to_its_translation_and_to_nothing_else(estoc):
    estoc.write("in/en/slash.json", critical("Ow.")[:-1])
    estoc.write("in/es/slash.json", critical("Ay."))
    assert "its twin in Spanish is used instead" in estoc.ok("tables", "import", estoc.folder / "in")
    estoc.write("in/en/krush.json", critical("Ow.")[:-1])
    assert "1 table imported, 1 left out, 1 passed over." in estoc.refused("tables", "import", estoc.folder / "in")


@pytest.mark.parametrize(
    ("file", "flags", "meant"),
    [("broadswrod", [], "broadsword"), ("x", ["--name", "long bwo"], "long_bow"), ("cimetere", [], "scimitar"),
     ("katana", [], None), ("bite_large", [], None), ("mace 2", [], None)],
)  # fmt: skip
def test_a_near_miss_suggests_the_nearest(estoc, file, flags, meant):
    text = estoc.ok("tables", "import", estoc.write(f"{file}.csv", attack()), *flags)
    assert f"did you mean {meant}?" in text if meant else "did you mean" not in text


@pytest.mark.parametrize("command", ["show", "export", "remove"])
@pytest.mark.parametrize(("typed", "meant"), [("critical/slsh", "critical/slash"), ("épée lrge", "broadsword")])
def test_a_command_suggests_the_nearest_name(estoc, command, typed, meant):
    assert f'did you mean "{meant}"?' in estoc.refused("tables", command, typed)


@pytest.mark.parametrize(
    ("language", "cause"), [("en", "is far above the hits around it"), ("fr", "dépasse de loin les PdC voisins")]
)
def test_a_long_report_is_grouped_by_cause_with_the_detail_on_request(estoc, monkeypatch, language, cause):
    monkeypatch.setenv("COLUMNS", "80")
    for number in range(30):
        estoc.write(f"in/blade{number}.csv", attack("1", "2", "43"))
    text = estoc.ok("tables", "import", estoc.folder / "in", "--lang", language)
    assert (" ".join(text.split()).count(cause), "30 × blade0.csv" in text) == (1, True)
    assert len(text.splitlines()) < 10
    assert max(map(len, text.splitlines())) <= 80
    assert estoc.ok("tables", "import", estoc.folder / "in", "--lang", language, "--all").count(cause) == 30


def test_a_message_survives_an_error_and_is_translated_whole():
    error = ValueError(Message("place.in_column", row=Message("place.row", row="{5}"), column="A"))
    assert (str(error), spoken(str(error), Speaker("fr"))) == ("row {5}, column A", "ligne {5}, colonne A")


@pytest.mark.parametrize(
    ("listed", "field", "suggested"),
    [({"HP": 160}, "hits", 16), ({"HP": 225}, "hits", 25), ({"HPR": 44}, "bleeding", 4), ({"PE": 500}, "penalty", -50)],
)
def test_a_wild_figure_in_a_critical_is_not_played_as_written(estoc, listed, field, suggested):
    rows = json.loads(critical("Ow."))
    rows = [rows[0] | {"upper": 95}, rows[0] | {"lower": 96, "C": {"text": "Ouch.", "metadata": [listed]}}]
    text = estoc.ok("tables", "import", estoc.write("slash.json", json.dumps(rows)))
    assert f"suggested: {suggested}" in text.replace("−", "-")
    assert "kept as written" not in text
    entry = estoc.tables.critical["slash"].columns["C"][1]
    assert (getattr(entry, field), entry.unreadable.startswith("Ouch. (")) == (suggested, True)


def test_in_a_long_report_a_table_that_is_left_out_gets_one_sentence_with_its_cause(estoc):
    estoc.write("in/mace.csv", attack(*(f"x{number}" for number in range(9))))
    estoc.write("in/club.csv", attack(*(f"x{number}" for number in range(9))))
    text = " ".join(estoc.refused("tables", "import", estoc.folder / "in").split())
    assert "club.csv, mace.csv: 90% of it is unread" in text
    assert (text.count("is not a result"), "asks the GM" in text) == (1, False)


def test_a_report_with_more_causes_than_room_keeps_to_sixty_lines(estoc, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    draft = Draft("critical", "slash", Rulebook.standard().tables.critical["krush"])
    for number in range(200):
        draft.note("warning" if number % 2 else "unreadable", "row 1", f"cause {number}")
    monkeypatch.setattr(importing, "drafts_in", lambda *_: [("", draft)])
    text = estoc.ok("tables", "import", estoc.write("slash.csv", ""))
    assert (len(text.splitlines()), text.count("more causes")) == (60, 2)
