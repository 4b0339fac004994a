"""ATK: the attack, DB, parries, expertise, surprise, criticals, frenzy and speed."""

import pytest

from rules_core.book.tables import AttackTable, Cell, Critical, CriticalTable
from tests.rules_core.fray import BOW, DAGGER, DANE_AXE, SPEAR, SWORD, Fray, attack, post, rulebook

HALBERD = {"weapon": "halberd", "halberds": (10, 60)}
HIDDEN = {"conditions": ["hidden"]}
MASTER = SWORD | {"long_blades": (20, 60)}  # a shift of 10


def struck_by(entry, odo=SWORD):
    fray = Fray(SWORD, odo, book=rulebook(criticals=entry))
    fray.do("attack")
    return fray


def test_atk_1_the_total_and_what_the_table_makes_of_it():
    fray = Fray(SWORD, {"db": 15}).parry(10, "wulf", "odo")
    report = fray.do("attack", dice={"attack": 80}, modifier=7)
    assert (report.total, report.roll().table, report["odo"].hits) == (80 + 60 - 10 + 7 - 15, "broadsword", 85)
    assert report.criticals == ["C slash"]


def test_atk_1_the_targets_armour_picks_the_column():
    book = rulebook()
    columns = tuple((Cell(armour),) * 151 for armour in range(1, 21))
    book.tables.attack["broadsword"] = AttackTable("broadsword", columns)
    assert attack(SWORD, {"armour": 13}, book=book)["odo"].hits == 87


def test_atk_1_a_total_is_at_most_150():
    assert Fray(SWORD).do("attack", dice={"attack": [99, 40]}).total == 150


@pytest.mark.parametrize(("size", "cap"), [("small", 105), ("medium", 120), ("large", 135), ("huge", 150)])
def test_atk_1_a_creatures_attack_is_capped_by_its_size(size, cap):
    assert attack({"attack": {"table": "bash", "size": size}, "natural_attack": (5, 140)}).total == cap


def test_atk_2_the_parts_of_db_add_up():
    odo = SPEAR | {"db": 7, "awareness": (9, 0), "shield": "round_shield"}
    fray = Fray(SPEAR | {"weapon": "halberd", "halberds": (0, 0)}, odo).parry(25).lead(1, "odo")
    fray.do("adjust", "odo", cover="partial_soft")
    fray.do("disengage", "odo", dice={"disengage": 20})
    assert fray.do("attack").modifier == -(7 + 9 + 20 + 25 + 10 + 10 + 40)


@pytest.mark.parametrize(
    ("cover", "melee", "missile"),
    [("partial_soft", 10, 20), ("half_soft", 20, 40), ("partial_hard", 15, 30), ("half_hard", 30, 60)],
)
def test_atk_2_cover(cover, melee, missile):
    assert Fray(SWORD).do("attack", cover=cover).rule("ATK-2") == -melee
    assert Fray(BOW).do("shoot", cover=cover).rule("ATK-2") == -missile


@pytest.mark.parametrize(("wulf", "verb"), [(SWORD, "attack"), (BOW, "shoot")])
def test_atk_2_full_cover_bars_the_attack(wulf, verb):
    fray = Fray(wulf)
    fray.do("adjust", "odo", cover="full")
    assert fray.refusal(verb) == "ATK-2"


def test_atk_3_a_parry_meets_every_blow_of_the_declared_foe_and_no_other():
    fray = Fray(SWORD | {"conditions": ["hasted"]}, SWORD, eric=SWORD | post(60)).parry(40)
    assert [fray.do("attack", by, dice={"attack": 6}).rule("ATK-3") for by in ("wulf", "eric", "wulf")] == [-40, 0, -40]


def test_atk_3_it_needs_a_foe_perceived_and_not_behind():
    assert Fray(SWORD | HIDDEN, SWORD).parry(40).do("attack").rule("ATK-3") == 0
    for bearing, parry in ((120, -40), (180, 0)):
        fray = Fray(SWORD | post(bearing), SWORD | {"conditions": ["downed"]}).parry(40)
        fray.do("adjust", "odo", awareness=150)
        assert fray.do("attack").rule("ATK-3") == parry


def test_atk_3_it_can_be_split_and_never_exceeds_the_ob():
    fray = Fray(SWORD, SWORD, eric=SWORD | post(60)).parry(60, split={"eric": 25})
    assert [fray.trial("attack", by).rule("ATK-3") for by in ("wulf", "eric")] == [-35, -25]
    assert fray.refusal("stance", "odo", parry=61) == "ATK-3"
    assert fray.refusal("stance", "odo", parry=20, split={"eric": 25}) == "ATK-3"


@pytest.mark.parametrize(
    ("wulf", "odo", "db"),
    [
        (SWORD, DANE_AXE, 30),
        (DANE_AXE, DANE_AXE, 60),
        (DANE_AXE, HALBERD, 30),
        (SWORD, SPEAR, 35),
        (HALBERD, SPEAR, 60),
    ],
)
def test_atk_3_two_handed_weapons_and_polearms_parry_lighter_ones_with_half(wulf, odo, db):
    assert Fray(wulf, odo).parry(60).do("attack").rule("ATK-3") == -db


