"""What the built-in tables are tuned to."""

from random import Random

import pytest
from msgspec.structs import replace

from bridge.simulator import Orders, simulate
from bridge.simulator.matchups import AWARENESS, WEAPON_SKILL, bout_of_presets, duel, swordsmen
from rules_core import Place, RandomDice, Rulebook, read_action, resolve
from rules_core.state.sheet import Sheet, Skill

BOOK = Rulebook.standard()
CLOSED = [(read_action({"do": "close", "by": "first", "target": "second", "force": True}), {})]


def armed(weapon, **more):
    skills = {BOOK.weapons[weapon].family: WEAPON_SKILL, "armed_wrestling": Skill(6, 40)}
    return Sheet(weapon=weapon, db=10, skills=skills, **more)


def first_is_better(encounter, fights=150, **options):
    forecast = simulate(BOOK, encounter, fights=fights, workers=1, **options)
    return forecast.interval(forecast.wins["first"])[0] > 0.5


def test_a_mirror_duel_is_even_and_short():
    forecast = simulate(BOOK, swordsmen(), fights=400, workers=1)
    assert abs(forecast.wins["first"] - forecast.wins["second"]) < 60  # three standard deviations
    assert 3 <= forecast.median_rounds <= 10


def test_swordsmen_in_mail_finish_as_soon_behind_shields():
    sheet = replace(swordsmen().fighters["first"].sheet, shield="round_shield")
    assert 3 <= simulate(BOOK, duel(sheet, sheet), fights=80, workers=1).median_rounds <= 10


@pytest.mark.parametrize(("longer", "shorter"), [("spear", "dagger"), ("dane_axe", "francisca"), ("halberd", "spatha")])
def test_the_longer_weapon_wins_at_melee_range(longer, shorter):
    assert first_is_better(duel(armed(longer), armed(shorter)), fights=400)


@pytest.mark.parametrize("longer", ["spear", "arming_sword"])
def test_the_dagger_wins_at_close_range(longer):
    assert first_is_better(duel(armed("dagger"), armed(longer)), opening=CLOSED)


def test_a_stab_from_hiding_puts_a_sentry_out_at_least_half_the_time():
    encounter = duel(Sheet(weapon="dagger", skills={"knives": Skill(12, 60)}), Sheet())
    killer = replace(encounter.fighters["first"], conditions=frozenset({"hidden"}))
    sentry = replace(encounter.fighters["second"], place=Place(0, 1.5, 0))
    encounter = encounter.with_fighters({"first": killer, "second": sentry})
    stab, dice = read_action({"do": "attack", "by": "first", "target": "second"}), RandomDice(Random(0))
    assert sum(resolve(encounter, stab, dice, BOOK).encounter.fighters["second"].out for _ in range(500)) >= 250


def test_a_second_weapon_defends():
    skills = dict.fromkeys(["long_blades", "knives", "long_blades_and_knives"], WEAPON_SKILL) | {"awareness": AWARENESS}
    one = Sheet(weapon="arming_sword", skills=skills)
    parrying = dict.fromkeys(["first", "second"], Orders(parry_share=25))
    assert first_is_better(duel(replace(one, off_hand="dagger"), one), orders=parrying)


def test_the_strongest_preset_on_foot_has_a_match():
    forecast = bout_of_presets(BOOK, "roman_legionary", "man_at_arms", 200)
    assert forecast.interval(forecast.wins["first"])[0] < 0.5
