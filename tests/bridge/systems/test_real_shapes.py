"""Actors as the real system's sheets fill them in."""

import pytest
from msgspec.structs import replace

from bridge.protocol.facts import Item
from bridge.systems.natural_attacks import natural_attack
from bridge.systems.ranks import ranks_for
from bridge.systems.rmss import Rmss
from bridge.systems.rmss_actor import IMMUNITY, REDUCTION
from rules_core import Rulebook
from rules_core.book.tables import Tables
from rules_core.state.sheet import CreatureAttack
from tests.bridge.systems.test_rmss import BOOK, npc_with, sheet, skills, token


@pytest.mark.parametrize(
    ("name", "table", "kind", "hands", "weapon"),
    [
        ("Flail", "flail", "2h", 2, "war_flail"),
        ("Flail", "flail", "1hc", 2, "war_flail"),
        ("Flail", "flail", "1hc", 1, "flail"),
        ("Spear", "spear", "pa", "2", "boar_spear"),
        ("Bastard sword", "bastard_sword", "1he", 1, "arming_sword"),
        ("Bastard sword", "bastard_sword", "1he", 2, "longsword"),
        ("Battle axe", "battle_axe", "1he", 1, "bearded_axe"),
        ("Halberd", "polearm", "pa", 1, "halberd"),
        ("Lanza", "lance", "pa", 2, "lance"),
        ("Bow", "long_bow", "mis", 1, "long_bow"),
        ("Crossbow", "heavy_crossbow", "mis", 1, "heavy_crossbow"),
        ("Handaxe", "handaxe", "th", 1, "francisca"),
        ("Spear", "spear", "th", 1, "javelin"),
        ("Little star", "shuriken", "th", 1, "knife"),
        ("Tangler", "gladiator_net", "th", 1, "whip"),
        ("Wand", "fire_bolt", "mis", 1, None),
    ],
)
def test_a_weapon_is_the_one_that_is_used_that_way(name, table, kind, hands, weapon):
    system = {"equipped": True, "attack_table": table, "type": kind, "hands": hands}
    assert npc_with(("weapon", name, system)).weapon == weapon


def test_fists_entered_as_a_weapon_are_no_mace():
    monk = npc_with(
        ("skill", "Way of the crane", {"total_bonus": 60}),
        (
            "weapon",
            "Fists",
            {"attack_table": "martial_arts_strikes_grade_2", "type": "1hc", "offensive_skill": "item0"},
        ),
    )
    assert (monk.weapon, monk.carried, monk.attacks[0]) == (
        None,
        (),
        CreatureAttack("strikes", "medium", "strike", "Fists", 60),
    )
    assert skills(monk) == {"strike": (10, 60), "natural_attack": (10, 60)}


@pytest.mark.parametrize(("bonus", "ranks"), [(-15, 0), (0, 0), (5, 1), (44, 6), (68, 11), (90, 16), (300, 30)])
def test_ranks_follow_from_a_bonus(bonus, ranks):
    assert ranks_for(bonus) == ranks


@pytest.mark.parametrize(("file", "ranks", "status"), [("npc", 16, "inferred"), ("character", 0, "mapped")])
def test_only_an_npc_has_its_ranks_inferred(file, ranks, status):
    actor = replace(token(file), items=[Item("a", "skill", "Broadsword", {"ranks": 0, "total_bonus": 90})])
    assert skills(Rmss().sheet(actor, None, BOOK)) == {"long_blades": (ranks, 90)}
    assert [match.status for match in Rmss().matches(actor, BOOK)] == [status]


@pytest.mark.parametrize(
    ("imported", "table", "stands_in"),
    [(("bite", "bite_medium"), "bite_medium", False), (("bite",), "bite", False), ((), "bite", True)],
)
def test_a_bite_is_read_on_the_best_table_at_hand(imported, table, stands_in):
    book = Rulebook.build(
        {}, Tables(dict.fromkeys(imported, replace(BOOK.tables.attack["club"], source="mine.csv")), {}, {}, {})
    )
    assert natural_attack("bite_medium", book) == (CreatureAttack(table, "medium", "puncture"), stands_in)


def test_a_stand_in_table_is_brought_to_the_gm():
    jaws = next(match for match in Rmss().matches(token("creature"), BOOK) if match.name == "Jaws")
    assert (jaws.status, jaws.doubtful, jaws.figures) == ("stand_in", True, "bite_large, +70")


@pytest.mark.parametrize(
    ("procedure", "code", "steps", "immune"),
    [("-", "-", 0, set()), ("I", "stun", 1, {"stun"}), ("II", "bleeding", 2, {"stun", "bleeding"})],
)
def test_critical_codes(procedure, code, steps, immune):
    beast = sheet("creature", {REDUCTION: procedure, IMMUNITY: code})
    assert (beast.critical_reduction, beast.immune) == (steps, immune)


def test_a_horse_has_hooves_and_a_horse_archer_is_none():
    hooves = Item("a", "creature_attack", "Hooves", {"attack_table": "trample_stomp_medium", "bonus": 40})
    horse = Rmss().sheet(replace(token("creature"), name="Grey stallion", items=[hooves]), None, BOOK)
    assert (horse.horse, horse.skills["kick"].bonus, horse.skills["trample"].bonus) == (True, 40, 40)
    assert not Rmss().sheet(replace(token("npc"), name="Horse archer"), None, BOOK).horse