def test_atk_3_parrying_a_missile_takes_a_shield_and_50_activity():
    archer, shielded = BOW | post(0, 20), SWORD | {"shield": "buckler"}
    report = Fray(archer, shielded).parry(40).do("shoot")
    assert (report.rule("ATK-3"), report["odo"].activity) == (-40, 50)
    assert Fray(archer, SWORD).parry(40).do("shoot").rule("ATK-3") == 0
    spent = Fray(archer, shielded).parry(40)
    spent.do("adjust", "odo", activity=49)
    assert spent.do("shoot").rule("ATK-3") == 0


def test_atk_3_the_points_come_off_every_ob_whatever_its_skill():
    fray = Fray(SWORD | {"shield": "buckler", "bucklers": (5, 50)}).parry(25, "wulf", "odo")
    assert [fray.trial("attack", hand=hand).rule("ATK-3") for hand in ("main", "shield")] == [-25, -25]


@pytest.mark.parametrize(("ranks", "shift"), [(1, 0), (13, 6), (50, 25), (60, 25)])
def test_atk_4_expertise(ranks, shift):
    assert attack(SWORD | {"long_blades": (ranks, 60)}).shift == shift


def test_atk_4_what_bars_it_and_what_does_not():
    assert Fray(MASTER | {"conditions": ["blinded"]}).do("attack", modifier=70).shift == 0
    assert Fray(MASTER, scene={"light": "dark"}).do("attack", modifier=30).shift == 0
    assert attack({"shield": "buckler", "bucklers": (20, 80)}).shift == 0
    assert Fray(MASTER).do("attack", uncontrolled=True).shift == 0
    assert attack(MASTER | {"conditions": ["frenzied"]}).shift == 10
    assert Fray(BOW).do("shoot").shift == 7


@pytest.mark.parametrize(
    ("expertise", "die", "value"),
    [
        ("deadliest", 41, 51),
        ("deadliest", 40, 40),
        ("deadliest", 56, 56),
        ("deadliest", 60, 67),
        ("deadliest", 66, 66),
        ("deadliest", 95, 95),
        ("mildest", 60, 50),
        ("mildest", 70, 65),
        ("mildest", 100, 90),
        ("none", 45, 45),
    ],
)
def test_atk_4_the_standing_choice_shifts_either_way_and_never_onto_66(expertise, die, value):
    fray = Fray(MASTER)
    fray.do("stance", expertise=expertise)
    assert fray.do("attack", dice={"critical": die}).roll("critical").total == value


def test_atk_4_it_is_deadliest_by_default_and_can_reach_100():
    book = rulebook(criticals=(Critical(99), Critical(100, hits=9)))
    assert Fray(MASTER, book=book).do("attack", dice={"critical": 95}).roll("critical").total == 100


def test_atk_4_the_card_offers_the_other_results_in_reach():
    fray = Fray(MASTER)
    (choice,) = fray.trial("attack", dice={"critical": 58}).done.choices
    assert (choice.by, choice.chosen, [option.answer for option in choice.options]) == ("wulf", 67, [50, 58, 67])
    for answer, value in ((50, 50), (66, 67), (99, 67)):
        amended = fray.trial("attack", dice={"critical": 58}, answers={choice.name: answer})
        assert amended.roll("critical").total == value


def test_atk_5_the_unaware_lose_innate_db_dodge_and_parry_but_not_a_shield_in_the_way():
    odo = SWORD | {"db": 20, "awareness": (10, 0), "shield": "buckler"}
    assert Fray(SWORD | HIDDEN, odo).parry(40).do("attack").modifier == 60 - 15


@pytest.mark.parametrize(
    ("wulf", "shift"),
    [
        (DAGGER | post(180), 18),
        (DAGGER | HIDDEN, 43),
        (MASTER | post(180), 20),
        (DANE_AXE | {"axes": (22, 60)} | post(180), 16),
        (DAGGER | {"knives": (40, 60)} | post(180), 50),
        (DAGGER | {"knives": (40, 60)} | HIDDEN, 60),
    ],
)
def test_atk_5_surprise_widens_the_shift(wulf, shift):
    assert attack(wulf).shift == shift


def test_atk_5_a_sneak_is_an_attack_from_hiding_in_darkness_too_but_a_shot_is_not():
    fray = Fray(DAGGER | post(180), scene={"light": "dark"})
    fray.do("sneak")
    assert fray.do("attack").shift == 12 + 25
    assert Fray(BOW | HIDDEN).do("shoot").shift == 7 + 3


def test_atk_5_a_stunned_foe_allows_half_the_growth_and_keeps_its_db():
    report = attack(DAGGER, {"conditions": ["stunned"], "db": 15})
    assert (report.shift, report.rule("ATK-2")) == (12, -15)


