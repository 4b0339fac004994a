"""SQLite files with a schema version, and the errors of all that is stored."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath
from urllib.parse import urlsplit

from bridge.errors import UserError

SQLITE_VERSION = sqlite3.sqlite_version
LOG_HEADER = 32  # bytes
LOG_MAGIC = b"\x37\x7f\x06"
WRITE_VERSION = 18  # its offset in a file's header
FULL_FLUSH = "PRAGMA fullfsync = ON"  # without it, macOS leaves a commit in the drive's cache
JOURNAL = "journal.sqlite"

SqlFunctions = Sequence[Callable[..., int | bytes]]  # those that migrations call, by their names


class StorageError(UserError):
    """A file could not be read or written. Nothing was changed."""


class NewerData(StorageError):
    """A file is sound, but was written by a newer Estoc."""

    def __init__(self, file: Path) -> None:
        super().__init__(f"{file} was written by a newer Estoc and was left as it is: update Estoc.")


class UnknownField(StorageError):
    """A stored value has a field that this Estoc does not know, and would lose."""

    def __init__(self, file: Path, field: str) -> None:
        super().__init__(
            f"{file} holds a field that this Estoc does not know, {field}, and was left as it is: "
            "use the Estoc that wrote it, or a newer one."
        )


class Damaged(StorageError):
    """A file is not as it was written. `part` says where, if that is known."""

    def __init__(self, file: Path, part: str = "") -> None:
        self.repairable = file.name == JOURNAL
        repair = "save what is sound with `estoc doctor --repair`, " if self.repairable else ""
        move = f"move it and {log_of(file).name}" if start_of_log(file) else "move it"
        super().__init__(
            f"{file} is damaged{part and f' ({part})'} and was left as it is: "
            f"{repair}restore a backup with `estoc restore`, or {move}."
        )


def log_of(file: Path) -> Path:
    """Return the write-ahead log, which holds the latest commits until the file is closed, and so after a crash."""
    return file.with_name(f"{file.name}-wal")


def start_of_log(file: Path) -> bytes:
    """Return how the log begins, if it holds more than its header."""
    with suppress(OSError), log_of(file).open("rb") as log:
        if len(start := log.read(LOG_HEADER + 1)) > LOG_HEADER:
            return start
    return b""


def guard_log(file: Path) -> None:
    """Raise if SQLite would silently throw the log away: one that is unrecognised, or whose file is empty or gone."""
    if (start := start_of_log(file)) and not (start.startswith(LOG_MAGIC) and file.exists() and file.stat().st_size):
        raise Damaged(file)


def guard_header(file: Path) -> None:
    """Raise for a header that SQLite would read, but never write under.

    Call it only while this process has no connection to the file: on POSIX, closing it drops the process's locks.
    """
    with suppress(OSError), file.open("rb") as stream:
        if stream.read(WRITE_VERSION + 1)[WRITE_VERSION:] > b"\x02":
            raise Damaged(file, "its header")


def explained(error: sqlite3.Error, file: Path) -> StorageError:
    name = getattr(error, "sqlite_errorname", "")
    garbled_text = isinstance(error, sqlite3.OperationalError) and not name  # Python's error, not SQLite's
    if garbled_text or name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_CONSTRAINT", "SQLITE_ERROR")):
        return Damaged(file)
    return StorageError(f"Cannot write {file} ({error}): check that its disk has room and that you may write there.")


@contextmanager
def explaining(file: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explained(error, file) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes a damaged schema
        raise Damaged(file) from error


def uri_of(file: PurePath) -> str:
    """Return the file's URI. SQLite refuses one that names a host, so a network share's host goes in the path."""
    uri = file.as_uri()
    return uri.replace("//", "////", 1) if urlsplit(uri).netloc else uri


def read_only(file: Path) -> sqlite3.Connection:
    guard_log(file)
    return sqlite3.connect(f"{uri_of(file.absolute())}?mode=ro", uri=True)


def inspect(file: Path, newest: int, *, thoroughly: bool, known_as: Path | None = None) -> int:
    """Return the file's schema version, without writing to it. Raises `StorageError` if it is damaged or too new."""
    name = known_as or file
    with explaining(name), closing(read_only(file)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > newest:
            raise NewerData(name)
        foreign = version <= 0 and db.execute("SELECT 1 FROM sqlite_master").fetchone()
        if foreign or (thoroughly and db.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok"):
            raise Damaged(name)
    return version


def copy(file: Path, to: Path) -> None:
    """Make a whole and consistent copy, even while a daemon writes."""
    with explaining(file), closing(read_only(file)) as source, closing(sqlite3.connect(to)) as target:
        target.execute(FULL_FLUSH)
        source.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


# Reading every page of a larger file would delay the start; `estoc doctor` always does.
CHECKED_AT_START = 32 * 2**20


def migrate(db: sqlite3.Connection, version: int, migrations: Sequence[str], functions: SqlFunctions) -> None:
    """Apply the migrations that follow `version`, all or none."""
    for function in functions:
        db.create_function(function.__name__, -1, function)
    if due := migrations[version:]:
        db.executescript(f"BEGIN; {';'.join(due)}; PRAGMA user_version = {len(migrations)}; COMMIT")


def layout_of(db: sqlite3.Connection) -> set[str]:
    """Return the statements that would make its tables and indexes, without their spacing."""
    return {"".join(str(sql).split()) for (sql,) in db.execute("SELECT sql FROM sqlite_master")}


def connect_to_read(file: Path, migrations: Sequence[str], functions: SqlFunctions = ()) -> sqlite3.Connection:
    """Open a file as it is at this moment, and never write to it. An older one is read through a temporary copy."""
    version = inspect(file, len(migrations), thoroughly=False)
    with explaining(file):
        db = read_only(file)
        if version < len(migrations):
            with closing(db) as source:
                source.backup(db := sqlite3.connect(""))
            migrate(db, version, migrations, functions)
        db.execute("PRAGMA query_only = ON")
        db.execute("BEGIN")  # so that every query sees the same commits
    return db


def count_rows(file: Path, newest: int, table: str) -> int:
    """Check the whole file without writing to it, and return the size of one table: 0 if there is no file yet."""
    guard_log(file)
    if not (file.exists() and inspect(file, newest, thoroughly=True)):
        return 0
    with explaining(file), closing(read_only(file)) as db:
        return int(db.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def connect(file: Path, migrations: Sequence[str], functions: SqlFunctions = ()) -> sqlite3.Connection:
    """Open a file, made or brought up to date as need be. Statements commit at once, and durably.

    The schema's version is the number of migrations applied. An older file is first copied, as NAME.vN.
    """
    guard_log(file)
    size = file.stat().st_size if file.exists() else 0
    version = inspect(file, len(migrations), thoroughly=size < CHECKED_AT_START) if size else 0
    if 0 < version < len(migrations):
        copy(file, file.with_name(f"{file.name}.v{version}"))
    with explaining(file):
        db = sqlite3.connect(file, isolation_level=None)
        try:
            db.execute(FULL_FLUSH)
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            migrate(db, version, migrations, functions)
        except sqlite3.Error:
            db.close()
            raise
    return db
