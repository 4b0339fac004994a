"""Parties as people type them."""

import pytest

from rules_core.state.sheet import CreatureAttack, OldInjury, OwnWeapon, Sheet, Skill
from tests.bridge.tables.command import FIXTURES

ROSTERS = FIXTURES / "rosters"


def imported(estoc, file, *flags):
    before = set(estoc.rulebook.presets)
    text = estoc.ok("roster", "import", file, *flags)
    return {key: preset.sheet for key, preset in estoc.rulebook.presets.items() if key not in before}, text


def one(estoc, header, row):
    sheets, text = imported(estoc, estoc.write("one.csv", f"Name;{header}\nOdo;{row}\n"))
    return sheets["odo"], text


@pytest.mark.parametrize("corner", ["Name", ""])
def test_a_column_for_each_fighter(estoc, corner):
    text = (ROSTERS / "columns.csv").read_text(encoding="utf-8").replace("Name", corner)
    assert imported(estoc, estoc.write("columns.csv", text))[0] == {
        "berthe": Sheet(72, 9, 10, weapon="arming_sword"),
        "gontran": Sheet(105, 15, 5, weapon="mace"),
        "ysolde": Sheet(64, 5, 20, weapon="dagger"),
    }


def test_a_fault_in_a_fighters_column_is_named_where_it_stands(estoc):
    text = (ROSTERS / "columns.csv").read_text(encoding="utf-8").replace(",5\nDB", ",25\nDB")
    file = estoc.write("columns.csv", text)
    assert "cell D3 (Ysolde, AT): 25 is not possible" in estoc.refused("roster", "import", file)
    assert "cellule D3 (Ysolde, AT)" in estoc.refused("roster", "import", file, "--lang", "fr")
    assert set(imported(estoc, file, "--skip-faulty")[0]) == {"berthe", "gontran"}


def test_an_ob_is_the_bonus_of_the_weapons_skill(estoc):
    sheets, text = imported(estoc, ROSTERS / "ob.csv")
    assert sheets["berthe"].skills == {"long_blades": Skill(11, 68)}
    assert "Ranks are inferred from the bonus" in text
    assert "+68" in estoc.ok("play", ROSTERS / "ob-blow.toml")


def test_a_french_party(estoc):
    berthe, gontran = imported(estoc, ROSTERS / "francais.csv")[0].values()
    assert (berthe.helmet, berthe.shield, berthe.skills) == ("open", "heater_shield", {"long_blades": Skill(11, 68)})
    assert (gontran.helmet, gontran.shield, gontran.skills) == ("none", None, {"axes": Skill(14, 81)})


def test_sizes_as_letters(estoc):
    assert [sheet.size for sheet in imported(estoc, ROSTERS / "beasts.csv")[0].values()] == ["normal", "large"]


def test_a_constitution_bonus(estoc):
    sheets, text = imported(estoc, ROSTERS / "constitution.csv")
    assert sheets["berthe"].constitution == 70 + 3 * 6
    assert "Constitution is read as a bonus" in text


def test_titles_and_totals_are_no_fighters(estoc):
    sheets, text = imported(estoc, ROSTERS / "sections.csv")
    assert list(sheets) == ["berthe", "guard"]
    assert '"Party", "Foes", "Total"' in text


