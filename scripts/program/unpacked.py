"""A built program, unpacked in a home folder of its own, to try or to measure."""

import argparse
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
from tempfile import TemporaryDirectory

from websockets import Origin
from websockets.sync.client import ClientConnection, connect

from bridge.files.data_dir import LAUNCHER_FOLDER
from bridge.install import package
from bridge.launcher.choices import LauncherChoices, save_choices
from bridge.launcher.launcher import LOG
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
        self._log = self.data / LAUNCHER_FOLDER / LOG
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

    @property
    def log(self) -> str:
        """What the window has logged since it was last started."""
        return self._log.read_text(encoding="utf-8", errors="replace") if self._log.exists() else ""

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
        """Run the window until the block ends, then kill it. It must have logged no bug."""
        (self.data / LAUNCHER_FOLDER).mkdir(parents=True, exist_ok=True)
        save_choices(self.data / LAUNCHER_FOLDER, LauncherChoices(self.port))
        self._log.unlink(missing_ok=True)
        with killing(self.double_click()) as process:
            wait_for(lambda: process.poll() is not None or "listening" in self.log)
            assert process.poll() is None
            yield process
        assert "Traceback" not in self.log, self.log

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
def unpacked(usage: str | None) -> Iterator[UnpackedProgram]:
    """Unpack the archive in the folder that the command line names, in a home folder with accents and spaces."""
    parser = argparse.ArgumentParser(description=usage)
    parser.add_argument("dist", nargs="?", type=Path, default=Path("dist"), help="where the build put its archive")
    (archive,) = parser.parse_args().dist.glob(f"Estoc-{package.version()}-*")
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        yield UnpackedProgram(archive, Path(scratch, "Jeux de rôle à Noël"))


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
