"""The thin shell around the conversation: a websocket and two files, on the loopback interface alone."""

import asyncio
import logging
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from http import HTTPStatus

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from bridge.daemon.conversation import Conversation, Peer
from bridge.install import package
from bridge.protocol.reading import LARGEST_MESSAGE
from bridge.storage.database import StorageError

ORIGIN = re.compile(r"https?://[^\s/]{1,255}")
MOST_STRANGERS = 16  # connections that have shown no token
STRANGER_LIFE = 10.0  # seconds
STRANGER_MESSAGES = 20

# Its debug lines hold whole frames, tokens included, and its errors are only ever a stranger's bad handshake.
quiet = logging.getLogger("estoc.sockets")
quiet.disabled = True


class Link:
    """A connection and its frames to send. Only one task sends them, so they keep their order."""

    def __init__(self, socket: ServerConnection, origin: str) -> None:
        self.socket, self.outbox, self._sending = socket, list[bytes](), False
        self.peer = Peer(origin, self.outbox.append)

    async def flush(self) -> None:
        if self._sending:
            return
        self._sending = True
        try:
            with suppress(ConnectionClosed):
                while self.outbox:
                    await self.socket.send(self.outbox.pop(0), text=True)
        finally:
            self._sending = False


class Server:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._links: list[Link] = []
        self._tasks: set[asyncio.Task[None]] = set()

    def answer_http(self, socket: ServerConnection, request: Request) -> Response | None:
        """None lets the handshake go on."""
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

    async def attend(self, socket: ServerConnection) -> None:
        assert socket.request is not None
        link = Link(socket, socket.request.headers["Origin"])
        self._make_room()
        self._links.append(link)
        deadline = asyncio.get_running_loop().call_later(STRANGER_LIFE, self._dismiss_if_stranger, link)
        heard = 0
        try:
            while link in self._links:
                self._conversation.receive(link.peer, await socket.recv(decode=False))
                self._flush_others(link)
                await link.flush()
                if (heard := heard + 1) == STRANGER_MESSAGES:
                    self._dismiss_if_stranger(link)
            await socket.wait_closed()
        except ConnectionClosed:
            pass
        finally:
            deadline.cancel()
            self._drop(link)

    def patrol(self) -> None:
        """Call it now and then: it sends what was said between requests, and shuts out revoked tokens."""
        self._flush_others(None)
        with suppress(StorageError):
            for link in list(self._links):
                if link.peer.pairing and not self._conversation.access.holds(link.peer.pairing):
                    self._dismiss(link, CloseCode.POLICY_VIOLATION, "revoked")

    def _make_room(self) -> None:
        """A newcomer is never turned away: the oldest stranger from the most crowded origin goes instead."""
        strangers = [link for link in self._links if link.peer.pairing is None]
        if len(strangers) >= MOST_STRANGERS:
            crowd = Counter(link.peer.origin for link in strangers)
            link = max(strangers, key=lambda each: crowd[each.peer.origin])
            self._drop(link)
            link.socket.transport.abort()

    def _dismiss_if_stranger(self, link: Link) -> None:
        if link.peer.pairing is None:
            self._dismiss(link, CloseCode.TRY_AGAIN_LATER, "no token")

    def _dismiss(self, link: Link, code: CloseCode, reason: str) -> None:
        self._drop(link)
        self._run(asyncio.create_task(link.socket.close(code, reason)))

    def _drop(self, link: Link) -> None:
        if link in self._links:
            self._links.remove(link)
        self._conversation.leave(link.peer)
        self._flush_others(link)

    def _flush_others(self, busy: Link | None) -> None:
        for link in self._links:
            if link.outbox and link is not busy:
                self._run(asyncio.create_task(link.flush()))

    def _run(self, task: asyncio.Task[None]) -> None:
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def response(request: Request, status: HTTPStatus, body: bytes, kind: str = "text/plain") -> Response:
    headers = Headers({"Content-Type": kind, "Content-Length": str(len(body)), "Connection": "close"})
    return Response(status, status.phrase, headers, b"" if request.method == "HEAD" else body)


@asynccontextmanager
async def listening(server: Server, port: int) -> AsyncIterator[tuple[str, int]]:
    """Serve while the block runs. It gives the host and port; the system chooses the port if asked for 0."""
    try:
        sockets = await serve(
            server.attend,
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
