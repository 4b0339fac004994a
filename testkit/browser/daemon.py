"""The real daemon, as a page needs it: on the same port from one start to the next."""

from contextlib import closing
from pathlib import Path
from typing import Self, TextIO

from bridge.storage.access import Access
from testkit import process
from testkit.fork_server import ForkServer


class FixedPortDaemon(process.Daemon):
    """A daemon that keeps its first port, and fails the test on leaving if it logged an exception."""

    _checked = 0

    def __exit__(self, *_: object) -> None:
        self.stop()
        self.check_log()

    @property
    def running(self) -> bool:
        return self.process.poll() is None

    def start(self) -> Self:
        super().start()
        self.command[self.command.index("--port") + 1] = self.port
        return self

    def check_log(self) -> None:
        """Fail if it has logged an exception since the last check."""
        log = self.log
        news, self._checked = log[self._checked :], len(log)
        assert "Traceback" not in news, news

    def new_code(self) -> str:
        with closing(Access(self.data)) as access:
            return access.new_code()


class ForkedDaemon(FixedPortDaemon):
    """A fragile daemon that is cheap to start again, for a test that kills it often."""

    def __init__(self, folder: Path, *options: object) -> None:
        super().__init__(folder, *options, fragile=True)
        self._server = ForkServer(process.ROOT)

    def __exit__(self, *_: object) -> None:
        with closing(self._server):
            super().__exit__()

    def _launch(self, command: list[str], banner: TextIO, log: TextIO) -> ForkServer:
        self._server.fork(command[command.index("testkit.fragile") + 1 :], Path(banner.name), Path(log.name))
        return self._server
