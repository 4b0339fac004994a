"""The form in which a sheet is written."""

from collections.abc import Iterator, Sequence
from typing import get_args

from msgspec.structs import replace

from bridge.protocol.description import (
    Box,
    Button,
    Check,
    Fold,
    Form,
    Node,
    Number,
    Select,
    Table,
    Tabs,
    Text,
    TextField,
    Values,
    View,
)  # fmt: skip
from bridge.protocol.intents import Equip
from bridge.text.speaker import FOOT
from bridge.views.context import TokenLabel, WindowContext
from bridge.views.creature_fields import creature_fields
from bridge.views.differing import differing, marked
from bridge.views.fields import gear_field, mount_field, word_field
from bridge.views.intents import carry
from bridge.views.preset_picker import presets_for, side_field
from bridge.views.sheet_values import PIECES, REQUIRED, values_of
from bridge.views.sheets import HANDS, MOST_CARRIED, one_too_many
from bridge.views.words import names_of, notice
from bridge.views.wound_chart import wound_pages
from rules_core.book.gear import CATEGORIES
from rules_core.book.rulebook import OTHER_SKILLS
from rules_core.state.fighter import Fighter
from rules_core.state.sheet import Helmet, Sheet


def sheet(window: WindowContext, tokens: Sequence[TokenLabel]) -> View:
    voice = window.voice
    if not tokens:
        return notice(voice, "window.select_token")
    if not all(window.edits(token.id) for token in tokens):
        return notice(voice, "window.ask_for_sheet")
    fighter = next(filter(None, (window.encounter.fighters.get(token.id) for token in tokens)), None)
    presets = presets_for(window, tokens)
    preset = presets.get(key := str(window.draft("start").get("preset")))
    start = preset.sheet if preset else fighter.sheet if fighter else Sheet()
    # A form for each starting point, so that what was typed over one does not hide the next.
    form = f"sheet-{key}" if preset else "sheet"
    draft = window.draft(form)

    held = (window.encounter.fighters.get(token.id) for token in tokens)
    sheets = [start] if preset else [each.sheet if each else Sheet() for each in held]
    unlike = differing([values_of(each, window.rulebook, draft.get("armour")) for each in sheets])

    own = voice.say("sheet.own", who=fighter.id) if fighter else voice.say("sheet.blank")
    own = voice.say("sheet.each_own") if fighter and len(tokens) > 1 else own
    starts = ((None, own, ""), *((key, voice.words(each.name), "") for key, each in presets.items()))
    alone = fighter if len(tokens) == 1 else None
    rides = len(tokens) == 1 and not draft.get("horse", start.horse)
    body = (
        *body_fields(window, start),
        *placing_fields(window, tokens, alone, rides),
        *creature_fields(window, start, sheets, draft),
    )
    pages = (
        Fold("body", voice.say("sheet.body"), body),
        Fold(
            "gear",
            voice.say("sheet.gear"),
            (*gear_fields(window, start, sheets, draft), *own_bonuses(window, sheets, draft)),
        ),
        Fold("skills", voice.say("sheet.skills"), tuple(skill_fields(window, start, sheets, draft))),
        *wound_pages(window, alone),
    )
    label = voice.say("sheet.save_many", count=len(tokens)) if len(tokens) > 1 else voice.say("sheet.save")
    save = Button(
        "save",
        label,
        carry(Equip(tuple(token.id for token in tokens), key if preset else None)),
        primary=True,
        closes=True,
    )
    children = (
        Form("start", (Select("preset", voice.say("sheet.start"), None, starts),), live=True),
        *((Text(voice.say("sheet.only_changes"), "quiet"),) if len(sheets) > 1 else ()),
        Form(
            form,
            (marked(voice, Tabs("sheet", pages), unlike), Box((save,), "footer")),
            live=True,
            sparse=True,
            guarded=True,
        ),
    )
    return View(voice.say("sheet.title", names=names_of(voice, tokens)), children, width=500, focus=True)


