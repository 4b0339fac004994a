"""The GM's Edit form, through the daemon: what it refuses, and what the players are told."""

import pytest

from testkit.client import done


def edit(table, by, values):
    return table.ask("act", envelope={"values": values}, action={"do": "adjust", "by": by})


def test_two_hands_hold_no_more_than_they_can(fight):
    done(edit(fight, "wulf", {"off_hand": "dagger"}))
    refused = edit(fight, "wulf", {"weapon": "dane_axe"})
    assert refused["status"] == "refused"
    assert "Dagger and Dane axe" in refused["text"]
    done(edit(fight, "wulf", {"weapon": "dane_axe", "off_hand": None}))


@pytest.mark.parametrize(
    ("values", "told"), [({"close.aude": True}, "At close range"), ({"grip_on": "aude", "grip": "neck"}, "neck")]
)
def test_players_are_told_of_a_range_or_a_grip_but_of_no_number(fight, values, told):
    fight.settings["reveal"] = False
    done(edit(fight, "wulf", values | {"hits": 777}))
    card = fight.last_card["html"]
    assert told in card
    assert "Aude" in card
    assert "777" not in card


def test_a_tie_to_a_hidden_fighter_is_not_told(fight):
    fight.put("wulf", hidden=True)
    fight.sync()
    done(edit(fight, "aude", {"close.wulf": True, "hits": 900}))
    told = fight.last_card["html"]
    done(fight.ask("undo"))
    done(edit(fight, "aude", {"hits": 900}))
    assert told == fight.last_card["html"]
