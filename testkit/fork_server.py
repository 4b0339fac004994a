"""Starts fragile daemons cheaply, by forking a process that has read the program and no data folder.

Each daemon is still a process of its own, which opens the data folder anew and can be killed.
"""

import gc
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from importlib import import_module
from pathlib import Path
from select import select


class ForkServer:
    """Runs one daemon at a time, and stands for the latest as a `subprocess.Popen` would."""

    def __init__(self, cwd: Path) -> None:
        command = [sys.executable, "-m", "testkit.fork_server"]
        self._server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, cwd=cwd)
        assert self._server.stdin
        assert self._server.stdout
        self._orders, self._answers = self._server.stdin, self._server.stdout
        self._status: int | None = 0

    def fork(self, arguments: list[str], output: Path, log: Path) -> None:
        """Start `testkit.fragile` with these arguments."""
        assert self.poll() is not None, "the last daemon still runs"
        self._orders.write(json.dumps([arguments, str(output), str(log)]).encode() + b"\n")
        self.pid, self._status = int(self._answers.readline()), None

    def poll(self, timeout: float | None = 0) -> int | None:
        if self._status is None and select([self._answers], [], [], timeout)[0]:
            self._status = int(self._answers.readline())
        return self._status

    def wait(self, timeout: float | None = None) -> int:
        status = self.poll(timeout)
        assert status is not None, "the daemon did not end"
        return status

    def send_signal(self, number: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self) -> None:
        self.send_signal(signal.SIGTERM)

    def kill(self) -> None:
        self.send_signal(signal.SIGKILL)

    def close(self) -> None:
        self.kill()
        self._server.communicate()


def preload() -> None:
    """Import and read the program's own files, as each daemon would do when it starts."""
    from msgspec.json import Decoder

    from bridge.cli import app
    from bridge.play.state.characters import Character, Departed
    from bridge.play.state.scene import SceneLog
    from bridge.play.state.steps import Step
    from bridge.protocol.inbound import Request
    from bridge.text import LANGUAGES
    from bridge.text.catalogue import catalogue
    from bridge.text.locale import number
    from rules_core import Rulebook

    for name in ("bridge.daemon.logs", "bridge.daemon.running", "filelock"):
        import_module(name)
    with redirect_stdout(None):
        app(["--version"], standalone_mode=False)  # Typer imports much only when it reads an option
    Rulebook.standard()
    for language in LANGUAGES:
        catalogue(language)
        number(1.5, language)
    for kind in (Departed, Character, SceneLog, Step, Request):
        Decoder(kind)


def serve() -> None:
    """For each line of input, fork a daemon, then print its pid and, once it has ended, its status."""
    from testkit import fragile

    preload()
    gc.freeze()  # or each daemon's first collection would copy all the memory
    for line in sys.stdin:
        arguments, output, log = json.loads(line)
        if not (pid := os.fork()):
            for stream, path in enumerate((output, log), start=1):
                os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND), stream)
            sys.argv[1:] = arguments
            fragile.main()
            return
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


if __name__ == "__main__":
    serve()
