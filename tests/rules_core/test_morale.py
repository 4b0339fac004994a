"""MOR-1. A levy of level 1 needs 70 against a fear of level 5, and 85 against one of level 10 (DIE-2)."""

import pytest

from tests.rules_core.fray import SWORD, Fray, rulebook

LEVY = {"side": "franks", "notable": False}


def band(odo=None, size=3, **options):
    """Odo, of the rank and file, faces Wulf. His notable comrades stand far off."""
    others = {f"frank{number}": {"side": "franks", "at": (50 + 2 * number, 0)} for number in range(1, size)}
    return Fray(SWORD, SWORD | LEVY | (odo or {}), **others | options)


def shaken(fray, *dice, **fields):
    return fray.do("round", dice={"odo.morale": list(dice)} if dice else {}, **fields)


def needed(report):
    return [roll.needed for roll in report.done.rolls if roll.name == "odo.morale"]


def halved(odo=None, **options):
    fray = band(odo, **options)
    fray.do("adjust", "odo", hits=50)
    return fray


def test_mor_1_half_its_hits_is_a_cause_and_is_tested_once():
    fray = band()
    fray.do("adjust", "odo", hits=51)
    assert needed(shaken(fray)) == []
    fray.do("adjust", "odo", hits=50)
    report = shaken(fray, 70)
    assert (needed(report), report.told) == ([70], ["stands_firm"])
    assert needed(shaken(fray)) == []


def test_mor_1_a_third_of_its_side_then_two_thirds():
    fray = band(size=6)
    for number, rolls in enumerate(([], [70], [], [85]), 1):
        fray.do("adjust", f"frank{number}", add=["dead"])
        assert needed(shaken(fray, *rolls)) == rolls


def test_mor_1_the_leaders_fall():
    fray = band(size=5, chief={"side": "franks", "at": (90, 0), "leader": True})
    fray.do("surrender", "chief")
    assert needed(shaken(fray, 70)) == [70]


def test_mor_1_morale_and_resistance_to_fear_are_added():
    assert shaken(halved({"morale": 15, "resistances": {"fear": 5}}), 50).told == ["stands_firm"]


@pytest.mark.parametrize("fray", [halved({"notable": True}), halved(book=rulebook({"optional": {"morale": False}}))])
def test_mor_1_spares_the_notable_and_can_be_turned_off(fray):
    assert needed(shaken(fray)) == []


def test_mor_1_horses_neither_test_nor_count():
    horse = LEVY | {"horse": True}
    fray = band(size=1, nag=horse | {"at": (9, 9)}, jade=horse | {"at": (12, 9)})
    fray.do("adjust", "nag", add=["dead"])
    fray.do("adjust", "jade", hits=10)
    assert [name for name in shaken(fray).rolls if "morale" in name] == []


def test_mor_1_failing_in_a_melee_it_disengages_and_attacks_again_a_round_later():
    fray = halved()
    assert "disengages" in shaken(fray, 46).told
    assert fray.refusal("attack", "odo") == "MOR-1"
    shaken(fray)
    assert fray.refusal("attack", "odo") is None


def test_mor_1_failing_out_of_a_melee_it_moves_off():
    fray = halved({"at": (0, -10)})
    shaken(fray, 69)
    assert fray["odo"].place.point == pytest.approx((0, -19))


def test_mor_1_failing_by_25_it_flees_and_draws_a_free_attack():
    report = shaken(halved(), 45)
    assert "fled" in report.conditions()
    assert report.offers == [("wulf", "attack")]


@pytest.mark.parametrize("state", [{"add": ["prone"]}, {"useless": ["leg"]}])
def test_mor_1_unable_to_flee_it_surrenders(state):
    fray = halved()
    fray.do("adjust", "odo", **state)
    assert "surrendered" in shaken(fray, 45).conditions()


def test_mor_1_a_beast_never_surrenders():
    fray = halved({"weapon": None, "attack": {"table": "bite"}})
    fray.do("adjust", "odo", add=["prone"])
    shaken(fray, 45)
    assert (fray["odo"].out, fray.refusal("attack", "odo")) == (False, "MOR-1")


def test_mor_1_an_offered_result_changes_nothing_until_it_is_taken():
    fray = halved()
    report = shaken(fray, 45, morale="offered")
    assert (report.offers, report.done.offers[0].how, fray["odo"].out) == ([("odo", "give_way")], "flee", False)
    assert "fled" in fray.do("give_way", "odo", how="flee").conditions()
    assert fray.refusal("give_way", "odo") == "MOR-1"


def test_mor_1_a_new_fight_has_its_own_losses():
    fray = band()
    fray.do("adjust", "frank1", add=["dead"])
    shaken(fray, 70)
    fray.do("end_fight")
    assert needed(shaken(fray)) == []
    fray.do("adjust", "frank2", add=["dead"])
    assert needed(shaken(fray, 70)) == [70]
