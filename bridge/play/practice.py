"""The practice scene in play: its figures' sheets, its guide, and the intents that begin and end it."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.placing import follow
from bridge.play.recruiting import recruit, side_of
from bridge.play.state.characters import Character
from bridge.practice import Lesson, practice
from bridge.protocol import PRACTICE_SCENE
from bridge.protocol.description import View
from bridge.protocol.intents import BeginPractice, EndPractice, Look
from bridge.protocol.outbound import Reply
from bridge.views import WindowContext
from bridge.views.practice import guide, offer, scene_plan
from rules_core import read_action
from rules_core.actions.join import Join


def begin(context: RequestContext, changes: Changes, intent: BeginPractice) -> Reply:
    """Describe the scene for the module to make. Nothing is stored until its tokens are measured."""
    return replace(context.reply(), practice=scene_plan(context.voice))


def end(context: RequestContext, changes: Changes, intent: EndPractice) -> Reply:
    changes.erased_scene, changes.refresh_windows = PRACTICE_SCENE, True
    return context.reply()


def give_sheets(context: RequestContext, changes: Changes) -> None:
    """Make fighters of a new practice scene's tokens. It takes no step, so that Undo stops short of it."""
    if context.scene.id != PRACTICE_SCENE:
        return
    tokens, figures = context.scene.board.tokens, practice().figures.values()
    if not all(each.id in tokens and each.id not in context.encounter.fighters for each in figures):
        return
    for each in figures:
        token, preset = tokens[each.id], context.rulebook.presets[each.preset]
        follow(context, changes, Join(fighter=recruit(token, Character(side_of(token), preset.sheet))))
    for step in practice().preparations:
        follow(context, changes, read_action(step))


def is_done(context: RequestContext, lesson: Lesson) -> bool:
    """Whether its figure has done what it asks, at anybody and however badly, and that has not been undone."""
    asked = read_action(lesson.action)
    return any(type(step.action) is type(asked) and step.action.by == asked.by for step in context.scene.past())


def practice_window(context: RequestContext, window: WindowContext, look: Look) -> View:
    """On the practice scene it is the guide. Anywhere else it offers that scene."""
    if context.scene.id != PRACTICE_SCENE:
        return offer(window.voice)
    return guide(window, look, {lesson.name for lesson in practice().lessons if is_done(context, lesson)})
