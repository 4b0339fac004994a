"""The folds of the sheet form that only the GM has: what makes a creature, and what it resists."""

from collections.abc import Iterable, Iterator, Sequence
from typing import get_args

from bridge.protocol.description import Box, Check, Fold, Node, Number, Select, TextField, Values
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised, word_field
from bridge.views.sheet_values import IMMUNITIES
from rules_core.state.sheet import MOST_ATTACKS, CreatureAttack, Sheet, Size

ATTACK_SIZES = get_args(CreatureAttack.__annotations__["size"])
USUAL_RESISTANCES = ("fear", "poison", "disease")
NO_ATTACK = CreatureAttack("")


def creature_fields(window: WindowContext, sheet: Sheet, sheets: Sequence[Sheet], draft: Values) -> Iterator[Node]:
    if not window.viewer.gm:
        return
    voice, attacks = window.voice, list(sheet.natural_attacks.values())
    toughness: tuple[Node, ...] = (
        word_field(voice, "size", sheet.size, get_args(Size)),
        Number("critical_reduction", voice.say("sheet.critical_reduction"), sheet.critical_reduction, 0, 2),
        *(Check(f"immune.{harm}", voice.say(f"sheet.immune_{harm}"), harm in sheet.immune) for harm in IMMUNITIES),
    )
    drafted = [slot + 1 for slot in range(MOST_ATTACKS) if draft.get(f"attacks.{slot}.table")]
    count = min(MOST_ATTACKS, max([*drafted, *(len(each.natural_attacks) for each in sheets)]) + 1)
    slots = [*attacks, *[NO_ATTACK] * (count - len(attacks))]
    boxes = (Box(tuple(attack_fields(window, slot, attack, draft)), "fields") for slot, attack in enumerate(slots))
    yield Fold("creature", voice.say("sheet.creature"), (Box(toughness, "fields"), *boxes))
    yield Fold(
        "resistances", voice.say("sheet.resistances"), (Box(tuple(resistance_fields(voice, sheet, sheets)), "fields"),)
    )


def resistance_fields(voice: Speaker, sheet: Sheet, sheets: Sequence[Sheet]) -> Iterator[Node]:
    yield Number("morale", voice.term("field", "morale"), sheet.morale, -1000, 1000)
    for kind in dict.fromkeys((*USUAL_RESISTANCES, *(kind for each in sheets for kind in each.resistances))):
        yield Number(
            f"resistances.{kind}", capitalised(voice.term("resisted", kind)), sheet.resistances.get(kind), -1000, 1000
        )
    yield TextField("new_resistance.name", voice.say("sheet.new_resistance"))
    yield Number("new_resistance.bonus", voice.say("sheet.new_resistance_bonus"), None, -1000, 1000)


def attack_fields(window: WindowContext, slot: int, attack: CreatureAttack, draft: Values) -> Iterator[Node]:
    """An attack shows its figures once it has a table."""
    voice, tables, key = window.voice, window.rulebook.tables, f"attacks.{slot}"
    options = ((None, voice.say("window.nothing"), ""), *named(voice, "table", {*tables.attack, attack.table} - {""}))
    yield Select(f"{key}.table", voice.say("sheet.attack", number=slot + 1), attack.table or None, options)
    if not draft.get(f"{key}.table", attack.table):
        return
    sizes = word_field(voice, "size", attack.size, ATTACK_SIZES).options
    criticals = named(voice, "critical", {*tables.critical_types, attack.critical})
    yield TextField(f"{key}.name", voice.say("sheet.attack_name"), attack.name)
    yield Number(
        f"{key}.bonus", voice.say("sheet.attack_bonus"), attack.bonus, -1000, 1000, 1, voice.say("sheet.by_skill")
    )
    yield Select(f"{key}.size", voice.say("sheet.attack_size"), attack.size, sizes)
    yield Select(f"{key}.critical", voice.say("sheet.critical"), attack.critical, criticals)


def named(voice: Speaker, kind: str, names: Iterable[str]) -> tuple[tuple[str, str, str], ...]:
    return tuple(
        sorted(((name, capitalised(voice.term(kind, name)), "") for name in names), key=lambda each: each[::-1])
    )