@pytest.mark.parametrize(
    ("header", "row", "fields"),
    [
        ("Hits", "60/72", {"hits": 72, "hits_lost": 12}),
        ("Current hits;Max hits", "-3;72", {"hits": 72, "hits_lost": 75}),
        ("Weapon", "Broadsword +10", {"weapon": "arming_sword", "own": {"arming_sword": OwnWeapon(bonus=10)}}),
        ("Weapon", "+5 mace", {"weapon": "mace", "own": {"mace": OwnWeapon(bonus=5)}}),
        ("Weapon", "Rusty mace (−5)", {"weapon": "mace", "own": {"mace": OwnWeapon(bonus=-5)}}),
        ("Weapon", "Mace +70", {"weapon": "mace", "skills": {"maces": Skill(12, 70)}}),
        ("Weapon", "Mace 70", {"weapon": "mace", "skills": {"maces": Skill(12, 70)}}),
        ("Shield", "Buckler+5", {"shield": "buckler", "own": {"buckler": OwnWeapon(bonus=5)}}),
        ("Shield;Helm", "yes;Great helm", {"shield": "round_shield", "helmet": "closed"}),
        ("Mace", "+70", {"skills": {"maces": Skill(12, 70)}}),
        ("Mace ranks;Mace bonus", "0;70", {"skills": {"maces": Skill(0, 70)}}),
        ("Mace ranks;OB Mace", ";70", {"skills": {"maces": Skill(12, 70)}}),
        (
            "OB;Weapons",
            "70/40;Mace, Sling",
            {"weapon": "mace", "carried": ("sling",), "skills": {"maces": Skill(12, 70), "slings": Skill(6, 40)}},
        ),
        (
            "OB melee;OB missile",
            "70 H cl;40 da",
            {
                "weapon": "club",
                "carried": ("dagger",),
                "skills": {"maces": Skill(12, 70), "thrown_knives": Skill(6, 40)},
            },
        ),
        (
            "OB melee;OB missile",
            "70 L Cl/40 M Bi;0xx",
            {
                "attack": CreatureAttack("claw", "large", "slash"),
                "attacks": (CreatureAttack("bite", "medium", "puncture", bonus=40),),
                "skills": {"natural_attack": Skill(12, 70)},
            },
        ),
        (
            "Attack;OB",
            "Bite;40",
            {"attack": CreatureAttack("bite", "medium", "puncture"), "skills": {"natural_attack": Skill(6, 40)}},
        ),
        ("Niveau;Moral", "4C;-10", {"level": 4, "morale": -10}),
        ("Move", "18", {"move": 18}),
        ("Move", "50 ft", {"move": 15.24}),
        ("Base rate", "100", {"move": 30.48}),
        ("RR vs Poison;Résistance peur", "+15;-5", {"resistances": {"poison": 15, "fear": -5}}),
        ("Resistances", "Poison +15, cold: 20", {"resistances": {"poison": 15, "cold": 20}}),
        ("Blessures", "Côte cassée (−20)", {"injuries": (OldInjury("Côte cassée", penalty=-20),)}),
        ("Size", "L/II", {"critical_reduction": 2}),
        ("Size", "H/La", {"size": "large"}),
        ("Immune;AT", "stunned, hits/rnd, cold;AT 4", {"immune": frozenset({"stun", "bleeding"}), "armour": 4}),
        ("Taille;PNJ", "Grand;oui", {"size": "large"}),
        ("Weapon", "70 Mace", {"weapon": "mace", "skills": {"maces": Skill(12, 70)}}),
        ("Weapon;OB", "Mace;70.0", {"weapon": "mace", "skills": {"maces": Skill(12, 70)}}),
        ("Co", "85", {"constitution": 85}),
    ],
)
def test_cells(estoc, header, row, fields):
    assert one(estoc, header, row)[0] == Sheet(**fields)


def test_more_hits_left_than_there_are(estoc):
    assert "write those left first" in estoc.refused("roster", "import", estoc.write("a.csv", "Name,Hits\nOdo,72/60"))


def test_a_scenarios_fighter_with_orders_and_shorthands(estoc):
    toml = '[fighters.odo]\nside = "a"\ntactic = "cautious"\nparry_share = 0.5\nhits = "60/72"\nskills.maces = 70\n'
    sheets, _ = imported(estoc, estoc.write("duel.toml", toml))
    assert sheets == {"odo": Sheet(72, hits_lost=12, skills={"maces": Skill(12, 70)})}


def test_a_fault_in_toml_is_named_in_plain_words(estoc):
    text = estoc.refused("roster", "import", estoc.write("a.toml", "[fighters.odo]\narmour = 21"))
    assert "fighters.odo.armour: 21 is not possible: give a number from 1 to 20" in text
