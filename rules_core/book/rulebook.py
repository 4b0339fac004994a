"""Everything that the rules look up."""

from collections import ChainMap
from collections.abc import Hashable, Mapping, MutableMapping
from functools import cache, cached_property
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rules_core.book.built_in import ArmourCurve, WeaponCurve, built_in_tables, data
from rules_core.book.gear import CATEGORIES, CATEGORY_OF, Armour, Preset, Shield, Weapon
from rules_core.book.reading import BadData, convert, unknown
from rules_core.book.rulings import Rulings
from rules_core.book.tables import Tables
from rules_core.state.sheet import Sheet

T = TypeVar("T")

DATA_FILES = ("rulings", "attack_tables", "armour", "weapons", "shields", "presets")
OTHER_SKILLS = (
    "armour", "awareness", "riding", "mounted_combat", "mounted_archery", "stealth", "perception", "first_aid",
    "kick", "trample", "natural_attack",
)  # fmt: skip

ArmourType = Literal[
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19", "20"
]  # fmt: skip


class Pages(Rulings, frozen=True):
    """The data files as one document, which is also the shape of a GM's overrides."""

    armour_families: dict[Literal["none", "soft_leather", "rigid_leather", "mail", "plate"], ArmourCurve]
    attack_tables: dict[str, WeaponCurve]
    armour: dict[ArmourType, Armour]
    natural: dict[Literal["hands", "kick", "trample"], Weapon]
    weapons: dict[str, Weapon]
    shields: dict[str, Shield]
    presets: dict[str, Preset]


class Rulebook(Struct, frozen=True, dict=True):
    rulings: Rulings
    weapons: dict[str, Weapon]
    shields: dict[str, Shield]
    natural: dict[Literal["hands", "kick", "trample"], Weapon]
    armour: tuple[Armour, ...]  # by AT, from 1
    presets: dict[str, Preset]
    tables: Tables

    @staticmethod
    @cache
    def standard() -> "Rulebook":
        return Rulebook.build({})

    @staticmethod
    def build(overrides: Mapping[str, Any], imported: Tables | None = None) -> "Rulebook":
        """The built-in data with a GM's changes and tables laid over it. Raises `BadData`."""
        built_in = {key: value for name in DATA_FILES for key, value in data(name).items()}
        pages = convert(merged(built_in, overrides), Pages)
        tables = built_in_tables(pages.attack_tables, pages.armour_families)
        if imported:
            tables = Tables(
                over(imported.attack, tables.attack),
                over(imported.critical, tables.critical),
                over(imported.fumble, tables.fumble),
                imported.manoeuvre,
            )
        armour = tuple(pages.armour.values())
        book = Rulebook(pages, pages.weapons, pages.shields, pages.natural, armour, pages.presets, tables)
        book._check_references()
        return book

    @cached_property
    def skills(self) -> tuple[str, ...]:
        """The skills and categories that the rules read, besides weapon pairs and trained off hands."""
        return (*CATEGORY_OF, *OTHER_SKILLS, *CATEGORIES)

    @cached_property
    def longest_reach(self) -> float:
        position = self.rulings.position
        return max(position.least_reach, position.arm + max(weapon.length for weapon in self.weapons.values()))

    @cached_property
    def memo(self) -> dict[Hashable, object]:
        """What the odds have worked out from these tables."""
        return {}

    def weapon(self, key: str, sheet: Sheet) -> Weapon | None:
        """Return a weapon with the figures that the sheet gives it, as far as this rulebook has the tables that they
        name.
        """
        weapon = self.weapons.get(key)
        if weapon is None or (own := sheet.own.get(key)) is None:
            return weapon
        return replace(
            weapon,
            bonus=weapon.bonus + own.bonus,
            fumble=weapon.fumble if own.fumble is None else own.fumble,
            table=own.table if own.table and own.table in self.tables.attack else weapon.table,
            critical=own.critical if own.critical and own.critical in self.tables.critical else weapon.critical,
        )

    def knows_skill(self, name: str) -> bool:
        first, _, second = name.partition("_and_")
        in_pair = first in CATEGORY_OF and second in CATEGORY_OF
        return name in self.skills or in_pair or name.removesuffix("_off_hand") in CATEGORY_OF

    def check(self, sheet: Sheet) -> None:
        """Raises `BadData` if the sheet names gear that this rulebook lacks."""
        held = [("weapon", sheet.weapon), ("off_hand", sheet.off_hand), *(("carried", item) for item in sheet.carried)]
        for key, item in held:
            if item is not None and item not in self.weapons:
                raise unknown("weapon", item, self.weapons, key)
        if sheet.shield is not None and sheet.shield not in self.shields:
            raise unknown("shield", sheet.shield, self.shields, "shield")

    def _check_references(self) -> None:
        sections: dict[str, Mapping[Any, Weapon]] = {
            "weapons": self.weapons, "shields": self.shields, "natural": self.natural
        }  # fmt: skip
        for section, items in sections.items():
            for key, item in items.items():
                self._check_weapon(item, f"{section}.{key}")
        for key in self.shields.keys() & self.weapons.keys():
            raise BadData(f"shields.{key}", "a weapon has this id too; give one of them another")
        for key, preset in self.presets.items():
            try:
                self.check(preset)
            except BadData as error:
                raise error.within(f"presets.{key}") from None

    def _check_weapon(self, weapon: Weapon, path: str) -> None:
        references = (
            ("family", "family", weapon.family, (*CATEGORY_OF, "kick", "trample")),
            ("thrown", "family", weapon.thrown, CATEGORIES["thrown"]),
            ("table", "attack table", weapon.table, self.tables.attack),
            ("critical", "critical type", weapon.critical, self.tables.critical),
            ("extra_critical", "critical type", weapon.extra_critical or None, self.tables.critical),
        )
        for key, kind, name, known in references:
            if name is not None and name not in known:
                raise unknown(kind, name, known, f"{path}.{key}")
        if (weapon.launcher or weapon.thrown) and not weapon.ranges:
            raise BadData(f"{path}.ranges", "a missile needs its range bands, such as [[3, 10], [30, 0]]")


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    """Tables merge key by key; any other value is replaced whole."""
    result = dict(base)
    for key, change in changes.items():
        both_tables = isinstance(change, Mapping) and isinstance(base.get(key), Mapping)
        result[key] = merged(base[key], change) if both_tables else change
    return result


def over(first: Mapping[str, T], second: Mapping[str, T]) -> Mapping[str, T]:
    # ChainMap is typed for writing too, and nothing writes.
    return ChainMap(cast(MutableMapping[str, T], first), cast(MutableMapping[str, T], second))
