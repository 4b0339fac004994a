"""A cell typed as the book prints it: a few sentences, then its effects."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace

from bridge.files.cells import DASHES, plain, prose, quoted
from bridge.tables.armour import alternatives, condition
from bridge.tables.bands import Entry
from bridge.tables.findings import Draft
from rules_core.book.tables import Critical

# By the fields that each sets. The signs are those of the books.
WORDS = {
    "stun no_parry": "[∑Σ][∏Π]",
    "bleeding": "∫|(?i:bleed(?:ing|s)?|hits? ?(?:/|per |a )(?:round|rnd|rd)|saignement)",
    "hits": "(?i:hits?|hp|h|pdc)",
    "stun": "[∑Σ]|(?i:stun(?:ned)?|étourdi)",
    "no_parry": "[∏Π]|(?i:no parry|sans parade)",
    "must_parry": "π|(?i:must parry|doit parer)",
}
NAMES = "|".join(f"(?:{usual})" for usual in WORDS.values())
ROUNDS = r"(?: ?(?:rounds?|rnds?|rds?))?"
EFFECT = re.compile(
    r"(?:^|(?<=[ .,;:!(\[]))(?:"
    r"(?P<lasting>[0-9]{1,3})?\((?P<modifier>[-+][0-9]{1,3})\)"
    rf"|\+?(?P<before>[0-9]{{1,3}}){ROUNDS} ?(?P<name>{NAMES})"
    rf"|(?P<named>{NAMES}) (?:for )?(?P<after>[0-9]{{1,3}}){ROUNDS}"
    r"|(?P<sign>[∑Σ]?[∏Π]|[∑Σπ∫]))$"
)
MENTION = re.compile(rf"[0-9]{{1,3}}{ROUNDS} ?(?:{NAMES})(?!\w)|(?<!\w)(?:{NAMES}) (?:for )?[0-9]+")
BETWEEN = " ,;.-[]"
SIDE = re.compile(r"(?<!\S)((?:with|without|w/o|w/|avec|sans|con|sin)\s[^.:,]{1,40}):", re.IGNORECASE)


def prose_entry(language: str, value: object, draft: Draft, place: str) -> Entry:
    if draft.kind == "manoeuvre" and (figure := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)? ?%?", plain(value))):
        return Entry(Critical(), int(figure[1]))
    if re.fullmatch(r"[-+]?[0-9][-0-9.,:e+ ]*", plain(value)):
        remedy = "type 50 for 50%, in cells formatted as text" if draft.kind == "manoeuvre" else 'write "+5 hits"'
        raise ValueError(f"{quoted(value)} is a bare number: {remedy}")
    text, *sides = SIDE.split(prose(value))
    doubt = partial(draft.note, "warning", place)
    common = with_effects(Critical(), text, language, doubt)
    labelled = [(label, side) for label, side in zip(sides[::2], sides[1::2], strict=True) if condition(label)]
    if len(labelled) > 2:
        raise ValueError(f"it has {len(labelled)} outcomes, and nothing says which applies")
    outcomes = [(label, with_effects(common, side, language, doubt)) for label, side in labelled]
    return Entry(alternatives(outcomes, common, draft, place) if outcomes else common)


def with_effects(base: Critical, written: str, language: str, doubt: Callable[[str], None]) -> Critical:
    """Effects are read back from the end, and only if they stand apart from the last sentence."""
    rest, found = " ".join(written.translate(DASHES).split()).rstrip(BETWEEN), dict[str, Any]()
    apart, unread = found.copy(), rest
    while effect := EFFECT.search(rest, max(0, len(rest) - 40)):
        found |= fields_of(effect)
        before = rest[: effect.start()]
        rest = before.rstrip(BETWEEN)
        if not rest or effect["sign"] or before.rstrip()[-1] in ".!?;:[-" or effect[0][0] == "+":
            apart, unread = found.copy(), rest
    if left := MENTION.search(unread):
        doubt(f"{quoted(left[0])} is in a sentence, so it is left for the GM to apply")
    text = " ".join(filter(None, (*base.text.values(), written.strip())))
    blank = not text.translate(DASHES).strip("- ")
    return replace(base, text={} if blank else {language: text}, prose=not blank, **apart)


def fields_of(effect: re.Match[str]) -> dict[str, int]:
    if effect["modifier"]:
        value, rounds = int(effect["modifier"]), int(effect["lasting"] or 0)
        return (
            {"penalty": value, "penalty_rounds": rounds} if value < 0 else {"bonus": value, "bonus_rounds": rounds or 1}
        )
    name = effect["name"] or effect["named"] or effect["sign"]
    fields = next(fields for fields, usual in WORDS.items() if re.fullmatch(usual, name))
    return dict.fromkeys(fields.split(), int(effect["before"] or effect["after"] or 1))
