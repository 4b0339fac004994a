"""The daemon's side of the protocol, with no socket: frames come in, and frames go into peers' outboxes."""

import dataclasses
import time
from collections.abc import Callable
from dataclasses import dataclass, field

import structlog
from msgspec import Raw
from msgspec.structs import replace

from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.rate_limiter import RateLimiter
from bridge.install import package
from bridge.play import badges
from bridge.play.context import RequestContext
from bridge.play.dice_source import DiceSource
from bridge.play.intents.table import INTENTS
from bridge.play.serving import serve
from bridge.play.state.world import World, digest
from bridge.protocol import PROTOCOL
from bridge.protocol.inbound import Hello, Inbound, Pair, Recall, Request, Settle, TakeOver
from bridge.protocol.outbound import Elected, Error, Labelled, Mismatch, Outbound, Paired, Reply, Show, Standby, Welcome
from bridge.protocol.reading import Fault, outline_of, read_intent, read_message
from bridge.storage.access import Access
from bridge.storage.database import StorageError
from bridge.storage.journal import Journal
from bridge.storage.store import encode
from bridge.systems import adapter_for
from bridge.systems.adapter import Adapter
from bridge.tables.corrections import with_corrections
from bridge.text import Speaker, language_of
from rules_core import BadData, Rulebook

WRONG_CODES = 5  # a minute, from one origin
PLAYER_REQUESTS = 20  # a second
PLAYER_BURST = 60

log = structlog.get_logger()


@dataclass(eq=False)
class Peer:
    """One connection. `send` takes a frame of JSON and must not block."""

    origin: str
    send: Callable[[bytes], None]
    pairing: str | None = None  # the id of its token, once it has said hello
    hello: Hello | None = None
    adapter: Adapter = field(default_factory=Adapter)
    welcomed: bool = False

    @property
    def speaker(self) -> Speaker:
        return Speaker(language_of(self.hello.language if self.hello else "en"))

    def tell(self, message: Outbound | Raw) -> None:
        self.send(encode(message))