def body_fields(window: WindowContext, sheet: Sheet) -> Iterator[Node]:
    voice = window.voice

    def number(name: str, least: int, most: int) -> Number:
        return Number(name, voice.term("field", name), getattr(sheet, name), least, most)

    usual = voice.say("sheet.usual")
    numbers = (
        number("hits", 1, 100_000),
        *(number(name, -1000, 1000) for name in ("db", "quickness", "strength")),
        Number("constitution", voice.term("field", "constitution"), sheet.constitution or None, 0, 1000, 1, usual),
        Number("height_in_feet", voice.say("sheet.height_in_feet"), round(sheet.height / FOOT, 2), 0.05, 300, 0.01)
        if voice.feet
        else Number("height", voice.say("sheet.height"), sheet.height, 0.01, 100, 0.01),
    )
    move, unit = ("move_in_feet", FOOT) if voice.feet else ("move", 1)
    walk = Number(move, voice.term("field", move), sheet.move and round(sheet.move / unit, 2), 0, 1000, 0.01, usual)
    points = (number("exhaustion", 1, 10_000),) if window.rulebook.rulings.optional.exhaustion else ()
    shown = (*numbers, walk, number("level", 0, 200), *points) if window.viewer.gm else numbers
    yield Box(tuple(replace(field, required=field.name in REQUIRED) for field in shown), "fields")
    traits = ("left_handed", "horse", "warhorse", "notable", "leader") if window.viewer.gm else ("left_handed",)
    yield Box(tuple(Check(name, voice.term("field", name), getattr(sheet, name)) for name in traits), "row")


def placing_fields(
    window: WindowContext, tokens: Sequence[TokenLabel], alone: Fighter | None, rides: bool
) -> Iterator[Node]:
    if window.viewer.gm:
        sides = (
            side_field(window, tokens),
            TextField("new_side", window.voice.say("sheet.new_side")),
        )
        mount = (mount_field(window, alone),) if rides else ()
        yield Box((*sides, *mount), "fields", window.voice.say("sheet.placing"))


def gear_fields(window: WindowContext, sheet: Sheet, sheets: Sequence[Sheet], draft: Values) -> Iterator[Node]:
    voice, book = window.voice, window.rulebook
    full = voice.say("sheet.full_quiver")
    arms: tuple[Node, ...] = (
        gear_field(window, "weapon", sheet.weapon, book.weapons),
        gear_field(window, "off_hand", sheet.off_hand, book.weapons),
        gear_field(window, "shield", sheet.shield, book.shields),
        *(
            gear_field(window, f"carried.{slot}", item, book.weapons)
            for slot, item in enumerate(carried_slots(sheet, sheets, draft))
        ),
        Number("ammunition", voice.term("field", "ammunition"), sheet.ammunition, 0, 1000, 1, full),
    )
    yield Box(arms, "fields")
    if draft.keys() & HANDS and (clash := one_too_many(armed_as_drafted(sheet, draft), book)):
        yield Text(voice.say("sheet.no_room", item=clash[0], other=voice.gear(clash[1])), "bad")

    armour = Number("armour", voice.term("field", "armour"), sheet.armour, 1, 20, required=True)
    yield Box(
        (armour, word_field(voice, "helmet", sheet.helmet, get_args(Helmet))), "fields", voice.say("sheet.armour")
    )
    yield Check("pieces.usual", voice.say("sheet.usual_pieces"), sheet.pieces is None)
    if not draft.get("pieces.usual", sheet.pieces is None):
        worn = values_of(sheet, book, draft.get("armour"))
        pieces = (Check(f"pieces.{each}", voice.term("value", each), bool(worn[f"pieces.{each}"])) for each in PIECES)
        yield Box(tuple(pieces), "row")

    saddle = (
        Check("saddle.cantle", voice.say("sheet.cantle"), sheet.saddle.cantle),
        Check("saddle.stirrups", voice.say("sheet.stirrups"), sheet.saddle.stirrups),
    )
    yield Box(saddle, "row", voice.term("field", "saddle"))


def armed_as_drafted(sheet: Sheet, draft: Values) -> Sheet:
    return replace(sheet, **{hand: str(draft[hand] or "") or None for hand in HANDS if hand in draft})


