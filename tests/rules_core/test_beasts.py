"""CRE-1 to CRE-3: natural attacks, the beasts' presets, and what criticals say of them."""

import re

import pytest
from msgspec.structs import replace

from rules_core import Done, Encounter, Fighter, GivenDice, Place, Rulebook, consider, read_action, resolve
from rules_core.book.beast_wounds import criticals_on_beast, fumbles_of_beast
from rules_core.book.built_in import CRITICAL_TYPES
from rules_core.book.tables import Critical
from rules_core.chapters.stride import allowance
from rules_core.menu import at_rest
from rules_core.state.sheet import Sheet
from tests.rules_core.fray import SWORD, Fray, MiddlingDice, rulebook

BOOK = Rulebook.standard()
BEASTS = ("war_dog", "wolf", "boar", "bear", "lion", "bull", "camel", "mule", "war_elephant")
CLAWS = {"name": "Claws", "table": "claw", "size": "large", "critical": "slash", "bonus": 70}
BITE = {"table": "bite", "size": "small", "critical": "puncture"}
LION = {"attacks": [CLAWS, BITE], "natural_attack": (5, 40)}
MANS = {
    "en": r"\b(hands?|(fore)?arms?|helm\w*|weapons?|fingers?|wrists?|fists?|gorget|greaves?|vambraces?|\w*plate)\b",
    "fr": r"\b(mains?|bras|casque|heaume|arm[eé]e?s?|doigts?|poing|poignet|gorgerin|grèves?|plastron)\b",
}


def test_cre_1_each_attack_has_its_own_table_bonus_size_and_critical():
    fray = Fray(LION)
    claws, bite = (fray.trial("attack", dice={"attack": 90}, **which) for which in ({}, {"attack": "Bite"}))
    assert (claws.roll().table, claws.modifier, claws.total, claws.criticals) == ("claw", 70, 135, ["C slash"])
    assert (bite.roll().table, bite.modifier, bite.total, bite.criticals) == ("bite", 40, 105, ["A puncture"])
    assert fray.refusal("attack", attack="sting") == "CRE-1"


def test_cre_1_a_lone_attack_comes_first_and_namesakes_are_told_apart():
    fray = Fray(LION | {"attack": BITE})
    entry = consider(fray.encounter, read_action({"do": "attack", "by": "wulf", "target": "odo"}), fray.book)
    assert entry.options["attack"] == ("bite", "Claws", "bite 2")


def test_cre_1_an_armed_creature_uses_its_weapon_unless_told():
    fray = Fray(LION | SWORD)
    assert [fray.trial("attack", **which).roll().table for which in ({}, {"attack": "claws"})] == ["broadsword", "claw"]


@pytest.mark.parametrize(
    ("foe", "fields", "die", "grips"),
    [
        ({}, {"attack": "bite"}, 60, True),
        ({}, {"attack": "bite"}, 59, False),  # hits, and no critical
        ({}, {"attack": "bite", "let_go": True}, 60, False),
        ({}, {"attack": "Claws"}, 60, False),
        ({"size": "super_large"}, {"attack": "bite"}, 60, False),
        ({"gait": "halt"}, {"attack": "bite"}, 90, False),
    ],
)
def test_cre_1_a_bite_that_gives_a_critical_leaves_a_grip(foe, fields, die, grips):
    assert ("gripped" in Fray(LION, foe).trial("attack", dice={"attack": die}, **fields).conditions()) == grips


@pytest.mark.parametrize(("immune", "lost"), [([], 10), (["stun"], 13)])
def test_cre_2_expertise_does_not_reach_for_what_the_victim_ignores(immune, lost):
    book = rulebook(criticals=(Critical(50, hits=3), Critical(100, stun=5)))
    blow = Fray(SWORD, {"immune": immune}, book=book).trial("attack", dice={"attack": 45, "critical": 50})
    assert blow["odo"].wounds.lost == lost


def outcomes(bands):
    return [each for entry in bands for each in (entry, entry.armoured) if each]


