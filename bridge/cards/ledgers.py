"""A roll as a card shows it: dice, lines, total, and the table that it was read on."""

from collections.abc import Mapping

from bridge.cards.card import Ledger, Row
from bridge.cards.public import Account
from bridge.text import Speaker
from rules_core.book.tables import AttackTable, CriticalTable, FumbleTable, ManoeuvreTable
from rules_core.ledger import Lines


def ledger(roll: Account, speaker: Speaker) -> Ledger:
    say, number = speaker.say, speaker.number
    lines = [dice_row(roll, speaker), *rows(roll.lines, speaker)]
    if roll.total is None:
        lines.append(Row(say("card.withheld"), "?"))
    notes = [table_note(roll.kind, roll.table, speaker)] if roll.table else []
    if roll.shift:
        notes.append(say("card.shift", most=roll.shift))
    if roll.secret:
        notes.append(say("card.secret"))
    return Ledger(
        say("card.roll", roll=roll.name, who=roll.by),
        tuple(lines),
        None if roll.total is None else Row(say("card.total"), number(roll.total)),
        rows(roll.against, speaker),
        None if roll.needed is None else Row(say("card.needed"), number(roll.needed)),
        tuple(notes),
    )


def dice_row(roll: Account, speaker: Speaker) -> Row:
    first, *more = roll.dice
    label = f"d{roll.sides}" if roll.sides == 100 else f"{len(roll.dice)}d{roll.sides}"
    if more:
        throws = " ".join(f"{'−' if die < 0 else '+'} {abs(die)}" for die in more)
        label = f"{label} ({first} {throws})"
    return Row(label, speaker.number(sum(roll.dice)))


def rows(lines: Lines, speaker: Speaker) -> tuple[Row, ...]:
    return tuple([Row(speaker.line(line), speaker.signed(line.value), line.rule) for line in lines])


def table_note(kind: str, name: str, speaker: Speaker) -> str:
    title = speaker.term("critical" if kind == "critical" else "table", name)
    if source := source_of(kind, name, speaker):
        return speaker.say("card.imported_table", table=title, source=source)
    return speaker.say("card.built_in_table", table=title)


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
