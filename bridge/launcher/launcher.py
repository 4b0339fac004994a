"""What the window's buttons do, with no screen."""

import time
from pathlib import Path

import structlog
from msgspec.structs import replace

from bridge.daemon import logs
from bridge.errors import UserError
from bridge.files.data_dir import LAUNCHER_FOLDER, make_data_dir
from bridge.install import package
from bridge.launcher.choices import read_choices, save_choices
from bridge.launcher.daemon_thread import DaemonThread, PairingCode
from bridge.launcher.instance import SoleInstance
from bridge.launcher.module_update import ModuleUpdate, update_module

LOG = "estoc.log"
EARLIER_LOG = "estoc-before.log"

log = structlog.get_logger()


class Launcher:
    """A data folder's daemon and pairing code, and the module. Call `start`, `was_called` often, then `close`."""

    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / LAUNCHER_FOLDER
        self.choices = read_choices(self.folder)
        self.module: ModuleUpdate | None = None
        self.daemon: DaemonThread | None = None
        self.repairs: list[str] = []
        self.other_version = ""  # of an Estoc that was started while this one ran
        self._instance = SoleInstance(self.folder)
        self._folder_failure: Exception | None = None

    @property
    def failure(self) -> Exception | None:
        """Why the daemon is not running, unless it is running or starting."""
        return self.daemon.failure if self.daemon else self._folder_failure

    @property
    def port(self) -> int | None:
        """The daemon's port, while it listens."""
        listening = self.daemon and self.daemon.listening
        return listening.port if listening else None

    @property
    def worlds(self) -> dict[str, bool]:
        return self.daemon.worlds if self.daemon else {}

    @property
    def pairing(self) -> PairingCode | None:
        return self.daemon.pairing if self.daemon else None

    def start(self) -> bool:
        """Update the module and start the daemon, or try them again. Return False if another window came forward."""
        self._stop_daemon()
        if self.module is None:
            try:
                make_data_dir(self.data)
                self.folder.mkdir(exist_ok=True)
                if not self._instance.claim():
                    return False
                self._open_log()
            except (UserError, OSError) as error:
                self._instance.release()
                self._folder_failure = error
                return True
            self.update_module()
        self._folder_failure, self.daemon = None, DaemonThread(self.data, self.choices.port)
        return True

    def was_called(self) -> bool:
        """Whether Estoc has been started again since it was last asked, and so the window is wanted."""
        if self.module is None or (version := self._instance.caller()) is None:
            return False
        self.other_version = "" if version == package.version() else version
        return True

    def new_code(self) -> None:
        if self.daemon:
            self.daemon.new_code()

    def update_module(self, *, downgrade: bool = False) -> None:
        self.module = update_module(Path(self.choices.foundry) if self.choices.foundry else None, downgrade=downgrade)
        log.info("module", state=self.module.state, place=str(self.module.place), problem=self.module.problem)

    def choose_foundry(self, folder: Path) -> None:
        """Install the module in this Foundry and, if it is one, do so at each start. Raises `UserError`."""
        self.module = update_module(folder)
        if self.module.state not in ("not_foundry", "failed"):
            self.choices = replace(self.choices, foundry=str(folder))
            save_choices(self.folder, self.choices)

    def choose_port(self, port: int) -> None:
        """Start again on this port, and use it from now on. Raises `UserError`."""
        self.choices = replace(self.choices, port=port)
        save_choices(self.folder, self.choices)
        self.start()

    def repair(self) -> None:
        """Save what is sound of a damaged journal, and start again. Raises `UserError`."""
        from bridge.install.repair import repair

        self.repairs = repair(self.data)
        log.warning("journal repaired", report=" ".join(self.repairs))
        self.start()

    def close(self) -> None:
        self._stop_daemon()
        self._instance.release()

    def _stop_daemon(self) -> None:
        if self.daemon:
            self.daemon.stop()

    def _open_log(self) -> None:
        file = self.folder / LOG
        if file.exists():  # copied, since Windows cannot rename a file that is being read
            (self.folder / EARLIER_LOG).write_bytes(file.read_bytes())
        logs.configure(stream=file.open("w", encoding="utf-8", errors="backslashreplace"))
        log.info("started", version=package.version(), date=time.strftime("%Y-%m-%d"))
