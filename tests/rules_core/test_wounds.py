"""WND: wounds, stun and first aid."""

import pytest

from tests.rules_core.fray import BOW, DANE_AXE, SWORD, Fray


def hurt(wulf=SWORD, odo=SWORD, **changes):
    fray = Fray(wulf, odo)
    fray.do("adjust", "odo", **changes)
    return fray


@pytest.mark.parametrize(
    ("hits", "penalty"), [(75, 0), (74, -10), (50, -10), (49, -20), (25, -20), (24, -30), (1, -30)]
)
def test_wnd_1_lost_hits(hits, penalty):
    assert hurt(hits=hits).do("attack", "odo").rule("WND-1") == penalty


@pytest.mark.parametrize(("verb", "fields"), [("shoot", {}), ("manoeuvre", {}), ("manoeuvre", {"moving": True})])
def test_wnd_1_they_add_to_critical_penalties_on_attacks_and_manoeuvres(verb, fields):
    assert hurt(odo=BOW, hits=70, penalty=-15).do(verb, "odo", **fields).rule("WND-1") == -25


def test_wnd_2_unconscious_at_0_hits():
    assert Fray(SWORD, {"hits": 11}).do("attack").conditions() == set()
    fray = Fray(SWORD, SWORD | {"hits": 10})
    assert fray.do("attack").conditions() == {"unconscious", "prone"}
    assert fray.refusal("stand", "odo") == "WND-2"


@pytest.mark.parametrize(
    ("odo", "hits", "dying"), [({}, -50, False), ({}, -51, True), ({"constitution": 80}, -80, False)]
)
def test_wnd_2_dying_below_minus_constitution(odo, hits, dying):
    assert ("dying" in hurt(odo=odo, hits=hits).conditions()) == dying


def test_wnd_2_death_comes_in_6_rounds_unless_healed():
    fray, healed = hurt(hits=-51), hurt(hits=-51)
    healed.do("adjust", "odo", hits=-50)
    assert ["dead" in fray.next_round().conditions() for _ in range(6)] == [False] * 5 + [True]
    assert not any("dead" in healed.next_round().conditions() for _ in range(8))
    assert fray.refusal("attack") == "WND-2"


def test_wnd_3_the_stunned_cannot_attack_and_manoeuvre_at_minus_50():
    fray = hurt(stun=1)
    assert fray.refusal("attack", "odo") == "WND-3"
    assert [fray.trial("manoeuvre", "odo", moving=moving).rule("WND-3") for moving in (False, True)] == [-50, -50]


def test_wnd_3_no_parry():
    assert hurt(no_parry=1).parry(40).do("attack").rule("ATK-3") == 0


@pytest.mark.parametrize(("odo", "parry"), [(SWORD, -60), (DANE_AXE, -30)])
def test_wnd_3_must_parry_puts_in_the_most_allowed(odo, parry):
    fray = hurt(odo=odo, must_parry=1)
    assert fray.do("attack", dice={"attack": 6}).rule("ATK-3") == parry
    assert fray.do("attack", "odo").rule("ATK-3") == parry


def test_wnd_3_must_parry_costs_the_same_to_whoever_strikes_first():
    assert hurt(odo=DANE_AXE, must_parry=1).do("attack", "odo").rule("ATK-3") == -30


@pytest.mark.parametrize(("total", "bleeding"), [(75, 12), (76, 11), (91, 9), (111, 7), (176, 2)])
def test_wnd_4_first_aid_stops_bleeding_and_takes_the_round(total, bleeding):
    report = hurt({"first_aid": (5, total - 50)}, bleeding=12).do("first_aid", target="odo")
    assert (report["odo"].wounds.bleeding, report["wulf"].activity) == (bleeding, 0)


def test_wnd_4_on_oneself_it_is_harder_and_the_unhurt_need_none():
    assert hurt(bleeding=1).do("first_aid", "odo").rule("WND-4") == -20
    assert hurt(hits=40).refusal("first_aid", target="odo") == "WND-4"


@pytest.mark.parametrize(("total", "hits", "dying"), [(110, -70, True), (111, -50, False)])
def test_wnd_4_a_success_saves_the_fading(total, hits, dying):
    report = hurt({"first_aid": (5, total - 50)}, hits=-70).do("first_aid", target="odo")
    assert (report["odo"].hits, "dying" in report.conditions()) == (hits, dying)


@pytest.mark.parametrize("stun", [0, 3])
@pytest.mark.parametrize("activity", [0, 20])
def test_wnd_2_whoever_bleeds_past_its_constitution_has_six_whole_rounds_left(stun, activity):
    fray = Fray()
    fray.do("manoeuvre", "odo", activity=activity)
    fray.do("adjust", "odo", hits=-50, bleeding=1, stun=stun)
    for _ in range(6):
        fray.next_round()
        assert "dying" in fray.conditions()
    assert "dead" in fray.next_round().conditions()
