"""What a player's new sheet would change, for the GM who is asked to approve it."""

from collections.abc import Iterable, Iterator

from bridge.cards.settings import settings
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.words import headline
from rules_core import Action
from rules_core.state.sheet import Saddle, Sheet

GEAR = ("weapon", "off_hand", "shield", "carried")
LABELS = {"height": "sheet.height", "pieces": "sheet.armour"}  # the others are the names of their fields


def asked_for(window: WindowContext, action: Action) -> tuple[str, Iterable[str]]:
    """Return the headline of an action that waits for approval, and what it sets, in a few words each."""
    voice = window.voice
    if entrant := action.entrant:
        return voice.say("sheet.title", names=entrant.name), sheet_changes(voice, Sheet(), entrant.sheet)
    sheet, fighter = action.new_sheet, window.encounter.fighters.get(action.by)
    if sheet and fighter:
        return voice.say("sheet.title", names=voice.name(fighter.id)), sheet_changes(voice, fighter.sheet, sheet)
    return headline(voice, action), settings(action, voice)


def sheet_changes(voice: Speaker, old: Sheet, new: Sheet) -> Iterator[str]:
    def line(label: str, name: str, was: object, now: object) -> str:
        return voice.say("card.setting", field=label, value=f"{worded(voice, name, was)} → {worded(voice, name, now)}")

    for name in Sheet.__struct_fields__:
        if name not in ("skills", "notable") and (was := getattr(old, name)) != (now := getattr(new, name)):
            yield line(voice.say(LABELS[name]) if name in LABELS else voice.term("field", name), name, was, now)
    for skill in old.skills | new.skills:
        was, now = (f"{held.ranks}/{held.bonus:+}" if (held := each.skills.get(skill)) else None for each in (old, new))
        if was != now:
            yield line(voice.skill(skill), "skills", was, now)


def worded(voice: Speaker, name: str, value: object) -> str:
    match value:
        case bool():
            return voice.say("option.yes" if value else "option.no")
        case int() | float():
            return f"{value:g}"
        case Saddle():
            parts = [voice.say(f"sheet.{part}") for part in Saddle.__struct_fields__ if getattr(value, part)]
            return voice.listing(parts) if parts else voice.term("value", "none")
        case tuple() | frozenset() if value:
            return voice.listing(worded(voice, name, each) for each in sorted(value))
        case str():
            return value if name == "skills" else voice.gear(value) if name in GEAR else voice.term("value", value)
    return (
        voice.say("sheet.usual") if value is None and name in ("pieces", "ammunition") else voice.term("value", "none")
    )
