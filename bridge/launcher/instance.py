"""One window for a data folder: a second start leaves a note for the first, which comes to the front."""

import time
from pathlib import Path

from filelock import FileLock, Timeout

from bridge.files.writing import write_whole
from bridge.install import package

PATIENCE = 5.0  # seconds for the first to answer, or to finish quitting


class SoleInstance:
    """The right to be a folder's window. It goes with the process, however that ends."""

    def __init__(self, folder: Path) -> None:
        self._lock, self._note = FileLock(folder / "window.lock"), folder / "started-again"

    def claim(self) -> bool:
        """Take the right, or return False once its holder has answered. Raises `TimeoutError` if it never does."""
        if self._acquire(0):
            return True
        write_whole(self._note, package.version().encode())
        deadline = time.monotonic() + PATIENCE
        while self._note.exists():
            if self._acquire(0.05):
                return True
            if time.monotonic() > deadline:
                raise TimeoutError
        return False

    def caller(self) -> str | None:
        """Return the version of an Estoc that was started since the last call, if one was."""
        try:
            version = self._note.read_text(encoding="utf-8", errors="replace")
            self._note.unlink()
        except OSError:
            return None
        return version

    def release(self) -> None:
        self._lock.release(force=True)

    def _acquire(self, seconds: float) -> bool:
        try:
            self._lock.acquire(seconds)
        except Timeout:
            return False
        self.caller()  # a note for an earlier window
        return True
