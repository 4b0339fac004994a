"""An `rmss` world with imported tables, over the protocol."""

import pytest

from bridge.systems.rmss_actor import ARMOUR
from testkit.client import ANA, Client, done
from testkit.command import estoc
from testkit.in_process import InProcessDaemon
from tests.bridge.systems.actors import actor, facts_of
from tests.bridge.tables.command import FIXTURES


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    daemon = InProcessDaemon(tmp_path_factory.mktemp("rmss"))
    files = (FIXTURES / "tables/rolemaster-ss" / file for file in ("arms/dagger.json", "critical/en/slash.json"))
    assert estoc("tables", "import", "--accept-unreadable", "--data-dir", daemon.data, *files).returncode == 0
    with daemon:
        yield daemon


@pytest.fixture
def table(daemon):
    """Ana's Aldric faces Sancho, whose AT is 5."""
    table = Client(daemon, system="rmss")
    table.settings["reveal"] = True
    table.connect()
    table.put("aldric", 0, 0, 0, owners=["ana"], disposition="friendly", **facts_of(actor("character")))
    table.put("sancho", 0, 1.5, 180, **facts_of(actor("npc")))
    table.tokens["sancho"]["values"][ARMOUR["armor_type"]] = 5
    table.next_round()
    yield table
    table.close()


def answer(table, reply, answer):
    return table.ask("answer", question=reply["open"]["subject"], answer=answer)


def test_an_unreadable_cell_and_an_unknown_piece_ask_the_gm(table):
    sword = next(item for item in table.tokens["aldric"]["items"] if item["type"] == "weapon")
    sword["system"]["attack_table"] = "dagger"
    table.put("aldric")
    reply = answer(table, table.act("attack", "aldric", "sancho", envelope={"real_dice": True}, modifier=100), 50)
    assert "21EK3" in str(table.view("question", subject=reply["open"]["subject"]))
    reply = answer(table, answer(table, reply, "10CS"), 45)
    assert "shoulder armor" in str(table.view("question", subject=reply["open"]["subject"]))
    done(answer(table, reply, True))
    assert table.hits("sancho") == 60 - 10 - 3


def test_only_the_gm_sees_and_corrects_the_mapping(table):
    told = {"values": {"skill/broadsword": ""}}
    assert table.ask("correct", ANA, told)["status"] == "refused"
    assert table.ask("view", ANA, name="mapping")["status"] == "refused"
    assert table.ask("correct", envelope={"values": {"skill/broadsword": "blads"}})["code"] == "malformed"
    assert "corrected" not in str(table.view("mapping"))
    done(table.ask("correct", envelope=told))
    assert "corrected" in str(table.view("mapping", token="aldric"))


def test_a_sheet_typed_over_an_actor_keeps_only_what_the_actor_does_not_say(table):
    reply = done(table.ask("equip", tokens=["sancho"], sheet={"hits": 500, "left_handed": True}))
    assert "come from the actor" in reply["text"]
    assert table.states["sancho"]["badge"]["hits"] == [60, 60]
