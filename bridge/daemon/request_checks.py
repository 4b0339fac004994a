"""The checks that a request must pass before `play` serves it."""

from collections.abc import Callable

from msgspec import Raw

from bridge.daemon.peer import Peer
from bridge.daemon.rate_limiter import RateLimiter
from bridge.play.intents.table import INTENTS
from bridge.play.state.scene import SceneState
from bridge.play.state.world import World, digest
from bridge.protocol.inbound import Request
from bridge.protocol.intents import Intent
from bridge.protocol.outbound import Reply
from bridge.protocol.reading import ProtocolError, read_intent
from bridge.text import Speaker, language_of

PLAYER_REQUESTS = 20  # a second
PLAYER_BURST = 60


class RequestChecks:
    """Stops a request that is behind the journal, comes too fast, was served before, or lacks its scene's facts."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._player_requests = RateLimiter(PLAYER_BURST, PLAYER_REQUESTS, now)

    def intent_to_serve(self, peer: Peer, world: World, scene: SceneState, request: Request) -> Intent | None:
        """Return the request's intent, or None if the request was answered here. Raises `ProtocolError`.

        The scene takes in the request's facts even so, since the module sends each change only once.
        """
        sender = request.sender
        behind = request.mark != world.head.mark
        if behind and not world.fits(request.mark):
            raise ProtocolError("out_of_order", "The world's mark does not fit the journal: say hello again.", "mark")
        if behind:
            peer.send_message(world.last_delivery())
        if request.facts.full or scene.board.measured:
            scene.board.absorb(request.facts)

        if not sender.gm:
            if not self._player_requests.allows((world.id, sender.id)):
                voice = Speaker(language_of(request.language or peer.require_hello().language))
                too_fast = voice.say("daemon.too_fast", most=PLAYER_REQUESTS)
                peer.send_message(Reply(request.id, sender.id, "refused", too_fast))
                return None
            self._player_requests.spend((world.id, sender.id))
        intent = read_intent(request)
        if INTENTS[type(intent)].once and (receipt := world.receipt(sender.id, request.id)):
            if receipt.body != digest(request):
                raise ProtocolError("reused_id", "This id was already used for another request.", "id")
            peer.send_message(Raw(receipt.reply))
            return None
        if behind:
            raise ProtocolError("behind", "Write the last delivery, then send the request again.", "mark")
        if not scene.board.measured:
            raise ProtocolError("no_facts", "The first facts of a scene must be full.", "facts.full")
        return intent
