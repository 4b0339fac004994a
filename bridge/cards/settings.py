"""What an action declares or the GM decrees, in a few words each."""

from collections.abc import Iterator

from bridge.text import Speaker
from rules_core.actions.action import Action
from rules_core.outcome import Event

GEAR = ("weapon", "off_hand", "shield", "item")


def rulings(action: Action, events: tuple[Event, ...], speaker: Speaker) -> tuple[str, ...]:
    """The GM's interventions in a fighter's action."""
    if not action.needs_gm:
        return ()
    forced = dict.fromkeys(event.rule for event in events if event.key == "forced")
    said = [f"{speaker.say('event.forced')} ({', '.join(forced)})"] if forced else []
    if action.modifier:
        value = action.modifier
        said.append(
            speaker.say("card.labelled_modifier" if action.label else "card.modifier", value=value, label=action.label)
        )
    elif action.label:
        said.append(speaker.say("card.ruling", text=action.label))
    own = (field for field in action.gm_fields if field not in Action.gm_fields and getattr(action, field))
    return (*said, *(text for field in own for text in words(action, field, speaker)))


def settings(action: Action, speaker: Speaker) -> tuple[str, ...]:
    """The fields of its own that it was given."""
    blank = type(action)()
    own = action.__struct_fields__[len(Action.__struct_fields__) :]
    given = (field for field in own if getattr(action, field) != getattr(blank, field))
    return tuple(text for field in given for text in words(action, field, speaker))


def words(action: Action, field: str, speaker: Speaker) -> Iterator[str]:
    value = getattr(action, field)
    if field in ("add", "remove"):
        sign = "+" if field == "add" else "−"
        yield from (f"{sign} {speaker.term('condition', each)}" for each in value)
    elif field == "dies_in" and not value:
        yield speaker.say("card.not_dying")
    elif value is True or field == "sheet":
        yield speaker.term("field", field)
    else:
        yield speaker.say(
            "card.setting", field=speaker.term("field", field), value=worded(action, field, value, speaker)
        )


def worded(action: Action, field: str, value: object, speaker: Speaker) -> str:
    if value is False:
        return speaker.say("option.no")
    if isinstance(value, int):
        return speaker.number(value)
    if not value:
        return speaker.term("value", "none")
    if isinstance(value, dict):
        return speaker.listing(f"{speaker.name(foe)} {points}" for foe, points in value.items())
    if isinstance(value, frozenset):
        return speaker.listing(speaker.term("limb", limb) for limb in sorted(value))
    if field in GEAR:
        return speaker.gear(str(value))
    if field in action.fighter_fields:
        return speaker.name(str(value))
    if field == "attack":
        return speaker.attack(str(value))
    return speaker.skill(str(value)) if field == "skill" else speaker.term("value", str(value))
