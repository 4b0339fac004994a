import msgspec
import pytest

from bridge.files.cells import metres
from bridge.protocol.facts import Item, Token
from bridge.systems.rmss import Rmss
from bridge.systems.rmss_actor import ARMOUR, HITS, LEVEL, MOST, MOVE, RESISTANCES
from bridge.systems.vocabulary import ABOLISHED, vocabulary_of
from rules_core import Rulebook
from rules_core.book.reading import BadData
from rules_core.state.sheet import CreatureAttack, OwnWeapon, Saddle, Sheet
from tests.bridge.systems.actors import actor, facts_of

BOOK = Rulebook.standard()


def token(file, values=None):
    facts = facts_of(actor(file))
    facts["values"] |= values or {}
    return msgspec.convert({"id": "t", "place": {}} | facts, Token)


def sheet(file, values=None, known=None, **corrections):
    return Rmss(corrections=corrections).sheet(token(file, values), known, BOOK)


def skills(sheet):
    return {name: (skill.ranks, skill.bonus) for name, skill in sheet.skills.items()}


def test_a_character():
    aldric = sheet("character")
    assert (aldric.hits, aldric.armour, aldric.strength, aldric.constitution, aldric.height) == (90, 13, 6, 77, 1.8)
    assert aldric.quickness == 4 + 2 + 1
    assert (aldric.weapon, aldric.off_hand, aldric.carried) == ("arming_sword", None, ("dagger", "dagger"))
    assert (aldric.shield, aldric.helmet, aldric.notable) == ("round_shield", "open", True)
    assert skills(aldric) == {
        "blades": (8, 34), "thrown": (3, 14), "long_blades": (12, 85), "thrown_axes": (5, 38), "knives": (6, 55),
        "armour": (9, 58), "strike": (5, 36), "wrestling": (4, 31), "awareness": (7, 44), "riding": (6, 41),
    }  # fmt: skip


def test_the_shield_is_not_counted_twice():
    assert sheet("character").db == 3 * (4 + 2) - 5 + 5  # the actor's total is 42, with shield and adrenal defence
    assert sheet("npc").db == 30 - 20


def npc_with(*items):
    items = [Item(f"item{at}", kind, name, system) for at, (kind, name, system) in enumerate(items)]
    return Rmss().sheet(msgspec.structs.replace(token("npc", {ARMOUR["armor_type"]: 1}), items=items), None, BOOK)


def test_a_sword_for_one_hand_stays_one_handed_and_keeps_its_skill():
    knight = npc_with(
        ("skill", "Long Sword", {"ranks": 12, "total_bonus": 90}),
        ("skill", "Scimitar", {"ranks": 1, "total_bonus": 20}),
        ("weapon", "Long Sword", {"equipped": True, "type": "1he", "offensive_skill": "item0"}),
    )
    assert (knight.weapon, skills(knight)["long_blades"]) == ("arming_sword", (12, 90))


def test_only_body_armour_gives_an_armour_type():
    guard = npc_with(
        ("armor", "Old iron pot", {"equipped": True, "at": 17, "armorSlot": "helmet"}),
        ("armor", "Oak board", {"equipped": True, "at": 12, "armorSlot": "shield"}),
        ("armor", "Jerkin", {"equipped": True, "at": 5, "armorSlot": "body"}),
    )
    assert (guard.armour, guard.helmet, guard.shield) == (5, "open", "round_shield")


@pytest.mark.parametrize(
    ("name", "category", "found"),
    [
        ("Long scimitar", "weapon-1h-edged", ["long_blades"]),
        ("Woodman's axe", "Armes de jet", ["thrown_axes"]),
        ("Hacha barbada", "Armas de filo a 1 mano", ["axes"]),
        ("Brigandine", "armor-medium", ["armour"]),
        ("Sword dance", "Combat Maneuvers", []),
    ],
)
def test_a_category_suggests_what_an_unknown_skill_is(name, category, found):
    assert list(npc_with(("skill", name, {"categorySlug": category})).skills) == found


def test_a_fumble_range_ends_at_its_last_figure():
    assert sheet("character").own == {"arming_sword": OwnWeapon(fumble=4)}
    assert sheet("older-character").own == {"langseax": OwnWeapon(fumble=3)}


def test_a_weapon_and_a_skill_of_unknown_names_go_by_table_and_link():
    sancho = sheet("npc")
    assert (sancho.weapon, sancho.own) == ("arming_sword", {"arming_sword": OwnWeapon(2, "rapier", "puncture")})
    assert skills(sancho) == {"long_blades": (7, 65), "crossbows": (5, 45), "armour": (3, 25), "wrestling": (2, 20)}
    assert (sancho.armour, sancho.quickness, sancho.notable) == (6, 3, False)


def test_a_french_character_of_the_older_system():
    mahaut = sheet("older-character")
    assert (mahaut.hits, mahaut.armour, mahaut.db, mahaut.height) == (55, 9, 19, 1.68)
    assert (mahaut.weapon, mahaut.off_hand) == ("langseax", "dagger")
    assert skills(mahaut) == {
        "blades": (5, 22), "short_blades": (8, 62), "knives": (6, 50), "bows": (4, 35), "armour": (4, 30),
        "short_blades_and_knives": (5, 48), "riding": (3, 25), "wrestling": (2, 18),
    }  # fmt: skip


