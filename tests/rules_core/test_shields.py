"""SHD: shields."""

import pytest

from tests.rules_core.fray import BOW, DANE_AXE, SPEAR, SWORD, Fray, attack, post, rulebook

ROUND = {"shield": "round_shield", "round_shields": (8, 45)}
KITE = {"shield": "kite_shield", "long_shields": (8, 45)}
PAIRED = SWORD | ROUND | {"long_blades_and_round_shields": (8, 50)}
ARCHER = BOW | post(0, 20)


def shield_that(shield="round_shield", **changes):
    return rulebook({"shields": {shield: changes}})


def wall(wulf, shield, formation="wall"):
    odo = shield | {"awareness": (12, 0)}
    fray = Fray(wulf, odo, gui=shield | {"at": (-1.5, 0), "side": "franks"})
    fray.do("form_wall", "odo", formation=formation)
    fray.do("form_wall", "gui", formation=formation)
    return fray


@pytest.mark.parametrize(
    ("odo", "db"),
    [
        (SWORD | ROUND, 28),
        (SWORD | ROUND | {"round_shields": (20, 80)}, 35),
        (SPEAR | ROUND, 20),
        (DANE_AXE | ROUND, 20),
        (SWORD | ROUND | {"off_hand": "dagger"}, 20),
    ],
)
def test_shd_1_melee_db_grows_with_ranks(odo, db):
    assert attack(SWORD, odo).rule("SHD-1") == -db


@pytest.mark.parametrize(
    ("bearing", "left_handed", "db"),
    [(70, False, 28), (-150, False, 28), (71, False, 0), (180, False, 0), (90, True, 28)],
)
def test_shd_1_it_guards_the_front_and_its_own_flank(bearing, left_handed, db):
    assert attack(SWORD | post(bearing), ROUND | {"left_handed": left_handed}).rule("SHD-1") == -db


def test_shd_1_against_missiles_ranks_do_not_count():
    assert Fray(ARCHER, ROUND).do("shoot").rule("SHD-1") == -20


def test_shd_1_it_adds_to_the_defence_of_two_weapons():
    assert Fray(SWORD, PAIRED).parry(30).do("attack").modifier == 60 - (28 + 30 + 8)


def test_shd_2_it_strikes_at_minus_20_and_keeps_its_db():
    fray = Fray(SWORD | ROUND, SWORD)
    report = fray.do("attack", hand="shield")
    assert (report.modifier, report.roll().table) == (25, "shield_bash")
    assert fray.do("attack", "odo").rule("SHD-1") == -28


def test_shd_2_but_at_no_penalty_as_half_of_a_pair():
    assert [roll.total for roll in Fray(PAIRED).do("attack").done.rolls if roll.name == "attack"] == [100, 100]


def test_shd_2_it_parries_at_no_penalty_and_disarms():
    assert Fray(SWORD, SWORD | ROUND).parry(45, skill="round_shields").do("attack").modifier == 60 - 28 - 45
    assert Fray(SWORD | ROUND, SWORD).lead(10).do("disarm", hand="shield").roll().needed == 50 + 34 - 40


def test_shd_3_shelter_replaces_the_missile_db_for_the_round():
    fray = Fray(ARCHER, ROUND, eric=SWORD | post(45))
    assert fray.do("shelter", "odo")["odo"].activity == 20
    assert (fray.trial("shoot").modifier, fray.trial("attack", "eric").modifier) == (80 - 20 - 50, 60 - 28)
    fray.next_round()
    assert fray.trial("shoot").rule("SHD-3") == 0
    assert fray.refusal("shelter", "eric") == "SHD-3"


def test_shd_4_two_weapon_use_is_impossible_free_or_slow_and_its_fatigue_is_told():
    assert Fray(SWORD | KITE | {"long_blades_and_long_shields": (8, 50)}).refusal("attack", hand="both") == "TWO-1"
    assert Fray(PAIRED).do("round").rule("SHD-4", "wulf.initiative") == 0
    assert Fray(PAIRED, book=shield_that(two_weapon=-3)).do("round").rule("SHD-4", "wulf.initiative") == -3
    told = Fray(PAIRED).do("attack").done.events[-1]
    assert (told.rule, told.args["points"]) == ("SHD-4", 2)


def test_shd_4_a_disarm_modifier():
    assert Fray(ROUND, SWORD, book=shield_that(disarm=2)).lead(10).do("disarm", hand="shield").roll().needed == 50


