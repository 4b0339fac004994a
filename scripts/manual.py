"""Redraws the tables of docs/rules/, and the index in docs/rules.md. Run it after changing a rule or its data."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

from rules_core.book.built_in import ArmourCurve, WeaponCurve, data, data_text
from rules_core.book.gear import CATEGORIES, Preset, Weapon
from rules_core.book.reading import convert
from rules_core.book.rulebook import Rulebook

INDEX = Path(__file__).parents[1] / "docs" / "rules.md"
CHAPTERS = sorted(INDEX.with_suffix("").glob("*.md"))
INDEX_SECTION = re.compile(r"^(## \[.+\]\((.+)\)\n)(?:\n(?:- .+\n)+)?", re.M)
BLOCK = re.compile(r"(<!-- table: (.+?) -->\n).*?(<!-- end -->)", re.S)
RULING = re.compile(r"(\w+) = (.+?) # ([A-Z]{3}-\d+): (.+)")

BOOK = Rulebook.standard()


def table(head: str, rows: Iterable[Iterable[object]]) -> str:
    titles = head.split(", ")
    lines = [titles, ["---"] * len(titles), *([cell(value) for value in row] for row in rows)]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else ""
    if isinstance(value, frozenset):
        return ", ".join(sorted(value))
    if isinstance(value, tuple):
        return ", ".join(map(str, value))
    return "" if value is None else f"{value:g}" if isinstance(value, float) else str(value)


def rulings() -> dict[str, list[tuple[str, str, str]]]:
    """By rule id, the key, default and meaning of each of its rulings."""
    found: dict[str, list[tuple[str, str, str]]] = {}
    section = ""
    for line in data_text("rulings").splitlines():
        if line.startswith("["):
            section = line.strip("[]")
        elif match := RULING.fullmatch(line):
            key, value, rule, meaning = match.groups()
            found.setdefault(rule, []).append((f"`{section}.{key}`", f"`{value}`", meaning))
    return found


def modifiers(weapon: Weapon) -> str:
    keys = ("initiative", "disarm", "hook", "silent_kill", "grab", "throw", "close_disarm")
    signed = [f"{key} {getattr(weapon, key):+}" for key in keys if getattr(weapon, key)]
    if weapon.wrestling_hands == 2:
        signed.append("wrestling_hands 2")
    return ", ".join([*signed, *([f"extra_critical {weapon.extra_critical}"] if weapon.extra_critical else [])])


def bands(weapon: Weapon) -> str:
    return ", ".join(f"{band.upto:g}: {band.modifier:+}" for band in weapon.ranges)


def gear(preset: Preset) -> str:
    return ", ".join(filter(None, (preset.weapon, preset.off_hand, preset.shield, *preset.carried)))


def listing(items: Mapping[Any, Any], keys: str, *computed: Callable[[Any], str]) -> str:
    """A row for each item, under the keys that the house-rules file gives its values."""
    head = ", ".join(["id", *keys.split(), *(column.__name__ for column in computed)])
    return table(
        head,
        (
            (f"`{name}`", *(getattr(item, key) for key in keys.split()), *(column(item) for column in computed))
            for name, item in items.items()
        ),
    )


def data_tables() -> dict[str, str]:
    curves = data("attack_tables")
    missiles = {name: weapon for name, weapon in BOOK.weapons.items() if weapon.ranges}
    return {
        "families": table("Category, Skills", ((name, ", ".join(kin)) for name, kin in CATEGORIES.items())),
        "weapons": listing(BOOK.weapons, "family length hands fumble table critical durability has", modifiers),
        "missiles": listing(missiles, "thrown reload", bands),
        "shields": listing(
            BOOK.shields, "family melee_db most_db missile_db shelter fumble critical durability has", modifiers
        ),
        "shield uses": listing(BOOK.shields, "two_weapon fatigue small_weapon slung guige free_hand wall planted"),
        "armour": listing(dict(enumerate(BOOK.armour, 1)), "least greatest missile pieces"),
        "presets": listing(BOOK.presets, "hits armour db", gear),
        "armour families": listing(
            convert(curves["armour_families"], dict[str, ArmourCurve]), "touch critical worst hits per_type turns_edges"
        ),
        "attack tables": listing(convert(curves["attack_tables"], dict[str, WeaponCurve]), "hits bite cap edged"),
    }


def tables() -> dict[str, str]:
    """By the name that marks each one's place in the manual."""
    by_rule = {rule: table("Ruling, Default, Meaning", rows) for rule, rows in rulings().items()}
    return by_rule | data_tables()


def redrawn(manual: str) -> str:
    drawn = tables()
    return BLOCK.sub(lambda block: f"{block[1]}\n{drawn[block[2]]}\n{block[3]}", manual)


def reindexed(index: str) -> str:
    """Return the index with the headings of each chapter that it names listed afresh."""

    def section(found: re.Match[str]) -> str:
        headings = re.findall(r"^## (.+)", (INDEX.parent / found[2]).read_text(encoding="utf-8"), re.M)
        return f"{found[1]}\n" + "".join(f"- [{each}]({found[2]}#{anchor(each)})\n" for each in headings)

    return INDEX_SECTION.sub(section, index)


def anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


if __name__ == "__main__":
    for chapter in CHAPTERS:
        chapter.write_text(redrawn(chapter.read_text(encoding="utf-8")), encoding="utf-8")
    INDEX.write_text(reindexed(INDEX.read_text(encoding="utf-8")), encoding="utf-8")