@pytest.mark.parametrize("kind", [*CRITICAL_TYPES, "fumble"])
def test_cre_3_every_entry_fits_a_beast_and_harms_it_as_much(kind):
    if kind == "fumble":
        table = BOOK.tables.fumble["unarmed"]
        columns = [(table.bands, fumbles_of_beast(table))]
    else:
        table = BOOK.tables.critical[kind]
        columns = [(bands, criticals_on_beast(BOOK, table, severity)) for severity, bands in table.columns.items()]
    for mans, beasts in columns:
        for man, beast in zip(outcomes(mans), outcomes(beasts), strict=True):
            assert not [
                text for language, words in MANS.items() if re.search(words, text := beast.text[language], re.I)
            ]
            assert (beast.useless, beast.drops, beast.breaks) == ("leg" if man.useless else None, False, False)
            assert (beast.hits, beast.bleeding, beast.stun, beast.dies_in) == (
                man.hits,
                man.bleeding,
                man.stun,
                man.dies_in,
            )
            assert ("dead" in beast.text["en"]) == (beast.dies_in == 0)


def test_cre_3_an_imported_table_is_read_as_written():
    table = replace(BOOK.tables.critical["slash"], source="slash.csv")
    assert criticals_on_beast(BOOK, table, "E") is table.columns["E"]


def played(first, second, action, **dice):
    fighters = [
        Fighter.of("a", "one", BOOK.presets[first].sheet, Place(0, 0, 0)),
        Fighter.of("b", "other", BOOK.presets[second].sheet, Place(0, 1.5, 180)),
    ]
    done = resolve(
        Encounter.of(fighters), read_action({"by": "a", "target": "b"} | action), GivenDice(dice, MiddlingDice()), BOOK
    )
    assert isinstance(done, Done), done
    return done


@pytest.mark.parametrize("victim", ["courser", "wolf"])
def test_cre_3_the_cut_that_takes_a_mans_arm_takes_a_beasts_leg(victim):
    done = played("huscarl", victim, {"do": "attack"}, attack=[95], critical=[66])
    assert done.encounter.fighters["b"].wounds.useless == {"leg"}


@pytest.mark.parametrize("beast", BEASTS)
def test_cre_3_each_beast_fights_with_each_of_its_attacks(beast):
    sheet = BOOK.presets[beast].sheet
    assert sheet.beast
    for name, attack in sheet.natural_attacks.items():
        assert played(beast, "peasant_levy", {"do": "attack", "attack": name}).rolls[0].table == attack.table


@pytest.mark.parametrize("mount", ["camel", "mule", "war_elephant"])
def test_cre_3_three_of_them_can_be_ridden(mount):
    assert (
        played("peasant_levy", mount, {"do": "adjust", "target": None, "mount": "b"}).encounter.fighters["b"].rider
        == "a"
    )


def test_cre_3_a_gms_own_wolf_takes_nothing_from_the_built_in_one():
    presets = Rulebook.build({"presets": {"wolf": {"name": {"en": "Wolf"}, "hits": 9}, "bear": {"hits": 9}}}).presets
    assert (presets["wolf"].sheet, presets["bear"].sheet) == (
        Sheet(hits=9),
        replace(BOOK.presets["bear"].sheet, hits=9),
    )


@pytest.mark.parametrize(("mount", "tested"), [("mule", True), ("war_elephant", False)])
def test_cre_3_a_wound_tries_the_nerve_of_a_loose_mount_unless_it_fights_for_itself(mount, tested):
    done = played("huscarl", mount, {"do": "attack"}, attack=[80], critical=[1])
    assert [roll.name for roll in done.rolls] == ["attack", "critical", *["riding"] * tested]


def test_cre_3_a_mount_goes_at_most_five_times_its_move():
    fray = Fray({"horse": True, "move": 14})
    assert allowance(at_rest(fray.encounter, fray.book), fray["wulf"]) == (70, "horse")
