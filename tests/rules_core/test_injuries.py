"""INJ-1 to INJ-4, and waking after ten minutes (GRP-13)."""

import pytest

from rules_core.book.tables import Critical
from rules_core.chapters.healing import minutes_until_fit
from rules_core.state.wounds import DAY, HOUR
from tests.rules_core.fray import BOW, SWORD, Fray, rulebook

CUT = Critical(100, {"en": "A long cut."}, bleeding=2, penalty=-15, part="arm")


def struck(entry, times=1, odo=None):
    fray = Fray(SWORD, {"hits": 10_000} | (odo or {}), book=rulebook(criticals=entry))
    for _ in range(times):
        fray.do("attack", dice={"attack": 90}, force=True)
    return fray


def camp(**harm):
    """Out of a fight. Wulf's first aid totals its die."""
    fray = Fray({"first_aid": (1, 0)}, started=False)
    fray.do("adjust", "odo", **harm)
    return fray


def treat(fray, die, **fields):
    return fray.do("treat", target="odo", dice={"manoeuvre": die}, **fields)


def test_inj_1_a_critical_with_lasting_harm_is_an_injury():
    (injury,) = struck(CUT)["odo"].wounds.injuries
    origin = injury.origin
    assert (injury.value, injury.bleeding) == (-15, 2)
    assert (origin.text, origin.part, origin.round, origin.by, origin.known) == (CUT.text, "arm", 1, "wulf", True)
    assert struck(Critical(100, hits=5, stun=2, penalty=-10, penalty_rounds=2))["odo"].wounds.injuries == ()


def test_inj_1_a_sleeper_does_not_know_who_struck():
    fray = struck(Critical(100, bleeding=1, unconscious=True), odo={"conditions": ["asleep"]})
    assert not fray["odo"].wounds.injuries[0].origin.known


def test_inj_1_the_gm_eases_the_oldest_first_and_adds_old_wounds():
    fray = struck(CUT, 2)
    fray.do("adjust", "odo", bleeding=1, penalty=-40, useless=["leg"])
    harm = [(each.bleeding, each.value, each.useless, each.is_old_wounds) for each in fray["odo"].wounds.injuries]
    assert harm == [(0, -15, set(), False), (1, -15, set(), False), (0, -10, {"leg"}, True)]


def test_inj_1_only_twelve_are_told_apart_and_the_totals_are_whole():
    wounds = struck(CUT, 20)["odo"].wounds
    assert (len(wounds.injuries), wounds.bleeding, wounds.penalty) == (13, 40, -300)


@pytest.mark.parametrize(
    ("harm", "modifier", "days"),
    [
        ({"penalty": -20}, 20, 10), ({"penalty": -21}, 0, 30), ({"penalty": -50}, 0, 30), ({"penalty": -51}, -20, 90),
        ({"useless": ["leg"]}, -20, 90),
    ],
)  # fmt: skip
def test_inj_1_gravity_sets_the_difficulty_and_the_days(harm, modifier, days):
    fray = camp(**harm)
    assert fray.trial("treat", target="odo").modifier == modifier
    assert minutes_until_fit(fray.book.rulings.recovery, fray["odo"]) == days * DAY
    assert fray.trial("rest", "", days=days - 1, hours=23)["odo"].wounds.injuries
    assert not fray.trial("rest", "", days=days)["odo"].wounds.injuries


def test_inj_2_at_76_it_is_treated_and_stops_bleeding():
    fray = camp(penalty=-30, bleeding=4)
    treat(fray, 75)
    assert (fray["odo"].wounds.bleeding, fray.refusal("treat", target="odo")) == (4, "INJ-2")
    treat(fray, 76, force=True)
    assert (fray["odo"].wounds.bleeding, fray["odo"].wounds.injuries[0].healing.treated) == (0, True)


def test_inj_2_another_try_waits_for_a_day():
    fray = camp(penalty=-30)
    treat(fray, 20)
    fray.do("rest", "", hours=23)
    assert fray.refusal("treat", target="odo") == "INJ-2"
    fray.do("rest", "", hours=1)
    assert fray.refusal("treat", target="odo") is None


def test_inj_2_not_in_a_fight_nor_for_the_unhurt_or_the_dying():
    for fray in (struck(CUT), camp(hits=5), camp(penalty=-5, dies_in=3)):
        assert fray.refusal("treat", target="odo") == "INJ-2"
    assert camp(penalty=-5).refusal("treat", target="odo", injury=2) == "INJ-2"


