"""The JSON tables of rolemaster-core. Its CSV files are ordinary spreadsheets."""

from functools import partial
from typing import Any

from msgspec.structs import replace

from bridge.files.cells import prose, quoted, slug, whole
from bridge.tables.armour import alternatives
from bridge.tables.bands import BandResult, Columns, read_critical, read_fumbles, read_manoeuvre
from bridge.tables.findings import Draft, SourceRow
from bridge.text.message import Message
from rules_core.book.tables import Critical

Json = dict[str, Any]

ROUNDS = {"stunned": "stun", "cant_parry": "no_parry", "must_parry": "must_parry", "mortal_damage": "dies_in"}
STATES: dict[str, Json] = {
    "downed": {"falls": "downed"},
    "prone": {"falls": "prone"},
    "unconscious": {"unconscious": True},
    "shock": {"unconscious": True},
    "instant_death": {"dies_in": 0},
}
LIMBS = {"right_arm_useless": "weapon_arm", "left_arm_useless": "shield_arm", "leg_useless": "leg"}
# The last three have no counterpart in the rules: the entry's text tells of them.
KEYS = (
    "text", "result", "hp", "bleeding", "penalty", "bonus", "debuffs", "injuries", "conditionaleffects",
    "othereffects", "buffs", "attackerdebuffs",
)  # fmt: skip


def critical(name: str, columns: dict[str, Json], language: str) -> Draft:
    return read_critical(name, rows_of(columns), partial(entry, language))


def fumbles(columns: dict[str, Json], language: str) -> list[Draft]:
    return read_fumbles(rows_of(columns), partial(entry, language))


def manoeuvre(columns: dict[str, Json], language: str) -> Draft:
    return read_manoeuvre(rows_of(columns), partial(entry, language))


def rows_of(columns: dict[str, Json]) -> Columns:
    return {
        column: [SourceRow(label, {column: cell}) for label, cell in cells.items()] for column, cells in columns.items()
    }


def keyed(value: object) -> Json:
    if not isinstance(value, dict | None):
        raise ValueError(Message("finding.not_effects", value=quoted(value)))
    return {slug(key): part for key, part in (value or {}).items()}


def entry(language: str, value: object, draft: Draft, place: str) -> BandResult:
    cell = keyed(value)
    common = with_effects(Critical(), cell, language, draft, place)
    sides = keyed(cell.get("conditionaleffects"))
    if len(sides) > 2:
        raise ValueError(Message("finding.many_outcomes", count=len(sides)))
    outcomes = [
        (label.replace("_", " "), with_effects(common, keyed(side), language, draft, place))
        for label, side in sides.items()
    ]
    effects = alternatives(outcomes, common, draft, place) if outcomes else common
    return BandResult(effects, whole(cell["result"]) if "result" in cell else None)


def with_effects(base: Critical, cell: Json, language: str, draft: Draft, place: str) -> Critical:
    for key in cell:
        if key not in KEYS:
            draft.note("warning", place, "finding.no_effect", name=quoted(key))
    hits, bleeding = whole(cell.get("hp")), cell.get("bleeding")
    if draft.kind == "manoeuvre":  # here damage is negative; healing is left to the text
        hits = max(0, -hits)
    bleeding = whole(bleeding.get("hp") if isinstance(bleeding, dict) else bleeding)
    found: Json = {"hits": base.hits + hits, "bleeding": base.bleeding + bleeding}
    if penalty := keyed(cell.get("penalty")):
        found |= {"penalty": -abs(whole(penalty.get("penalty"))), "penalty_rounds": whole(penalty.get("rounds"))}
    if bonus := keyed(cell.get("bonus")):
        found |= {"bonus": whole(bonus.get("bonus")), "bonus_rounds": whole(bonus.get("rounds")) or 1}
    for state, rounds in keyed(cell.get("debuffs")).items():
        if state in ROUNDS:
            found[ROUNDS[state]] = whole(rounds)
        elif state in STATES:
            found |= STATES[state]
        else:
            draft.note("warning", place, "finding.no_effect", name=quoted(state))
    for injury in keyed(cell.get("injuries")):
        if injury in LIMBS:
            found.setdefault("useless", LIMBS[injury])
    others = cell.get("othereffects")
    sentences = *base.text.values(), cell.get("text"), *(others if isinstance(others, list) else [others])
    text = " ".join(filter(None, map(prose, sentences)))
    return replace(base, text={language: text} if text else {}, prose=bool(text), **found)