def test_a_creature_has_all_its_attacks_that_are_not_set_aside():
    bear = sheet("creature")
    assert (bear.size, bear.attacks[0]) == ("large", CreatureAttack("bite", "large", "puncture", "Jaws", 70))
    assert [attack.table for attack in bear.attacks] == ["bite", "sweeps"]
    assert skills(bear) == {"natural_attack": (12, 70)}
    assert sheet("creature", **{"attack/jaws": ""}).attacks == bear.attacks[1:]


def test_level_movement_and_resistances_come_from_the_actor_and_the_rest_stays():
    values = {LEVEL: "7", MOVE: 50, RESISTANCES["poison"]: 15, RESISTANCES["fear"]: 0}
    aldric = sheet(
        "character", dict.fromkeys(RESISTANCES.values(), 0) | values, Sheet(resistances={"cold": 5, "fear": 9})
    )
    assert (aldric.level, aldric.move, aldric.resistances) == (7, 15.24, {"cold": 5, "poison": 15})
    blank = sheet("npc", {LEVEL: 0, MOVE: 0})
    assert (blank.level, blank.move) == (1, None)


def test_what_became_of_each_item():
    found = {match.name: (match.status, match.becomes) for match in Rmss().matches(token("character"), BOOK)}
    assert found["Scimitar"] == ("mapped", "long_blades")
    assert found["Reverse Stroke"] == found["Adrenal Defense"] == ("abolished", "")
    assert found["Sword Lore"] == ("unused", "")
    assert found["Old Guard Drill"] == found["Situational Awareness: Sleep"] == ("unknown", "")


def test_corrections():
    told = {"skill/old_guard_drill": "round_shields", "skill/broadsword": "", "shield/normal_shield": "gone_shield"}
    aldric = sheet("character", **told, **{"weapon/father_s_broadsword_5": "spatha"})
    assert (skills(aldric)["round_shields"], skills(aldric)["long_blades"]) == ((8, 47), (4, 50))
    assert (aldric.weapon, aldric.shield) == ("spatha", "round_shield")


def test_what_no_actor_says_is_kept():
    known = Sheet(hits=5, left_handed=True, saddle=Saddle(stirrups=False), helmet="closed")
    sancho = sheet("npc", known=known)
    assert (sancho.hits, sancho.left_handed, sancho.saddle.stirrups, sancho.helmet) == (60, True, False, "closed")


def test_a_new_actor_is_left_alone():
    blank = token("npc", {HITS: 1, MOST: 1})
    assert (Rmss().sheet(blank, None, BOOK), Rmss().hits(blank)) == (None, None)


def test_an_impossible_figure_is_named():
    with pytest.raises(BadData, match="armour"):
        sheet("npc", {ARMOUR["armor_type"]: 31})


@pytest.mark.parametrize(
    ("name", "category", "skill"),
    [
        ("Two-Handed Sword", "", "great_blades"),
        ("1-H Edged: Short Sword", "", "short_blades"),
        ("Weapon • Thrown • Dagger", "", "thrown_knives"),
        ("Dagger (thrown)", "", "thrown_knives"),
        ("Lanza", "Armas arrojadizas", "javelins"),
        ("Javelin", "", "javelins"),
        ("Javelin", "weapon-pole-arms", "spears"),
        ("ESPADA ANCHA", "", "long_blades"),
        ("Hache de bataille", "", "axes"),
        ("Arbalète lourde", "", "crossbows"),
        ("Martial Arts - Sweeps Rank 3", "", "wrestling"),
        ("Artes marciales: golpes grado 2", "", "strike"),
        ("Plate", "", "armour"),
        ("Cota de mallas", "", "armour"),
        ("Two-Weapon Combo: Broadsword/Dagger", "", "long_blades_and_knives"),
        ("Lutte armée", "", "armed_wrestling"),
        ("Mounted archery", "", "mounted_archery"),
        ("Disarm Foe (Armed)", "", ABOLISHED),
        ("Défense d’adrénaline", "", ABOLISHED),
        ("Défense adrénale", "", ABOLISHED),
        ("Manœuvre en cotte de maille", "", "armour"),
        ("Manoeuvre en plate", "", "armour"),
        ("Arts martiaux frappe 2", "", "strike"),
        ("Arts martiaux projection 1", "", "wrestling"),
        ("Épée à 2 mains", "", "great_blades"),
        ("Cuero duro", "", "armour"),
        ("Estoque", "", "long_blades"),
        ("Mangual", "", "flails"),
        ("Estrella del alba", "", "maces"),
        ("Bastón largo", "", "staves"),
        ("Lore: Broadsword", "", None),
        ("Spear fishing", "", None),
        ("", "", None),
    ],
)
def test_skill_names(name, category, skill):
    assert vocabulary_of(BOOK).skill(name, category) == skill


@pytest.mark.parametrize(
    ("typed", "height"), [("1,80 m", 1.8), ("175 cm", 1.75), ("6'", 1.83), ("tall", None), (None, None)]
)
def test_heights(typed, height):
    assert metres(typed) == height
