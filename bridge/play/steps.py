"""Entering a resolved action in the fight as its latest step, with its card and buttons."""

from functools import partial

from msgspec.structs import replace

from bridge.cards import chat_card, to_html
from bridge.play import pending
from bridge.play.buttons import buttons_of, chat_buttons, close_buttons, stale_buttons
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.crediting import owe_experience
from bridge.play.dealers import note_dealer
from bridge.play.state.pending import PendingAction
from bridge.play.state.steps import StateDelta, Step, apart
from bridge.protocol.intents import Look
from bridge.protocol.outbound import ChatMessage, Die
from bridge.text import Speaker
from bridge.text.translated import Translated
from bridge.views.overlay import floating_texts
from bridge.visibility import Viewer, report_for, shows_itself, signatory
from bridge.visibility.witnessed import witnessed
from rules_core import Action, Done, Encounter
from rules_core.actions.round import after_the_fight

MOST_ANNOUNCED = 4


def record_step(context: RequestContext, changes: Changes, run: PendingAction, done: Done, *, joined: bool) -> None:
    """Apply a resolved action, store it as the latest step, and post its card. One that did nothing is no step."""
    action = run.action
    if did_nothing(context.encounter, done):
        if run.pressed in context.log.live:
            close_buttons(context, changes, {run.pressed: context.log.live[run.pressed]})
        return
    step = advance(context, changes, done.encounter, done.changed, run.pressed)
    if action.ends_fight:
        step = with_absentees_rested(context, step)
    viewer = context.public
    if shows_itself(viewer, action):
        step = replace(step, shown=action.by)
        changes.hide_in_tracker(action.by, False)
    note_dealer(context, viewer, action, done)
    report, speaker = report_for(viewer, action, done), context.speaker(viewer)
    means = run.initiator.means
    quiet = means == "sheet" or (action.is_nudge and (context.request.values or means == "tactics"))
    card = None if quiet else chat_card(report, viewer, speaker)
    step = replace(
        step,
        action=action,
        dice=run.dice,
        rolls=done.rolls,
        events=done.events,
        card=changes.new_id("card") if card else None,
        buttons=tuple(buttons_of(context, changes, action, done, report if card else None)),
        joined=joined,
        witnessed=witnessed(viewer, report, done) if card else None,
    )
    context.scene.add_step(step)
    make_latest(context, changes, step)
    if card and step.card:
        dice = () if run.amends or run.typed else tuple([Die(*die) for die in card.dice])
        author = signatory(viewer, action)
        floats = tuple(floating_texts(report.events, viewer, speaker))
        changes.cards.append(ChatMessage(step.card, to_html(card), author, chat_buttons(context, step), dice, floats))
    announce_secret_attacks(context, changes, step)
    announce_secret_rulings(context, changes, step)
    if step.changes_round:
        on_round_changed(context, changes)


def announce_secret_attacks(context: RequestContext, changes: Changes, step: Step) -> None:
    """Tell the GM of the attacks on offer that no card can show, such as a hidden foe's free attack."""

    def words(offer: Action, voice: Speaker) -> str:
        return voice.say("daemon.secret_offer", what=voice.offer(offer))

    for button in step.buttons:
        if button.offer and button.offer.is_attack and not button.public:
            to_gm = context.speaker(Viewer.as_gm(context.encounter))
            changes.notify(gms=True, text=Translated(to_gm, partial(words, button.offer)))


def announce_secret_rulings(context: RequestContext, changes: Changes, step: Step) -> None:
    """Tell the GM, in one notice, of the rulings on offer that the players are not told of, such as a flight."""

    def words(voice: Speaker) -> str:
        rest = [voice.say("daemon.more_offers", count=len(offers) - MOST_ANNOUNCED)] if offers[MOST_ANNOUNCED:] else []
        return voice.say("daemon.secret_offers", offers=" · ".join([*map(voice.offer, offers[:MOST_ANNOUNCED]), *rest]))

    if offers := [each.offer for each in step.buttons if each.offer and each.offer.offered_in_secret]:
        changes.notify(gms=True, text=Translated(context.speaker(Viewer.as_gm(context.encounter)), words))


def with_absentees_rested(context: RequestContext, step: Step) -> Step:
    """End the fight for deleted tokens' fighters too. Return the step with what has worn off them."""
    before, after = dict(step.before.fighters), dict(step.after.fighters)
    for key, was in context.scene.absentees().items():
        rested = after_the_fight(was)
        if (rested.wounds, rested.conditions) != (was.wounds, was.conditions):
            context.scene.set_absent(key, rested)
            before[key], after[key] = apart(was, rested), apart(rested, was)
    return replace(step, before=replace(step.before, fighters=before), after=replace(step.after, fighters=after))


def did_nothing(before: Encounter, done: Done) -> bool:
    """Whether an action changed nothing, rolled nothing and offers nothing."""
    after = done.encounter
    same = (before.round, before.scene, before.ground) == (after.round, after.scene, after.ground)
    return same and not (done.changed or done.rolls or done.offers or done.choices)


def advance(
    context: RequestContext, changes: Changes, after: Encounter, changed: tuple[str, ...], pressed: str | None = None
) -> Step:
    """Move the fight on, and return the step that would take it back. It is still to be added and made the latest."""
    log, before = context.log, context.encounter
    changes.set_encounter(after, changed)
    after = context.encounter  # in which twins are alike
    deltas = StateDelta.of(before, after, changed), StateDelta.of(after, before, changed)
    closed = dict(log.live) if before.round != after.round else stale_buttons(context, changed, deltas)
    if pressed in log.live:
        closed[pressed] = log.live[pressed]
    log.undone = []
    return Step(context.scene.store.next_step_id(), log.top, None, *deltas, closed=closed, opening=log.opening)


def make_latest(context: RequestContext, changes: Changes, step: Step) -> None:
    """Make this the next step to be undone, and its buttons the live ones."""
    log = context.log
    close_buttons(context, changes, step.closed)
    log.live |= {button.id: step.id for button in step.buttons}
    log.top = step.id
    owe_experience(context, changes, step.before, step.after)
    if step.changes_round:
        log.opening = step.id
    if step.turns:
        log.turn_left, changes.turn = step.turns[1], step.turns[1].token
    changes.refresh_windows = True


def on_round_changed(context: RequestContext, changes: Changes) -> None:
    """Drop what was waiting, and open the players' reminders, or their report and the GM's aftermath."""
    board, encounter = context.scene.board, context.encounter
    pending.withdraw_all(context, changes)
    players = board.users_of(board.players & encounter.fighters.keys())
    if encounter.round == 0:
        changes.notify(gms=True, open=Look("aftermath"))
    if players:
        changes.notify(players, open=Look("reminder" if encounter.round else "report"))