class Conversation:
    def __init__(
        self,
        journal: Journal,
        access: Access,
        rulebook: Rulebook,
        dice: DiceSource,
        jobs: BackgroundJobs,
        now: Callable[[], float] = time.monotonic,
    ) -> None:
        self.access, self.rulebook = access, rulebook
        self._journal, self._dice, self._jobs = journal, dice, jobs
        self._guesses = RateLimiter(WRONG_CODES, WRONG_CODES / 60, now)
        self._requests = RateLimiter(PLAYER_BURST, PLAYER_REQUESTS, now)
        self._worlds: dict[str, World] = {}
        self._queues: dict[str, list[Peer]] = {}  # by world: the writer, then those on standby

    def receive(self, peer: Peer, frame: str | bytes) -> None:
        """Never raises. Whatever goes wrong is answered as an error, and changes nothing."""
        try:
            self._dispatch(peer, read_message(frame))
        except Fault as fault:
            self._answer_fault(peer, frame, fault)
        except BadData as error:
            self._answer_fault(peer, frame, Fault("malformed", f"{error}.".replace("?.", "?"), error.path or None))
        except StorageError as error:
            log.error("storage failed", problem=str(error))
            self._answer_fault(peer, frame, Fault("storage", peer.speaker.say("daemon.storage", problem=str(error))))
        except Exception:
            log.exception("request failed")
            self._answer_fault(peer, frame, Fault("internal", peer.speaker.say("daemon.internal")))

    def leave(self, peer: Peer) -> None:
        """Call it when a connection closes. The tab that has waited longest takes the writer's place."""
        if peer.hello is None:
            return
        world, peer.hello, peer.welcomed = peer.hello.world, None, False
        queue = self._queues[world]
        wrote = queue[0] is peer
        queue.remove(peer)
        if wrote:
            log.info("writer left", world=world)
            self._worlds.pop(world, None)
            if queue:
                queue[0].tell(Elected())
        if not queue:
            del self._queues[world]

    def tell_gms(self, key: str = "", **args: object) -> None:
        """A notice for the GMs of every world. With no message, their windows are only refreshed."""
        for writer, *_ in self._queues.values():
            if writer.welcomed:
                writer.tell(Show("", gms=True, text=key and writer.speaker.say(key, **args)))

    def rules(self) -> Rulebook:
        """Return the rulebook for the next request."""
        return self.rulebook

    def world(self, id: str) -> World:
        if id not in self._worlds:
            self._worlds[id] = World(self._journal, id)
        return self._worlds[id]

    def _dispatch(self, peer: Peer, message: Inbound) -> None:
        match message:
            case Request():
                self._request(peer, message)
            case Pair():
                self._pair(peer, message)
            case Hello():
                self._hello(peer, message)
            case TakeOver():
                self._take_over(peer)
            case Settle():
                self._settle(peer, message)
            case Recall():
                receipt = self.world(self._writer(peer).world).receipt(message.user, message.id)
                peer.tell(Raw(receipt.reply) if receipt else Reply(message.id, message.user, "unknown"))

    def _answer_fault(self, peer: Peer, frame: str | bytes, fault: Fault) -> None:
        outline = outline_of(frame)
        if outline.type == "hello" and type(outline.protocol) is int and outline.protocol != PROTOCOL:
            fault = version_fault(Speaker(), str(outline.version)[:20], outline.protocol > PROTOCOL)
        if peer.welcomed and peer.hello and peer.hello.world in self._worlds:
            self._worlds[peer.hello.world].roll_back()  # the message may have held facts
        id, user = (each if isinstance(each, str) and len(each) <= 200 else None for each in (outline.id, outline.user))
        peer.tell(Error(fault.code, fault.text, fault.field, id, user))

    # Admission

    def _pair(self, peer: Peer, pair: Pair) -> None:
        if not self._guesses.allows(peer.origin):
            raise Fault("too_many", peer.speaker.say("daemon.too_many_codes"))
        token = self.access.redeem(pair.code, peer.origin, pair.label[:100])
        if token is None:
            self._guesses.spend(peer.origin)
            raise Fault("bad_code", peer.speaker.say("daemon.bad_code"), "code")
        log.info("paired", origin=peer.origin)
        peer.tell(Paired(token))

    def _hello(self, peer: Peer, hello: Hello) -> None:
        speaker = Speaker(language_of(hello.language))
        pairing = self.access.identify(hello.token, peer.origin)
        if pairing is None:
            raise Fault("bad_token", speaker.say("daemon.bad_token"), "token")
        theirs, ours = package.series(hello.version), package.series(package.version())
        if hello.protocol != PROTOCOL or theirs != ours:
            raise version_fault(speaker, hello.version, (hello.protocol, theirs) > (PROTOCOL, ours))
        if peer.hello and peer.hello.world != hello.world:
            self.leave(peer)
        queue = self._queues.setdefault(hello.world, [])
        if peer not in queue:
            queue.append(peer)
        peer.pairing, peer.hello, peer.welcomed = pairing, hello, False
        peer.adapter = adapter_for(hello.system, hello.hits_path)
        if queue[0] is peer:
            self._welcome(peer, hello)
        else:
            peer.tell(Standby(queue[0].hello.user if queue[0].hello else ""))

    def _welcome(self, peer: Peer, hello: Hello) -> None:
        world, speaker = self.world(hello.world), peer.speaker
        world.roll_back()
        if not world.fits(hello.mark):
            log.warning("the world does not match the journal", world=hello.world)
            choices = tuple(Labelled(each, speaker.term("mismatch", each)) for each in world.remedies(hello.mark))
            peer.tell(Mismatch(speaker.say("daemon.mismatch_title"), speaker.say("daemon.mismatch"), choices))
            return
        pending = [] if hello.mark == world.head.mark else [world.last_delivery()]
        adapter = peer.adapter
        wanted = adapter.paths, adapter.item_types, adapter.item_fields
        peer.tell(Welcome(PROTOCOL, package.version(), badges.statuses(speaker, adapter), *wanted, len(pending)))
        for delivery in pending:
            peer.tell(delivery)
        peer.welcomed = True
        log.info("world connected", world=hello.world, user=hello.user, origin=peer.origin)

    def _take_over(self, peer: Peer) -> None:
        hello = self._admitted(peer)
        queue = self._queues[hello.world]
        if queue[0] is not peer:
            queue[0].welcomed = False
            queue[0].tell(Standby(hello.user))
            queue.remove(peer)
            queue.insert(0, peer)
        peer.welcomed = False
        peer.tell(Elected())

    def _settle(self, peer: Peer, settle: Settle) -> None:
        hello = self._admitted(peer)
        world = self.world(hello.world)
        if peer.welcomed or self._queues[hello.world][0] is not peer or world.fits(hello.mark):
            raise Fault("out_of_order", "There is no mismatch to settle.")
        if settle.choice not in world.remedies(hello.mark):
            raise Fault("malformed", "That choice was not offered.", "choice")
        world.settle(settle.choice, hello.mark)
        log.info("mismatch settled", world=hello.world, choice=settle.choice)
        self._welcome(peer, hello)

    def _admitted(self, peer: Peer) -> Hello:
        if peer.hello is None:
            raise Fault("out_of_order", "Say hello first, with a token.")
        return peer.hello

    def _writer(self, peer: Peer) -> Hello:
        hello = self._admitted(peer)
        if not peer.welcomed:
            raise Fault("out_of_order", "Only the tab that was last welcomed may send requests.")
        return hello

    # Requests

    def _request(self, peer: Peer, request: Request) -> None:
        hello, sender = self._writer(peer), request.sender
        world = self.world(hello.world)
        scene = world.scene(request.facts.scene)
        behind = request.mark != world.head.mark
        if behind and not world.fits(request.mark):
            raise Fault("out_of_order", "The world's mark does not fit the journal: say hello again.", "mark")
        if behind:
            peer.tell(world.last_delivery())
        if request.facts.full or scene.board.measured:
            scene.board.absorb(request.facts)

        if not sender.gm:
            if not self._requests.allows((world.id, sender.id)):
                voice = Speaker(language_of(request.language or hello.language))
                peer.tell(Reply(request.id, sender.id, "refused", voice.say("daemon.too_fast", most=PLAYER_REQUESTS)))
                return
            self._requests.spend((world.id, sender.id))
        intent = read_intent(request)
        if INTENTS[type(intent)].once and (receipt := world.receipt(sender.id, request.id)):
            if receipt.body != digest(request):
                raise Fault("reused_id", "This id was already used for another request.", "id")
            peer.tell(Raw(receipt.reply))
            return
        if behind:
            raise Fault("behind", "Write the last delivery, then send the request again.", "mark")
        if not scene.board.measured:
            raise Fault("no_facts", "The first facts of a scene must be full.", "facts.full")

        users, adapter = world.real_dice_users, peer.adapter
        (users.add if request.real_dice else users.discard)(sender.id)
        if adapter.item_types:
            adapter = dataclasses.replace(adapter, corrections=world.corrections)
        language = language_of(hello.language)
        rules, data_dir = self.rules(), self._journal.file.parent
        context = RequestContext(request, scene, rules, adapter, self._dice, self._jobs, language, users, data_dir)
        messages, corrections = serve(world, context, intent)
        if corrections:  # at once: the data folder is only looked at every so often
            self.rulebook = replace(self.rulebook, tables=with_corrections(self.rulebook.tables, corrections))
        for message in messages:
            peer.tell(message)


def version_fault(speaker: Speaker, module: str, module_is_newer: bool) -> Fault:
    key = "daemon.update_daemon" if module_is_newer else "daemon.update_module"
    return Fault("version", speaker.say(key, module=module, daemon=package.version()), "version")
