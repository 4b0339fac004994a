"""The daemon, on a thread beside the window's."""

from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import structlog

from bridge.errors import UserError

if TYPE_CHECKING:
    from bridge.daemon.peer import Peer
    from bridge.daemon.running import Listening

LAST_WAIT = 10  # seconds

log = structlog.get_logger()


class DaemonThread:
    """One run of the daemon. It is starting until it has `listening` or a `failure`.

    `worlds` says of each connected world whether it is in play; if not, Foundry is asking its GM a question.
    """

    def __init__(self, folder: Path, port: int) -> None:
        self.listening: Listening | None = None
        self.failure: Exception | None = None
        self.worlds: dict[str, bool] = {}
        self._stopping = Event()
        self._thread = Thread(target=self._run, args=(folder, port), name="daemon", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """Stop it, and wait until it has closed its files."""
        self._stopping.set()
        if listening := self.listening:
            with suppress(RuntimeError):  # it has just stopped by itself
                listening.stop()
        self._thread.join(LAST_WAIT)

    def _run(self, folder: Path, port: int) -> None:
        try:
            from bridge.daemon import running  # slow to load: the window shows meanwhile

            running.run(folder, port, None, None, self._ready, self._watch)
        except Exception as error:
            log.error("the daemon stopped", problem=str(error), exc_info=not isinstance(error, UserError))
            self.failure = error
        self.listening, self.worlds = None, {}

    def _ready(self, listening: "Listening") -> None:
        log.info("listening", port=listening.port)
        self.listening = listening
        if self._stopping.is_set():
            listening.stop()

    def _watch(self, writers: "list[Peer]") -> None:
        self.worlds = {writer.require_hello().world: writer.welcomed for writer in writers}
