"""The intents `answer` and `cancel`: settling an action that waits."""

from msgspec.structs import replace

from bridge import views
from bridge.play import pending
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.overtaking import is_amendable
from bridge.play.recruiting import recruit
from bridge.play.running import reply_to, run_action
from bridge.play.state.characters import Character
from bridge.play.state.pending import PendingAction
from bridge.play.table_corrections import doubtful_at, remember_answer, with_new_corrections
from bridge.protocol.intents import Answer, Cancel
from bridge.protocol.outbound import Reply
from bridge.views.words import headline
from rules_core import Question, outcome
from rules_core.actions.join import Join
from rules_core.book.tables import read_cell


def answer(context: RequestContext, changes: Changes, intent: Answer) -> Reply:
    """Give a waiting action its die, ruling or approval, and run it again."""
    run = pending.waiting_action(context, intent.question)
    if not pending.may_answer(context, run):
        raise Declined("daemon.not_your_question")
    given = views.read_answer(context.request.values) if intent.answer is None else intent.answer
    if run.question:
        run = (with_die if run.question.kind == "die" else with_ruling)(context, run, run.question, given)
        if run.question and given is not None:
            remember_answer(context, changes, run.question, given)
    elif not isinstance(given, bool):
        raise Declined("daemon.bad_option")
    elif not given:
        pending.withdraw(context, changes, intent.question, "daemon.rejected")
        return context.reply(open=pending.next_question(context))

    reply = resume(context, changes, intent.question, run)
    if changes.table_corrections:
        resume_settled(with_new_corrections(context, changes), changes)
    return reply if reply.open else replace(reply, open=pending.next_question(context))


def resume(context: RequestContext, changes: Changes, key: str, run: PendingAction) -> Reply:
    """Run again the action that waited under this key. If it can no longer be done, both sides are told."""
    del context.log.waiting[key]
    changes.refresh_windows = True
    entrant = run.action.entrant
    token = context.scene.board.tokens.get(entrant.id) if entrant else None
    if entrant and token:  # it may have been moved or hidden while its sheet waited
        run = replace(run, action=Join(fighter=recruit(token, Character(entrant.side, entrant.sheet))))
    if (run.amends and not is_amendable(context, run.amends)) or (entrant and not token):
        reply = context.reply("refused", context.voice.say("daemon.stale"))
    else:
        reply = reply_to(context, run_action(context, changes, run))
    if reply.status == "refused":  # by a notice, since the window that would show the refusal is about to close
        what = headline(context.voice, run.action)
        changes.notify([context.sender.id], text=context.voice.say("daemon.failed", what=what, reason=reply.text))
        if run.initiator.id != context.sender.id:
            pending.tell_initiator(context, changes, run, "daemon.lapsed")
    return reply


def resume_settled(context: RequestContext, changes: Changes) -> None:
    """Run the other actions that waited on a doubt which is now settled, as in a group's attack."""
    waiting = context.log.waiting
    for key, run in list(waiting.items()):
        if key in waiting and run.question and (spot := run.question.spot) and not doubtful_at(context, spot):
            resume(context, changes, key, run)


def with_die(
    context: RequestContext, run: PendingAction, question: Question, given: outcome.Answer | None
) -> PendingAction:
    """Return the action with one more typed die; with none given, the daemon rolls for that fighter from now on."""
    if given is None:
        return replace(run, typed=run.typed - {question.by})
    if not pending.may_type_dice(context):
        raise Declined("daemon.no_real_dice")
    if type(given) is not int or not 1 <= given <= question.sides:
        raise Declined("daemon.bad_die", sides=question.sides)
    return replace(run, dice=run.dice | {question.name: [*run.dice.get(question.name, ()), given]})


def with_ruling(
    context: RequestContext, run: PendingAction, question: Question, given: outcome.Answer | None
) -> PendingAction:
    """Return the action with the GM's reading of a cell, or its pick among the options."""
    if question.kind == "cell" and (given is None or read_cell(str(given)) is None):
        raise Declined("daemon.bad_cell")
    if given is None or (question.kind == "choice" and given not in [each.answer for each in question.options]):
        raise Declined("daemon.bad_option")
    return replace(run, action=replace(run.action, answers={**run.action.answers, question.name: given}))


def cancel(context: RequestContext, changes: Changes, intent: Cancel) -> Reply:
    """Drop a waiting action."""
    run = pending.waiting_action(context, intent.question)
    if not pending.may_withdraw(context, run):
        raise Declined("daemon.gm_only")
    pending.withdraw(context, changes, intent.question, "daemon.cancelled")
    return context.reply()
