"""Passing awarded experience on to the actors of a game system that keeps it.

The system and the GM add to an actor's experience too, so Estoc never sets it: each award, undo or redo leaves an
amount owed, which the same commit turns into one write. If the token is deleted, the amount waits for its return.
"""

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.state.steps import StateDelta
from bridge.protocol.facts import Token
from bridge.protocol.outbound import Write


def owe_experience(context: RequestContext, changes: Changes, start: StateDelta, end: StateDelta) -> None:
    """Note the experience that actors gain or lose in going from one side of a step to the other."""
    if not context.adapter.keeps_experience:
        return
    for key, now in end.fighters.items():
        if now and (was := start.fighters[key]) and now.experience != was.experience:
            context.scene.owe(key, now.experience - was.experience)
            changes.touch(*context.scene.twins(key))


def experience_writes(context: RequestContext, token: Token) -> tuple[Write, ...]:
    """Return, once, the write that gives a token's actor what it is owed."""
    points = context.scene.take_owed(token.id) if context.adapter.keeps_experience else 0
    return context.adapter.credit(token, points) if points else ()
