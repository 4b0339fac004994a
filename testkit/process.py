"""The real `estoc` command, and the real daemon in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, Self, TextIO

from websockets import Origin
from websockets.sync.client import ClientConnection, connect

from testkit.fork_server import ForkServer
from testkit.transport import ORIGIN, pair

ROOT = Path(__file__).parents[1]
ESTOC = (sys.executable, "-c", "from bridge.cli import main; main()")
BANNER = re.compile(r"127\.0\.0\.1:(\d+).*?\b([0-9A-Z]{4}-[0-9A-Z]{4})\b", re.DOTALL)

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as once installed; or each process would compile the sources


def estoc(*arguments: object, cwd: Path = ROOT, **options: Any) -> subprocess.CompletedProcess[str]:
    """Run the command in a process of its own. `options` go to `subprocess.run`."""
    command = [*ESTOC, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, cwd=cwd, **options)


def refusal(*arguments: object, **options: Any) -> str:
    """Run a command that must fail, and return the one sentence that says why."""
    result = estoc(*arguments, **options)
    assert result.returncode == 1, result
    (sentence,) = result.stderr.splitlines()
    return sentence


class Daemon:
    """`estoc serve` in a process of its own, with these options.

    It keeps its data in `folder` from one start to the next. A `fragile` one can be told where to `fail`.
    """

    def __init__(self, folder: Path, *options: object, fragile: bool = False) -> None:
        self.data, self._trigger = folder / "data", folder / "trigger"
        self._banner, self._log = folder / "banner.txt", folder / "daemon.log"
        launcher = (sys.executable, "-m", "testkit.fragile", self._trigger) if fragile else ESTOC
        self.command = [*launcher, "serve", "--data-dir", self.data, "--port", 0, *options]
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()

    def start(self) -> Self:
        with self._banner.open("w") as banner, self._log.open("a") as log:
            self.process = self._launch(list(map(str, self.command)), banner, log)
        deadline = time.monotonic() + 120
        while not (found := BANNER.search(self._banner.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The daemon did not start:\n{self.log}")
            time.sleep(0.005)
        self.port, self.code = int(found[1]), found[2]
        self.url = f"ws://127.0.0.1:{self.port}/"
        return self

    def _launch(self, command: list[str], banner: TextIO, log: TextIO) -> subprocess.Popen[bytes] | ForkServer:
        return subprocess.Popen(command, stdout=banner, stderr=log, cwd=ROOT)

    def stop(self) -> int:
        self.process.terminate()
        return self.process.wait(10)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def fail(self, stage: str) -> None:
        """Make it fail when it next comes to this stage: see `testkit.fragile`."""
        self._trigger.write_text(stage)

    @property
    def log(self) -> str:
        return self._log.read_text(encoding="utf-8")

    def token_for(self, origin: str = ORIGIN) -> str:
        return pair(self.data, origin)

    def connect(self) -> ClientConnection:
        return connect(
            self.url, origin=Origin(ORIGIN), proxy=None, compression=None, max_size=None, ping_interval=None
        ).__enter__()
