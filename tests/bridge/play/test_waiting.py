"""Actions that wait for the GM's ruling on a doubtful result, while play goes on around them."""

from contextlib import closing

import pytest

from bridge.tables import store
from rules_core.book.tables import AttackTable, Cell, Critical
from testkit.client import SWORDSMAN, Client, duel
from testkit.in_process import InProcessDaemon
from tests.bridge.play.test_rereading import FATAL, GRAZE, shelve


@pytest.fixture
def table(tmp_path):
    """A world whose fall table, and one of whose criticals, are in doubt."""
    daemon = InProcessDaemon(tmp_path)
    daemon.data.mkdir()
    store.save(daemon.data, "attack", "fall", AttackTable("fall", ((Cell(11, unreadable="110"),) * 151,) * 20, "f.csv"))
    shelve(daemon.data, bands=(GRAZE, Critical(80, unreadable="§§"), FATAL))
    with daemon, closing(Client(daemon)) as client:
        client.connect()
        client.settings["reveal"] = True
        yield client


def typed_attack(table, by, target, *dice):
    reply = table.act("attack", by, target, envelope={"real_dice": True})
    for die in dice:
        reply = table.ask("answer", question=reply["open"]["subject"], answer=die)
    return reply


def test_a_round_that_waits_for_a_ruling_is_asked_once(table):
    duel(table).enlist("bay", 0, 1.5, 180, "danes", {"horse": True})
    table.do("adjust", "wulf", mount="bay")
    table.do("adjust", "wulf", hits=1, bleeding=5)
    table.shows.clear()
    table.next_round()
    table.view("question")
    [asked] = [show["open"] for show in table.shows if show["open"]]
    assert table.ask("answer", question=asked["subject"], answer="12")["status"] == "done"
    assert (table.round, table.hits("wulf")) == (2, 1 - 5 - 12)


def test_an_amendment_that_play_has_overtaken_undoes_nothing(table):
    duel(table, skills={"long_blades": [30, 100], "awareness": [10, 200]})
    table.enlist("x", 10, 0, 0, "a", SWORDSMAN)
    table.enlist("y", 10, 1.5, 180, "b", SWORDSMAN)
    typed_attack(table, "aude", "wulf", 50, 49)
    button = table.last_card["buttons"][0]["id"]
    assert any(table.ask("press", button=button, option=each)["status"] == "waiting" for each in range(3))
    hits, struck = table.hits("wulf"), sum(card["struck"] for card in table.cards.values())
    asked = typed_attack(table, "x", "y", 50, 60)
    table.do("go_prone", "aude")
    table.ask("answer", question=asked["open"]["subject"], answer="none")
    assert (table.hits("wulf"), sum(card["struck"] for card in table.cards.values())) == (hits, struck)
