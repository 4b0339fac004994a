"""The daemon, on a thread beside the window's."""

from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING, NamedTuple

import structlog

from bridge.errors import UserError

if TYPE_CHECKING:
    from bridge.daemon.conversation import Conversation
    from bridge.daemon.running import Listening
    from bridge.storage.access import Access

LAST_WAIT = 10  # seconds

log = structlog.get_logger()


class PairingCode(NamedTuple):
    """The latest code, or "" once it is used or too old; whether any browser is paired; or why neither is known."""

    code: str
    paired: bool
    problem: str = ""


class DaemonThread:
    """One run of the daemon. It is starting until it has `listening` or a `failure`.

    `worlds` says of each connected world whether it is in play; if not, Foundry is asking its GM a question.
    `pairing` is read on its thread: on POSIX, opening the file again in this process would drop the daemon's locks.
    """

    def __init__(self, folder: Path, port: int) -> None:
        self.listening: Listening | None = None
        self.failure: Exception | None = None
        self.worlds: dict[str, bool] = {}
        self.pairing: PairingCode | None = None
        self._code = ""
        self._stopping = Event()
        self._thread = Thread(target=self._run, args=(folder, port), name="daemon", daemon=True)
        self._thread.start()

    def new_code(self) -> None:
        """Have `pairing` show another code in a moment."""
        self._code = ""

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
        self.listening, self.worlds, self.pairing = None, {}, None

    def _ready(self, listening: "Listening") -> None:
        log.info("listening", port=listening.port)
        self.listening, self._code = listening, listening.code
        if self._stopping.is_set():
            listening.stop()

    def _watch(self, conversation: "Conversation") -> None:
        self.worlds = {writer.require_hello().world: writer.welcomed for writer in conversation.writers()}
        self.pairing = self._pairing_in(conversation.access)

    def _pairing_in(self, access: "Access") -> PairingCode:
        try:
            if not (code := self._code):
                code = self._code = access.new_code()
            return PairingCode(code if access.is_good(code) else "", bool(access.pairings()))
        except UserError as error:  # the browsers that are in must play on
            return PairingCode("", False, str(error))
