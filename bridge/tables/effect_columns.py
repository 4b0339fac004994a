"""A row for each result, under headings of the GM's own: turned into the rows that `listing` reads."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from bridge.files.cells import plain, prose, quoted, slug, whole
from bridge.files.reading import BadFile, NoTable
from bridge.tables import listing
from bridge.tables.findings import MARK, Finding, SourceRow
from bridge.text.message import Message

SYNONYMS = {
    "severity": "crit critical sev severite gravite gravedad severidad",
    "text": "description effect texte effet texto descripcion efecto",
    "armour": "armor",
    "hits": "hit hp damage pdc pv degats dano",
    "bleeding": "bleed hits_rnd hits_rd hits_round hits_per_round hpr saignement pdc_rd pdc_round sangrado",
    "stun": "stunned etourdi etourdissement aturdido",
    "no_parry": "noparry cannot_parry unable_to_parry sans_parade sin_parar",
    "must_parry": "parry doit_parer debe_parar",
    "penalty": "malus penalite penalizacion",
    "bonus": "mod_attacker attacker_mod attacker_bonus",
    # Columns that `listing` does not have.
    "modifier": "modifier mod modificateur modificador",
    "death": "death die dies mort muerte muere",
    "out": "out ooo rounds_out out_of_action ko",
    "cover": "cover",
    "alternate": "alternate",
}
COLUMNS = {heading: name for name, usual in SYNONYMS.items() for heading in usual.split()}
LISTED = ("table", "severity", "difficulty", "percent", "armour", *listing.EFFECTS)
EFFECTS = (*listing.EFFECTS, "modifier", "death", "out")
LONGEST_DAZE = 30  # rounds: a foe who is out for longer is unconscious

LASTING = re.compile(r"([-+]?[0-9]+) ?[x×] ?([0-9]+)")  # -20x3 is -20 for three rounds
PAIR = re.compile(r"([a-z][a-z_/ ]*): ?([^;:,]+)")

Cells = dict[str, object]


def column_of(heading: str) -> str | None:
    return heading if heading in LISTED or listing.is_text(heading) else COLUMNS.get(heading)


def number(cell: object) -> int | None:
    with suppress(ValueError):
        return whole(cell) if plain(cell).strip("-") else None
    return None


def says_something(cell: object) -> bool:
    return bool(plain(cell)) and number(cell) not in (0, -1)


def check_filled(rows: Sequence[SourceRow]) -> None:
    """A form whose rolls are typed but whose results are not would make every critical harmless."""
    results = [column for column in rows[0].indexes if column in (*EFFECTS, "percent") or listing.is_text(column)]
    filled = sum(any(says_something(row.cells.get(column)) for column in results) for row in rows)
    if not filled:
        raise NoTable(Message("sheet.blank_form"))
    if filled * 4 < len(rows):
        raise BadFile(Message("sheet.unfinished", filled=filled, rows=len(rows)))


def as_listed(rows: Sequence[SourceRow], findings: list[Finding]) -> Iterator[SourceRow]:
    """A row with an `alternate` outcome becomes two, with its `cover` and without. Raises `BadFile`."""
    check_filled(rows)
    # Where no row says "none" otherwise, 0 does. Where modifiers have signs, one above zero is no penalty.
    zero_kills = any(number(row.cells.get("death")) in (None, -1) for row in rows)
    signed = any(plain(row.cells.get("modifier")).startswith("-") for row in rows)
    for row in rows:
        outcomes = [dict(row.cells)]
        other = alternate(row)
        if other is None:
            written = prose(row.cells["alternate"])
            findings.append(
                Finding("warning", row.place("alternate"), Message("columns.alternate", text=quoted(written)))
            )
            if re.search("[0-9]", written):  # effects mistyped, rather than a remark
                outcomes[0]["text"] = f"{MARK} {prose(row.cells.get('text'))} ({written})"
        elif other:
            piece = prose(row.cells.get("cover")) or "armour?"
            kept = {column: cell for column, cell in row.cells.items() if column not in EFFECTS}
            outcomes = [outcomes[0] | {"armour": f"with {piece}"}, kept | other | {"armour": f"without {piece}"}]
        for cells in outcomes:
            for column in gains_and_losses(cells, signed):
                text = Message("columns.wrong_sign", text=quoted(cells.pop(column)))
                findings.append(Finding("warning", row.place(column), text))
            yield replace(row, cells=with_time_out(with_death(with_durations(cells), zero_kills)))


def alternate(row: SourceRow) -> Cells | None:
    """The effects on a foe who lacks the cover, written as "hits:5;stunned:2". None if they are not."""
    text = plain(row.cells.get("alternate"))
    effects: Cells = {column_of(slug(heading)) or "": value for heading, value in PAIR.findall(text)}
    return None if PAIR.sub("", text).strip(" ;:,-") or not effects.keys() <= set(EFFECTS) else effects


def gains_and_losses(cells: Cells, signed: bool) -> Iterator[str]:
    """The columns that would help the victim or hinder the attacker, for which a result has no room."""
    if signed and re.match(r"\+?[1-9]", plain(cells.get("modifier"))):
        yield "modifier"
    if re.match("-[1-9]", plain(cells.get("bonus"))):
        yield "bonus"


def with_durations(cells: Cells) -> Cells:
    if plain(cells.get("modifier")):
        cells["penalty"] = cells["modifier"]
    for column in ("penalty", "bonus"):
        if found := LASTING.fullmatch(plain(cells.get(column))):
            cells[column], cells[f"{column}_rounds"] = found.groups()
    return cells


def with_death(cells: Cells, zero_kills: bool) -> Cells:
    if plain(cells.get("death")):
        none = number(cells["death"]) in ((-1,) if zero_kills else (-1, 0))
        cells["dies_in"] = "" if none else cells["death"]
    return cells


def with_time_out(cells: Cells) -> Cells:
    """A few rounds out of action are spent stunned and unable to parry. Many, or all that are left, knock out."""
    rounds, dies_in = number(cells.get("out")), number(cells.get("dies_in"))
    if rounds is None:  # "yes", or too long a figure to be meant as rounds
        if written := plain(cells.get("out")):
            cells["unconscious"] = "yes" if written.isdecimal() else written
    elif rounds > LONGEST_DAZE or (rounds > 0 and dies_in is not None and rounds >= dies_in):
        cells["unconscious"] = "yes"
    elif rounds > 0:
        for column in ("stun", "no_parry"):
            with suppress(ValueError):  # `listing` reports the cell
                cells[column] = max(rounds, whole(cells.get(column)))
    return cells
