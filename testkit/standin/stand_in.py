"""A server and the browsers round it, for one test."""

import os
import shutil
from pathlib import Path
from typing import Generic, Self, TypeVar

from playwright.sync_api import Browser, Playwright

from .database import Database
from .seat import Seat
from .server import GameServer
from .world import WorldSetup

SeatT = TypeVar("SeatT", bound=Seat)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
]


def launch(playwright: Playwright) -> Browser:
    # The headless shell opens a page in half the time: it draws no toolbars.
    executable = os.environ.get("ESTOC_CHROMIUM") or shutil.which("chromium-headless-shell") or shutil.which("chromium")
    if not executable:
        raise RuntimeError("Chromium was not found: install it, or set ESTOC_CHROMIUM to its path.")
    return playwright.chromium.launch(executable_path=executable, args=QUIET)


class BaseStandIn(Generic[SeatT]):
    """A server and its users' pages. Leaving the `with` block fails the test if any page met an error."""

    seat_class: type[SeatT]

    def __init__(self, browser: Browser, world: WorldSetup, module: Path | str, *, generation: int = 13) -> None:
        self.browser = browser
        self.server = GameServer(world, module, generation=generation)
        self.errors: list[str] = []
        self._seats: list[SeatT] = []

    def __enter__(self) -> Self:
        self.server.__enter__()
        return self

    def __exit__(self, *_: object) -> None:
        for seat in self._open_seats():
            seat.page.evaluate("0")  # Playwright delivers a page's events only during a call.
        errors = self.take_errors()
        for context in {seat.page.context for seat in self._seats}:
            context.close()
        self.server.__exit__()
        assert not errors, "\n".join(errors)

    def join(
        self, user: str, *, lang: str = "en", theme: str = "dark", dice3d: bool = False, beside: Seat | None = None
    ) -> SeatT:
        """Log in from a fresh browser profile, or from another tab `beside` a seat, sharing its client settings."""
        context = beside.page.context if beside else self.browser.new_context(viewport={"width": 1366, "height": 860})
        context.set_default_timeout(20_000)
        url = f"{self.server.origin}/game?user={user}&lang={lang}&theme={theme}{'&dice3d' if dice3d else ''}"
        seat = self.seat_class(context.new_page(), url, self.errors)
        self._seats.append(seat)
        seat.load()
        return seat

    def take_errors(self) -> list[str]:
        """Return the errors so far, which then no longer fail the test."""
        errors, self.errors[:] = list(self.errors), []
        return errors

    def restore(self, snapshot: Database) -> None:
        """Restore a backup: everyone leaves, the world goes back, everyone returns."""
        for seat in self._open_seats():
            seat.page.goto("about:blank")
        self.server.restore(snapshot)
        for seat in self._open_seats():
            seat.load()

    def _open_seats(self) -> list[SeatT]:
        return [seat for seat in self._seats if not seat.page.is_closed()]


class StandIn(BaseStandIn[Seat]):
    """A stand-in whose pages know only Foundry's own controls."""

    seat_class = Seat
