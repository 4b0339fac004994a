"""The daemon's side of the protocol, with no socket: each message goes to its handler, and each failure is answered."""

import dataclasses
import time
from collections.abc import Callable
from functools import partial

import structlog
from msgspec import Raw
from msgspec.structs import replace

from bridge.daemon.admission import Admission, version_error
from bridge.daemon.election import WriterElection
from bridge.daemon.peer import Peer
from bridge.daemon.request_checks import RequestChecks
from bridge.daemon.welcome import settle_mismatch, welcome
from bridge.install import checkup
from bridge.play.context import JobKey, Jobs, RequestContext
from bridge.play.dice_source import DiceSource
from bridge.play.serving import serve
from bridge.play.state.world import World
from bridge.protocol import PROTOCOL
from bridge.protocol.inbound import Hello, Inbound, Pair, Recall, Request, Settle, TakeOver
from bridge.protocol.outbound import Error, Reply, Show, Standby
from bridge.protocol.reading import ProtocolError, outline_of, read_message
from bridge.storage.access import Access
from bridge.storage.database import StorageError
from bridge.storage.journal import Journal
from bridge.systems import adapter_for
from bridge.tables.corrections import with_corrections
from bridge.text import Speaker, language_of
from bridge.text.translated import Translated, in_parts
from rules_core import BadData, Rulebook

__all__ = ["Conversation", "Peer"]

log = structlog.get_logger()


class Conversation:
    """Answers the messages of every peer. Call `receive` with each frame, and `leave` when a connection closes."""

    def __init__(
        self,
        journal: Journal,
        access: Access,
        rulebook: Rulebook,
        dice: DiceSource,
        jobs: Jobs,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.access, self.rulebook = access, rulebook
        self.port = 0  # the one that it is heard on, once there is one
        self._journal, self._dice, self._jobs = journal, dice, jobs
        self._admission = Admission(access, now)
        self._election = WriterElection(self._unload_world)
        self._checks = RequestChecks(now)
        self._worlds: dict[str, World] = {}

    def receive(self, peer: Peer, frame: str | bytes) -> None:
        """Handle one frame. It never raises: whatever goes wrong is answered as an error, and changes nothing."""
        try:
            self._dispatch(peer, read_message(frame))
        except Exception as error:
            self._answer_error(peer, frame, as_protocol_error(error, peer.speaker))

    def may_slice(self, peer: Peer) -> bool:
        """Whether to let its next message pause: only if there is another world to give way to."""
        return peer.welcomed and len(self._election.writers()) > 1

    def leave(self, peer: Peer) -> None:
        """Forget a peer whose connection has closed. If it was a writer, another tab takes its place."""
        self._election.leave(peer)

    def notify_gms(self, key: str, **args: object) -> None:
        """Show a notice to the GMs of every world."""
        for writer in self.welcomed_writers():
            text, translations = in_parts(Translated.say(writer.speaker, key, **args))
            writer.send_message(Show("", gms=True, text=text, translations=translations))

    def show_job(self, key: JobKey) -> None:
        """Refresh the window of a job that has news, for its world's GMs."""
        for writer in self.welcomed_writers():
            if writer.require_hello().world == key.world:
                writer.send_message(Show("", gms=True, only=key.window))

    def writers(self) -> list[Peer]:
        return self._election.writers()

    def welcomed_writers(self) -> list[Peer]:
        return [writer for writer in self._election.writers() if writer.welcomed]

    def rules(self) -> Rulebook:
        """Return the rulebook for the next request."""
        return self.rulebook

    def world(self, id: str) -> World:
        """Return a world, read from the journal on first use."""
        if id not in self._worlds:
            self._worlds[id] = World(self._journal, id)
        return self._worlds[id]

    def _unload_world(self, id: str) -> None:
        log.info("writer left", world=id)
        self._worlds.pop(id, None)

    def _dispatch(self, peer: Peer, message: Inbound) -> None:
        match message:
            case Request():
                self._serve(peer, message)
            case Pair():
                self._admission.pair(peer, message)
            case Hello():
                self._admit(peer, message)
            case TakeOver():
                self._election.take_over(peer)
            case Settle():
                id = peer.require_hello().world
                settle_mismatch(peer, self.world(id), message, is_writer=self._election.writer(id) is peer)
            case Recall():
                receipt = self.world(peer.require_welcome().world).receipt(message.user, message.id)
                peer.send_message(Raw(receipt.reply) if receipt else Reply(message.id, message.user, "unknown"))

    def _admit(self, peer: Peer, hello: Hello) -> None:
        pairing = self._admission.check_hello(peer, hello)
        self._election.join(peer, hello.world)
        peer.pairing, peer.hello, peer.welcomed = pairing, hello, False
        peer.adapter = adapter_for(hello.system, hello.hits_path)
        writer = self._election.writer(hello.world)
        if writer is peer:
            welcome(peer, self.world(hello.world))
        else:
            peer.send_message(Standby(writer.require_hello().user))

    def _serve(self, peer: Peer, request: Request) -> None:
        hello = peer.require_welcome()
        world = self.world(hello.world)
        scene = world.scene(request.facts.scene)
        intent = self._checks.intent_to_serve(peer, world, scene, request)
        if intent is None:
            return

        world.note_dice_of(request)
        users, adapter = world.real_dice_users, peer.adapter
        if adapter.item_types:
            adapter = dataclasses.replace(adapter, corrections=world.corrections)
        language = language_of(hello.language)
        rules, data_dir = self.rules(), self._journal.file.parent
        doctor = partial(checkup.report, data_dir, self.port)
        context = RequestContext(
            request, scene, rules, adapter, self._dice, self._jobs, language, users, data_dir, doctor, world.uploads
        )
        messages, corrections, rulings = serve(world, context, intent)
        if corrections:  # at once: the data folder is only looked at every so often
            self.rulebook = replace(self.rulebook, tables=with_corrections(self.rulebook.tables, corrections))
        if rulings:
            self.rulebook = replace(self.rulebook, rulings=rulings)
        for message in messages:
            peer.send_message(message)

    def _answer_error(self, peer: Peer, frame: str | bytes, error: ProtocolError) -> None:
        outline = outline_of(frame)
        if outline.type == "hello" and type(outline.protocol) is int and outline.protocol != PROTOCOL:
            error = version_error(Speaker(), str(outline.version)[:20], outline.protocol > PROTOCOL)
        if peer.welcomed and peer.hello and peer.hello.world in self._worlds:
            self._worlds[peer.hello.world].roll_back()  # the message may have held facts
        id, user = (each if isinstance(each, str) and len(each) <= 200 else None for each in (outline.id, outline.user))
        peer.send_message(Error(error.code, error.text, error.field, id, user))


def as_protocol_error(error: Exception, speaker: Speaker) -> ProtocolError:
    """Return what the peer is told of an exception. One that is not the peer's doing is logged."""
    match error:
        case ProtocolError():
            return error
        case BadData():
            return ProtocolError("malformed", f"{error}.".replace("?.", "?"), error.path or None)
        case StorageError():
            log.error("storage failed", problem=str(error))
            return ProtocolError("storage", speaker.say("daemon.storage", problem=str(error)))
    log.exception("request failed", exc_info=error)
    return ProtocolError("internal", speaker.say("daemon.internal"))
