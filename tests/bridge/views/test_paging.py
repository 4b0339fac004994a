"""Long lists, a page at a time."""

import pytest

from bridge import views
from bridge.protocol.description import Check, Form
from bridge.text import Speaker
from bridge.views.differing import differing
from bridge.views.simulation import read_orders, simulation
from tests.bridge.views.screen import Fight, Screen, fighter


def army(count):
    sides = ("friendly", "hostile")
    men = (
        fighter(f"man{n:03}", sides[n % 2], 3 * (n // 2), 1.5 * (n % 2), 180 * (n % 2), "huscarl") for n in range(count)
    )
    fight = Fight(*men)
    fight.do("round")
    return fight


@pytest.fixture(scope="module")
def battle():
    return army(120)


def gm(fight, tab="fighters", **page):
    sight = fight.sight(drafts={"tabs": {"gm": tab}, f"page-{tab}": page}, owned=())
    return Screen(views.gm_window(sight, [], [], False, False))


def names(screen):
    return [row.split()[0] for row in screen.rows]


def test_a_list_that_fits_has_no_controls():
    assert [form.id for form in gm(army(50)).all(Form)] == ["scene"]


def test_the_pages_hold_everybody_once(battle):
    assert gm(battle).choices("from") == [0, 50, 100]
    shown = [name for start in (0, 50, 100) for name in names(gm(battle, **{"from": start}))]
    assert sorted(shown) == [f"Man{n:03}" for n in range(120)]
    assert "101–120 of 120: Man081…" in gm(battle).texts


def test_a_search_goes_through_every_page_and_says_when_it_finds_nothing(battle):
    assert sorted(names(gm(battle, find=" mAn11", **{"from": 100}))) == [f"Man{n}" for n in range(110, 120)]
    assert "Nothing matches." in gm(battle, find="Wulf").texts


@pytest.mark.parametrize("tab", ["fighters", "awareness", "group"])
def test_a_search_that_finds_nothing_does_not_say_that_nobody_is_there(battle, tab):
    nobody = Speaker().say("gm.no_group" if tab == "group" else "gm.nobody")
    assert nobody in gm(Fight(), tab).texts
    assert nobody not in gm(battle, tab, find="Wulf").texts


@pytest.mark.parametrize("start", [-50, 7, 5000, "x", None])
def test_a_page_that_is_not_there_is_the_first(battle, start):
    assert gm(battle, **{"from": start}).rows == gm(battle).rows


def test_a_group_attack_holds_only_those_in_view(battle):
    form = gm(battle, "group", find="man11").form("group")
    assert {each.name for each in form.all(Check)} == {f"joins.man{n}" for n in range(110, 120)}
    assert "Only for those on this page." in form.texts
    assert form.view.paged
    assert not form.view.carried


def test_a_simulation_keeps_what_was_chosen_on_other_pages(battle):
    sight = battle.sight(drafts={"simulation": {"joins.man119": False, "parry_share.man117": 40}})
    form = Screen(simulation(sight, "done", None, None)).form("simulation")
    orders = read_orders(form.view.carried | form.values, battle.encounter, sight.orders)
    assert "joins.man119" not in form.values
    assert orders.keys() == battle.encounter.fighters.keys() - {"man119"}
    assert orders["man117"].parry_share == 40


def test_sheets_are_compared_with_the_first_alone():
    class Counted(dict):
        reads = 0

        def get(self, name):
            Counted.reads += 1
            return super().get(name)

    sheets = [Counted(hits=50, db=n % 2) for n in range(100)] + [Counted(hits=50, db=0, level=3, move=None)]
    assert differing(sheets) == {"db", "level"}
    assert Counted.reads <= 8 * len(sheets)
