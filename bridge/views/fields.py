"""Fields that several forms share."""

from collections.abc import Iterable, Mapping

from bridge.pausing import giving_way
from bridge.protocol.description import Select
from bridge.text import Speaker
from bridge.views.context import WindowContext
from rules_core.book.gear import CATEGORY_OF, Weapon
from rules_core.state.fighter import Fighter


def word_field(voice: Speaker, name: str, value: str, words: Iterable[str]) -> Select:
    options = tuple((word, capitalised(voice.term("value", word)), "") for word in words)
    return Select(name, voice.term("field", name), value, options)


def gear_field(window: WindowContext, name: str, value: str | None, gear: Mapping[str, Weapon]) -> Select:
    voice = window.voice
    options = sorted(
        ((key, voice.words(item.name), voice.skill(CATEGORY_OF.get(item.family, ""))) for key, item in gear.items()),
        key=lambda option: (option[2], option[1]),
    )
    # Gear that the house rules no longer hold stays on the list, so that saving refuses it rather than drops it.
    lost = [(value, voice.gear(value), "")] if value and value not in gear else []
    label = voice.term("field", name.partition(".")[0])
    return Select(name, label, value, ((None, voice.say("window.nothing"), ""), *lost, *options))


def mount_field(window: WindowContext, rider: Fighter | None) -> Select:
    """Build the field that picks a mount. There is no `rider` yet when a token is given its first sheet."""
    voice, mount = window.voice, rider.mount if rider else None
    free = (
        horse
        for horse in giving_way(window.fighters())
        if horse.id == mount or (horse.sheet.horse and not horse.rider and not (rider and horse.id == rider.id))
    )
    options = ((None, voice.say("window.on_foot"), ""), *((horse.id, voice.name(horse.id), "") for horse in free))
    return Select("mount", voice.term("field", "mount"), mount, options)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
