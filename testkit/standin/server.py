"""The stand-in's server: HTTP and the game socket on one loopback port, run on a thread of its own."""

import asyncio
import json
import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Coroutine, Iterable
from copy import deepcopy
from pathlib import Path
from typing import Self, TypeVar
from urllib.parse import parse_qs, urlsplit

from websockets import Request, Response
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed

from testkit.json_types import JsonObject

from .database import Database
from .files import PACKAGES, serve_file
from .sanitise import ATTRIBUTES, TAGS
from .schema import FIELDS, RefusedError, UnknownError
from .world import WorldSetup

T = TypeVar("T")
Commit = Callable[[], JsonObject]  # saves a write, and returns its outcome
Respond = Callable[[JsonObject], None]  # sends an outcome to the writer

BUILDS = {13: 351, 14: 367}
# Chromium opens spare connections and drops them, which websockets would log as failed handshakes.
LOG = logging.getLogger(__name__)
LOG.addFilter(lambda record: record.msg != "opening handshake failed")


class Stall:
    """A write held back until `release`."""

    def __init__(self, call: Callable[[Callable[[], None]], None]) -> None:
        self._call = call
        self._reached = threading.Event()

    def hold(self, finish: Callable[[], None]) -> None:
        self._finish = finish
        self._reached.set()

    def wait(self, timeout: float = 10) -> None:
        assert self._reached.wait(timeout), "the write to stall never came"

    def release(self) -> None:
        self.wait()
        self._call(self._finish)


class GameServer:
    """A world's server, which runs for the length of a `with` block. Its writes can be made to fail or stall."""

    def __init__(self, world: WorldSetup, module: Path | str, *, generation: int = 13, port: int = 0) -> None:
        self.world = world
        self.module = Path(module)
        self.manifest = json.loads((self.module / "module.json").read_text(encoding="utf-8"))
        self.generation = generation
        self.port = port
        self.database = Database(world)
        self.sent = defaultdict[str, list[JsonObject]](list)  # user id: every message sent to that user's pages
        self.writes = 0
        self._traps: dict[int, Callable[[Commit, Respond], None]] = {}
        self._clients: dict[ServerConnection, str] = {}

    def __enter__(self) -> Self:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_: object) -> None:
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def origin(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def fail_write(self, nth: int = 1, *, applied: bool = False) -> None:
        """Reject the nth document write from now; if `applied`, only after saving and broadcasting it."""

        def fail(commit: Commit, answer: Respond) -> None:
            if applied:
                commit()
            answer({"error": "The server failed to save the change"})

        self._traps[self.writes + nth] = fail

    def stall_write(self, nth: int = 1) -> Stall:
        stall = Stall(self._call)
        self._traps[self.writes + nth] = lambda commit, answer: stall.hold(lambda: answer(commit()))
        return stall

    def snapshot(self) -> Database:
        return self._call(lambda: deepcopy(self.database))

    def restore(self, snapshot: Database) -> None:
        """Put the documents back. Open pages are not told: see `StandIn.restore`."""
        self.database = deepcopy(snapshot)

    def _run(self, coroutine: Coroutine[object, None, T]) -> T:
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _call(self, function: Callable[[], T]) -> T:
        async def call() -> T:
            return function()

        return self._run(call())

    async def _start(self) -> None:
        self._server = await serve(
            self._converse, "127.0.0.1", self.port, process_request=self._route, max_size=None, logger=LOG
        )
        self.port = self._server.sockets[0].getsockname()[1]

    async def _stop(self) -> None:
        self._server.close()
        await self._server.wait_closed()

    def _route(self, _: ServerConnection, request: Request) -> Response | None:
        path = urlsplit(request.path).path
        folders = {f"/modules/{self.manifest['id']}/": self.module} | self.world.folders
        return None if path == "/socket" else serve_file(path, folders)

    async def _converse(self, client: ServerConnection) -> None:
        assert client.request is not None
        user = parse_qs(urlsplit(client.request.path).query)["user"][0]
        self._send(self._clients, {"type": "presence", "user": user, "active": True})
        self._clients[client] = user
        self._send([client], self._welcome(user))
        try:
            async for text in client:
                self._receive(client, user, json.loads(text))
        except ConnectionClosed:
            pass  # A closed tab does not always say goodbye.
        finally:
            del self._clients[client]
            if user not in self._clients.values():
                self._send(self._clients, {"type": "presence", "user": user, "active": False})

    def _welcome(self, user: str) -> JsonObject:
        return {
            "type": "world",
            "id": self.world.id,
            "system": self.world.system,
            "packages": [name for name in (self.world.system, *self.world.modules) if name.lower() in PACKAGES],
            "generation": self.generation,
            "build": BUILDS[self.generation],
            "manifest": self.manifest,
            "fields": {kind: list(fields) for kind, fields in FIELDS.items()},
            "allowed": {"tags": TAGS, "attributes": ATTRIBUTES},
            "documents": self.database.documents,
            "settings": self.database.settings,
            "macro": self.world.macro if self.database.is_gm(user) else "",
            "active": sorted(set(self._clients.values())),
        }

    def _receive(self, client: ServerConnection, user: str, request: JsonObject) -> None:
        if request["type"] == "emit":
            self._relay(client, user, request)
            return

        def commit() -> JsonObject:
            try:
                return {"uuids": self._commit(user, request)}
            except RefusedError as error:
                return {"error": str(error), "unknown": isinstance(error, UnknownError)}

        def answer(outcome: JsonObject) -> None:
            self._send([client], {"type": "answer", "id": request["id"], **outcome})

        self.writes += 1
        if trap := self._traps.pop(self.writes, None):
            trap(commit, answer)
        else:
            answer(commit())

    def _commit(self, user: str, request: JsonObject) -> list[str]:
        if request["type"] == "setting":
            self.database.set_setting(user, request["key"], request["value"])
            self._send(self._clients, {"type": "setting", "key": request["key"], "value": request["value"]})
            return []
        action, kind, parent, options = (request[key] for key in ("action", "kind", "parent", "options"))
        changes = self.database.write(user, action, kind, parent, request["entries"], options.get("keepId"))
        if changes:
            news = {"action": action, "kind": kind, "changes": changes, "options": options, "user": user}
            self._send(self._clients, {"type": "write", **news})
        return [change["uuid"] for change in changes]

    def _relay(self, sender: ServerConnection, user: str, request: JsonObject) -> None:
        module_channel = f"module.{self.manifest['id']}" if self.manifest.get("socket") else None
        if request["channel"] in {module_channel, "target"}:
            wanted = request.get("recipients", self._clients.values())
            others = [client for client, its in self._clients.items() if client is not sender and its in wanted]
            self._send(others, {"type": "emit", "channel": request["channel"], "data": request["data"], "user": user})

    def _send(self, clients: Iterable[ServerConnection], message: JsonObject) -> None:
        text = json.dumps(message)
        clients = [client for client in clients if client in self._clients]
        for user in {self._clients[client] for client in clients}:
            self.sent[user].append(json.loads(text))
        broadcast(clients, text)
