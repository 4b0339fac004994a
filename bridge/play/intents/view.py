"""The intent `view`: each window by name, who may open it, and what it is built from."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from typing import NamedTuple, cast

from msgspec.structs import replace

from bridge import views
from bridge.cards import LiveButton
from bridge.errors import UserError
from bridge.pausing import giving_way
from bridge.play import clock, waiting_views
from bridge.play.amending import choice_of, resolve_again
from bridge.play.buttons import live_button, may_press
from bridge.play.changes import Changes
from bridge.play.chronicling import chronicle
from bridge.play.context import Declined, Job, RequestContext
from bridge.play.dealers import public_name
from bridge.play.intents.toolbox import tools_of
from bridge.play.npcs.window import npcs
from bridge.play.permission import anyone, gm, sheet_editors
from bridge.play.practice import practice_window
from bridge.play.recruiting import label_of
from bridge.play.reporting import after_the_fight, report
from bridge.play.setup.imports import SETUP
from bridge.play.setup.tables import corrections_button
from bridge.play.setup.window import setup
from bridge.play.state.steps import Step
from bridge.play.table_corrections import entry_of_button
from bridge.protocol.description import Box, Button, Node, Text, View
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from bridge.protocol.shapes import Shape
from bridge.simulator.dial import Findings
from bridge.simulator.in_play import Foresight, Lineup
from bridge.tables import corrections_file
from bridge.tactics.standing_orders import StandingOrders
from bridge.views import WindowContext, prompts
from bridge.views.dial import DIAL, dial
from bridge.views.intents import look as opens
from bridge.views.mapping import mapping
from bridge.views.readings import corrections_list, reading_form
from bridge.views.simulation import SIMULATION, simulation
from bridge.views.toolbox import Toolbox
from bridge.views.words import notice
from bridge.views.wound_chart import wounds_alone
from bridge.visibility import encounter_for
from rules_core.book.reading import unknown

RECENT = 30  # steps in the GM's window
SEARCHED = 200  # for those, past the moves of which nothing came


class Window(NamedTuple):
    """How a window is built, and who may open it. With nothing left to show, `build` returns None and it closes.

    With the view, it may return what it shows on the map while it is open.
    """

    build: Callable[[RequestContext, WindowContext, Look], View | tuple[View, list[Shape]] | None]
    may_open: Callable[[RequestContext], bool]


def look(context: RequestContext, changes: Changes, intent: Look) -> Reply:
    if intent.name not in WINDOWS:
        raise unknown("window", intent.name, WINDOWS, "name")
    build, may_open = WINDOWS[intent.name]
    if not may_open(context):
        raise Declined("daemon.gm_only")
    viewer = context.viewer
    known = encounter_for(viewer, context.encounter)
    may_edit, names = sheet_editors(context), partial(public_name, context)
    orders = context.scene.orders if viewer.gm else StandingOrders()
    window = WindowContext(known, context.rulebook, viewer, context.voice, intent.state, may_edit, names, orders)
    built = build(context, window, intent)
    view, shapes = built if isinstance(built, tuple) else (built, [])
    return replace(context.reply(view=view), shapes=tuple(shapes))


def own_tokens(window: WindowContext, keys: Iterable[str | None]) -> list[views.TokenLabel]:
    tokens = (window.viewer.token(key) for key in giving_way(keys) if window.viewer.commands(key))
    return [label_of(token) for token in tokens if token]


def panel(context: RequestContext, window: WindowContext, look: Look) -> View:
    target = window.viewer.token(look.target)
    for token in own_tokens(window, [look.token]):
        view = views.panel(window, token, label_of(target) if target else None, own_tokens(window, look.tokens))
        return replace(view, children=(*waiting_views.banners(context, window, token.id), *view.children))
    return notice(window.voice, "window.select_token")


def presets(context: RequestContext, window: WindowContext, look: Look) -> View:
    return views.presets(window, own_tokens(window, look.tokens or [look.token]))


def sheet(context: RequestContext, window: WindowContext, look: Look) -> View:
    tokens = own_tokens(window, look.tokens or [look.token])
    if tokens and not window.edits(tokens[0].id) and (fighter := window.encounter.fighters.get(tokens[0].id)):
        return wounds_alone(window, fighter)
    view = views.sheet(window, tokens)
    on_board = (context.scene.board.tokens[token.id] for token in tokens)
    if read := next((token for token in on_board if context.adapter.matches(token, context.rulebook)), None):
        caution = Text(window.voice.say("mapping.from_actor"), "warning")
        return replace(view, children=(caution, *mapping_button(context, window, read.id), *view.children))
    return view


def state(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    return views.state(window, look.token) if look.token and look.token in window.encounter.fighters else None


def gm_window(context: RequestContext, window: WindowContext, look: Look) -> View:
    scene, log = context.scene, context.log
    steps = list(islice(filter(is_worth_listing, islice(scene.past(), SEARCHED)), RECENT))
    if log.opening and all(step.id != log.opening for step in steps):
        steps.append(scene.step(log.opening))
    waiting = [waiting_views.awaited(context, key) for key in log.waiting]
    view = views.gm_window(window, past_actions(context, steps), waiting, bool(log.top), bool(log.undone))
    to_setup = Button(SETUP, window.voice.say("setup.open"), opens(SETUP))
    links = to_setup, *mapping_button(context, window), *corrections_button(context, window)
    return replace(view, children=(*view.children, Box(links, "row")))


def is_worth_listing(step: Step) -> bool:
    return bool(step.events or step.buttons) or not (step.action and step.action.places_fighters)


def past_actions(context: RequestContext, latest_first: list[Step]) -> list[views.PastAction]:
    live = context.log.live
    return [
        views.PastAction(
            step.after.round,
            step.action,
            step.rolls,
            step.events,
            [LiveButton(each.id, each.label, each.by) for each in step.buttons if each.id in live],
        )
        for step in reversed(latest_first)
        if step.action
    ]


def reminder(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    return views.reminder(window)


def options(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    found = live_button(context, look.subject or "")
    if found and may_press(context, found[1]) and (choice := choice_of(context, *found)):
        return prompts.options(window.voice, found[1].id, choice)
    return None


def tracker(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    if not clock.tracker_is_astray(context):
        return None
    shown, played = context.request.facts.round, window.encounter.round
    return prompts.tracker(window.voice, shown, played, clock.tracker_choices(context))


def actors(context: RequestContext, window: WindowContext, look: Look) -> View:
    tokens = (
        token for token in giving_way(context.scene.board.tokens.values()) if token.id in window.encounter.fighters
    )
    matches = {token.id: context.adapter.matches(token, context.rulebook) for token in tokens}
    return mapping(window, {key: found for key, found in matches.items() if found}, look.token)


def mapping_button(context: RequestContext, window: WindowContext, token: str | None = None) -> tuple[Node, ...]:
    """Return a button to the mapping, for the GM of a system whose actors hold sheets."""
    shown = window.viewer.gm and context.adapter.item_types
    return (Button("mapping", window.voice.say("mapping.title"), opens("mapping", token)),) if shown else ()


def reading(context: RequestContext, window: WindowContext, look: Look) -> View | None:
    if not look.subject or not (found := entry_of_button(context, look.subject)):
        return None
    step, spot, entry = found
    return reading_form(window.voice, look.subject, spot, entry, resolve_again(context, step) is not None)


def corrections(context: RequestContext, window: WindowContext, look: Look) -> View:
    try:
        return corrections_list(window.voice, corrections_file.load(context.data_dir))
    except UserError as error:
        return View(window.voice.say("reading.list"), (Text(str(error), "bad"),))


def forecast(context: RequestContext, window: WindowContext, look: Look) -> View:
    job = context.jobs.of(context.job_key(SIMULATION)) or Job(state="done")
    lineup = cast(Lineup, job.args[0]) if job.args else None
    return simulation(window, job.state, lineup, cast(Foresight | None, job.result))


def dial_window(context: RequestContext, window: WindowContext, look: Look) -> View:
    job = context.jobs.of(context.job_key(DIAL)) or Job(state="done")
    return dial(window, job.state, cast(tuple[Lineup, str, float], job.args) or None, cast(Findings | None, job.result))


def toolbox(context: RequestContext, window: WindowContext, look: Look) -> tuple[View, list[Shape]]:
    box = Toolbox(window, tools_of(context), look)
    return box.view(), list(box.shapes())


WINDOWS = {
    "panel": Window(panel, anyone),
    "presets": Window(presets, anyone),
    "sheet": Window(sheet, anyone),
    "report": Window(report, anyone),
    "chronicle": Window(chronicle, anyone),
    "reminder": Window(reminder, anyone),
    "question": Window(waiting_views.question, anyone),
    "options": Window(options, anyone),
    "state": Window(state, gm),
    "gm": Window(gm_window, gm),
    "toolbox": Window(toolbox, gm),
    "npcs": Window(npcs, gm),
    "aftermath": Window(after_the_fight, gm),
    "practice": Window(practice_window, gm),
    "tracker": Window(tracker, gm),
    "mapping": Window(actors, gm),
    "reading": Window(reading, gm),
    "corrections": Window(corrections, gm),
    SETUP: Window(setup, gm),
    SIMULATION: Window(forecast, gm),
    DIAL: Window(dial_window, gm),
}
