"""The built-in criticals and fumbles: whole, graded, and telling in words what they do in effects."""

import re
import tomllib
from collections import Counter
from itertools import pairwise
from pathlib import Path

import pytest

DATA = Path(__file__).parents[2] / "rules_core" / "data"
ARMED = ("slash", "puncture", "krush")
TYPES = (*ARMED, "unbalance", "grapple", "strike", "sweep", "subdual", "brawl", "heat")
SEVERITIES = ("A", "B", "C", "D", "E")
FUMBLE_KINDS = ("one_handed", "two_handed", "polearm", "mounted", "thrown", "missile", "unarmed")

CRITICALS = {name: tomllib.loads((DATA / "criticals" / f"{name}.toml").read_text("utf-8")) for name in TYPES}
FUMBLES = tomllib.loads((DATA / "fumbles.toml").read_text("utf-8"))
TABLES = {**CRITICALS, "fumbles": FUMBLES}

COUNTS = {"hits", "bleeding", "stun", "no_parry", "must_parry", "penalty_rounds", "bonus"}
CHOICES = {
    "part": ("head", "neck", "chest", "abdomen", "back", "arm", "hand", "hip", "leg", "foot"),
    "permanent": (True,),
    "falls": ("prone", "downed"),
    "useless": ("weapon_arm", "shield_arm", "leg"),
    "piece": ("helmet", "gorget", "breastplate", "vambraces", "greaves"),
    "drops": (True,),
    "breaks": (True,),
    "unconscious": (True,),
    "natural": (True,),
}

KNEELING = r"\b(kneel\w*|sits|seated|all fours|(one|both|and|your|other) knees?)\b"
# An effect is in an outcome exactly when its words are in the English text.
WORDS = {
    "bleeding": r"\b(blood|bleed)",
    "falls": rf"\b(falls?|fallen|flat|sprawl\w*|topples|to the ground)\b|{KNEELING}",
    "drops": r"\bweapon\b[^.]*\b(drops?|flies|slips|skids|rolls|lost)\b|and weapon fly|It slips|drops, still clutching",
    "useless": r"\b(useless|broken|(goes|lies) limp|arm is severed|leg is severed)\b"
    r"|\b(arm|wrist|shin|thigh|bone|off arm[^.]*) breaks\b|\bbreaks (the weapon arm|your leg)",
    "unconscious": r"\b(senseless|faints|swoons?)\b",
    "dies_in": r"\b(death|dead|dies?|dying|kills|killed|mortal|fatal|life|to live)\b",
}
LIMBS = {"weapon_arm": r"weapon (arm|hand)|useless (hand|fingers)", "shield_arm": r"off arm", "leg": r"leg|shin|thigh"}


def bands(name):
    return [band for column in TABLES[name].values() for band in column]


def outcomes(name):
    return [*bands(name), *(band["armoured"] for band in bands(name) if "armoured" in band)]


def read(column, roll):
    return next(band for band in column if roll <= band["upto"])


def rolls_with(column, *effects):
    return [roll for roll in range(1, 101) if read(column, roll).keys() & effects]


def harm(outcome):
    """A rough worth in hits, only to put outcomes in order."""
    if "dies_in" in outcome:
        return 1000 - outcome["dies_in"]
    if "unconscious" in outcome:
        return 500 + outcome["hits"]
    each = {"hits": 1, "bleeding": 3, "stun": 5, "no_parry": 3, "must_parry": 2, "bonus": 0.2}
    once = {"drops": 8, "breaks": 20, "useless": 20}
    return (
        sum(worth * outcome.get(effect, 0) for effect, worth in each.items())
        + sum(worth for effect, worth in once.items() if effect in outcome)
        + {"prone": 10, "downed": 5, None: 0}[outcome.get("falls")]
        - outcome.get("penalty", 0) * outcome.get("penalty_rounds", 5) / 10
    )


@pytest.mark.parametrize("name", TABLES)
def test_columns_cover_every_roll(name):
    columns, last = (FUMBLE_KINDS, 999) if name == "fumbles" else (SEVERITIES, 100)
    assert tuple(TABLES[name]) == columns
    for column in TABLES[name].values():
        ends = [band["upto"] for band in column]
        assert len(ends) >= 12
        assert ends == sorted(set(ends))
        assert ends[0] >= 1
        assert ends[-1] == last


@pytest.mark.parametrize("name", TABLES)
def test_effects_are_well_formed(name):
    for outcome in outcomes(name):
        assert outcome.keys() <= {"upto", "text", "armoured", "penalty", "dies_in", *COUNTS, *CHOICES}, outcome
        assert all(outcome[key] > 0 for key in outcome.keys() & COUNTS), outcome
        assert all(outcome[key] in CHOICES[key] for key in outcome.keys() & CHOICES), outcome
        assert outcome.get("dies_in", 0) >= 0, outcome
        if outcome.keys() & {"penalty", "penalty_rounds"}:
            assert outcome["penalty"] < 0, outcome


