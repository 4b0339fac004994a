"""Who is let in: pairing codes, tokens and versions."""

from collections.abc import Callable

import structlog

from bridge.daemon.peer import Peer
from bridge.daemon.rate_limiter import RateLimiter
from bridge.install import package
from bridge.protocol import PROTOCOL
from bridge.protocol.inbound import Hello, Pair
from bridge.protocol.outbound import Paired
from bridge.protocol.reading import ProtocolError
from bridge.storage.access import Access
from bridge.text import Speaker, language_of

WRONG_CODES = 5  # a minute, from one origin

log = structlog.get_logger()


class Admission:
    """Gives tokens for pairing codes, and checks the token and the version of each hello."""

    def __init__(self, access: Access, now: Callable[[], float]) -> None:
        self._access = access
        self._wrong_codes = RateLimiter(WRONG_CODES, WRONG_CODES / 60, now)

    def pair(self, peer: Peer, pair: Pair) -> None:
        """Send the peer a token for its code. Raises `ProtocolError`."""
        if not self._wrong_codes.allows(peer.origin):
            raise ProtocolError("too_many", peer.speaker.say("daemon.too_many_codes"))
        token = self._access.redeem(pair.code, peer.origin, pair.label[:100])
        if token is None:
            self._wrong_codes.spend(peer.origin)
            raise ProtocolError("bad_code", peer.speaker.say("daemon.bad_code"), "code")
        log.info("paired", origin=peer.origin)
        peer.send_message(Paired(token))

    def check_hello(self, peer: Peer, hello: Hello) -> str:
        """Return the id of the hello's token. Raises `ProtocolError` for a bad token or another version."""
        speaker = Speaker(language_of(hello.language))
        pairing = self._access.identify(hello.token, peer.origin)
        if pairing is None:
            raise ProtocolError("bad_token", speaker.say("daemon.bad_token"), "token")
        theirs, ours = package.series(hello.version), package.series(package.version())
        if hello.protocol != PROTOCOL or theirs != ours:
            raise version_error(speaker, hello.version, (hello.protocol, theirs) > (PROTOCOL, ours))
        return pairing


def version_error(speaker: Speaker, module: str, module_is_newer: bool) -> ProtocolError:
    """Return the error that says whether to update the module or the daemon."""
    key = "daemon.update_daemon" if module_is_newer else "daemon.update_module"
    return ProtocolError("version", speaker.say(key, module=module, daemon=package.version()), "version")
