"""Everything that the rules look up."""

from collections import ChainMap
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, MutableMapping
from functools import cache, cached_property
from typing import Any, Literal, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rules_core.book.built_in import ArmourCurve, WeaponCurve, built_in_tables, data
from rules_core.book.gear import CATEGORIES, CATEGORY_OF, Armour, Preset, Shield, Weapon
from rules_core.book.needs import Need, Needed, gear_needs, weapon_needs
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
        book = Rulebook.draft(overrides, imported)
        book.require(book.needs())
        return book

    @staticmethod
    def draft(overrides: Mapping[str, Any], imported: Tables | None = None) -> "Rulebook":
        """As `build`, but its `needs` may be unmet: an attack that needs what is missing is refused in play."""
        built_in = {key: value for name in DATA_FILES for key, value in data(name).items()}
        built_in["presets"] = presets_kept(built_in["presets"], overrides.get("presets"))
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
        book._check_arms()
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
            critical=own.critical if own.critical and self.tables.is_critical_type(own.critical) else weapon.critical,
        )

    def knows_skill(self, name: str) -> bool:
        first, _, second = name.partition("_and_")
        in_pair = first in CATEGORY_OF and second in CATEGORY_OF
        return name in self.skills or in_pair or name.removesuffix("_off_hand") in CATEGORY_OF

    def check(self, sheet: Sheet) -> None:
        """Raises `BadData` if the sheet names gear that this rulebook lacks."""
        self.require(gear_needs(sheet))

    def known(self, kind: Needed) -> Collection[str]:
        shelves: dict[Needed, Collection[str]] = {
            "weapon": self.weapons,
            "shield": self.shields,
            "attack table": self.tables.attack,
            "critical type": self.tables.critical_types,
        }
        return shelves[kind]

    def unmet(self, needs: Iterable[Need]) -> list[Need]:
        return [need for need in needs if need.name not in self.known(need.kind)]

    def require(self, needs: Iterable[Need]) -> None:
        """Raises `BadData` for the first that is unmet."""
        for need in self.unmet(needs):
            raise unknown(need.kind, need.name, self.known(need.kind), need.key)

    def needs(self) -> Iterator[Need]:
        """Yield the tables that its weapons name, and the gear that its presets do."""
        for path, weapon in self.arms():
            yield from (need.within(path) for need in weapon_needs(weapon))
        for key, preset in self.presets.items():
            yield from (need.within(f"presets.{key}") for need in gear_needs(preset))

    def arms(self) -> Iterator[tuple[str, Weapon]]:
        """Yield each weapon, shield and natural weapon, after its dotted key."""
        sections: dict[str, Mapping[Any, Weapon]] = {
            "weapons": self.weapons, "shields": self.shields, "natural": self.natural
        }  # fmt: skip
        for section, items in sections.items():
            yield from ((f"{section}.{key}", item) for key, item in items.items())

    def _check_arms(self) -> None:
        for path, weapon in self.arms():
            self._check_weapon(weapon, path)
        for key in self.shields.keys() & self.weapons.keys():
            raise BadData(f"shields.{key}", "a weapon has this id too; give one of them another")

    def _check_weapon(self, weapon: Weapon, path: str) -> None:
        families = (
            ("family", weapon.family, (*CATEGORY_OF, "kick", "trample")),
            ("thrown", weapon.thrown, CATEGORIES["thrown"]),
        )
        for key, name, known in families:
            if name is not None and name not in known:
                raise unknown("family", name, known, f"{path}.{key}")
        if (weapon.launcher or weapon.thrown) and not weapon.ranges:
            raise BadData(f"{path}.ranges", "a missile needs its range bands, such as [[3, 10], [30, 0]]")


def presets_kept(built_in: Mapping[str, Any], own: object) -> dict[str, Any]:
    """A GM's own `wolf`, with its `name`, is another animal: it takes nothing from the built-in beast of that id."""
    given = own.items() if isinstance(own, Mapping) else ()
    named = {key for key, preset in given if isinstance(preset, Mapping) and "name" in preset}
    return {key: preset for key, preset in built_in.items() if not (key in named and "attacks" in preset)}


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