def test_shd_4_a_shield_that_allows_holds_or_leaves_the_hand_free_lets_one_grab():
    axeman = {"weapon": "francisca"}
    assert Fray(axeman | ROUND, close=True, book=shield_that(has=["holds"])).lead(15).refusal("grab") is None
    assert Fray(axeman | {"shield": "buckler"}, close=True).lead(15).refusal("grab") is None


def test_shd_4_a_small_weapon_in_the_shield_hand():
    wulf, book = ROUND | {"off_hand": "dagger", "knives": (5, 60)}, shield_that(small_weapon=-10)
    assert Fray(wulf).refusal("attack") == "SHD-4"
    assert attack(wulf, book=book).modifier == 60 - 20 - 10
    assert Fray(wulf | {"off_hand": "francisca"}, book=book).refusal("attack") == "SHD-4"


def test_shd_4_a_slung_shield_frees_both_hands_and_still_guards_at_a_cost_in_initiative():
    fray = Fray(DANE_AXE | KITE, SWORD)
    assert fray.trial("round").rule("SHD-4", "wulf.initiative") == -4
    assert (fray.refusal("attack"), fray.trial("attack", "odo").rule("SHD-1")) == (None, -25)


def test_shd_4_any_other_is_in_the_way_until_it_goes_on_the_back():
    fray = Fray(DANE_AXE | ROUND, SWORD)
    assert fray.refusal("attack") == "SHD-4"
    assert fray.do("sling_shield")["wulf"].activity == 50
    fray.next_round()
    assert (fray.refusal("attack"), fray.trial("attack", "odo").rule("SHD-1")) == (None, 0)


@pytest.mark.parametrize(("shield", "db"), [(ROUND, -10), (KITE, -20)])
def test_shd_4_and_shd_5_a_wall_adds_db_to_the_dodge_while_a_mate_stands_by(shield, db):
    fray = wall(SWORD, shield)
    assert (fray.trial("attack").rule("SHD-4"), fray.trial("attack").rule("AWR-2")) == (db, -12)
    fray.do("adjust", "gui", hits=0)
    assert (fray.trial("attack").rule("SHD-4"), fray.trial("attack").rule("AWR-2")) == (0, -12)
    assert Fray(odo=shield).refusal("form_wall", "odo") == "SHD-4"


@pytest.mark.parametrize(("formation", "db"), [("wall", 0), ("tortoise", 30)])
def test_shd_4_a_tortoise_guards_against_missiles_all_round(formation, db):
    assert wall(BOW | post(180, 20), ROUND, formation).do("shoot").modifier == 80 - db


@pytest.mark.parametrize(("bearing", "db"), [(0, 60), (180, 0)])
def test_shd_4_a_planted_shield_is_half_hard_cover_to_the_front(bearing, db):
    fray = Fray(BOW | post(bearing, 20), ROUND, book=shield_that(planted=True))
    fray.do("plant_shield", "odo")
    assert fray.do("shoot").modifier == 80 - db
    assert Fray(odo=ROUND).refusal("plant_shield", "odo") == "SHD-4"


@pytest.mark.parametrize(
    ("at", "facing", "db"),
    [((-2.25, 0), 0, 10), ((-2.3, 0), 0, 0), ((1.5, 0), 315, 10), ((1.5, 0), 46, 0), ((0, -1.5), 0, 0)],
)
def test_shd_5_a_neighbour_is_on_a_flank_near_and_facing_the_same_way(at, facing, db):
    fray = wall(SWORD, ROUND)
    fray.do("move", "gui", to=at, facing=facing, force=True)
    assert (fray.trial("attack").rule("SHD-4"), fray["odo"].stance.formation) == (-db, "wall")


def test_shd_5_whoever_leaves_is_no_neighbour_and_cannot_rejoin_in_that_round():
    fray = wall(SWORD, ROUND)
    fray.do("form_wall", "gui", formation="none")
    assert (fray.trial("attack").rule("SHD-4"), fray.refusal("form_wall", "gui")) == (0, "SHD-5")
    fray.next_round()
    assert fray.refusal("form_wall", "gui") is None


@pytest.mark.parametrize(("bearing", "bonus"), [(-120, 0), (120, 15), (180, 50)])
def test_shd_5_a_covered_flank_gives_no_bonus(bearing, bonus):
    blow = wall(SWORD | post(bearing), ROUND).trial("attack")
    assert blow.rule("POS-2") + blow.rule("SHD-5") == bonus


def test_shd_5_members_move_at_half_speed():
    assert wall(SWORD, ROUND).do("move", "gui", to=(-1.5, -10.5))["gui"].activity == 100 - 60
