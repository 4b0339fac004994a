"""One daemon to a data folder."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bridge.errors import UserError
from bridge.storage.database import explaining

FILE = "daemon.lock"


class FolderInUse(UserError):
    pass


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """SQLite's lock works on every system, and goes with the process however that ends."""
    with explaining(folder / FILE):
        db = sqlite3.connect(folder / FILE, timeout=0.2, isolation_level=None)
    with closing(db):
        with explaining(folder / FILE):
            try:
                db.execute("PRAGMA journal_mode = OFF")
                db.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorname != "SQLITE_BUSY":
                    raise
                raise FolderInUse(
                    f"An Estoc daemon is already using {folder}: stop it, or choose another folder with --data-dir."
                ) from None
        yield