@pytest.mark.parametrize(
    ("effect", "conditions"),
    [
        ({"bleeding": 2}, "bleeding"),
        ({"stun": 1}, "stunned"),
        ({"no_parry": 1}, "no_parry"),
        ({"must_parry": 1}, "must_parry"),
        ({"falls": "prone"}, "prone"),
        ({"falls": "downed"}, "downed"),
        ({"unconscious": True}, "unconscious prone"),
        ({"dies_in": 0}, "dead prone"),
        ({"dies_in": 2}, "dying"),
    ],
)
def test_atk_6_a_criticals_effects(effect, conditions):
    assert struck_by(Critical(**effect)).conditions() == set(conditions.split())


def test_atk_6_hits_penalties_and_a_dropped_weapon():
    assert struck_by(Critical(hits=7))["odo"].hits == 83
    assert struck_by(Critical(penalty=-25)).do("attack", "odo").modifier == 35
    fray = struck_by(Critical(drops=True))
    assert (fray["odo"].kit.weapon, [lying.item for lying in fray.encounter.ground]) == (None, ["arming_sword"])


def test_atk_6_a_useless_limb():
    odo = SWORD | {"shield": "buckler", "awareness": (10, 0), "db": -25}
    assert struck_by(Critical(useless="weapon_arm"), odo).refusal("attack", "odo") == "ATK-6"
    for limb, rule in (("shield_arm", "SHD-1"), ("leg", "AWR-2")):
        fray = struck_by(Critical(useless=limb), odo)
        fray.next_round()
        assert fray.do("attack").rule(rule) == 0


def test_atk_6_death_in_some_rounds():
    fray = struck_by(Critical(dies_in=2))
    assert ["dead" in fray.next_round().conditions() for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("piece", "odo", "hits"),
    [
        ("helmet", {}, 81),
        ("helmet", {"helmet": "open"}, 89),
        ("breastplate", {"armour": 15}, 89),
        ("breastplate", {"armour": 15, "pieces": ["greaves"]}, 81),
    ],
)
def test_atk_6_two_outcomes_by_a_piece_of_armour(piece, odo, hits):
    assert struck_by(Critical(hits=9, piece=piece, armoured=Critical(hits=1)), odo)["odo"].hits == hits


@pytest.mark.parametrize(("severity", "dealt"), [("E", "E"), ("F", "EA"), ("H", "ECA"), ("J", "EDC")])
def test_atk_6_above_e_come_further_criticals(severity, dealt):
    report = attack(book=rulebook(column=(Cell(1, severity, "krush"),) * 151))
    assert report.criticals == [f"{letter} krush" for letter in dealt]


@pytest.mark.parametrize(
    ("size", "die", "criticals"),
    [("large", 50, []), ("large", 60, ["C large"]), ("super_large", 60, []), ("super_large", 80, ["E super_large"])],
)
def test_atk_6_large_creatures_shrug_off_light_criticals_once_their_table_is_in(size, die, criticals):
    book = rulebook()
    book.tables.critical[size] = CriticalTable(size, {"normal": (Critical(),)})
    assert Fray(SWORD, {"size": size}, book=book).do("attack", dice={"attack": die}).criticals == criticals


def with_tables_by_size(*names):
    book = rulebook()
    book.tables.critical.update({name: CriticalTable(name, {"normal": (Critical(),)}) for name in names})
    return book


@pytest.mark.parametrize(
    ("imported", "critical", "read_on"),
    [(["large_spell"], "heat", "large_spell"), (["large_spell"], "slash", "large"), ([], "heat", "large")],
)
def test_atk_6_fire_on_a_large_creature_is_read_on_its_table_for_spells(imported, critical, read_on):
    fray = Fray(SWORD, {"size": "large"}, book=with_tables_by_size("large", *imported))
    assert fray.do("hazard", "odo", severity="C", critical=critical).criticals == [f"C {read_on}"]


def test_atk_6_a_large_creatures_table_is_no_type_of_critical():
    fray = Fray(SWORD, book=with_tables_by_size("large"))
    assert fray.refusal("hazard", severity="C", critical="large") == "EFF-3"


def test_atk_6_subduing_swaps_the_table():
    assert Fray(SWORD).do("attack", subdue=True).roll("critical").table == "subdual"


def test_atk_7_frenzy_adds_30_doubles_hits_and_gives_up_parry_and_shield():
    fray = Fray(SWORD | {"shield": "round_shield"}, SWORD).parry(20, "wulf", "odo")
    fray.do("stance", frenzied=True)
    report = fray.trial("attack")
    assert (report.modifier, report["odo"].hits) == (90, 60)
    assert fray.trial("attack", "odo").modifier == 60


def test_atk_7_frenzy_does_nothing_for_a_shot():
    report = Fray(BOW | post(0, 20) | {"conditions": ["frenzied"]}).do("shoot")
    assert (report.modifier, report["odo"].hits) == (80, 85)


def test_atk_7_adrenal_speed_gives_200_activity_and_a_second_attack():
    fray = Fray(SWORD)
    assert fray.do("stance", hasted=True)["wulf"].activity == 200
    assert [fray.do("attack", activity=60)["wulf"].activity for _ in range(2)] == [140, 80]
    assert fray.refusal("attack") == "RND-3"
