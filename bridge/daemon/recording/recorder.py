"""A conversation that writes itself down, less all that has to do with pairing."""

import itertools
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
import structlog

from bridge.daemon.conversation import Conversation, Peer
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.recording.frozen_book import freeze, watched
from bridge.daemon.recording.lines import FORMAT, Found, Left, Line, Said, Start, read_recording
from bridge.daemon.recording.witness import Witness
from bridge.errors import UserError
from bridge.install import package
from bridge.protocol.facts import NO_SCENE
from bridge.protocol.reading import DEEPEST, UNREADABLE
from bridge.storage.access import Access
from bridge.storage.database import StorageError
from bridge.storage.journal import Journal
from bridge.storage.migrations import VERSION
from rules_core import Rulebook

# These change nothing, and depend on what a recording leaves out: tokens, versions and the disk.
UNREPEATABLE = frozenset({"bad_code", "bad_token", "too_many", "version", "storage"})

log = structlog.get_logger()


class Recorder(Conversation):
    """A conversation that is recorded in a file, after any recording that is already there."""

    def __init__(
        self, file: Path, journal: Journal, access: Access, rulebook: Rulebook, seed: int | None, jobs: BackgroundJobs
    ) -> None:
        if file.is_file() and file.stat().st_size:
            read_recording(file)
        try:
            self._file = file.open("ab", buffering=0)
        except OSError as error:
            raise UserError(f"Cannot write {file} ({error.strerror}): record to another file.") from None
        self._write(Start(FORMAT, package.version()))
        self._witness, self._started, self._at = Witness(seed), time.monotonic(), 0.0
        self._counter, self._numbers = itertools.count(1), dict[Peer, int]()
        self._answers: list[tuple[int, dict[str, Any]]] = []
        self._met: set[str] = set()
        self._frozen: tuple[Rulebook, Rulebook] | None = None
        super().__init__(journal, access, rulebook, self._witness, jobs, now=lambda: self._at)

    def close(self) -> None:
        self._file.close()

    def rules(self) -> Rulebook:
        if self._frozen is None or self._frozen[0] is not self.rulebook:
            self._write(freeze(self.rulebook))
            self._frozen = self.rulebook, watched(self.rulebook, self._write)
        return self._frozen[1]

    def may_slice(self, peer: Peer) -> bool:
        return False  # a recording is one message after another

    def receive(self, peer: Peer, frame: str | bytes) -> None:
        if peer not in self._numbers:
            self._numbers[peer] = next(self._counter)
            peer.send = self._tap(self._numbers[peer], peer.send)
        self._at, self._answers = round(time.monotonic() - self._started, 3), []
        self._witness.begin({})
        super().receive(peer, frame)
        if peer.hello and not any(map(unrepeatable, (answer for _, answer in self._answers))):
            self._meet(peer.hello.world)
            witness, number, message = self._witness, self._numbers[peer], without_secrets(frame)
            if not is_setup(message) or any(answer["type"] == "delivery" for _, answer in self._answers):
                self._write(Said(number, self._at, message, witness.dealt, witness.steps, self._answers))

    def leave(self, peer: Peer) -> None:
        admitted, self._answers = peer.hello is not None, []
        super().leave(peer)
        number = self._numbers.pop(peer, None)
        if admitted and number:
            self._write(Left(number, self._answers))

    def _tap(self, number: int, send: Callable[[bytes], None]) -> Callable[[bytes], None]:
        def tapped(frame: bytes) -> None:
            answer = msgspec.json.decode(frame)
            if answer.get("view"):
                answer["view"] = {"title": answer["view"]["title"]}
            self._answers.append((number, answer))
            send(frame)

        return tapped

    def _meet(self, id: str) -> None:
        if id not in self._met:
            self._met.add(id)
            with suppress(StorageError):
                if (world := self.world(id)).head.seq:
                    self._write(Found(id, world.store.values, msgspec.json.decode(world.last_delivery()), VERSION))

    def _write(self, line: Line) -> None:
        """Append a line. A recording that cannot be written ends there; play goes on."""
        if self._file.closed:
            return
        try:
            self._file.write(msgspec.json.encode(line) + b"\n")
        except OSError as error:
            log.error("recording stopped", problem=error.strerror)
            self._file.close()


def unrepeatable(answer: dict[str, Any]) -> bool:
    return answer["type"] == "paired" or answer.get("code") in UNREPEATABLE


def is_setup(message: object) -> bool:
    """Whether a message is a GM's request about no scene. Such a one is about the data folder, and may carry files."""
    match message:
        case {"facts": {"scene": scene}, "sender": {"gm": True}}:
            return bool(scene == NO_SCENE)
    return False


def without_secrets(frame: str | bytes) -> object:
    """Return a message without its token or code. None if it cannot be read, and so could hold anything."""
    with suppress(*UNREADABLE):
        message = msgspec.json.decode(frame, type=dict[str, Any])
        if shallow(message, 2 * DEEPEST):
            return message | {key: "" for key in ("token", "code") if key in message}
    return None


def shallow(value: dict[str, Any] | list[Any], levels: int) -> bool:
    """Whether the value holds at most this many levels of lists and objects."""
    for part in value.values() if isinstance(value, dict) else value:
        if isinstance(part, dict | list) and not (levels and shallow(part, levels - 1)):
            return False
    return True
