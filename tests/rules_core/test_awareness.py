"""AWR: perceiving, dodging, disengaging and sneaking."""

import pytest

from tests.rules_core.fray import BOW, DAGGER, SWORD, Fray, post

MISS = {"attack": 6}


def with_awareness(fray, total):
    fray.do("adjust", "odo", awareness=total)
    return fray


def test_awr_1_the_roll_is_a_secret_medium_manoeuvre():
    roll = Fray(odo={"awareness": (8, 45)}).do("round", dice={"odo.awareness": [97, 10]}).roll("odo.awareness")
    assert (roll.total, roll.secret) == (152, True)


def test_awr_1_ordinary_npcs_share_a_die_and_keep_their_bonus():
    grunt = {"notable": False, "awareness": (2, 10)}
    fray = Fray(eric=grunt | post(90), finn=grunt | post(-90) | {"awareness": (6, 30)})
    report = fray.do("round", dice={"eric.awareness": 70, "wulf.awareness": 40, "odo.awareness": 60})
    assert [report.roll(f"{key}.awareness").total for key in ("eric", "finn", "wulf", "odo")] == [80, 100, 10, 30]


@pytest.mark.parametrize(
    ("helmet", "scene", "modifier"),
    [
        ("open", {}, -10),
        ("closed", {}, -25),
        ("none", {"light": "dim"}, -20),
        ("none", {"light": "dark"}, -50),
        ("open", {"din": True}, -20),
    ],
)
def test_awr_1_helmet_light_and_din(helmet, scene, modifier):
    assert Fray(odo={"helmet": helmet}, scene=scene).do("round").rule("AWR-1", "odo.awareness") == modifier


@pytest.mark.parametrize(
    ("totals", "perceived"),
    [
        ((-90, -26), "wulf"),
        ((-25, 4), "wulf ahead"),
        ((5, 75), "wulf ahead beside"),
        ((76, 110), "wulf ahead beside aside"),
        ((111, 175), "wulf ahead beside aside behind"),
        ((176, 250), "wulf ahead beside aside behind lurker"),
    ],
)
def test_awr_1_what_each_result_perceives(totals, perceived):
    lurker = post(0, 8) | {"conditions": ["hidden"]}
    around = {"ahead": post(60, 15), "beside": post(90, 3), "aside": post(-90, 3.1), "behind": post(180, 15)}
    for total in totals:
        assert with_awareness(Fray(post(0, 5), lurker=lurker, **around), total).perceived() == set(perceived.split())


def test_awr_1_at_its_worst_the_declared_foe_comes_before_the_nearest():
    fray = Fray(post(0, 5), eric=post(30, 9))
    fray.do("stance", "odo", target="eric")
    assert with_awareness(fray, -26).perceived() == {"eric"}


@pytest.mark.parametrize(("bearing", "total", "unaware"), [(180, 200, True), (90, 200, True), (0, -50, False)])
def test_awr_1_beyond_15_m_only_the_front_arc(bearing, total, unaware):
    assert ("unaware" in with_awareness(Fray(post(bearing, 15.1)), total).openings()) == unaware


def test_awr_1_before_any_round_only_the_front_arc():
    assert Fray(eric=post(90), started=False).perceived() == {"wulf"}


def test_awr_1_arcs_are_judged_when_the_action_happens():
    fray = Fray(post(180, 6))
    assert fray.perceived() == set()
    fray.do("face", "odo", target="wulf")
    assert fray.perceived() == {"wulf"}


def test_awr_1_a_foe_perceived_within_reach_stays_so_until_it_leaves():
    fray = Fray(SWORD)
    fray.do("move", path=[(2, 0)], to=(0, -2))
    assert fray.perceived() == {"wulf"}
    fray.next_round()
    assert fray.perceived() == {"wulf"}
    fray.do("move", to=(0, -6))
    fray.next_round()
    fray.do("move", to=(0, -2))
    assert fray.perceived() == set()


def test_awr_1_a_grip_is_always_felt():
    assert Fray(post(180)).grip().perceived() == {"wulf"}


def test_awr_1_an_attacker_is_perceived_in_that_round_and_the_next():
    fray = Fray(BOW | post(180, 30))
    fray.do("shoot", dice=MISS)
    assert fray.perceived() == {"wulf"}
    fray.next_round()
    assert fray.perceived() == {"wulf"}
    fray.next_round()
    assert fray.perceived() == set()


def test_awr_1_an_attack_wakes_a_sleeper():
    fray = Fray(SWORD, {"conditions": ["asleep"]})
    assert fray.perceived() == set()
    fray.do("attack")
    assert fray.perceived() == {"wulf"}


def test_awr_1_a_wall_hides():
    assert Fray(post(0, 6), scene={"walls": [{"a": (-2, 3), "b": (2, 3)}]}).perceived() == set()


@pytest.mark.parametrize(
    ("odo", "dodge"),
    [
        ({"awareness": (12, 0)}, 12),
        ({}, 30),
        ({"armour": 20}, 30),
        ({"conditions": ["stunned"]}, 22),
        ({"conditions": ["prone"]}, 0),
        ({"facing": 180}, 0),
    ],
)
def test_awr_2_dodge(odo, dodge):
    assert Fray(SWORD, {"awareness": (44, 0)} | odo).do("attack").rule("AWR-2") == -dodge


def test_awr_2_missiles_are_dodged_too_but_nothing_in_a_grip_or_on_poor_ground():
    odo = {"awareness": (12, 0)}
    assert Fray(BOW | post(0, 30), odo).do("shoot").rule("AWR-2") == -12
    assert Fray(SWORD, odo, scene={"footing": "poor"}).do("attack").rule("AWR-2") == 0
    fray = Fray(odo, odo, eric=SWORD | post(45)).grip()
    fray.do("adjust", awareness=150)
    assert [fray.trial("attack", "eric", target=each).rule("AWR-2") for each in ("odo", "wulf")] == [0, 0]


