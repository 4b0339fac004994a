"""Estoc's own tables: attack tables drawn from a few parameters, criticals and fumbles read from data files."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from rules_core.book.reading import convert
from rules_core.book.tables import (
    MISS,
    SEVERITIES,
    AttackTable,
    Bands,
    Cell,
    CriticalTable,
    FumbleTable,
    Tables,
    shared,
)
from rules_core.state.value import Bonus, Count, Value

T = TypeVar("T")

CRITICAL_TYPES = ("slash", "puncture", "krush", "unbalance", "grapple", "strike", "sweep", "subdual", "brawl", "heat")
FUMBLE_COLUMNS = ("one_handed", "two_handed", "polearm", "mounted", "thrown", "missile", "unarmed")
ARMOUR_FAMILIES = ("none", "soft_leather", "rigid_leather", "mail", "plate")
TOP = 150
ALWAYS_MISSES = 30


class ArmourCurve(Value, frozen=True):
    """How an armour family takes blows: see `data/attack_tables.toml`."""

    touch: Count
    critical: Count
    worst: Count
    hits: Annotated[float, Meta(ge=0, le=10)]
    per_type: Count
    turns_edges: bool = False


class WeaponCurve(Value, frozen=True):
    """How a weapon deals them."""

    hits: Annotated[int, Meta(ge=1, le=500)]
    bite: tuple[Bonus, Bonus, Bonus, Bonus, Bonus] = (0, 0, 0, 0, 0)
    cap: Annotated[int, Meta(ge=50, le=TOP)] = TOP
    edged: bool = False


class Lazy(Mapping[str, T], Generic[T]):
    """A mapping that makes each value on first use."""

    def __init__(self, names: Iterable[str], make: Callable[[str], T]) -> None:
        self._names, self._make = dict.fromkeys(names), make
        self._made: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            if name not in self._names:
                raise KeyError(name)
            self._made[name] = self._make(name)
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __reduce__(self) -> tuple[type, tuple[dict[str, T]]]:
        """Another process gets the values themselves, since what makes them cannot be pickled."""
        return dict, (dict(self),)


def data_text(name: str) -> str:
    return files("rules_core").joinpath(f"data/{name}.toml").read_text(encoding="utf-8")


@cache
def data(name: str) -> dict[str, Any]:
    """A data file of the package. The result is shared: do not change it."""
    return tomllib.loads(data_text(name))


def column(weapon: WeaponCurve, armour: ArmourCurve, bite: int, step: int) -> tuple[Cell, ...]:
    """One armour type's results; `step` counts the lighter types of its family."""
    harder = step * armour.per_type - bite
    first, worst = armour.critical + harder, armour.worst + (step - 3) * armour.per_type - bite
    touch = max(ALWAYS_MISSES + 1, min(armour.touch, first - 1))
    most = weapon.hits * armour.hits * (1 - step / 30)

    def cell(total: int) -> Cell:
        if total < touch:
            return MISS
        hits = max(1, round(most * ((total - touch) / max(1, TOP - touch)) ** 1.3))
        if total < first:
            return shared(Cell(hits))
        severity = min(4, 4 * (total - first) // max(4, worst - first))
        turned = weapon.edged and armour.turns_edges and severity < 2
        return shared(Cell(hits, SEVERITIES[severity], "krush" if turned else ""))

    return tuple(cell(total) for total in range(weapon.cap + 1))


def attack_table(name: str, weapon: WeaponCurve, armours: Mapping[Any, ArmourCurve]) -> AttackTable:
    families = zip(ARMOUR_FAMILIES, weapon.bite, strict=True)
    return AttackTable(
        name, tuple(column(weapon, armours[family], bite, step) for family, bite in families for step in range(4))
    )


@cache
def critical_table(name: str) -> CriticalTable:
    return CriticalTable(name, convert(tomllib.loads(data_text(f"criticals/{name}")), dict[str, Bands]))


@cache
def fumble_table(name: str) -> FumbleTable:
    return FumbleTable(name, convert(data("fumbles")[name], Bands))


def built_in_tables(weapons: Mapping[str, WeaponCurve], armours: Mapping[Any, ArmourCurve]) -> Tables:
    return Tables(
        attack=Lazy(weapons, lambda name: attack_table(name, weapons[name], armours)),
        critical=Lazy(CRITICAL_TYPES, critical_table),
        fumble=Lazy(FUMBLE_COLUMNS, fumble_table),
        manoeuvre={},
    )