def own_bonuses(window: WindowContext, sheets: Sequence[Sheet], draft: Values) -> Iterator[Node]:
    """The GM's grant of quality or magic, to each weapon and shield."""
    voice, armed = window.voice, [armed_as_drafted(sheet, draft) for sheet in sheets]
    items = [item for sheet in armed for item in (sheet.weapon, sheet.off_hand, sheet.shield, *sheet.carried)]
    items += [str(item) for name, item in draft.items() if name.startswith("carried.") and item]
    bonuses = {item: own.bonus or None for item, own in sheets[0].own.items()}
    fields = tuple(
        Number(f"own_bonus.{item}", voice.gear(item), bonuses.get(item), -1000, 1000)
        for item in dict.fromkeys(filter(None, items))
    )
    if fields and window.viewer.gm:
        yield Fold("own", voice.say("sheet.own_bonus"), (Box(fields, "fields"),))


def carried_slots(sheet: Sheet, sheets: Sequence[Sheet], draft: Values) -> list[str | None]:
    """What the sheet carries, and always one slot that is empty for all the sheets."""
    filled = [slot for slot in range(MOST_CARRIED) if draft.get(f"carried.{slot}")]
    count = max(*(len(each.carried) for each in sheets), max(filled, default=-1) + 1)
    return [*sheet.carried, *[None] * (count + 1 - len(sheet.carried))]


def skill_fields(window: WindowContext, sheet: Sheet, sheets: Sequence[Sheet], draft: Values) -> Iterator[Node]:
    """The skills that the sheet has or its gear calls for; then all the others, folded by category."""
    voice = window.voice
    held = [skill for each in sheets for skill in each.skills]
    typed = [name.partition(".")[2] for name in draft if name.startswith(("ranks.", "bonus."))]
    # A pair's or an off hand's row is in no fold: once typed in, it stays whatever the gear becomes.
    paired = [skill for skill in typed if "_and_" in skill or skill.endswith("_off_hand")]
    first = dict.fromkeys((*held, *skills_for_gear(window, sheet, draft), *paired, "awareness", "wrestling"))
    yield skill_table(window, sheet, list(first))
    yield Text(voice.say("sheet.skills_hint"), "quiet")
    folds = {voice.skill(category): (category, *families) for category, families in CATEGORIES.items()}
    folds[voice.say("sheet.other_skills")] = OTHER_SKILLS
    for title, skills in folds.items():
        if rest := [skill for skill in skills if skill not in first]:
            yield Fold(f"skills-{skills[0]}", title, (skill_table(window, sheet, rest),))


def skills_for_gear(window: WindowContext, sheet: Sheet, draft: Values) -> Iterator[str]:
    book = window.rulebook
    main, off = (book.weapons.get(str(draft.get(hand, getattr(sheet, hand)))) for hand in ("weapon", "off_hand"))
    shield = book.shields.get(str(draft.get("shield", sheet.shield)))
    for item in filter(None, (main, off, shield)):
        yield from filter(None, (item.family, item.thrown))
    if off:
        yield f"{off.family}_off_hand"
    if main and (second := off or (shield if shield and shield.two_weapon is not None else None)):
        yield f"{main.family}_and_{second.family}"


def skill_table(window: WindowContext, sheet: Sheet, skills: Sequence[str]) -> Table:
    voice = window.voice
    head = voice.say("sheet.skill"), voice.say("sheet.ranks"), voice.say("sheet.bonus")

    def row(skill: str) -> tuple[Node, ...]:
        held = sheet.skills.get(skill)
        name = voice.say("sheet.category", skill=skill) if skill in CATEGORIES else voice.skill(skill)
        return (
            Text(name),
            Number(f"ranks.{skill}", f"{name}, {head[1]}", held.ranks if held else None, 0, 1000),
            Number(f"bonus.{skill}", f"{name}, {head[2]}", held.bonus if held else None, -1000, 1000),
        )

    return Table(head, tuple(map(row, skills)))
