"""A scenario's `[fighters]`, as the core's fighters."""

from collections.abc import Container, Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from bridge.tactics.orders import Orders, Share, Tactic
from rules_core.book.reading import BadData, convert, unknown
from rules_core.book.rulebook import Rulebook, merged
from rules_core.state.fighter import Condition, Cover, Fighter, Gait, Kit, Pace, Stance
from rules_core.state.geometry import Place, Point
from rules_core.state.sheet import Sheet
from rules_core.state.value import Coordinate, Degrees, Label, Length
from rules_core.state.wounds import Wounds

MOST_FIGHTERS = 2000


class FighterEntry(Sheet, frozen=True, kw_only=True):
    """A sheet, how its fighter starts, and its orders in a simulation."""

    side: Label
    name: Label = ""
    preset: Label | None = None
    at: Point | None = None
    facing: Degrees | None = None
    elevation: Coordinate | None = None
    storey: Label = ""
    width: Length = Place().size
    cover: Cover = "none"
    pace: Pace = "still"
    mount: Label | None = None
    gait: Gait | None = None
    conditions: frozenset[Literal[Condition, "unconscious", "dead"]] = frozenset()
    tactic: Tactic | None = None
    parry_share: Share | None = None
    ward: Label | None = None
    post: Point | None = None
    foe: Label | None = None

    @property
    def orders(self) -> Orders:
        """A ward or a post makes it a guard, unless it has another tactic."""
        tactic = self.tactic or ("guard" if self.ward or self.post else None)
        return Orders(tactic, self.parry_share, self.ward, self.post, self.foe)


def read_entries(
    tables: Mapping[str, Any], rulebook: Rulebook, other_skills: Container[str]
) -> dict[str, FighterEntry]:
    """Read the fighters' tables. `other_skills` are allowed besides the rulebook's. Raises `BadData`."""
    if len(tables) > MOST_FIGHTERS:
        raise BadData("fighters", f"a fight holds at most {MOST_FIGHTERS} fighters; split it")
    entries = {}
    for key, table in tables.items():
        try:
            if not key:
                raise BadData("", "its id is empty; give it one")
            entries[key] = read_entry(table, rulebook)
            check_skills(entries[key], rulebook, other_skills)
            for order in ("ward", "foe"):
                if (named := getattr(entries[key], order)) is not None and (named == key or named not in tables):
                    raise unknown("fighter", named, tables.keys() - {key}, order)
        except BadData as error:
            raise error.within(f"fighters.{key}") from None
    return entries


def read_newcomer(table: object, rulebook: Rulebook, other_skills: Container[str]) -> Fighter:
    """The `fighter` of a `join` step: an entry with its `id`. Raises `BadData`."""
    try:
        fields = dict(convert(table, dict[str, Any]))
        if not isinstance(key := fields.pop("id", None), str) or not key:
            raise BadData("", 'missing the key "id"; add one, such as id = "hugh"')
        entry = read_entry(fields, rulebook)
        check_skills(entry, rulebook, other_skills)
        if entry.mount is not None:
            raise BadData("mount", "a newcomer comes on foot; seat it with an adjust step")
        for order in Orders.__struct_fields__:
            if getattr(entry, order) is not None:
                raise BadData(order, "a newcomer takes no orders; list it under [fighters] to give it some")
        return fighters_of({key: entry})[0]
    except BadData as error:
        raise error.within("fighter") from None


def read_entry(table: dict[str, Any], rulebook: Rulebook) -> FighterEntry:
    entry = convert(table, FighterEntry)
    if entry.preset is not None:
        if entry.preset not in rulebook.presets:
            raise unknown("preset", entry.preset, rulebook.presets, "preset")
        entry = convert(merged(msgspec.to_builtins(rulebook.presets[entry.preset].sheet), table), FighterEntry)
    # TOML has no null: an empty name takes away what a preset gave.
    entry = replace(entry, weapon=entry.weapon or None, off_hand=entry.off_hand or None, shield=entry.shield or None)
    rulebook.check(entry)
    return entry


def check_skills(sheet: Sheet, rulebook: Rulebook, other_skills: Container[str]) -> None:
    for skill in sheet.skills:
        if not rulebook.knows_skill(skill) and skill not in other_skills:
            raise unknown("skill", skill, rulebook.skills, "skills")


def fighters_of(entries: Mapping[str, FighterEntry]) -> list[Fighter]:
    """Return the fighters of these entries, with riders seated. Raises `BadData` if a rider cannot be seated."""
    riders = riders_by_mount(entries)
    fighters = []
    for key, entry in entries.items():
        rider = riders.get(key)
        pair = entries[entry.mount or key], entries[rider or key]
        sheet = Sheet(**{field: getattr(entry, field) for field in Sheet.__struct_fields__})
        if rider or entry.gait:
            sheet = replace(sheet, horse=True)
        fighter = Fighter(
            id=key,
            side=entry.side,
            name=entry.name,
            sheet=sheet,
            place=place_of(*pair, entry.width),
            kit=Kit.of(sheet),
            wounds=Wounds(unconscious="unconscious" in entry.conditions, dead="dead" in entry.conditions),
            conditions=frozenset(each for each in entry.conditions if each != "unconscious" and each != "dead"),
            cover=entry.cover,
            stance=Stance(pace=entry.pace),
            mount=entry.mount,
            rider=rider,
            gait=entry.gait or "halt",
        )
        fighters.append(fighter)
    return fighters


def riders_by_mount(entries: Mapping[str, FighterEntry]) -> dict[str, str]:
    riders: dict[str, str] = {}
    for key, entry in entries.items():
        if (mount := entry.mount) is None:
            continue
        path = f"fighters.{key}.mount"
        if mount not in entries:
            raise unknown("fighter", mount, entries.keys() - {key}, path)
        if entry.gait:
            raise BadData(f"fighters.{key}.gait", f'a gait is the mount\'s; move it to "{mount}"')
        if entries[mount].mount is not None:
            raise BadData(path, f'"{mount}" is a rider itself; name a horse')
        if mount in riders:
            raise BadData(path, f'"{mount}" already carries "{riders[mount]}"; give each rider its own mount')
        riders[mount] = key
    return riders


def place_of(mount: FighterEntry, rider: FighterEntry, width: float) -> Place:
    """Either of the two places both, and the mount wins. A fighter on foot is its own mount here."""

    def first(*values: float | None) -> float:
        return next((value for value in values if value is not None), 0)

    x, y = mount.at or rider.at or (0, 0)
    facing, elevation = first(mount.facing, rider.facing) % 360, first(mount.elevation, rider.elevation)
    return Place(x, y, facing, elevation, width, mount.storey or rider.storey)
