"""The practice scene as the module is to make it, the window that offers it, and its guide."""

from collections.abc import Iterator, Set

from bridge.practice import Lesson, practice
from bridge.protocol.description import Box, Button, Node, Text, View
from bridge.protocol.intents import BeginPractice, EndPractice, Look
from bridge.protocol.outbound import PlannedToken, ScenePlan
from bridge.text import Speaker
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from rules_core import consider, read_action

WIDTH = 340


def scene_plan(voice: Speaker) -> ScenePlan:
    tokens = tuple(
        PlannedToken(
            each.id,
            voice.term("practice.figure", name),
            f"tokens/{each.icon}.svg",
            each.disposition,
            each.at,
            each.spaces,
            each.facing,
        )
        for name, each in practice().figures.items()
    )
    distance, units = (5, "ft") if voice.feet else (1.5, "m")
    return ScenePlan(voice.say("practice.title"), practice().spaces, distance, units, tokens)


def offer(voice: Speaker) -> View:
    begin = Button("begin", voice.say("practice.begin"), carry(BeginPractice()), primary=True, focus=True)
    words = Text(voice.say("practice.offer")), Text(voice.say("practice.harmless"), "quiet")
    return View(voice.say("practice.title"), (*words, begin, Text(voice.say("practice.later"), "quiet")), WIDTH)


def guide(window: WindowContext, look: Look, done: Set[str]) -> View:
    """Tick off the lessons that are `done`, and spell out one other: the selected figure's, or else the first."""
    voice, lessons = window.voice, practice().lessons
    left = [lesson for lesson in lessons if lesson.name not in done]
    current = min(left, key=lambda lesson: not is_selected(window, look, lesson), default=None)
    children: list[Node] = []
    for lesson in lessons:
        title = voice.term("practice.lesson", lesson.name)
        if lesson is current:
            children.append(Box((Text(f"○ {title}", "strong"), *instructions(window, look, lesson)), "card"))
        else:
            children.append(Text(f"✓ {title}", "good") if lesson.name in done else Text(f"○ {title}"))
    if done:
        children.append(Text(voice.say("practice.read_card") if left else voice.say("practice.all_done"), "quiet"))
    again = Button("again", voice.say("practice.again"), carry(BeginPractice()), confirm=voice.say("practice.sure"))
    remove = Button(
        "remove", voice.say("practice.remove"), carry(EndPractice()), confirm=voice.say("practice.sure"), closes=True
    )
    return View(voice.say("practice.title"), (*children, Box((again, remove), "chips")), WIDTH)


def is_selected(window: WindowContext, look: Look, lesson: Lesson) -> bool:
    fighter = window.encounter.fighters.get(read_action(lesson.action).by)
    return fighter is not None and look.token in {fighter.id, fighter.mount} - {None}


def instructions(window: WindowContext, look: Look, lesson: Lesson) -> Iterator[Node]:
    """Yield what to do with the ordinary controls, ticking what is done, and then whatever stands in the way."""
    voice, action = window.voice, read_action(lesson.action)
    who, foe = action.by, lesson.action["target"]
    if not {who, foe} <= window.encounter.fighters.keys():
        yield Text(voice.say("practice.gone"), "warning")
        return
    yield Text(voice.term("practice.about", lesson.name))
    moves = {
        voice.say("practice.select", who=who): look.token == who,
        voice.say("practice.target", foe=foe): look.target == foe,
        voice.say("practice.press", button=voice.verb(lesson.action["do"])): False,
    }
    lines = (
        Text(f"✓ {words}", "good") if made else Text(f"{number}. {words}")
        for number, (words, made) in enumerate(moves.items(), 1)
    )
    yield Box(tuple(lines), "tight")
    if refused := consider(window.encounter, action, window.rulebook).refusal:
        yield Text(voice.refusal(refused), "warning")
        yield Text(voice.say("practice.stuck"), "quiet")