def test_awr_3_the_secret_percentage_adds_to_db_against_melee_for_the_round():
    fray = Fray(SWORD, {"awareness": (0, 17)}, eric=BOW | post(0, 30))
    roll = fray.do("disengage", "odo", dice={"disengage": 30}).roll()
    assert (roll.total, roll.secret, fray["odo"].activity) == (67, True, 0)
    assert [(line.value, line.secret) for line in fray.trial("attack").roll().lines if line.rule == "AWR-3"] == [
        (-60, True)
    ]
    assert fray.trial("shoot", "eric").rule("AWR-3") == 0
    fray.next_round()
    assert fray.trial("attack").rule("AWR-3") == 0


@pytest.mark.parametrize(("die", "offers"), [(49, []), (50, [("wulf", "attack")])])
@pytest.mark.parametrize(("verb", "fields"), [("flee", {}), ("move", {"to": (0, -9)})])
def test_awr_3_unhit_it_leaves_without_a_blow(die, offers, verb, fields):
    fray = Fray(SWORD)
    fray.do("disengage", "odo")  # 50 - 30 + 20 gives 40%
    fray.do("attack", dice={"attack": die})
    fray.next_round()
    assert fray.do(verb, "odo", **fields).offers == offers


def test_awr_3_whoever_attacks_again_is_engaged_again():
    fray = Fray(SWORD, SWORD)
    fray.do("disengage", "odo")
    fray.next_round()
    fray.do("attack", "odo", dice=MISS, activity=70)
    assert fray.do("move", "odo", to=(0, -9)).offers == [("wulf", "attack")]


def test_awr_3_it_ends_close_range():
    fray = Fray(SWORD, close=True)
    fray.do("disengage", "odo")
    assert "close" not in fray.next_round().conditions()


def test_awr_3_not_while_gripped_nor_with_under_60_left():
    assert Fray().grip().refusal("disengage", "odo") == "AWR-3"
    for left, rule in ((60, None), (59, "RND-3")):
        fray = Fray()
        fray.do("adjust", "odo", activity=left)
        assert fray.refusal("disengage", "odo") == rule


@pytest.mark.parametrize(("first", "second"), [("attack", "disengage"), ("disengage", "attack")])
def test_awr_3_it_excludes_any_offence_even_at_adrenal_speed(first, second):
    fray = Fray(SWORD | {"conditions": ["hasted"]})
    fray.do(first)
    assert fray.refusal(second) == "AWR-3"


@pytest.mark.parametrize(
    ("bearings", "difficulty"),
    [((0,), 20), ((0, 60), 0), ((90,), -10), ((0, 90), -10), ((180,), -20), ((0, 180), -20), ((0, 90, 180), -30)],
)
def test_awr_3_difficulty_follows_the_foes_in_reach(bearings, difficulty):
    fray = Fray(post(180, 9), **{f"foe{bearing}": post(bearing) for bearing in bearings})
    assert fray.do("disengage", "odo").rule("DIE-4") == difficulty


def test_awr_3_armour_hinders_it():
    assert Fray(odo={"armour": 15}).do("disengage", "odo", dice={"disengage": 90}).rule("SKL-7") == -100


@pytest.mark.parametrize("started", [False, True])
@pytest.mark.parametrize(("die", "perceived"), [(85, set()), (86, {"wulf"})])
def test_awr_4_under_76_the_sneaker_is_hidden_from_that_target(started, die, perceived):
    wulf, odo = post(0, 10) | {"stealth": (8, 40)}, {"perception": (5, 30), "awareness": (0, 0)}
    fray = Fray(wulf, odo, gui=post(180, 1) | {"side": "franks"}, started=started)
    fray.do("adjust", cover="partial_soft")
    roll = fray.do("sneak", dice={"perception": die}).roll()
    assert (roll.total, roll.secret) == (die - 10, True)
    assert (fray.perceived(), fray.perceived("gui")) == (perceived, {"wulf"})


def test_awr_4_awareness_stands_in_for_perception_and_armour_spoils_stealth():
    wulf = post(180, 10) | {"armour": 15, "skills": {"stealth": (8, 40), "armour": (10, 70)}}
    fray = Fray(wulf, {"awareness": (4, 20), "helmet": "open"}, scene={"light": "dim"})
    assert fray.do("sneak").total == 50 + 20 - 10 - 20 - (40 - 30)


def test_awr_4_nobody_vanishes_face_to_face_in_a_fight():
    assert Fray(DAGGER).refusal("sneak") == "AWR-4"
    assert Fray(DAGGER | post(180)).refusal("sneak") is None


def test_awr_4_a_hidden_token_is_no_foe_to_disengage_from_yet_has_its_free_attack():
    fray = Fray(SWORD | {"conditions": ["hidden"]})
    assert fray.refusal("disengage", "odo") == "AWR-3"
    assert fray.do("move", "odo", to=(0, -6)).offers == [("wulf", "attack")]


def test_awr_4_the_gm_hides_from_all_and_attacking_ends_it():
    fray = Fray(SWORD | {"conditions": ["hidden"]}, SWORD, gui=post(180, 1) | {"side": "franks"})
    assert (fray.perceived(), fray.perceived("gui"), fray.refusal("attack", "odo")) == (set(), set(), "AWR-4")
    fray.do("attack")
    assert fray.perceived() == fray.perceived("gui") == {"wulf"}
