"""From the values of the sheet form, or of the preset picker, to sheets."""

from collections.abc import Sequence
from typing import Any, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bridge.protocol.description import Values
from bridge.text.speaker import FOOT
from bridge.views.context import TokenLabel
from rules_core import BadData, Rulebook
from rules_core.book.reading import convert
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Piece, Sheet
from rules_core.state.value import Label

PIECES: tuple[Piece, ...] = get_args(Piece)
MOST_CARRIED = 20
# What a fighter is, and what the GM has granted it. No sheet or preset of a player's choosing changes these.
GM_TRAITS = ("horse", "size", "attack", "own", "critical_reduction", "immune")
GM_FIELDS = (*GM_TRAITS, "notable", "hits_lost")


class Enlistment(Struct, frozen=True):
    id: str
    sheet: Sheet
    side: str
    mount: str | None


class Placing(Struct, frozen=True):
    side: Label | None = None
    new_side: Label = ""
    mount: str | None = None


def suits(preset: Sheet, fighter: Fighter | None) -> bool:
    """Whether a player may start from this preset: it makes the fighter nothing that it is not already."""
    own, blank = fighter.sheet if fighter else Sheet(), Sheet()
    plain = all(getattr(preset, name) in (getattr(own, name), getattr(blank, name)) for name in GM_TRAITS)
    return plain and preset.horse == own.horse


def gm_part(sheet: Sheet) -> dict[str, Any]:
    return {name: getattr(sheet, name) for name in GM_FIELDS}


def read_sheets(
    values: Values,
    tokens: Sequence[TokenLabel],
    encounter: Encounter,
    rulebook: Rulebook,
    preset: str | None = None,
    *,
    gm: bool = True,
) -> list[Enlistment]:
    """What each token is to have: the preset's sheet, else its own, with the values laid over it.

    A preset that is not the GM's choice leaves the GM's fields as they were.

    Raises `BadData` for a value that no sheet can hold.
    """
    if preset is not None and preset not in rulebook.presets:
        raise BadData("preset", f"there is no preset named {preset!r}")
    placing = convert({name: values[name] for name in Placing.__struct_fields__ if name in values}, Placing)
    enlistments, fields = [], sheet_fields(values)
    for token in tokens:
        fighter = encounter.fighters.get(token.id)
        own = fighter.sheet if fighter else Sheet()
        start = rulebook.presets[preset].sheet if preset else own
        sheet = convert(msgspec.to_builtins(start if gm else replace(start, **gm_part(own))) | fields, Sheet)
        if not gm and len(sheet.carried) > max(MOST_CARRIED, len(start.carried)):
            raise BadData("carried", f"it holds at most {MOST_CARRIED} weapons")
        rulebook.check(sheet)
        side = placing.new_side.strip() or placing.side or (fighter.side if fighter else token.side)
        mount = placing.mount if "mount" in values else fighter.mount if fighter else None
        enlistments.append(Enlistment(token.id, sheet, side, mount))
    return enlistments


def sheet_fields(values: Values) -> dict[str, Any]:
    """The form is flat: it names a part of a field as `carried.0` or `ranks.bows`. An empty number is its default."""
    blank, fields = Sheet(), dict[str, Any]()
    parts: dict[str, Values] = {}
    for name, value in values.items():
        field, dotted, part = name.partition(".")
        if dotted:
            parts.setdefault(field, {})[part] = value
        elif name == "height_in_feet":
            fields["height"] = round(value * FOOT, 2) if isinstance(value, int | float) else value or blank.height
        elif name not in Placing.__struct_fields__:
            fields[name] = getattr(blank, name, None) if value is None else value

    if saddle := parts.pop("saddle", None):
        fields["saddle"] = saddle
    if attack := parts.pop("attack", None):
        fields["attack"] = attack if attack.get("table") else None
    if carried := parts.pop("carried", None):
        fields["carried"] = [item for item in carried.values() if item]
    if pieces := parts.pop("pieces", None):
        fields["pieces"] = None if pieces.get("usual") else [piece for piece in PIECES if pieces.get(piece)]
    ranks, bonuses = parts.pop("ranks", {}), parts.pop("bonus", {})
    if ranks or bonuses:
        typed = {skill: (ranks.get(skill), bonuses.get(skill)) for skill in ranks | bonuses}
        fields["skills"] = {skill: [n or 0 for n in pair] for skill, pair in typed.items() if pair != (None, None)}
    return fields | parts  # whatever is left is unknown, and is refused by name
