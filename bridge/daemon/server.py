"""The daemon's server: a websocket, and the module's manifest and zip, on the loopback interface alone."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from http import HTTPStatus

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from bridge.daemon.conversation import Conversation
from bridge.daemon.peer import Peer
from bridge.install import package
from bridge.pausing import in_slices
from bridge.protocol.reading import LARGEST_MESSAGE
from bridge.storage.database import StorageError

ORIGIN = re.compile(r"https?://[^\s/]{1,255}")
MOST_STRANGERS = 16  # connections that have shown no token
STRANGER_LIFE = 10.0  # seconds
STRANGER_MESSAGES = 20
LOOP_TURNS = 3  # in a pause: enough to read another world's request, serve it and send the answer

# Its debug lines hold whole frames, tokens included, and its errors are only ever a stranger's bad handshake.
quiet = logging.getLogger("estoc.sockets")
quiet.disabled = True


class Server:
    """Carries frames between sockets and the conversation. A stranger is a connection that has shown no token."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._sockets: dict[Peer, ServerConnection] = {}
        self._closing: set[asyncio.Task[None]] = set()
        self._paused: dict[str, asyncio.Event] = {}  # the worlds with a request half served, each set at its end

    def answer_http(self, socket: ServerConnection, request: Request) -> Response | None:
        """Answer a plain HTTP request, or refuse a handshake. Return None to let a handshake go on."""
        path, address = request.path.partition("?")[0], f"http://{package.HOST}:{socket.local_address[1]}"
        if path == "/module.json":
            return response(request, HTTPStatus.OK, package.manifest(address), "application/json")
        if path == f"/{package.MODULE_ID}.zip":
            return response(request, HTTPStatus.OK, package.zipped(address), "application/zip")
        if "Upgrade" not in request.headers:
            return response(request, HTTPStatus.NOT_FOUND, f"Estoc's module is at {address}/module.json\n".encode())
        origins = request.headers.get_all("Origin")
        if len(origins) != 1 or not ORIGIN.fullmatch(origins[0]):
            return response(request, HTTPStatus.FORBIDDEN, b"A connection needs the origin of a web page.\n")
        return None

    async def handle_connection(self, socket: ServerConnection) -> None:
        """Pass a socket's frames to the conversation, until either side closes it."""
        assert socket.request is not None
        outbox = asyncio.Queue[bytes]()
        peer = Peer(socket.request.headers["Origin"], outbox.put_nowait)
        self._evict_stranger_if_full()
        self._sockets[peer] = socket
        sending = asyncio.create_task(send_all(outbox, socket))
        deadline = asyncio.get_running_loop().call_later(STRANGER_LIFE, self._close_if_stranger, peer)
        received = 0
        try:
            while peer in self._sockets:
                frame = await socket.recv(decode=False)
                while paused := self._pause_of(peer):
                    await paused.wait()
                if peer not in self._sockets:  # closed while it waited
                    break
                await self._receive(peer, frame)
                await outbox.join()  # read no more from a peer that does not read its answers
                if (received := received + 1) == STRANGER_MESSAGES:
                    self._close_if_stranger(peer)
            await socket.wait_closed()
        except ConnectionClosed:
            pass
        finally:
            deadline.cancel()
            sending.cancel()
            self._forget(peer)

    def close_revoked(self) -> None:
        """Close the connections whose tokens were revoked. Call it now and then."""
        with suppress(StorageError):
            for peer in list(self._sockets):
                if peer.pairing and not (self._pause_of(peer) or self._conversation.access.holds(peer.pairing)):
                    self._close(peer, CloseCode.POLICY_VIOLATION, "revoked")

    async def _receive(self, peer: Peer, frame: str | bytes) -> None:
        """Have a frame handled. Other worlds are served in its pauses; its own world's other tabs wait."""
        if not self._conversation.may_slice(peer):
            self._conversation.receive(peer, frame)
            return
        world = peer.require_hello().world
        self._paused[world] = asyncio.Event()
        try:
            for _ in in_slices(partial(self._conversation.receive, peer, frame)):
                for _ in range(LOOP_TURNS):
                    await asyncio.sleep(0)
        finally:
            self._paused.pop(world).set()

    def _pause_of(self, peer: Peer) -> asyncio.Event | None:
        return self._paused.get(peer.hello.world) if peer.hello else None

    def _evict_stranger_if_full(self) -> None:
        """Drop the oldest stranger of the most crowded origin, so that a newcomer is never turned away."""
        strangers = [peer for peer in self._sockets if peer.pairing is None]
        if len(strangers) >= MOST_STRANGERS:
            crowd = Counter(peer.origin for peer in strangers)
            peer = max(strangers, key=lambda each: crowd[each.origin])
            self._sockets[peer].transport.abort()
            self._forget(peer)

    def _close_if_stranger(self, peer: Peer) -> None:
        if peer.pairing is None and peer in self._sockets:
            self._close(peer, CloseCode.TRY_AGAIN_LATER, "no token")

    def _close(self, peer: Peer, code: CloseCode, reason: str) -> None:
        task = asyncio.create_task(self._sockets[peer].close(code, reason))
        self._closing.add(task)
        task.add_done_callback(self._closing.discard)
        self._forget(peer)

    def _forget(self, peer: Peer) -> None:
        self._sockets.pop(peer, None)
        self._conversation.leave(peer)


async def send_all(outbox: asyncio.Queue[bytes], socket: ServerConnection) -> None:
    """Send frames in order, until cancelled. A closed socket drops them."""
    while True:
        frame = await outbox.get()
        with suppress(ConnectionClosed):
            await socket.send(frame, text=True)
        outbox.task_done()


def response(request: Request, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> Response:
    headers = Headers({"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"})
    return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else body)


@asynccontextmanager
async def listening(server: Server, port: int) -> AsyncIterator[tuple[str, int]]:
    """Serve while the block runs. It gives the host and port; the system chooses the port if asked for 0."""
    try:
        sockets = await serve(
            server.handle_connection,
            package.HOST,
            port,
            process_request=server.answer_http,
            compression=None,
            max_size=LARGEST_MESSAGE,
            max_queue=2,
            open_timeout=5,
            close_timeout=1,
            ping_interval=10,
            server_header=None,
            logger=quiet,
        )
    except OSError as error:
        raise package.port_error(port, error) from None
    async with sockets:
        yield next(iter(sockets.sockets)).getsockname()
