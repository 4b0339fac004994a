"""The daemon's conversation in this process: real frames and a real journal, with no socket."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Self

from structlog.processors import format_exc_info
from structlog.testing import capture_logs

from bridge.daemon.conversation import Conversation, Peer
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.running import reload_rulebook
from bridge.files.data_dir import make_data_dir
from bridge.house_rules.library import RulebookLoader
from bridge.play.dice_source import DiceSource
from bridge.storage.access import Access
from bridge.storage.journal import Journal
from testkit.transport import ORIGIN, pair


class InProcessDaemon:
    """A daemon that works only when a client sends or waits. An exception that it logs fails the caller at once.

    It keeps its data in `folder` from one start to the next.
    """

    def __init__(self, folder: Path, seed: int | None = 1) -> None:
        self.data, self._seed = folder / "data", seed
        self._opened = ExitStack()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        make_data_dir(self.data)
        self._loader = RulebookLoader(self.data)
        self._jobs = BackgroundJobs(self.data, lambda key: self.conversation.show_job(key))
        journal = self._opened.enter_context(closing(Journal(self.data)))
        access = self._opened.enter_context(closing(Access(self.data)))
        self._opened.callback(self._jobs.close)
        self.conversation = Conversation(journal, access, self._loader.playable(), DiceSource(self._seed), self._jobs)
        return self

    def stop(self) -> None:
        self._opened.close()

    def token_for(self, origin: str = ORIGIN) -> str:
        return pair(self.data, origin)

    def connect(self) -> "InProcessConnection":
        return InProcessConnection(self)

    def look_around(self) -> None:
        """Notice changed rules, as the real daemon does between requests."""
        with failing_on_logged_exceptions():
            reload_rulebook(self.conversation, self._loader)


class InProcessConnection:
    """One client's frames to and from an `InProcessDaemon`."""

    def __init__(self, daemon: InProcessDaemon) -> None:
        self._daemon, self._conversation = daemon, daemon.conversation
        self._inbox = deque[bytes]()
        self._peer = Peer(ORIGIN, self._inbox.append)

    def send(self, frame: str | bytes, /) -> None:
        with failing_on_logged_exceptions():
            self._conversation.receive(self._peer, frame.encode() if isinstance(frame, str) else frame)

    def recv(self, timeout: float, /) -> str:
        deadline = time.monotonic() + timeout
        while not self._inbox:
            if time.monotonic() > deadline:
                raise TimeoutError("The daemon has nothing to say.")
            time.sleep(0.005)
            self._daemon.look_around()
        return self._inbox.popleft().decode()

    def close(self) -> None:
        with failing_on_logged_exceptions():
            self._conversation.leave(self._peer)


@contextmanager
def failing_on_logged_exceptions() -> Iterator[None]:
    """Raise `AssertionError` with the traceback of any exception that the block logs."""
    with capture_logs([format_exc_info]) as events:
        yield
    for event in events:
        if "exception" in event:
            raise AssertionError(f"The daemon logged: {event['event']}\n{event['exception']}")
