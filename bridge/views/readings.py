"""The form in which the GM corrects how a table's entry is read, and the list of corrections made."""

from collections.abc import Sequence
from typing import Any, get_args

from bridge.protocol.description import Box, Button, Check, Fold, Form, Node, Number, Select, Text, Values, View
from bridge.protocol.intents import Forget, Reread
from bridge.tables.corrections import Correction, Effects, effects_of
from bridge.text import Speaker
from bridge.views.correction_words import changes, whereabouts
from bridge.views.fields import capitalised
from bridge.views.intents import carry
from rules_core.book.reading import convert
from rules_core.book.tables import SEVERITIES, Critical, Spot
from rules_core.state.wounds import BodyPart, Limb

NUMBERS = ("hits", "bleeding", "stun", "no_parry", "must_parry", "penalty", "penalty_rounds", "bonus", "bonus_rounds")


def effect_fields(voice: Speaker, spot: Spot, entry: Critical) -> tuple[tuple[Node, ...], Node]:
    """Return the fields of an entry's effects, filled with what is in force: the grave ones, then its numbers."""

    def label(name: str) -> str:
        return voice.term("reading.field", name)

    def death(name: str) -> Number:
        return Number(name, label(name), getattr(entry, name), 0, placeholder=voice.say("reading.never"))

    def select(name: str, family: str, words: Sequence[str]) -> Select:
        options = ((word, capitalised(voice.term(family, word)), "") for word in words)
        return Select(name, label(name), getattr(entry, name), ((None, "—", ""), *options))

    selects = (
        select("falls", "effect", ("prone", "downed")),
        select("useless", "limb", get_args(Limb)),
        select("part", "body_part", get_args(BodyPart)),
        *([select("own_critical", "severity", SEVERITIES)] if spot.kind == "fumble" else []),
    )
    checks = tuple(
        Check(name, label(name), getattr(entry, name)) for name in ("unconscious", "drops", "breaks", "permanent")
    )
    numbers = tuple(
        Number(name, label(name), getattr(entry, name), None if name == "penalty" else 0) for name in NUMBERS
    )
    grave = (
        Box((death("dies_in"), death("may_die_in")), "fields"),
        Text(voice.say("reading.at_once"), "quiet"),
        Box(selects, "fields"),
        Box(checks, "row"),
    )
    return grave, Box(numbers, "fields")


def reading_form(voice: Speaker, button: str, spot: Spot, entry: Critical, amendable: bool) -> View:
    buttons = [Button("save", voice.say("reading.save"), carry(Reread(button)), primary=True, closes=True)]
    if entry.corrected:
        buttons.append(Button("forget", voice.say("reading.forget"), carry(Forget(spot)), closes=True))
    grave, numbers = effect_fields(voice, spot, entry)
    fields = (
        *grave,
        Fold("numbers", voice.say("reading.numbers"), (numbers,)),
        Text(voice.say("reading.amends" if amendable else "reading.too_late"), "quiet" if amendable else "warning"),
        Box(tuple(buttons), "footer"),
    )
    top = Text(whereabouts(voice, spot), "quiet"), Text(voice.words(entry.text), "strong")
    return View(voice.say("reading.title"), (*top, Form(f"reading-{button}", fields, sparse=True)), width=440)


def read_changes(values: Values, entry: Critical) -> dict[str, Any]:
    """The fields of the form that differ from the entry. Raises `BadData`."""
    given: dict[str, Any] = {name: 0 if value is None and name in NUMBERS else value for name, value in values.items()}
    convert(given, Effects)
    if "penalty" in given:
        given["penalty"] = -abs(given["penalty"])
    if given.get("dies_in") is not None:
        given["may_die_in"] = None
    in_force = effects_of(entry)
    return {name: value for name, value in given.items() if value != in_force[name]}


def corrections_list(voice: Speaker, corrections: Sequence[Correction]) -> View:
    def card(number: int, each: Correction) -> Node:
        forget = Button(f"forget-{number}", voice.say("reading.forget"), carry(Forget(each.spot)))
        told = Text(whereabouts(voice, each.spot), "strong"), Text(each.written, "quiet"), Text(changes(voice, each))
        return Box((*told, Box((forget,), "row")), "card")

    cards = tuple(card(number, each) for number, each in enumerate(corrections, 1))
    return View(voice.say("reading.list"), cards[::-1] or (Text(voice.say("reading.none"), "quiet"),))
