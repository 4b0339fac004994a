"""One browser tab that is connected to the daemon."""

from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec import Raw

from bridge.protocol.inbound import Hello
from bridge.protocol.outbound import Outbound, Show
from bridge.protocol.reading import ProtocolError
from bridge.storage.store import encode
from bridge.systems.adapter import Adapter
from bridge.text import Speaker, language_of


@dataclass(eq=False)
class Peer:
    """One connection, and what it has said of itself. `send` takes a frame of JSON and must not block."""

    origin: str
    send: Callable[[bytes], None]
    pairing: str | None = None  # the id of its token, once it has said hello
    hello: Hello | None = None
    adapter: Adapter = field(default_factory=Adapter)
    welcomed: bool = False

    @property
    def speaker(self) -> Speaker:
        return Speaker(language_of(self.hello.language if self.hello else "en"))

    def send_message(self, message: Outbound | Raw) -> None:
        self.send(encode(message))

    def notify_gms(self, key: str, **args: object) -> None:
        """Show a notice to its world's GMs."""
        self.send_message(Show("", gms=True, text=self.speaker.say(key, **args)))

    def require_hello(self) -> Hello:
        """Return its hello. Raises `ProtocolError` if none was accepted."""
        if self.hello is None:
            raise ProtocolError("out_of_order", "Say hello first, with a token.")
        return self.hello

    def require_welcome(self) -> Hello:
        """Return its hello. Raises `ProtocolError` unless it is its world's writer, and was welcomed."""
        hello = self.require_hello()
        if not self.welcomed:
            raise ProtocolError("out_of_order", "Only the tab that was last welcomed may send requests.")
        return hello
