"""The wound chart: a body's outline with each injury where it fell, and the story of each beside it."""

from collections import Counter
from collections.abc import Iterator

from bridge.protocol.description import Box, Diagram, Fold, Node, Pin, Text, View
from bridge.views.body_outlines import BEAST, PERSON
from bridge.views.context import WindowContext
from bridge.views.experience import standing_of
from bridge.views.injury_words import duration, harm_tags, history_of, outlook, part_of, title_of, tone_of
from bridge.views.words import hits_meter
from rules_core import Fighter
from rules_core.chapters.healing import minutes_until_fit
from rules_core.state.wounds import BodyPart, Effect


def wound_pages(window: WindowContext, fighter: Fighter | None) -> tuple[Fold, ...]:
    """Return the chart as a page of a fighter's sheet."""
    if not fighter:
        return ()
    title, count = window.voice.say("chart.title"), len(fighter.wounds.injuries)
    return (Fold("wounds", f"{title} ({count})" if count else title, tuple(wound_chart(window, fighter))),)


def wounds_alone(window: WindowContext, fighter: Fighter) -> View:
    """Return all of its sheet that a player sees who may not edit it."""
    voice = window.voice
    children = (*wound_chart(window, fighter), Text(voice.say("chart.sheet_is_the_gms"), "quiet"))
    return View(voice.say("chart.of", who=fighter.id), children, width=520)


def wound_chart(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    voice = window.voice
    stories = [story(window, fighter, *each) for each in enumerate(fighter.wounds.injuries, 1)]
    summary = Box((hits_meter(voice, fighter, voice.term("field", "hits")), fitness(window, fighter)), "row")
    beside = Box((summary, *(stories or [Text(voice.say("chart.no_injury"), "quiet")])))
    yield Box((*diagrams(window, fighter), beside), "beside")
    if not fighter.sheet.horse:
        yield Text(standing_of(voice, fighter), "quiet")


def fitness(window: WindowContext, fighter: Fighter, active: bool = False) -> Text:
    """Say when it will be fit."""
    voice, wounds = window.voice, fighter.wounds
    if wounds.dead:
        return Text(voice.term("condition", "dead"), "bad")
    minutes = minutes_until_fit(window.rulebook.rulings.recovery, fighter, active)
    if minutes is None:
        return Text(voice.say("chart.needs_help"), "bad")
    maimed = wounds.paralysed or any(each.origin and each.origin.permanent for each in wounds.injuries)
    if maimed:
        told = voice.say("chart.maimed_in", time=duration(voice, minutes)) if minutes else voice.say("chart.maimed")
        return Text(told, "warning")
    if minutes:
        return Text(voice.say("chart.fit_in", time=duration(voice, minutes)))
    return Text(voice.say("chart.fit"), "good")


def story(window: WindowContext, fighter: Fighter, number: int, injury: Effect) -> Node:
    voice, origin = window.voice, injury.origin
    heading = Box((Text(f"{number}. {title_of(window, injury)}", "strong"), *harm_tags(voice, injury)), "row")
    told = (Text(voice.words(origin.text)), Text(history_of(window, injury, origin), "quiet")) if origin else ()
    healing = () if fighter.wounds.dead else (outlook(window, injury),)
    return Box((Box((heading, *told, *healing), "tight"),), "card")


def diagrams(window: WindowContext, fighter: Fighter) -> Iterator[Diagram]:
    """Yield the body with a numbered pin for each injury whose part is known, and a person's back if one is there."""
    voice, beast = window.voice, fighter.sheet.beast
    body, taken = BEAST if beast else PERSON, Counter[BodyPart]()
    pins: dict[str, list[Pin]] = {"side" if beast else "front": []}
    for number, injury in enumerate(fighter.wounds.injuries, 1):
        if part := part_of(injury):
            spots = body.spots[part]
            if not beast and injury.useless & {"weapon_arm", "shield_arm"} and part in ("arm", "hand"):
                spots = spots[("weapon_arm" in injury.useless) == fighter.sheet.left_handed :: 2]
            placed = pins.setdefault(face_of(part, beast), [])
            used = {(pin.x, pin.y) for pin in placed}
            taken[part] += 1
            x, y = next((spot for spot in spots if spot not in used), (spots[0][0] + 4 * taken[part], spots[0][1] + 6))
            placed.append(Pin(x, y, str(number), tone_of(window, injury), title_of(window, injury)))
    for face, its in pins.items():
        yield Diagram(voice.term("chart.face", face), body.width, body.height, body.paths, tuple(its))


def face_of(part: BodyPart, beast: bool) -> str:
    return "side" if beast else "back" if part == "back" else "front"
