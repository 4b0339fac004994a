"""An injury, and the time that it takes to heal, in words."""

from collections.abc import Iterator
from math import ceil

from bridge.protocol.description import Tag, Text, Tone
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised
from rules_core.chapters.healing import gravity, minutes_to_heal
from rules_core.state.wounds import DAY, HOUR, BodyPart, Effect, Limb, Origin

LIMBS: dict[Limb, BodyPart] = {"weapon_arm": "arm", "shield_arm": "arm", "leg": "leg"}
TONES: dict[str, Tone] = {"light": "plain", "medium": "warning", "severe": "bad"}


def duration(voice: Speaker, minutes: int) -> str:
    """Word a time still to wait, rounded up, so that a rest as long as it says is enough."""
    if minutes < HOUR:
        return voice.say("time.minutes", count=minutes)
    if minutes < 2 * DAY:
        return voice.say("time.hours", count=ceil(minutes / HOUR))
    return voice.say("time.days", count=ceil(minutes / DAY))


def tone_of(window: WindowContext, injury: Effect) -> Tone:
    return TONES[gravity(window.rulebook.rulings.recovery, injury)]


def part_of(injury: Effect) -> BodyPart | None:
    told = injury.origin.part if injury.origin else None
    return told or next((LIMBS[limb] for limb in sorted(injury.useless)), None)


def title_of(window: WindowContext, injury: Effect) -> str:
    """Return where it is and how grave, such as "Arm: severe"."""
    voice, origin = window.voice, injury.origin
    if not origin:
        where = voice.say("injury.old_wounds")
    else:
        where = voice.term("body_part", part) if (part := part_of(injury)) else voice.say("chart.somewhere")
    grave = voice.term("gravity", gravity(window.rulebook.rulings.recovery, injury))
    return capitalised(voice.say("chart.injury", where=where, gravity=grave.lower()))


def harm_tags(voice: Speaker, injury: Effect) -> Iterator[Tag]:
    if injury.bleeding:
        yield Tag(voice.say("window.bleeding", hits=injury.bleeding), "bad")
    if injury.value:
        yield Tag(voice.say("chart.penalty", value=injury.value), "bad")
    for limb in sorted(injury.useless):
        yield Tag(capitalised(voice.say("effect.useless", limb=limb)), "bad")
    if injury.healing.treated:
        yield Tag(voice.say("chart.treated"), "good")


def outlook(window: WindowContext, injury: Effect) -> Text:
    voice, minutes = window.voice, minutes_to_heal(window.rulebook.rulings.recovery, injury)
    if minutes is None:
        return Text(voice.say("chart.never_heals"), "bad")
    return Text(voice.say("chart.heals_in", time=duration(voice, minutes)))


def history_of(window: WindowContext, injury: Effect, origin: Origin) -> str:
    """Return who dealt it and when."""
    voice, age = window.voice, injury.healing.age
    dealer = dealer_of(window, origin)
    told = (
        dealer and voice.say("chart.dealt_by", name=dealer),
        origin.round and voice.say("chart.in_round", round=origin.round),
        voice.say("chart.days_ago", count=age // DAY) if age >= DAY else voice.say("chart.today"),
    )
    return capitalised(", ".join(each for each in told if each))


def dealer_of(window: WindowContext, origin: Origin) -> str:
    """Name an injury's dealer. Players get no word of one unknown to the victim, nor a name that was withheld."""
    voice, viewer = window.voice, window.viewer
    if viewer.gm:
        name = origin.name or (voice.name(origin.by) if origin.by else "")
        return voice.say("chart.unseen", name=name) if name and not origin.known else name
    if not (origin.by and origin.known):  # a roster does not say whether players ever read the name
        return ""
    if origin.name and window.public_name(origin.by) == origin.name:
        return origin.name
    return voice.name(origin.by) if viewer.knows_of(origin.by) else voice.say("chart.a_stranger")
