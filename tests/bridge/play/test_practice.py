"""The practice scene over the protocol: its description, its guide, and its removal."""

import json

import pytest

from bridge.practice import practice
from bridge.protocol import PRACTICE_SCENE
from testkit.client import ANA, done

LESSONS = {lesson.name: lesson.action for lesson in practice().lessons}
TITLES = {"archer": "Shoot with the archer", "lancer": "Charge with the lancer", "wrestler": "Grab with the wrestler"}


def make_scene(table):
    """Do as the module does with the daemon's plan, and gallop up to the spearman."""
    plan = done(table.ask("begin_practice"))["practice"]
    table.scene, table.tokens, table.combat, table.round = PRACTICE_SCENE, {}, None, 0
    for each in plan["tokens"]:
        x, y = ((at + each["spaces"] / 2) * 1.5 for at in each["at"])
        table.put(each["id"], x, -y, each["facing"], name=each["name"], disposition=each["disposition"])
        table.tokens[each["id"]]["place"]["size"] = each["spaces"] * 1.5
    table.sync()
    x, y = (table.tokens["PracticeHorse000"]["place"][axis] for axis in "xy")
    table.put("PracticeHorse000", x + 12, y, path=[[x + 12, y]])
    table.sync()


def play(table, name, die):
    action = LESSONS[name]
    table.throw(action["do"], action["by"], action["target"], [] if name == "wrestler" else [die])  # a grab is resisted


def ticked(table):
    guide = json.dumps(table.view("practice"), ensure_ascii=False)
    return {name for name, title in TITLES.items() if f"✓ {title}" in guide}


@pytest.mark.parametrize("die", [1, 8, 90], ids=["fumble", "miss", "hit"])
def test_each_card_ticks_its_step_in_any_order_and_undo_unticks_it(table, die):
    make_scene(table)
    assert (ticked(table), table.cards) == (set(), {})
    order = ["wrestler", "lancer", "archer"]
    for count, name in enumerate(order, 1):
        play(table, name, die)
        assert (ticked(table), len(table.cards)) == (set(order[:count]), count)
    table.connect()
    done(table.ask("undo"))
    assert ticked(table) == {"wrestler", "lancer"}


def test_undo_never_takes_back_the_sheets(table):
    make_scene(table)
    play(table, "archer", 50)
    while table.ask("undo")["status"] == "done":
        pass
    assert all(table.states[each.id]["badge"] for each in practice().figures.values())
    assert table.states["PracticeLancer00"]["badge"]["mount"] == "PracticeHorse000"


def test_ending_it_leaves_the_store_as_it_was_even_after_a_restart(fight, local_daemon):
    def stored():
        values = local_daemon.conversation.world(fight.world).store.values
        return {key: bytes(value) for key, value in values.items() if key != "head"}

    fight.throw("attack", "wulf", "aude", [95])
    before = stored()
    make_scene(fight)
    play(fight, "archer", 95)
    fight.delete("PracticeRaider00")
    fight.sync()
    assert {"dealer", "departed", "fight", "fighter"} <= {key.split("/")[0] for key in stored().keys() - before.keys()}

    fight.scene, fight.tokens = "none", {}
    done(fight.ask("end_practice"))
    local_daemon.stop()
    local_daemon.start()
    assert stored() == before


def test_it_is_described_in_the_gms_language_and_units(table):
    request = table.request({"type": "begin_practice"}, language="fr")
    plan = table.send(request | {"facts": request["facts"] | {"units": "ft"}})["practice"]
    assert (plan["distance"], plan["units"]) == (5, "ft")
    assert {"Lancier", "Archer", "Lutteur"} <= {each["name"] for each in plan["tokens"]}


def test_it_is_the_gms(table):
    asked = table.ask("begin_practice", ANA), table.ask("end_practice", ANA), table.ask("view", ANA, name="practice")
    assert [reply["status"] for reply in asked] == ["refused"] * 3
