"""Actions that wait for a die, a ruling or the GM's approval, and who is asked."""

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.state.pending import PendingAction
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from bridge.text.translated import Translated


def hold(context: RequestContext, changes: Changes, run: PendingAction) -> str:
    """Store an action until it is answered, and return its key. The sender is asked by the reply, others at once."""
    key = changes.new_id("question")
    context.log.waiting[key] = run
    changes.refresh_windows = True
    if run.initiator.means != "request" or not is_asked(context, run):
        ask(context, changes, key)
    return key


def ask(context: RequestContext, changes: Changes, key: str) -> None:
    """Open the question's window for those who are to answer it."""
    users = answerers(context, context.log.waiting[key])
    changes.notify(users, gms=not users, open=Look("question", subject=key))


def ask_again(context: RequestContext, changes: Changes) -> None:
    """Open for each user the oldest of its questions. The others queue under it."""
    oldest: dict[tuple[str, ...], str] = {}
    for key, run in context.log.waiting.items():
        oldest.setdefault(answerers(context, run), key)
    for key in oldest.values():
        ask(context, changes, key)


def next_question(context: RequestContext) -> Look | None:
    """Return the window of the oldest question that is put to the sender, if there is one."""
    asked = (key for key, run in context.log.waiting.items() if is_asked(context, run))
    return next((Look("question", subject=key) for key in asked), None)


def waiting_reply(context: RequestContext, key: str) -> Reply:
    """Return the reply that opens the question for the sender, or says who is waited for."""
    run = context.log.waiting[key]
    if is_asked(context, run):
        return context.reply("waiting", open=Look("question", subject=key))
    awaited = "daemon.waiting_for_die" if answerers(context, run) else "daemon.waiting_for_gm"
    return context.reply("waiting", context.voice.say(awaited))


def answerers(context: RequestContext, run: PendingAction) -> tuple[str, ...]:
    """Return the users who are asked for a die. With none, the question is the GM's."""
    question = run.question
    if question is None or question.kind != "die":
        return ()
    return (run.initiator.id,) if question.by == run.action.by else context.scene.board.owners(question.by)


def is_asked(context: RequestContext, run: PendingAction) -> bool:
    """Whether the question is put to the sender."""
    users = answerers(context, run)
    return context.sender.id in users or (context.sender.gm and not users)


def may_answer(context: RequestContext, run: PendingAction) -> bool:
    """Whether the sender may answer. The GM always may, for a player who has left the table."""
    return context.sender.gm or is_asked(context, run)


def may_type_dice(context: RequestContext) -> bool:
    return context.sender.gm or context.settings.real_dice


def may_withdraw(context: RequestContext, run: PendingAction) -> bool:
    """Whether the sender may drop the action. A player may drop only its own, and only before any die."""
    return context.sender.gm or (run.initiator.id == context.sender.id and not run.dice)


def waiting_action(context: RequestContext, key: str) -> PendingAction:
    """Return the action that waits under this key. Raises `Declined` if it has been settled."""
    if run := context.log.waiting.get(key):
        return run
    raise Declined("daemon.settled")


def withdraw(context: RequestContext, changes: Changes, key: str, message: str) -> None:
    """Drop a waiting action, and tell its initiator why. If it is an NPC's own, the rest of its batch goes too."""
    run = context.log.waiting.pop(key)
    tell_initiator(context, changes, run, message)
    if run.initiator.means == "tactics":
        context.log.batch = None
    changes.refresh_windows = True


def drop_batch(context: RequestContext, changes: Changes) -> None:
    """Drop the NPCs' turns that are still to be played, and whatever they wait for."""
    if batch := context.log.batch:
        for key in [key for key, run in context.log.waiting.items() if batch.includes(run)]:
            withdraw(context, changes, key, "daemon.lapsed")
        context.log.batch = None


def withdraw_all(context: RequestContext, changes: Changes) -> None:
    """Drop every waiting action, so that nothing asked for in another round fires by surprise."""
    log = context.log
    for key in list(log.waiting):
        withdraw(context, changes, key, "daemon.lapsed")
    log.batch, log.remarks, log.excused = None, [], {}


def withdraw_pointless(context: RequestContext, changes: Changes) -> None:
    """Drop the actions whose fighters have gone, and those held for an approval that is no longer required."""
    encounter = context.encounter
    for key, run in list(context.log.waiting.items()):
        if gone := {named for _, named in run.action.fighters_named() if named not in encounter.fighters}:
            if not (run.dice and gone & run.typed):  # or deleting one's token for a moment would take back a bad die
                withdraw(context, changes, key, "daemon.lapsed")
        elif run.initiator.means == "document":  # an edit of an actor waits at any table
            continue
        elif not (run.question or context.settings.approval or run.action.needs_consent(encounter)):
            withdraw(context, changes, key, "daemon.needs_no_approval")


def tell_initiator(context: RequestContext, changes: Changes, run: PendingAction, message: str) -> None:
    text = Translated(context.speaker(), lambda voice: voice.say(message, what=voice.verb(run.action.verb)))
    changes.notify([run.initiator.id], text=text)
