"""A sheet as its form holds it. The form is flat: it names a part of a field as `carried.0` or `ranks.bows`."""

from typing import Any, get_args

import msgspec

from bridge.pausing import give_way
from bridge.protocol.description import Values
from bridge.text.speaker import FOOT
from rules_core import BadData, Rulebook
from rules_core.state.sheet import Immunity, OwnWeapon, Piece, Sheet

PIECES: tuple[Piece, ...] = get_args(Piece)
IMMUNITIES: tuple[Immunity, ...] = get_args(Immunity)
REQUIRED = ("hits", "armour", "height", "height_in_feet")  # any other empty number is its default


def values_of(sheet: Sheet, rulebook: Rulebook, armour: object = None) -> Values:
    """Return what each of the form's fields shows. The usual pieces are those of `armour`, if that is a type."""
    give_way()
    kind = next((at for at in range(1, 21) if at == armour), sheet.armour)
    worn = rulebook.armour[kind - 1].pieces if sheet.pieces is None else sheet.pieces
    whole = msgspec.structs.asdict(sheet)
    return {
        **{name: value for name, value in whole.items() if isinstance(value, str | int | float)},
        "height_in_feet": round(sheet.height / FOOT, 2),
        "move": sheet.move,
        "move_in_feet": sheet.move and round(sheet.move / FOOT, 2),
        "saddle.cantle": sheet.saddle.cantle,
        "saddle.stirrups": sheet.saddle.stirrups,
        **{
            f"attacks.{slot}.{part}": None if value == "" else value
            for slot, attack in enumerate(sheet.natural_attacks.values())
            for part, value in msgspec.structs.asdict(attack).items()
        },
        "pieces.usual": sheet.pieces is None,
        **{f"pieces.{piece}": piece in worn for piece in PIECES},
        **{f"immune.{harm}": harm in sheet.immune for harm in IMMUNITIES},
        **{f"carried.{slot}": item for slot, item in enumerate(sheet.carried)},
        **{f"resistances.{kind}": bonus for kind, bonus in sheet.resistances.items()},
        **{f"own_bonus.{item}": own.bonus or None for item, own in sheet.own.items()},
        **{f"ranks.{name}": skill.ranks for name, skill in sheet.skills.items()},
        **{f"bonus.{name}": skill.bonus for name, skill in sheet.skills.items()},
    }


def changed_fields(sheet: Sheet, values: Values, rulebook: Rulebook) -> dict[str, Any]:
    """Return the fields of the sheet that these values change. Parts that they do not name stay as they are."""
    blank, fields = Sheet(), dict[str, Any]()
    for name, value in values.items():
        if value is None and name in REQUIRED:
            raise BadData(name, "it cannot be left empty")
        if name in ("height_in_feet", "move_in_feet"):
            fields[name.removesuffix("_in_feet")] = round(value * FOOT, 2) if isinstance(value, int | float) else value
        elif "." not in name:
            fields[name] = getattr(blank, name, None) if value is None else value

    touched = {name.partition(".")[0] for name in values if "." in name}
    if touched & {"ranks", "bonus"}:
        touched |= {"ranks", "bonus"}
    parts: dict[str, Values] = {field: {} for field in touched}
    for name, value in (values_of(sheet, rulebook, values.get("armour")) | values).items():
        field, dotted, part = name.partition(".")
        if dotted and field in parts:
            parts[field][part] = value

    if attacks := parts.pop("attacks", None):
        fields |= {"attack": None, "attacks": [attack for attack in rows_of(attacks) if "table" in attack]}
    resistances, added = parts.pop("resistances", None), parts.pop("new_resistance", {})
    if resistances is not None or added:
        name = str(added.get("name") or "").strip().lower()
        if bool(name) != (added.get("bonus") is not None):
            raise BadData("resistances", "a new one needs both its name and its bonus")
        typed_in = (resistances or sheet.resistances) | ({name: added["bonus"]} if name else {})
        fields["resistances"] = {kind: bonus for kind, bonus in typed_in.items() if bonus}
    if carried := parts.pop("carried", None):
        fields["carried"] = [item for item in carried.values() if item]
    if pieces := parts.pop("pieces", None):
        fields["pieces"] = None if pieces["usual"] else [piece for piece in PIECES if pieces[piece]]
    if immune := parts.pop("immune", None):
        fields["immune"] = [harm for harm, holds in immune.items() if holds]
    if own := parts.pop("own_bonus", None):
        plain = msgspec.structs.asdict(OwnWeapon())
        items = {item: msgspec.structs.asdict(sheet.own.get(item, OwnWeapon())) for item in own}
        items = {item: figures | {"bonus": own[item] or 0} for item, figures in items.items()}
        fields["own"] = {item: figures for item, figures in items.items() if figures != plain}
    ranks, bonuses = parts.pop("ranks", {}), parts.pop("bonus", {})
    if ranks or bonuses:
        typed = {skill: (ranks.get(skill), bonuses.get(skill)) for skill in ranks | bonuses}
        fields["skills"] = {skill: [n or 0 for n in pair] for skill, pair in typed.items() if pair != (None, None)}
    return fields | parts  # the saddle; anything else is unknown, and is refused by name


def rows_of(values: Values) -> list[Values]:
    """Return the rows of values named as `0.size`, each without its empty cells."""
    rows: dict[str, Values] = {}
    for name, value in values.items():
        slot, _, part = name.partition(".")
        rows.setdefault(slot, {}).update({} if value in (None, "") else {part: value})
    return list(rows.values())
