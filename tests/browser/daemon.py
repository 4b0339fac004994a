"""The real daemon, in a process of its own."""

import re
import subprocess
import sys
import time

from bridge.daemon.access import Access

BANNER = re.compile(r"127\.0\.0\.1:(\d+).*?\b([0-9A-Z]{4}-[0-9A-Z]{4})\b", re.DOTALL)


class Daemon:
    """It keeps its port, and its data in `folder`, from one start to the next."""

    def __init__(self, folder, *options):
        self.data, self.log = folder / "data", folder / "daemon.log"
        self.options = [str(option) for option in options]
        self.port, self.code, self._process = 0, None, None
        folder.mkdir(parents=True, exist_ok=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        command = [sys.executable, "-c", "from bridge.cli import main; main()", "serve", "--data-dir", str(self.data)]
        with self.log.open("w") as log:
            self._process = subprocess.Popen([*command, "--port", str(self.port), *self.options], stdout=log, stderr=log)
        deadline = time.monotonic() + 30
        while not (banner := BANNER.search(self.output)):
            if self._process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The daemon did not start:\n{self.output}")
            time.sleep(0.02)
        self.port, self.code = int(banner[1]), banner[2]

    def stop(self):
        self._process.terminate()
        self._process.wait()
        assert "Traceback" not in self.output, self.output

    def kill(self):
        self._process.kill()
        self._process.wait()

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def token_for(self, origin):
        """Pair without the form."""
        access = Access(self.data)
        try:
            return access.redeem(access.new_code(), origin, "stand-in")
        finally:
            access.close()
