"""Long computations, such as a simulation. They run in another process, so that play never waits for them."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from pathlib import Path
from typing import IO, Any

import structlog

from bridge.play.context import Job

COMMAND = (sys.executable, "-P", "-m", __name__)

log = structlog.get_logger()


def apart() -> dict[str, Any]:
    """The options that keep Ctrl+C from a child process. On Windows they lower its priority too."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS}
    return {"start_new_session": True}


class BackgroundJobs:
    """One at a time: a new errand stops the last, and takes its place."""

    def __init__(self, data_dir: Path) -> None:
        self._data_dir = data_dir
        self._key: Hashable = None
        self._errand = Job()
        self._child: tuple[subprocess.Popen[bytes], IO[bytes]] | None = None
        self._cleanup = ExitStack()

    def start(self, key: Hashable, job: Callable[..., object], *args: object) -> None:
        """Run `job(rulebook, *args)`. The job is a module's own function; its arguments and result are pickled."""
        self.stop()
        output = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        with tempfile.TemporaryFile() as order:
            pickle.dump((self._data_dir, job, args), order)
            order.seek(0)
            process = subprocess.Popen(COMMAND, stdin=order, stdout=output, **apart())
        self._cleanup.enter_context(process)
        self._cleanup.callback(process.kill)
        self._key, self._errand, self._child = key, Job(), (process, output)

    def of(self, key: Hashable) -> Job | None:
        return self._errand if key == self._key else None

    def just_ended(self) -> bool:
        """Call it now and then: it is what collects a result."""
        if self._child is None or self._child[0].poll() is None:
            return False
        process, output = self._child
        output.seek(0)
        if process.returncode:
            log.error("errand failed", status=process.returncode)
        self._errand = Job(False, failed=True) if process.returncode else Job(False, pickle.load(output))
        self.stop()
        return True

    def stop(self) -> None:
        self._cleanup.close()
        self._child = None


def work() -> None:
    from bridge.house_rules.library import RulebookLoader

    if sys.platform != "win32":
        os.nice(10)
    data_dir, job, args = pickle.load(sys.stdin.buffer)
    pickle.dump(job(RulebookLoader(data_dir).rulebook(), *args), sys.stdout.buffer)


if __name__ == "__main__":
    work()
