"""One click gives tokens a ready-made sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from bridge.protocol.description import Box, Button, Form, Node, Select, Text, TextField, View
from bridge.protocol.intents import Equip
from bridge.views.context import TokenLabel, WindowContext
from bridge.views.differing import marked
from bridge.views.intents import carry, look
from bridge.views.sheets import suits
from bridge.views.words import names_of, notice, side_name
from rules_core.book.gear import Preset
from rules_core.state.sheet import Sheet

DISPOSITIONS = ("friendly", "neutral", "hostile")


def presets(window: WindowContext, tokens: Sequence[TokenLabel], *, closes: bool = True) -> View:
    voice = window.voice
    if not tokens:
        return notice(voice, "window.select_token")
    if not all(window.edits(token.id) for token in tokens):
        return notice(voice, "window.ask_for_sheet")
    ids = tuple(token.id for token in tokens)

    sought = str(window.draft("search").get("name") or "").strip().casefold()
    found = {
        key: each for key, each in presets_for(window, tokens).items() if sought in voice.words(each.name).casefold()
    }

    def gallery(title: str, belongs: Callable[[Sheet], bool]) -> Iterator[Node]:
        buttons = tuple(
            Button(
                f"preset-{key}", voice.words(each.name), carry(Equip(ids, key)), summary(window, each), closes=closes
            )
            for key, each in found.items()
            if belongs(each)
        )
        if buttons:
            yield Box(buttons, "gallery", title)

    replaces = any(token.id in window.encounter.fighters for token in tokens)
    search = Form("search", (TextField("name", voice.say("presets.search")),), live=True)
    children: tuple[Node, ...] = (
        Text(voice.say("presets.replaces" if replaces else "presets.no_sheet")),
        Box((search, *((side_field(window, tokens),) if window.viewer.gm else ())), "fields"),
        *gallery(voice.say("presets.fighters"), lambda each: not each.beast),
        *gallery(voice.say("presets.beasts"), lambda each: each.beast and not each.horse),
        *gallery(voice.say("presets.horses"), lambda each: each.horse),
        *(() if found else (Text(voice.say("presets.none_found"), "quiet"),)),
    )
    by_hand = Button("sheet", voice.say("presets.by_hand"), look("sheet", tokens=ids), closes=closes)
    title = voice.say("presets.title", names=names_of(voice, tokens))
    return View(title, (Form("presets", children, sparse=True), Box((by_hand,), "row")), width=680, focus=True)


def presets_for(window: WindowContext, tokens: Sequence[TokenLabel]) -> Mapping[str, Preset]:
    """Return the presets that the viewer may give to all of these tokens."""
    if window.viewer.gm:
        return window.presets
    fighters = [window.encounter.fighters.get(token.id) for token in tokens]
    return {key: each for key, each in window.presets.items() if all(suits(each, fighter) for fighter in fighters)}


def summary(window: WindowContext, sheet: Sheet) -> str:
    gear = [window.voice.gear(item) for item in (sheet.weapon, sheet.off_hand, sheet.shield) if item]
    gear += map(window.voice.attack, sheet.natural_attacks)
    return f"{' · '.join(gear)}\n{window.voice.say('presets.body', armour=sheet.armour, hits=sheet.hits)}".strip()


def side_field(window: WindowContext, tokens: Sequence[TokenLabel]) -> Select:
    voice, fighters = window.voice, window.encounter.fighters
    held = {fighters[token.id].side if token.id in fighters else None for token in tokens}
    sides = dict.fromkeys((*DISPOSITIONS, *(fighter.side for fighter in window.fighters())))
    options = ((None, voice.say("presets.same_side"), ""), *((side, side_name(voice, side), "") for side in sides))
    field = Select("side", voice.say("sheet.side"), held.pop(), options)
    return marked(voice, field, {"side"}) if held else field