@pytest.mark.parametrize("name", TYPES)
def test_66_stands_alone_and_is_worse_than_its_neighbours(name):
    for column in CRITICALS[name].values():
        below, notable, above = (read(column, roll) for roll in (65, 66, 67))
        assert (below["upto"], notable["upto"]) == (65, 66)
        assert harm(notable) >= max(harm(below), harm(above)), notable


@pytest.mark.parametrize("name", TYPES)
def test_natural_marks_66_and_the_kills_of_a_and_b(name):
    for severity, column in CRITICALS[name].items():
        kills = rolls_with(column, "dies_in") if severity in "AB" else []
        assert kills in ([], [100])
        assert rolls_with(column, "natural") == [66, *kills]


@pytest.mark.parametrize(("severity", "first"), [("A", 100), ("B", 100), ("C", 96), ("D", 90), ("E", 80)])
def test_weapons_kill_from_their_threshold_and_nothing_kills_sooner(severity, first):
    for name in TYPES:
        kills = rolls_with(CRITICALS[name][severity], "dies_in")
        assert set(kills) <= set(range(first, 101)), name
        if name in ARMED:
            assert kills == list(range(first, 101)), name


@pytest.mark.parametrize("name", TYPES)
def test_an_e_ends_the_fight_from_80(name):
    assert set(rolls_with(CRITICALS[name]["E"], "dies_in", "unconscious")) >= set(range(80, 101))


def test_subdual_never_kills_and_knocks_out_first():
    assert not [outcome for outcome in outcomes("subdual") if outcome.keys() & {"dies_in", "bleeding"}]
    for severity in SEVERITIES:
        out = {name: len(rolls_with(CRITICALS[name][severity], "unconscious", "dies_in")) for name in TYPES}
        assert out.pop("subdual") > max(out.values())


def test_sweeps_nearly_always_floor_from_b_up():
    for severity in "BCDE":
        assert all(read(CRITICALS["sweep"][severity], roll)["falls"] == "prone" for roll in range(11, 101))


@pytest.mark.parametrize("name", TABLES)
def test_harm_rises_with_the_roll(name):
    for column in TABLES[name].values():
        ordinary = [band for band in column if band["upto"] != 66]
        assert [high["text"]["en"] for low, high in pairwise(ordinary) if harm(high) < harm(low)] == []


@pytest.mark.parametrize("name", TYPES)
def test_harm_rises_with_the_severity(name):
    # Deaths count alike here: a lucky light blow may kill faster than a heavy one.
    for lighter, heavier in pairwise(CRITICALS[name].values()):
        for roll in range(1, 101):
            assert min(harm(read(lighter, roll)), 900) <= harm(read(heavier, roll)), read(heavier, roll)


def test_the_lowest_fumbles_lose_only_the_attack():
    assert all(column[0].keys() == {"upto", "text"} for column in FUMBLES.values())


@pytest.mark.parametrize("name", TYPES)
def test_armour_is_named_and_always_helps(name):
    two_outcomes = [band for band in bands(name) if band.keys() & {"piece", "armoured"}]
    assert len(two_outcomes) >= 6
    for band in two_outcomes:
        assert harm(band["armoured"]) < harm(band), band
        named = "plate|cuirass" if band["piece"] == "breastplate" else band["piece"].removesuffix("s")
        assert re.search(named, band["armoured"]["text"]["en"]), band


@pytest.mark.parametrize("name", TABLES)
def test_texts_are_short_prose_in_both_languages(name):
    for outcome in outcomes(name):
        assert outcome["text"].keys() == {"en", "fr"}
        for text in outcome["text"].values():
            assert re.fullmatch(r"[^\d'{}.]+\.( [^\d'{}.]+\.)?", text), text
            assert len(text) <= 130, text
        assert not re.search(r"\b(he|she|him|his|her|shield|stun\w*|critical)\b", outcome["text"]["en"], re.I), outcome


@pytest.mark.parametrize("language", ["en", "fr"])
def test_no_sentence_is_used_twice(language):
    texts = (outcome["text"][language] for name in TABLES for outcome in outcomes(name))
    uses = Counter(sentence.strip() for text in texts for sentence in text.split(".") if sentence)
    assert [sentence for sentence, count in uses.items() if count > 1] == []


@pytest.mark.parametrize("effect", WORDS)
def test_text_and_effects_agree(effect):
    assert [
        outcome["text"]["en"]
        for name in TABLES
        for outcome in outcomes(name)
        if (effect in outcome) != bool(re.search(WORDS[effect], outcome["text"]["en"], re.I))
    ] == []


@pytest.mark.parametrize("name", TABLES)
def test_text_tells_which_limb_which_fall_and_what_breaks(name):
    for outcome in outcomes(name):
        text = outcome["text"]["en"]
        if "useless" in outcome:
            assert re.search(LIMBS[outcome["useless"]], text), text
        if "falls" in outcome:
            assert (outcome["falls"] == "downed") == bool(re.search(KNEELING, text)), text
        gear_breaks = name == "fumbles" and re.search(r"\b(weapon|shaft|cord)\b[^.]*\bbreaks\b", text)
        assert ("breaks" in outcome) == bool(gear_breaks), text
