"""A step's buttons: who is offered them, and when they go stale."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.overtaking import overtakes
from bridge.play.state.steps import StateDelta, Step, StepButton, StepId
from bridge.protocol.outbound import ChatButton
from bridge.visibility import Report, Viewer
from rules_core import Action, Done, consider
from rules_core.book.tables import Spot
from rules_core.outcome import Event


def buttons_of(
    context: RequestContext, changes: Changes, action: Action, done: Done, on_card: Report | None
) -> Iterator[StepButton]:
    """Yield an action's buttons. Those that its card does not tell of show in the GM's window alone."""
    board, speaker = context.scene.board, context.speaker()

    def button(label: str, by: str | None, public: bool) -> StepButton:
        id = changes.new_id("public" if public else "secret")
        return StepButton(id, label, by, board.owners(by) if public else (), public)

    if action.ends_fight:
        users = board.users_of(board.players)
        yield StepButton(changes.new_id("public"), speaker.say("daemon.report"), users=users, public=bool(on_card))
    for offer in done.offers:
        public = bool(on_card and offer in on_card.offers)
        label = (speaker if public else speaker.to(Viewer.as_gm(context.encounter))).offer(offer)
        yield replace(button(label, None if offer.needs_gm else offer.by, public), offer=offer)
    for choice in done.choices:
        public = bool(on_card and choice in on_card.choices)
        yield replace(button(speaker.choice(choice), choice.by, public), choice=choice.name)
    # The card's entries are numbered first, so that their labels do not count a hidden victim's.
    told = spots_of(on_card.events if on_card else ())
    spots = told | spots_of(done.events)
    for number, spot in enumerate(spots, 1):
        several = len(told if spot in told else spots) > 1
        label = speaker.say("reading.correct_one" if several else "reading.correct", number=number)
        yield replace(button(label, None, spot in told), spot=spot)


def spots_of(events: tuple[Event, ...]) -> dict[Spot, None]:
    """Return, in order, where these events' entries stand in imported tables."""
    return dict.fromkeys(event.entry.spot for event in events if event.entry and event.entry.spot)


def chat_buttons(context: RequestContext, step: Step) -> tuple[ChatButton, ...]:
    """Return the buttons of a step's card, as they now stand."""
    live = context.log.live
    return tuple(
        [ChatButton(each.id, each.label, each.users, each.id not in live) for each in step.buttons if each.public]
    )


def live_button(context: RequestContext, key: str) -> tuple[Step, StepButton] | None:
    """Return a button and its step, if it can still be pressed."""
    if key not in context.log.live:
        return None
    step = context.scene.step(context.log.live[key])
    return step, step.button(key)


def may_press(context: RequestContext, button: StepButton) -> bool:
    if context.sender.gm or not (button.offer or button.choice or button.spot):
        return True
    return button.public and context.viewer.commands(button.by)


def close_buttons(context: RequestContext, changes: Changes, buttons: dict[str, StepId]) -> None:
    """Make these buttons stale, on their cards too."""
    for key, step in buttons.items():
        if context.log.live.pop(key, None) and context.scene.step(step).button(key).public:
            changes.revised.setdefault(step, False)


def stale_buttons(
    context: RequestContext, changed: tuple[str, ...], deltas: tuple[StateDelta, StateDelta] | None = None
) -> dict[str, StepId]:
    """Return the live buttons whose moment has passed: offers now refused, and choices that these deltas overtake."""
    stale = {}
    for key, step in context.log.live.items():
        button = context.scene.step(step).button(key)
        if offer := button.offer:
            concerned = offer.by in changed or offer.target in changed
            if concerned and consider(context.encounter, offer, context.rulebook).refusal:
                stale[key] = step
        elif deltas and button.choice and overtakes(context, context.scene.step(step), *deltas):
            stale[key] = step
    return stale
