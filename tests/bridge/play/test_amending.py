"""A card's choices stay open until play touches one of its fighters."""

import pytest

from testkit.client import ANA, SWORDSMAN, done, duel


@pytest.fixture
def expert(table):
    """Aude may shift the critical that she has just dealt. Odo stands far off, and a lurker hides beside her."""
    table.settings["reveal"] = True
    duel(table, skills={"long_blades": [40, 140], "awareness": [10, 200]})
    table.enlist("odo", 30, 0, 0, "danes", SWORDSMAN)
    table.enlist("lurker", 1, 0, 90, "danes", SWORDSMAN, hidden=True)
    table.throw("attack", "aude", "wulf", [50, 30])
    table.blow = table.last_card
    return table


def amend(table):
    button = table.blow["buttons"][0]["id"]
    options = table.view("options", ANA, subject=button)["children"][0]["children"]
    done(table.ask(sender=ANA, **next(option["intent"] for option in options if "intent" in option)))


def drag(table, key="odo", x=31, y=0):
    table.put(key, x, y, path=[[x, y]])
    table.sync()


@pytest.mark.parametrize(
    "later",
    [
        drag,
        lambda table: table.do("drop", "lurker"),
        lambda table: table.do("adjust", "lurker", hits=5),
        lambda table: table.do("adjust", "lurker", "wulf", close=True),
    ],
)
def test_a_step_of_others_leaves_the_choice_open(expert, later):
    later(expert)
    assert not expert.blow["buttons"][0]["stale"]
    amend(expert)
    assert expert.blow["struck"]
    done(expert.ask("undo"))
    assert expert.hits("wulf") == 1000


def test_the_later_steps_stay_and_are_undone_in_their_turn(expert):
    expert.do("adjust", "odo", hits=7)
    card = expert.last_card
    drag(expert)
    amend(expert)
    amended, seen = expert.hits("wulf"), []
    for intent in ["undo"] * 3 + ["redo"] * 3:
        done(expert.ask(intent))
        seen.append((expert.hits("wulf"), expert.tokens["odo"]["place"]["x"], expert.hits("odo"), card["struck"]))
    moved, hurt, whole = (1000, 31, 7, False), (1000, 30, 7, False), (1000, 30, 1000, True)
    assert seen == [moved, hurt, whole, hurt, moved, (amended, 31, 7, False)]


@pytest.mark.parametrize("later", [lambda table: table.do("adjust", "wulf", hits=5), lambda table: table.next_round()])
def test_a_step_that_touches_its_fighters_ends_the_choice_until_it_is_undone(expert, later):
    later(expert)
    assert expert.blow["buttons"][0]["stale"]
    done(expert.ask("undo"))
    amend(expert)


def test_a_stroll_between_undo_and_redo_is_undone_later(table):
    table.settings["reveal"] = True
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN)
    table.enlist("odo", 5, 0, 0, "franks", SWORDSMAN)
    table.do("adjust", "aude", hits=9)
    drag(table, "aude", 0, 3)
    table.do("adjust", "aude", hits=8)
    done(table.ask("undo"))
    drag(table, "odo", 0, 0)
    done(table.ask("redo"))
    assert (table.hits("aude"), table.tokens["odo"]["place"]["x"]) == (8, 0)
    for _ in range(2):
        done(table.ask("undo"))
    assert [(each["place"]["x"], each["place"]["y"]) for each in table.tokens.values()] == [(0, 0), (5, 0)]