def test_inj_2_each_first_aid_after_a_fight_is_a_round_for_everyone():
    fray = camp(bleeding=3, dies_in=2)
    fray.do("adjust", bleeding=1)
    fray.do("first_aid", dice={"manoeuvre": 20})
    assert (fray["odo"].hits, fray["wulf"].hits, fray["odo"].wounds.dead) == (97, 99, False)
    assert fray.do("first_aid", dice={"manoeuvre": 20})["odo"].wounds.dead


def test_inj_2_whoever_begins_to_fade_after_a_fight_has_six_rounds():
    report = camp(hits=-50, bleeding=1).do("first_aid", target="odo", dice={"manoeuvre": 20})
    assert report["odo"].wounds.rounds_left("dying") == 6


@pytest.mark.parametrize(("active", "lost"), [(False, 18), (True, 26)])
def test_inj_3_30_hits_lost_and_12_hours_leave_18(active, lost):
    assert camp(hits=70).do("rest", "", hours=12, active=active)["odo"].wounds.lost == lost


def test_inj_3_short_rests_add_up():
    fray = camp(hits=70)
    for _ in range(9):
        fray.do("rest", "odo", hours=1, active=True)
    assert fray["odo"].wounds.lost == 27
    assert minutes_until_fit(fray.book.rulings.recovery, fray["odo"]) == 27 * HOUR


def test_inj_3_an_untreated_30_is_20_after_10_days_and_heals_twice_as_fast_once_treated():
    fray = camp(penalty=-30)
    for _ in range(10):
        fray.do("rest", "", days=1)
    assert fray["odo"].wounds.penalty == -20
    treat(fray, 76)
    assert fray.do("rest", "", days=5)["odo"].wounds.penalty == -10
    assert fray.do("rest", "", days=5)["odo"].wounds.effects == ()


def test_inj_3_it_is_refused_with_the_names_of_those_who_cannot_rest():
    poisoned = camp(hits=90)
    poisoned.do("effect", "odo", name="Venom", hits=1)
    for fray in (camp(bleeding=1), camp(dies_in=9), poisoned):
        assert fray.outcome("rest", "", hours=1).args == {"names": "odo"}
        assert fray.refusal("rest", "wulf", hours=1) is None
    assert Fray().refusal("rest", hours=1) == camp().refusal("rest") == "INJ-3"


def test_inj_3_a_severed_part_never_heals_and_the_dead_do_not_rest():
    fray = struck(Critical(100, penalty=-40, useless="leg", permanent=True))
    fray.do("adjust", hits=10, add=["dead"])
    fray.do("end_fight")
    wounds = fray.do("rest", "", days=365)["odo"].wounds
    assert (wounds.lost, wounds.penalty, wounds.useless, fray["wulf"].hits) == (0, -40, {"leg"}, 10)


def test_grp_13_the_senseless_wake_after_ten_minutes():
    fray = camp(add=["unconscious"])
    assert fray.do("rest", "", hours=0.15)["odo"].senseless
    for _ in range(6):
        assert fray.do("round")["odo"].senseless
    assert not fray.do("round")["odo"].senseless


def test_grp_13_nobody_wakes_without_hits():
    fray = camp(hits=-2, add=["unconscious"])
    assert fray.do("rest", "", hours=2)["odo"].senseless
    assert not fray.do("rest", "", hours=1)["odo"].senseless


def test_inj_4_each_gets_its_own_back_and_half_its_shots_once():
    fray = Fray(SWORD | {"shield": "round_shield"}, BOW | {"at": (0, -30)})
    for _ in range(5):
        fray.do("adjust", "odo", loaded=True)
        fray.do("shoot", "odo", force=True, dice={"attack": 10})
    fray.do("drop")
    fray.do("drop", hand="shield")
    assert fray.refusal("gather", "") == "INJ-4"
    fray.do("end_fight")
    for _ in range(2):
        fray.do("gather", "")
        kit = fray["wulf"].kit
        assert (kit.weapon, kit.shield, fray.encounter.ground) == ("arming_sword", "round_shield", ())
        assert fray["odo"].kit.shots == 3


@pytest.mark.parametrize("fate", ["dead", "bound", "surrendered"])
def test_inj_4_the_gear_of_the_beaten_can_be_picked_up_after_the_fight(fate):
    fray = Fray({"at": (0, 1.5)}, SWORD | {"carried": ["dagger"]})
    fray.do("adjust", "odo", add=[fate])
    assert fray.refusal("pick_up", item="dagger") == "RND-3"
    fray.do("end_fight")
    fray.do("pick_up", item="dagger")
    assert (fray["wulf"].kit.weapon, fray["odo"].kit.carried) == ("dagger", ())
    assert fray.refusal("pick_up", item="dagger") == "RND-3"
