"""Welcoming a world's writer, once Foundry's world and the journal agree on where the fight stands."""

import structlog

from bridge.daemon.peer import Peer
from bridge.install import package
from bridge.play import badges
from bridge.play.state.world import World
from bridge.protocol import PROTOCOL
from bridge.protocol.inbound import Settle
from bridge.protocol.outbound import Labelled, Mismatch, Welcome
from bridge.protocol.reading import ProtocolError

log = structlog.get_logger()


def welcome(peer: Peer, world: World) -> None:
    """Send the writer its welcome and any delivery that it missed; or the GM's choices, if the two do not agree."""
    hello, speaker, adapter = peer.require_hello(), peer.speaker, peer.adapter
    world.roll_back()
    if not world.fits(hello.mark):
        log.warning("the world does not match the journal", world=hello.world)
        choices = tuple(Labelled(each, speaker.term("mismatch", each)) for each in world.remedies(hello.mark))
        peer.send_message(Mismatch(speaker.say("daemon.mismatch_title"), speaker.say("daemon.mismatch"), choices))
        return
    pending = [] if hello.mark == world.head.mark else [world.last_delivery()]
    wanted = adapter.paths, adapter.item_types, adapter.item_fields
    peer.send_message(Welcome(PROTOCOL, package.version(), badges.statuses(speaker, adapter), *wanted, len(pending)))
    for delivery in pending:
        peer.send_message(delivery)
    peer.welcomed = True
    log.info("world connected", world=hello.world, user=hello.user, origin=peer.origin)


def settle_mismatch(peer: Peer, world: World, settle: Settle, *, is_writer: bool) -> None:
    """Apply the GM's choice, and welcome the writer. Raises `ProtocolError` unless that choice was on offer."""
    mark = peer.require_hello().mark
    if peer.welcomed or not is_writer or world.fits(mark):
        raise ProtocolError("out_of_order", "There is no mismatch to settle.")
    if settle.choice not in world.remedies(mark):
        raise ProtocolError("malformed", "That choice was not offered.", "choice")
    world.settle(settle.choice, mark)
    log.info("mismatch settled", world=world.id, choice=settle.choice)
    welcome(peer, world)
