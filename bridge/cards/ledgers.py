"""A roll as a card shows it: dice, lines, total, and the table that it was read on."""

from collections.abc import Mapping
from functools import lru_cache

from bridge.cards.card import Ledger, LedgerRow
from bridge.text import Language, Speaker
from bridge.visibility.report import Account
from rules_core.book.tables import AttackTable, CriticalTable, FumbleTable, ManoeuvreTable
from rules_core.ledger import Line


def ledger(roll: Account, speaker: Speaker) -> Ledger:
    language, notes = speaker.language, []
    rows = [dice_row(language, roll.sides, roll.dice), *[line_row(language, line) for line in roll.lines]]
    if roll.total is None:
        rows.append(sum_row(language, "card.withheld", None))
    if roll.table:
        notes.append(table_note(language, roll.kind, roll.table, source_of(roll.kind, roll.table, speaker)))
    if roll.shift:
        notes.append(speaker.say("card.shift", most=roll.shift))
    if roll.secret:
        notes.append(speaker.say("card.secret"))
    return Ledger(
        speaker.say("card.roll", roll=roll.name, who=roll.by),
        tuple(rows),
        None if roll.total is None else sum_row(language, "card.total", roll.total),
        tuple([line_row(language, line) for line in roll.against]),
        None if roll.needed is None else sum_row(language, "card.needed", roll.needed),
        tuple(notes),
    )


# Rows name no fighter, so each is worded once for a language.


@lru_cache(maxsize=1024)
def dice_row(language: Language, sides: int, dice: tuple[int, ...]) -> LedgerRow:
    first, *more = dice
    label = f"d{sides}" if sides == 100 else f"{len(dice)}d{sides}"
    if more:
        throws = " ".join(f"{'−' if die < 0 else '+'} {abs(die)}" for die in more)
        label = f"{label} ({first} {throws})"
    return LedgerRow(label, Speaker(language).number(sum(dice)))


@lru_cache(maxsize=2048)
def line_row(language: Language, line: Line) -> LedgerRow:
    speaker = Speaker(language)
    return LedgerRow(speaker.line(line), speaker.signed(line.value), line.rule)


@lru_cache(maxsize=1024)
def sum_row(language: Language, key: str, value: int | None) -> LedgerRow:
    speaker = Speaker(language)
    return LedgerRow(speaker.say(key), "?" if value is None else speaker.number(value))


@lru_cache(maxsize=256)
def table_note(language: Language, kind: str, name: str, source: str) -> str:
    speaker = Speaker(language)
    title = speaker.term("critical" if kind == "critical" else "table", name)
    return speaker.say("card.imported_table" if source else "card.built_in_table", table=title, source=source)


def source_of(kind: str, name: str, speaker: Speaker) -> str:
    if speaker.rulebook is None:
        return ""
    tables = speaker.rulebook.tables
    shelves: dict[str, Mapping[str, AttackTable | CriticalTable | FumbleTable | ManoeuvreTable]] = {
        "attack": tables.attack, "fall": tables.attack, "critical": tables.critical, "fumble": tables.fumble,
    }  # fmt: skip
    table = shelves.get(kind, tables.manoeuvre).get(name)
    return table.source if table else ""


def summary(rolls: list[Account], speaker: Speaker) -> str:
    """What shows while the ledgers are folded."""
    if len(rolls) > 3 or any(roll.kind == "initiative" for roll in rolls):
        return speaker.say("card.rolls", count=len(rolls))
    return " · ".join([in_brief(roll, speaker) for roll in rolls])


def in_brief(roll: Account, speaker: Speaker) -> str:
    thrown = sum(roll.dice)
    text = f"{speaker.roll(roll.name)} {speaker.number(thrown)}"
    if roll.total is not None and roll.total != thrown:
        text += f" → {speaker.number(roll.total)}"
    return text if roll.needed is None else f"{text} / {speaker.number(roll.needed)}"
