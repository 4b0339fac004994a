"""Which of Estoc's weapons an `rmss` weapon is."""

from bridge.files.cells import plain, prose
from bridge.protocol.facts import Item
from bridge.systems.adapter import Standing
from bridge.systems.natural_attacks import KINDS, kind_of
from bridge.systems.vocabulary import Vocabulary, mentions
from bridge.tables.names import table_name

BY_TYPE = {"1he": "arming_sword", "1hc": "mace", "2h": "greatsword", "pa": "spear", "th": "javelin", "mis": "short_bow"}
# By family, the nearest weapon that is used in each way.
IN_ONE_HAND = {
    "great_blades": "arming_sword", "axes": "bearded_axe", "hammers": "war_hammer", "flails": "flail",
    "spears": "spear", "staves": "club", "halberds": "bearded_axe",
}  # fmt: skip
IN_TWO_HANDS = {
    "short_blades": "longsword", "long_blades": "longsword", "axes": "dane_axe", "maces": "maul", "hammers": "maul",
    "flails": "war_flail", "spears": "boar_spear",
}  # fmt: skip
WHEN_THROWN = {"knives": "knife", "axes": "francisca", "spears": "javelin"}


def table_of(item: Item) -> str | None:
    written = prose(item.system.get("attack_table"))
    return table_name("attack", written) if written else None


def is_natural(item: Item, vocabulary: Vocabulary) -> bool:
    """Fists and claws are often entered as weapons, with nothing but their table to tell."""
    bodily = kind_of(prose(item.system.get("attack_table"))) in KINDS
    return bool(item.system.get("isNaturalWeapon")) or (bodily and not vocabulary.weapons(item.name))


def weapon_of(item: Item, vocabulary: Vocabulary) -> tuple[str, Standing]:
    """By its name, else by its table, else by its type; "" for none."""
    weapons, table = vocabulary.rulebook.weapons, table_of(item) or ""
    named, tabled = vocabulary.weapons(item.name), vocabulary.weapons(table)
    if named:
        # A "Bow" or a "Lanza" is told from its kin by its table alone.
        special = (key for key in tabled if weapons[key].launcher or "couched" in weapons[key].has)
        kin = [key for key in special if weapons[key].family == weapons[named[0]].family]
        key = next((key for key in named + kin if weapons[key].table == table), named[0])
        return as_wielded(key, item, vocabulary), "mapped"
    alike = tabled or vocabulary.stand_ins(item.name) or vocabulary.stand_ins(table)
    key = alike[0] if alike else "" if mentions(table, "spell") else BY_TYPE.get(plain(item.system.get("type")), "")
    return (as_wielded(key, item, vocabulary), "guessed") if key else ("", "unknown")


def as_wielded(key: str, item: Item, vocabulary: Vocabulary) -> str:
    """`hands` is 1 until somebody changes it, so only a one-handed type makes a weapon one-handed."""
    weapon, kind = vocabulary.rulebook.weapons[key], plain(item.system.get("type"))
    if kind == "th":
        return key if weapon.thrown else WHEN_THROWN.get(weapon.family, key)
    if plain(item.system.get("hands")) == "2" or kind == "2h":
        return key if weapon.hands == 2 or "couched" in weapon.has else IN_TWO_HANDS.get(weapon.family, key)
    return IN_ONE_HAND.get(weapon.family, key) if weapon.hands == 2 and kind in ("1he", "1hc") else key
