"""EXH-1."""

import pytest
from msgspec.structs import replace

from rules_core.state.fighter import Fatigue
from tests.rules_core.fray import BOOK, SWORD, Fray, rulebook
from tests.rules_core.test_shields import PAIRED

TIRING = rulebook({"optional": {"exhaustion": True}})


def spent(points, book=TIRING):
    fray = Fray(SWORD, book=book)
    fray.encounter = fray.encounter.with_fighters({"wulf": replace(fray["wulf"], fatigue=Fatigue(points))})
    return fray


def fought(rounds, wulf=SWORD, book=TIRING, **fields):
    fray = Fray(wulf, {"db": 500}, book=book, bystander={"at": (40, 40)})
    for _ in range(rounds):
        fray.do("attack", **fields)
        fray.next_round()
    return fray


def test_exh_1_is_off_unless_asked_for():
    assert fought(4, book=BOOK)["wulf"].fatigue.spent == 0
    assert spent(40, BOOK).do("attack").rule("EXH-1") == 0


@pytest.mark.parametrize(("rounds", "points"), [(1, 0), (2, 1), (5, 2)])
def test_exh_1_two_rounds_of_melee_cost_both_fighters_a_point(rounds, points):
    fray = fought(rounds)
    assert [fray[key].fatigue.spent for key in ("wulf", "odo", "bystander")] == [points, points, 0]


def test_exh_1_the_last_round_of_a_fight_counts():
    fray = fought(1)
    fray.do("attack")
    assert fray.do("end_fight")["wulf"].fatigue.spent == 1


def test_exh_1_wrestling_tires():
    fray = Fray(book=TIRING, close=True).grip()
    fray.next_round()
    assert fray.next_round()["odo"].fatigue.spent == 1


@pytest.mark.parametrize(("metres", "pace", "points"), [(10, "walk", 0), (25, "run", 1), (40, "sprint", 4)])
def test_exh_1_two_rounds_on_the_move(metres, pace, points):
    fray = Fray({"at": (0, 20)}, book=TIRING)
    for lap in (1, 2):
        fray.do("stance", pace=pace)
        fray.do("move", to=[0, 20 + lap * metres])
        fray.next_round()
    assert fray["wulf"].fatigue.spent == points


@pytest.mark.parametrize(("rounds", "points"), [(7, 3), (8, 4 + 2)])
def test_exh_1_a_shield_adds_its_fatigue_every_eight_rounds(rounds, points):
    assert fought(rounds, PAIRED, hand="both")["wulf"].fatigue.spent == points


@pytest.mark.parametrize(
    ("points", "penalty"), [(10, 0), (11, -5), (20, -5), (21, -15), (30, -15), (31, -30), (36, -30), (37, -60)]
)
def test_exh_1_the_penalty_is_a_line_of_the_ledger(points, penalty):
    assert spent(points).do("attack").rule("EXH-1") == penalty


def test_exh_1_a_minutes_rest_gives_back_a_point():
    fray = spent(40)
    fray.do("end_fight")
    assert fray.do("rest", hours=0.25)["wulf"].fatigue.spent == 25
    assert fray.do("rest", hours=1)["wulf"].fatigue.spent == 0
