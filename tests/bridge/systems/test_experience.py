"""An award reaches an `rmss` actor exactly once, and an undo takes back that much and no more."""

import pytest

from bridge.systems.rmss import EXPERIENCE
from testkit.client import ANA, GM, done
from tests.bridge.systems.actors import actor, facts_of


def put_aldric(table, key="aldric", points=10_000):
    facts = facts_of(actor("character"))
    facts["values"][EXPERIENCE] = points
    table.put(key, 0, 0, 0, owners=["ana"], disposition="friendly", actor="Actor.aldric", linked=True, **facts)
    table.sync()


@pytest.fixture
def world(local_daemon, sit):
    put_aldric(table := sit(local_daemon, system="rmss"))
    return table


def points(table, key="aldric"):
    table.sync()
    return table.tokens[key]["values"][EXPERIENCE]


def set_points(table, value):
    table.edit(GM, "aldric", values=table.tokens["aldric"]["values"] | {EXPERIENCE: value})


def test_undo_and_redo_leave_what_the_system_awarded_since(world):
    world.do("award", points={"aldric": 250})
    world.connect()
    assert points(world) == 10_250
    set_points(world, 10_300)
    done(world.ask("undo"))
    assert points(world) == 10_050
    done(world.ask("redo"))
    assert points(world) == 10_300


def test_an_award_sent_twice_counts_once(world):
    replies = [world.act("award", points={"aldric": 250}, had={"aldric": 0}) for _ in range(2)]
    assert ([reply["status"] for reply in replies], points(world)) == (["done", "refused"], 10_250)


def test_a_player_awards_nothing(world):
    assert world.act("award", "aldric", sender=ANA, points={"aldric": 250})["status"] == "refused"


@pytest.mark.parametrize(("held", "after"), [("12000", 12_250), ("", 250), (None, 250)])
def test_the_field_as_sheets_leave_it(world, held, after):
    set_points(world, held)
    world.do("award", points={"aldric": 250})
    assert points(world) == after


def test_another_token_of_the_actor_is_not_credited_again(world):
    world.do("award", points={"aldric": 250})
    world.scene, world.tokens = "inn", {}
    put_aldric(world, "again", 10_250)
    assert points(world, "again") == 10_250


def test_an_undo_with_the_token_deleted_is_written_when_it_returns(world):
    world.do("award", points={"aldric": 250})
    world.delete("aldric")
    done(world.ask("undo"))
    put_aldric(world, points=10_250)
    assert points(world) == 10_000
