"""The real `estoc` command, and the real daemon in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

from websockets.sync.client import connect

from testkit.transport import ORIGIN, pair

ROOT = Path(__file__).parents[1]
ESTOC = (sys.executable, "-c", "from bridge.cli import main; main()")
BANNER = re.compile(r"127\.0\.0\.1:(\d+).*?\b([0-9A-Z]{4}-[0-9A-Z]{4})\b", re.DOTALL)

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as once installed; or each process would compile the sources


def estoc(*arguments, **options):
    command = [*ESTOC, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=60, **{"cwd": ROOT} | options)


def refusal(*arguments, **options):
    """The one sentence with which a command fails."""
    result = estoc(*arguments, **options)
    assert result.returncode == 1, result
    (sentence,) = result.stderr.splitlines()
    return sentence


class Daemon:
    """It keeps its data in `folder` from one start to the next. A `fragile` one can be told where to `fail`."""

    def __init__(self, folder, *options, fragile=False):
        self.data, self._trigger = folder / "data", folder / "trigger"
        self._banner, self._log = folder / "banner.txt", folder / "daemon.log"
        launcher = (sys.executable, "-m", "testkit.fragile", self._trigger) if fragile else ESTOC
        self.command = [*launcher, "serve", "--data-dir", self.data, "--port", 0, *options]
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self._banner.open("w") as banner, self._log.open("a") as log:
            self.process = subprocess.Popen(list(map(str, self.command)), stdout=banner, stderr=log, cwd=ROOT)
        deadline = time.monotonic() + 30
        while not (found := BANNER.search(self._banner.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The daemon did not start:\n{self.log}")
            time.sleep(0.005)
        self.port, self.code = int(found[1]), found[2]
        self.url = f"ws://127.0.0.1:{self.port}/"
        return self

    def stop(self):
        self.process.terminate()
        return self.process.wait(10)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def fail(self, stage):
        self._trigger.write_text(stage)

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8")

    def token_for(self, origin=ORIGIN):
        return pair(self.data, origin)

    def connect(self):
        return connect(
            self.url, origin=ORIGIN, proxy=None, compression=None, max_size=None, ping_interval=None
        ).__enter__()
