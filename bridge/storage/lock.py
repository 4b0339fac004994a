"""The lock that keeps a data folder to one daemon."""

from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from bridge.errors import UserError
from bridge.storage.database import explaining

FILE = "daemon.lock"


class FolderInUse(UserError):
    """Another process holds the data folder's lock."""


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, which goes with the process however that ends. Raises `FolderInUse` or `StorageError`."""
    from filelock import ReadWriteLock, Timeout  # slow to load, and `backup` never needs it

    with ExitStack() as stack:
        try:
            with explaining(folder / FILE):
                # Not `FileLock`: this one is SQLite's lock, which is the one that Estoc 0.1.0 takes.
                lock = stack.enter_context(closing(ReadWriteLock(folder / FILE, is_singleton=False)))
                lock.acquire_write(timeout=0.2)
        except Timeout:
            raise FolderInUse(
                f"An Estoc daemon is already using {folder}: stop it, or choose another folder with --data-dir."
            ) from None
        except OSError as error:
            raise UserError(f"Cannot lock {folder} ({error.strerror}): check that you may write there.") from None
        yield
