"""The GM's simulation of the encounter in play."""

import json

import pytest

from testkit.client import ANA, SWORDSMAN, done

BOTH = {"joins.aude": True, "joins.wulf": True}


def window(table, name="simulation"):
    return json.dumps(table.view(name), ensure_ascii=False)


def next_news(table, name="simulation"):
    show = table.hear(timeout=120)
    assert (show["type"], show["gms"], show["users"], show["only"]) == ("show", True, [], name)
    return window(table, name)


def test_play_goes_on_while_it_runs_and_it_changes_nothing(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | {"skills": {"long_blades": [30, 300]}})
    table.enlist("wulf", 0, 1.5, 180, "danes", {"hits": 5})
    table.enlist("monk", 0, 3, 180, "neutral", SWORDSMAN)
    before = table.seen()
    done(table.ask("simulate", envelope={"values": BOTH | {"tactic.wulf": "hold", "parry_share.aude": 10}}))
    assert table.seen() == before
    table.do("go_prone", "monk")
    assert "Fighting it out" in window(table)
    shown = next_news(table)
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


def test_a_stopped_forecast_keeps_its_figures_and_names_one_who_has_left(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN)
    table.enlist("wulf", 0, 30, 180, "danes", {"weapon": "long_bow", "ammunition": 0})
    done(table.ask("simulate", envelope={"values": BOTH}))
    table.delete("wulf")
    assert "Wulf cannot harm anyone. Long bow: Wulf is out of ammunition." in next_news(table)
    assert table.ask("stop_job", ANA, window="simulation")["status"] == "refused"
    done(table.ask("stop_job", window="simulation"))
    shown = window(table)
    assert "over in a median" in shown
    assert "stop_job" not in shown


def test_the_dial_shows_what_was_asked_and_then_its_chart(fight):
    values = BOTH | {"party": "franks", "risk": "2,5 %"}
    assert fight.ask("turn_dial", ANA, {"values": values})["status"] == "refused"
    assert fight.ask("view", ANA, name="dial")["status"] == "refused"
    done(fight.ask("turn_dial", envelope={"values": values}))
    assert '"value": "2.5"' in window(fight, "dial")
    assert "One of the party dies" in next_news(fight, "dial")


@pytest.mark.parametrize(
    ("values", "words"),
    [({"party": "picts", "risk": "5"}, "Nobody of"), ({"party": "franks", "risk": "150"}, "1 to 99")],
)
def test_the_dial_refuses_what_it_cannot_use(fight, values, words):
    assert words in fight.ask("turn_dial", envelope={"values": BOTH | values})["text"]
