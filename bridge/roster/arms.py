"""A weapon or an attack as it is typed: "Broadsword +10", "Bite", "72 sp" or "60 L Cl"."""

import re
from difflib import get_close_matches
from typing import NamedTuple

from bridge.files.cells import DASHES, prose, quoted, slug, words
from bridge.roster.remarks import Fault
from bridge.roster.words import ATTACK_CODES, NONE, WEAPON_CODES
from bridge.systems.natural_attacks import KINDS, ending_of, kind_of
from bridge.systems.vocabulary import Vocabulary

SIZES = {"T": "tiny", "S": "tiny", "M": "medium", "L": "large", "H": "super_large"}
OWN_BONUS = re.compile(r"(?:^|(?<=\D))\(?([-+] ?[0-9]{1,3})\)?(?=$| )")
OB_FIRST = re.compile(r"([-+]?[0-9]{1,3}) ?(.*)")
OB_LAST = re.compile(r"(.*?\D) ?\(?([-+]?[0-9]{1,3})\)?")
SIZED_CODE = re.compile(r"([TSMLH]) ?([A-Za-z]{2}2?)[0-9]*")
ANY_WEAPON = ("", "we")


class Arm(NamedTuple):
    """`gear` is a weapon's or shield's id, and `table` a natural attack's. With neither, it is whatever is in hand."""

    gear: str = ""
    table: str = ""
    own_bonus: int = 0
    ob: int | None = None
    loosely: bool = False  # only part of the name was known


def parts(cell: object, separators: str = ",;/") -> list[str]:
    """Without those that say "none"."""
    names = (name.strip() for name in re.split(f"[{separators}]", prose(cell).translate(DASHES)))
    return [name for name in names if words(name) and slug(name) not in NONE] if slug(cell) not in NONE else []


def named_arm(text: str, vocabulary: Vocabulary, *, shield: bool = False) -> Arm:
    """Raises `Fault`."""
    known = vocabulary.rulebook.shields if shield else vocabulary.rulebook.weapons
    if (key := vocabulary.gear(text, shield=shield)) in known:  # a house rule's may have a figure in its name
        return Arm(key)
    signed = OWN_BONUS.search(text)
    name, bonus = OWN_BONUS.sub(" ", text, 1).strip(), int(signed[1].replace(" ", "")) if signed else 0
    if (key := vocabulary.gear(name, shield=shield)) in known:
        return Arm(key, own_bonus=bonus)
    if not shield:
        if coded := coded_arm(name):
            return coded._replace(own_bonus=bonus)
        if kind := next((kind for kind in map(kind_of, (name, name.removesuffix("s"))) if kind in KINDS), None):
            return Arm(table=name if ending_of(name) else f"{kind}_medium", ob=bonus or None)
        if first := re.fullmatch(r"([0-9]{2,3})(?: (\D.*))?", name):
            return named_arm(first[2] or "", vocabulary)._replace(own_bonus=bonus, ob=int(first[1]))
        if (last := OB_LAST.fullmatch(name)) and not OB_LAST.fullmatch(last[1].strip()):
            return named_arm(last[1].strip(), vocabulary)._replace(own_bonus=bonus, ob=int(last[2]))
    if alike := vocabulary.shields(name) if shield else vocabulary.weapons(name) or vocabulary.stand_ins(name):
        return Arm(alike[0], own_bonus=bonus, loosely=True)
    near = get_close_matches(slug(name)[:60], list(known), 1, 0)
    raise Fault("shield" if shield else "weapon", text=quoted(name), near=near[0])


def coded_arm(code: str) -> Arm | None:
    """A size in front of a weapon's code says nothing; in front of another, it shows a natural attack."""
    size, code = (sized[1], sized[2]) if (sized := SIZED_CODE.fullmatch(code)) else ("", code)
    if code in ANY_WEAPON:
        return Arm()
    if code in WEAPON_CODES:
        return Arm(WEAPON_CODES[code])
    kind = ATTACK_CODES.get(code.capitalize() if size else code)
    return Arm(table=f"{kind}_{SIZES[size or 'M']}") if kind else None


def rated_arm(text: str, vocabulary: Vocabulary) -> Arm:
    """In a column of OBs, where the number is the OB wherever it stands. Raises `Fault`."""
    if first := OB_FIRST.fullmatch(text):
        ob, name = first.groups()
    elif last := OB_LAST.fullmatch(re.sub(r" ?([-+][0-9]+)", r" \1", text)):
        name, ob = last.groups()
    else:
        raise Fault("ob", text=quoted(text))
    return named_arm(name.strip(), vocabulary)._replace(ob=int(ob))
