"""A player's changes to who a token is: giving it another actor, or making a new one in the middle of a fight."""

from msgspec.structs import replace

from bridge.play.authors import refuse
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.protocol.facts import Aspect, Token
from bridge.protocol.outbound import Link
from bridge.text.translated import Translated


def by_a_player(token: Token, aspect: Aspect) -> bool:
    author = (token.authors or {}).get(aspect)
    return author is not None and not author.gm


def takes_link(context: RequestContext, changes: Changes, token: Token, last: Token | None) -> bool:
    """Whether a token's actor is accepted. One that a player changed goes back, or it could pick a sounder body."""
    scene = context.scene
    shared = scene.links.get(token.id)
    was = last or replace(token, actor=shared or token.actor, linked=bool(shared), values={}, items=())
    if token.id not in context.encounter.fighters or (was.actor, was.linked) == (token.actor, token.linked):
        return True
    unseen = shared and token.owners and token.authors is not None and "link" not in token.authors
    if not (unseen or by_a_player(token, "link")):
        return True
    scene.board.assume(replace(token, actor=was.actor, linked=was.linked, owners=was.owners, values=was.values,
                               items=was.items, path=()))  # fmt: skip
    scene.board.put_back(token.id, link=Link(was.actor, was.linked))
    refuse(
        changes,
        replace(token, owners=was.owners),
        "link",
        Translated.say(context.speaker(), "edits.link", who=token.id),
    )
    return False


def is_smuggled_in(context: RequestContext, token: Token) -> bool:
    """Whether a player made this token during a fight, and the GM has not moved it since."""
    return bool(context.encounter.round) and by_a_player(token, "link") and by_a_player(token, "position")
