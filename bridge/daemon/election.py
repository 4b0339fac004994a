"""Which tab writes for each world."""

from collections.abc import Callable

from bridge.daemon.peer import Peer
from bridge.protocol.outbound import Elected, Standby


class WriterElection:
    """Each world's tabs in line: the first is its writer, and the others are on standby.

    `on_writer_left` is called with the world's id.
    """

    def __init__(self, on_writer_left: Callable[[str], None]) -> None:
        self._on_writer_left = on_writer_left
        self._lines: dict[str, list[Peer]] = {}

    def writer(self, world: str) -> Peer:
        return self._lines[world][0]

    def writers(self) -> list[Peer]:
        return [line[0] for line in self._lines.values()]

    def join(self, peer: Peer, world: str) -> None:
        """Put the peer at the end of the world's line, unless it is in it already. It leaves any other world's."""
        if peer.hello and peer.hello.world != world:
            self.leave(peer)
        line = self._lines.setdefault(world, [])
        if peer not in line:
            line.append(peer)

    def leave(self, peer: Peer) -> None:
        """Take the peer out of its line. If it was the writer, the tab that has waited longest is elected."""
        if peer.hello is None:
            return
        world, peer.hello, peer.welcomed = peer.hello.world, None, False
        line = self._lines[world]
        was_writer = line[0] is peer
        line.remove(peer)
        if was_writer:
            self._on_writer_left(world)
            if line:
                line[0].send_message(Elected())
        if not line:
            del self._lines[world]

    def take_over(self, peer: Peer) -> None:
        """Elect the peer, and put the writer on standby. The peer must then say hello again."""
        hello = peer.require_hello()
        line = self._lines[hello.world]
        if line[0] is not peer:
            line[0].welcomed = False
            line[0].send_message(Standby(hello.user))
            line.remove(peer)
            line.insert(0, peer)
        peer.welcomed = False
        peer.send_message(Elected())
