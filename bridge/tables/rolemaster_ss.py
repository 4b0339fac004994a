"""The JSON tables of the RolemasterSS system for Foundry."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from bridge.files.cells import prose, quoted, whole
from bridge.tables.armour import alternatives, condition
from bridge.tables.attack import read_attack
from bridge.tables.bands import BandResult, by_column, read_critical, read_fumbles
from bridge.tables.findings import Draft, SourceRow
from bridge.tables.names import table_name
from bridge.tables.ranges import OPEN, bounds
from bridge.text.message import Message
from rules_core.book.tables import Critical

COUNTS = {"HP": "hits", "HPR": "bleeding", "NP": "no_parry", "STUN": "stun", "P": "must_parry", "DEAD": "dies_in"}
EFFECTS = (*COUNTS, "PE", "BONUS")

Json = dict[str, Any]


def attack(name: str, document: Json, rows: list[Json]) -> Draft:
    read = [SourceRow(row.get("result"), {f"AT {key}": cell for key, cell in row.items()}) for row in rows]
    listed = document.get("um")
    unmodified = [bounds(each) for each in listed] if isinstance(listed, list) else []
    spans = [span for row in read if unmodified and (span := bounds(row.label))]
    # A bolt's row for an unmodified 100 overlaps an ordinary row on purpose.
    apart = [
        row
        for row in read
        if unmodified and (own := bounds(row.label)) and own in unmodified
        if any(span != own and span[0] <= own[0] <= span[1] for span in spans)
    ]
    severities = document.get("critical_severity")
    severities = dict(severities) if isinstance(severities, dict) else {}
    default = severities.pop("default", "")
    critical = table_name("critical", default) if default else ""
    draft = read_attack(name, [row for row in read if row not in apart], critical)
    for row in apart:
        draft.note("warning", row.place(), "finding.unmodified_row")
    if severities:
        draft.note("warning", "critical_severity", "finding.own_severities")
    return draft


def critical(name: str, rows: list[Json], language: str) -> Draft:
    return read_critical(name, by_column(banded(rows, "lower", "upper")), partial(entry, language))


def fumbles(rows: list[Json], language: str) -> list[Draft]:
    return read_fumbles(by_column(banded(rows, "min", "max")), partial(words_only, language))


def banded(rows: list[Json], lower: str, upper: str) -> list[SourceRow]:
    def label(row: Json) -> str:
        first, last = row.get(lower, "?"), row.get(upper, "?")
        return f"{prose(-OPEN if first is None else first)}-{prose(OPEN if last is None else last)}"

    def heading(key: str) -> str:
        return key.upper() if len(key) == 1 else key

    return [SourceRow(label(row), {heading(key): row[key] for key in row if key not in (lower, upper)}) for row in rows]


def words_only(language: str, cell: object, draft: Draft, place: str) -> BandResult:
    if not isinstance(cell, str):
        raise ValueError(Message("finding.not_text", value=quoted(cell)))
    return BandResult(Critical(text={language: prose(cell)}, prose=True))


def entry(language: str, cell: object, draft: Draft, place: str) -> BandResult:
    if not isinstance(cell, dict):
        return words_only(language, cell, draft, place)
    text, listed = prose(cell.get("text")), cell.get("metadata") or []
    listed = listed if isinstance(listed, list) else [listed]
    if not all(isinstance(each, dict) for each in listed):
        raise ValueError(Message("finding.not_effects", value=quoted(cell.get("metadata"))))
    listed = [{key.upper(): value for key, value in each.items()} for each in listed if each]
    keys = [key for each in listed for key in each]
    if len(listed) > 1 and "DESC" not in keys and len(set(keys)) == len(keys):
        mended(draft, place, Message("finding.mend.joined", count=len(listed)))
        listed = [{key: value for each in listed for key, value in each.items()}]
    if len(listed) > 2:
        raise ValueError(Message("finding.many_outcomes", count=len(listed)))
    if not text and not listed:
        draft.note("warning", place, "finding.blank")

    def outcome(label: str, effects: Json) -> Critical:
        said = f"{text} ({label})" if text and label else text or label
        return replace(effects_of(effects, draft, place), text={language: said} if said else {}, prose=bool(said))

    labels = [prose(each.pop("DESC", "")) for each in listed]
    if len(listed) < 2 and not any(map(condition, labels)):
        return BandResult(outcome(*next(zip(labels, listed, strict=True), ("", {}))))
    outcomes = [(label, outcome(label, each)) for label, each in zip(labels, listed, strict=True)]
    return BandResult(alternatives(outcomes, outcome("", {}), draft, place))


def mended(draft: Draft, place: str, how: Message) -> None:
    draft.note("warning", place, "finding.misshapen", how=how)


def flattened(effects: Json, draft: Draft, place: str) -> Iterator[tuple[str, object]]:
    for key, value in effects.items():
        if key not in EFFECTS:
            mended(draft, place, Message("finding.no_effect", name=quoted(key)))
            continue
        if isinstance(value, dict):
            value = {name.upper(): part for name, part in value.items()}
            nested = {name: value.pop(name) for name in list(value) if name not in ("ROUNDS", "VALUE")}
            for name in nested.keys() & EFFECTS:
                mended(draft, place, Message("finding.mend.nested", inner=name, outer=key))
            yield from flattened(nested, draft, place)
        yield key, value


def effects_of(effects: Json, draft: Draft, place: str) -> Critical:
    found: Json = {}
    guard = None
    for key, value in flattened(effects, draft, place):
        parts = value if isinstance(value, dict) else {"VALUE" if key in ("PE", "BONUS") else "ROUNDS": value}
        rounds, amount = whole(parts.get("ROUNDS")), whole(parts.get("VALUE"))
        if key == "PE":
            found |= {"penalty": -abs(amount), "penalty_rounds": rounds}
        elif key == "BONUS" and amount < 0:
            mended(draft, place, Message("finding.mend.negative_bonus", value=amount))
            found = {"penalty": amount, "penalty_rounds": rounds} | found
        elif key == "BONUS":
            found |= {"bonus": amount, "bonus_rounds": rounds or 1}
        elif key in ("STUN", "P") and "ROUNDS" not in parts:
            found[COUNTS[key]] = amount if key == "STUN" and amount > 0 else 1
            mended(draft, place, Message("finding.mend.no_rounds", name=key, rounds=found[COUNTS[key]]))
        else:
            found[COUNTS[key]] = rounds or amount * (key != "P")
        if key == "P" and amount:
            guard = {"penalty": -abs(amount), "penalty_rounds": found["must_parry"]}
    if guard and "penalty" in found:
        draft.note("warning", place, "finding.two_penalties", value=guard["penalty"])
    return Critical(**(guard or {}) | found)
