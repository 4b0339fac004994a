"""A built program, unpacked in a home folder of its own, for the smoke test."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from websockets import Origin
from websockets.sync.client import ClientConnection, connect

from bridge.files.data_dir import LAUNCHER_FOLDER
from bridge.install import package
from bridge.launcher.choices import LauncherChoices, save_choices
from testkit.transport import ORIGIN

PATIENCE = 180  # seconds
KEPT = "DISPLAY", "XAUTHORITY", "SYSTEMROOT", "TEMP", "TMP", "WINE"  # how the names of the variables begin
# By system: what a double click starts, what a shell starts, and Foundry's usual folder.
PLACES = {
    "win32": ("Estoc/Estoc.exe", "Estoc/estoc.com", "FoundryVTT"),
    "darwin": (*["Estoc.app/Contents/MacOS/estoc"] * 2, "Library/Application Support/FoundryVTT"),
    "linux": ("Estoc/estoc", "Estoc/estoc", ".local/share/FoundryVTT"),
}


class UnpackedProgram:
    """Runs the program with nothing on the path. It is a `Transport` while its daemon runs."""

    def __init__(self, archive: Path, home: Path) -> None:
        self.home, self.data = home, home / "données"
        self._window, self._command, self.foundry = (home / each for each in PLACES[sys.platform])
        if sys.platform == "darwin":
            subprocess.run(["ditto", "-x", "-k", archive, home], check=True)
        else:
            shutil.unpack_archive(archive, home)
        self._environment = {name: value for name, value in os.environ.items() if name.startswith(KEPT)}
        self._environment |= dict.fromkeys(("HOME", "USERPROFILE", "LOCALAPPDATA", "PATH"), str(home))
        self._environment |= {"ESTOC_DATA_DIR": str(self.data), "LANG": "C.UTF-8"}
        with socket.create_server((package.HOST, 0)) as free:
            self.port: int = free.getsockname()[1]

    def run(self, *arguments: object, status: int = 0) -> str:
        """Run a command, which must end with this status. Return its output, or its errors if it is to fail."""
        with self._start(self._command, *arguments, streams=subprocess.PIPE) as process:
            output, errors = (each.decode(errors="replace") for each in process.communicate(timeout=PATIENCE))
        assert process.returncode == status, (arguments, process.returncode, output, errors)
        return errors if status else output

    def double_click(self) -> subprocess.Popen[bytes]:
        return self._start(self._window, streams=subprocess.DEVNULL)

    @contextmanager
    def double_clicked(self) -> Iterator[subprocess.Popen[bytes]]:
        """Run the window until the block ends, then kill it."""
        (self.data / LAUNCHER_FOLDER).mkdir(parents=True)
        save_choices(self.data / LAUNCHER_FOLDER, LauncherChoices(self.port))
        log = self.data / LAUNCHER_FOLDER / "estoc.log"
        with killing(self.double_click()) as process:
            wait_for(lambda: process.poll() is not None or (log.exists() and b"listening" in log.read_bytes()))
            assert process.poll() is None
            yield process

    @contextmanager
    def serving(self) -> Iterator[None]:
        """Run `estoc serve` until the block ends, then kill it."""
        with killing(self._start(self._command, "serve", "--port", self.port, streams=subprocess.PIPE)) as process:
            assert process.stdout is not None
            assert b"is listening" in process.stdout.readline(), process.communicate()
            yield

    def token_for(self, origin: str = ORIGIN) -> str:
        (code,) = re.findall(r"code: (\S+)", self.run("pair"))
        with self.connect() as line:
            line.send(json.dumps({"type": "pair", "code": code, "label": "smoke"}))
            return str(json.loads(line.recv(PATIENCE))["token"])

    def connect(self) -> ClientConnection:
        return connect(f"ws://{package.HOST}:{self.port}/", origin=Origin(ORIGIN), proxy=None).__enter__()

    def _start(self, *command: object, streams: int) -> subprocess.Popen[bytes]:
        words, environment = list(map(str, command)), self._environment
        return subprocess.Popen(words, stdin=streams, stdout=streams, stderr=streams, cwd=self.home, env=environment)


@contextmanager
def killing(process: subprocess.Popen[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    with process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, "It did not happen in time."
        time.sleep(0.03)
