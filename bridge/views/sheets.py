"""From the values of the sheet form, or of the preset picker, to sheets."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bridge.protocol.description import Values
from bridge.views.context import TokenLabel
from bridge.views.sheet_values import changed_fields
from rules_core import BadData, Rulebook
from rules_core.book.reading import convert
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Sheet
from rules_core.state.value import Label

HANDS = ("weapon", "off_hand", "shield")
MOST_CARRIED = 20
# What a fighter is, and what the GM has granted it. No sheet or preset of a player's choosing changes these.
GM_TRAITS = (
    "horse", "warhorse", "size", "move", "attack", "attacks", "own", "critical_reduction", "immune",
)  # fmt: skip
GM_FIELDS = (*GM_TRAITS, "level", "resistances", "morale", "leader", "exhaustion", "notable", "hits_lost", "injuries")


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
    enlistments, changed = [], {name: value for name, value in values.items() if name not in Placing.__struct_fields__}
    for token in tokens:
        fighter = encounter.fighters.get(token.id)
        own = fighter.sheet if fighter else Sheet()
        start = rulebook.presets[preset].sheet if preset else own
        start = start if gm else replace(start, **gm_part(own))
        sheet = convert(msgspec.to_builtins(start) | changed_fields(start, changed, rulebook), Sheet)
        if not gm and len(sheet.carried) > max(MOST_CARRIED, len(start.carried)):
            raise BadData("carried", f"it holds at most {MOST_CARRIED} weapons")
        rulebook.check(sheet)
        side = (
            placing.new_side.strip()
            or placing.side
            or (fighter.side if fighter and "side" not in values else token.side)
        )
        mount = placing.mount if "mount" in values else fighter.mount if fighter else None
        enlistments.append(Enlistment(token.id, sheet, side, None if sheet.horse and not own.horse else mount))
    return enlistments


def one_too_many(sheet: Sheet, rulebook: Rulebook) -> tuple[str, str] | None:
    """SHD-4: return an item for which the sheet's two hands have no room, and the one that is in its way."""
    main, off = (rulebook.weapons.get(item or "") for item in (sheet.weapon, sheet.off_hand))
    shield, both = rulebook.shields.get(sheet.shield or ""), main is not None and main.hands == 2
    if off and main and (both or off.hands == 2):
        return str(sheet.off_hand), str(sheet.weapon)
    if off and shield and not (off.short and shield.small_weapon is not None):
        return str(sheet.off_hand), str(sheet.shield)
    if both and shield and shield.slung is None and not (shield.free_hand or shield.planted):
        return str(sheet.shield), str(sheet.weapon)
    return None
