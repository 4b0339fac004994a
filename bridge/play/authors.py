"""Who made a change in Foundry, and telling a player that its change was not taken."""

from typing import get_args

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.state.pending import Initiator, Means
from bridge.protocol.facts import Aspect, Author, Token


def author_of(context: RequestContext, token: Token, aspect: Aspect, means: Means) -> Initiator:
    """Return who last changed this aspect of a token.

    A change that no GM's tab saw being made has the least rights of those who could have made it: its owner's.
    """
    sender = Initiator.of(context.sender, means)
    if token.authors is None:  # recorded by 0.1.0, which knew only the sender
        synced = context.request.intent.get("type") == "sync"
        by_player = not sender.gm if synced else bool(token.path)
        return replace(sender, gm=not (by_player and token.owners))
    if author := token.authors.get(aspect):
        return Initiator.of(author, means)
    if token.owners:
        return Initiator(token.owners[0], False, context.speaker().say("edits.somebody"), means)
    return replace(sender, gm=True)


def adopted(context: RequestContext, token: Token) -> Token:
    """Return a token with all its aspects as the GM's doing, as when the GM chooses to keep a restored map."""
    return replace(token, authors=dict.fromkeys(get_args(Aspect), Author(context.sender.id, gm=True)))


def refuse(changes: Changes, token: Token, aspect: Aspect, why: str) -> None:
    """Have a token put back as its fighter is, and say why. If nobody knows who changed it, the GM may have."""
    unknown = token.authors is not None and aspect not in token.authors
    changes.touch(token.id)
    changes.notify(token.owners, gms=unknown, text=why)
