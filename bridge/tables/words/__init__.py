"""Reads what a critical, fumble or manoeuvre does from its words, in English, French or Spanish.

The vocabulary is in one TOML file for each language. `passages` finds the conditions, `clauses` who is meant and
what is denied, and `deaths`, `harms` and `numbers` the effects.
"""

from typing import Any

from msgspec.structs import replace

from bridge.tables.armour import Condition
from bridge.tables.names import Kind
from bridge.tables.words.clauses import voice_of
from bridge.tables.words.deaths import death_fields
from bridge.tables.words.harms import harm_fields, part_struck
from bridge.tables.words.language import folded, likeliest
from bridge.tables.words.numbers import MODIFIERS, figures, summed
from bridge.tables.words.passages import TextPassage, known_piece, passages_of
from rules_core.book.tables import Critical

__all__ = ["read_words"]

UNNAMED = ("may_die_in", "penalty_rounds", "bonus_rounds")  # no effects of their own, so not in `from_words`


def read_words(entry: Critical, kind: Kind) -> Critical:
    """The entry with the fields that its file left empty filled from its text, and named in `from_words`.

    Words that depend on a piece of armour that sheets know give the entry its two outcomes.
    """
    passages = passages_to_read(entry)
    if entry.armoured:
        piece = folded(entry.piece or "")
        armoured = filled(entry.armoured, passages_to_read(entry.armoured), Condition(True, piece), kind)
        return replace(filled(entry, passages, Condition(False, piece), kind), armoured=armoured)
    if known := known_piece(passages):
        bare, armoured = (filled(entry, passages, Condition(worn, known), kind) for worn in (False, True))
        return bare if bare == armoured else replace(bare, piece=known, armoured=armoured)
    return filled(entry, passages, None, kind)


def passages_to_read(entry: Critical) -> list[TextPassage]:
    """Of several translations, that in which most words are known."""
    if not entry.prose or not entry.text or entry.unreadable is not None:
        return []
    first, *others = entry.text.values()
    return passages_of(max(first, *others, key=lambda text: likeliest(folded(text))[0]) if others else first)


def filled(entry: Critical, passages: list[TextPassage], outcome: Condition | None, kind: Kind) -> Critical:
    voice = voice_of(passages, kind)
    holding = [each for each in passages if each.holds(outcome)]
    numbers, _ = summed([figure for each in holding for figure in figures(each, voice)])
    said: dict[str, Any] = numbers | harm_fields(holding, voice) | {"part": part_struck(passages)}
    found = {
        name: value
        for name, value in said.items()
        if value and not name.endswith("_rounds") and not getattr(entry, name)
    }
    found |= {f"{name}_rounds": said[f"{name}_rounds"] for name in MODIFIERS if name in found}
    if entry.dies_in is None and entry.may_die_in is None:
        found |= death_fields(passages, outcome, voice)
    named = tuple(name for name in found if name not in UNNAMED)
    return replace(entry, **found, from_words=entry.from_words + named) if found else entry
