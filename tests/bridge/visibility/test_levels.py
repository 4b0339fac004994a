"""Levels and floors, from the scene's facts to what a player may know and do. Ana plays Aude."""

import json

import pytest

from testkit.client import ANA, GM, SWORDSMAN, done


@pytest.fixture
def house(fight):
    """Round 1 of a fight that began with no levels, and is now on the ground floor."""
    fight.next_round()
    for key in list(fight.tokens):
        fight.edit(None, key, level="ground")
    fight.sync()
    return fight


def lay_floor(fight, *outline):
    request = fight.request({"type": "sync"})
    request["facts"] |= {"walls": [], "floors": [{"elevation": 3, "outlines": [outline]}]}
    done(fight.send(request))


def test_fighters_stored_with_no_level_take_their_tokens_and_fight_on(house):
    assert house.tokens["aude"]["place"]["level"] == "ground"
    assert house.act("attack", "aude", "wulf", ANA)["status"] != "refused"


def test_a_guard_upstairs_is_unknown_until_no_floor_is_between(house):
    lay_floor(house, [-9, -9], [9, -9], [9, 9], [-9, 9])
    house.enlist("guard", 6, 0, 0, "danes", SWORDSMAN, combatant=False, place={"elevation": 3, "level": "attic"})
    house.edit(GM, "guard", x=6)
    house.cards.clear()
    house.do("go_prone", "guard")
    assert not house.cards
    assert "Guard" not in json.dumps(house.view("panel", ANA, token="aude", target="guard"))
    lay_floor(house, [5, -9], [9, -9], [9, 9], [5, 9])  # a gallery
    assert "Guard" in json.dumps(house.view("panel", ANA, token="aude", target="guard"))


def test_a_player_takes_the_stairs_to_another_level(house):
    house.edit(ANA, "aude", level="attic", elevation=3)
    house.sync()
    assert (house.tokens["aude"]["place"]["level"], house.tokens["aude"]["place"]["elevation"]) == ("attic", 3)
    assert house.act("attack", "aude", "wulf", ANA)["rule"] == "POS-1"


def test_the_gm_can_put_a_fighter_on_another_level_out_of_reach(house):
    house.edit(GM, "wulf", level="attic")
    assert house.act("attack", "aude", "wulf", ANA)["rule"] == "POS-1"
