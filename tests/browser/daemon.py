"""The real daemon, in a process of its own."""

import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from bridge.daemon.access import Access

ROOT = Path(__file__).parents[2]
BANNER = re.compile(r"127\.0\.0\.1:(\d+).*?\b([0-9A-Z]{4}-[0-9A-Z]{4})\b", re.DOTALL)


class Daemon:
    """It keeps its port, and its data in `folder`, from one start to the next. A `fragile` one obeys `die_at`."""

    def __init__(self, folder, *options, fragile=False):
        self.data, self._log, self._trigger = folder / "data", folder / "daemon.log", folder / "trigger"
        estoc = ["-c", "from bridge.cli import main; main()"]
        program = ["-m", "tests.bridge.daemon.fragile", self._trigger] if fragile else estoc
        self._command = [sys.executable, *program, "serve", "--data-dir", self.data, *options]
        self.port, self.code, self._process = 0, None, None
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.wait()
        self.check_log()

    @property
    def running(self):
        return self._process.poll() is None

    @property
    def output(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def start(self):
        if self._process:
            self._process.wait(10)
            self.check_log()
        with self._log.open("w") as log:
            command = [*map(str, self._command), "--port", str(self.port)]
            self._process = subprocess.Popen(command, cwd=ROOT, stdout=log, stderr=log)
        deadline = time.monotonic() + 30
        while not (banner := BANNER.search(self.output)):
            if not self.running or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The daemon did not start:\n{self.output}")
            time.sleep(0.02)
        self.port, self.code = int(banner[1]), banner[2]

    def kill(self):
        self._process.kill()
        self._process.wait()

    def die_at(self, stage):
        self._trigger.write_text(stage)

    def check_log(self):
        """Fail if it has logged an exception since the last check."""
        if "Traceback" in (output := self.output):
            self._log.write_text("")
            raise AssertionError(output)

    def new_code(self):
        with closing(Access(self.data)) as access:
            return access.new_code()

    def token_for(self, origin):
        """Pair without the form."""
        with closing(Access(self.data)) as access:
            return access.redeem(access.new_code(), origin, "stand-in")
