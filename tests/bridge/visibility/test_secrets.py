"""What reaches a player: deliveries, which become documents, and its own replies and shows."""

import json

import pytest

from bridge.play.intents.view import WINDOWS
from rules_core import Rulebook
from testkit.client import ANA, SWORDSMAN
from testkit.in_process import InProcessDaemon


@pytest.fixture(scope="module")
def daemons(tmp_path_factory):
    """Two, so that two worlds can have one name, and so the same ids."""
    with (
        InProcessDaemon(tmp_path_factory.mktemp("a"), seed=3) as a,
        InProcessDaemon(tmp_path_factory.mktemp("b"), seed=3) as b,
    ):
        yield a, b


def overheard(table, npc, lurker):
    """Both blows miss, and initiative is the same, whatever the secrets are."""
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
    table.enlist("wulf", 0, 1.5, 180, "danes", SWORDSMAN | npc)
    table.enlist("lurker", 9, 0, 0, "danes", SWORDSMAN, hidden=True, name=lurker)
    table.next_round()
    replies = [table.ask("view", ANA, name="panel", token="aude", target=each) for each in ("wulf", "lurker")]
    table.throw("attack", "aude", "wulf", [20], modifier=-100)
    table.throw("attack", "wulf", "aude", [20], modifier=-100)
    table.do("go_prone", "lurker")
    replies += [table.ask("view", ANA, name=name, tokens=[key]) for name in WINDOWS for key in ("aude", "wulf")]
    replies.append(table.act("attack", "aude", "lurker", ANA))
    return json.dumps([table.states, table.cards, [show for show in table.shows if "ana" in show["users"]], replies])


@pytest.mark.parametrize("reveal", [False, True])
def test_a_changed_secret_changes_nothing_that_a_player_receives(sit, daemons, reveal):
    one, other = (sit(daemon, f"reveal {reveal}") for daemon in daemons)
    one.settings = other.settings = {"reveal": reveal}
    first = overheard(one, {"db": 17, "skills": {"long_blades": [10, 61], "awareness": [10, 200]}}, "Grendel")
    second = overheard(
        other, {"db": 33, "hits": 77, "skills": {"long_blades": [12, 74], "awareness": [11, 230]}}, "Loki"
    )
    assert (first == second) is not reveal
    assert "Grendel" not in first


def test_to_a_player_a_hidden_token_does_not_exist(fight):
    fight.put("wulf", hidden=True)
    assert fight.act("attack", "aude", "wulf", ANA)["text"] == fight.act("attack", "aude", "nobody", ANA)["text"]


def test_a_player_who_edits_its_sheet_cannot_take_one_of_the_gms_own(table):
    (table.daemon.data / "house-rules.toml").write_text('[presets.villain]\nname = "Villain"\nhits = 333\n')
    assert "changed rules" in table.hear()["text"]
    table.settings["player_sheets"] = True
    table.put("aude", owners=["ana"])
    assert table.ask("equip", ANA, tokens=["aude"], preset="villain")["status"] == "refused"
    assert table.ask("equip", ANA, tokens=["aude"], preset=next(iter(Rulebook.standard().presets)))["status"] == "done"


@pytest.mark.parametrize("reveal", [False, True])
def test_a_round_does_not_name_the_guards_in_the_next_room(fight, reveal):
    fight.settings["reveal"] = reveal
    fight.enlist("guard", 30, 0, 0, "danes", SWORDSMAN, combatant=False)
    fight.next_round()
    assert [name in fight.last_card["html"] for name in ("Wulf", "Guard")] == [True, False]
    fight.put("guard", combatant=True)
    fight.next_round()
    assert "Guard" in fight.last_card["html"]
