"""The GM's simulation of the encounter in play."""

import json

from testkit.client import ANA, SWORDSMAN, done

BOTH = {"joins.aude": True, "joins.wulf": True}


def window(table):
    return json.dumps(table.view("simulation"), ensure_ascii=False)


def finished(table):
    assert table.hear(timeout=120)["type"] == "show"
    return window(table)


def test_play_goes_on_while_it_runs_and_it_changes_nothing(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"skills": {"long_blades": [30, 300]}})
    table.enlist("wulf", 0, 1.5, 180, "danes", {"hits": 5})
    table.enlist("monk", 0, 3, 180, "neutral", SWORDSMAN)
    before = table.seen()
    done(table.ask("simulate", envelope={"values": BOTH | {"tactic.wulf": "hold", "parry_share.aude": 10}}))
    assert table.seen() == before
    table.do("go_prone", "monk")
    assert "Fighting it out" in window(table)
    shown = finished(table)
    assert "over in a median of 1 round" in shown
    assert "The encounter has changed since." in shown
    assert "Franks" in shown
    assert not table.states["wulf"]["defeated"]


def test_it_is_the_gms_and_takes_two_sides_and_sound_orders(fight):
    assert fight.ask("simulate", ANA, {"values": BOTH})["status"] == "refused"
    assert fight.ask("view", ANA, name="simulation")["status"] == "refused"
    assert "two sides" in fight.ask("simulate", envelope={"values": {"joins.aude": True}})["text"]
    assert "Aude.parry_share" in json.dumps(
        fight.ask("simulate", envelope={"values": BOTH | {"parry_share.aude": 500}})
    )
    assert "Fight it out" in window(fight)
