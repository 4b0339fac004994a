"""The whole data folder as one zip file, and back."""

import shutil
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import DecodeError

from bridge.errors import UserError
from bridge.files.data_dir import LAUNCHER_FOLDER, make_data_dir
from bridge.storage import access, checked_files, database, journal, lock, tally

LABEL = b"Estoc backup"  # the zip's comment
SET_ASIDE = "before-restore-"
BEFORE_REPAIR = "before-repair-"
SHELF = "estoc-backups"  # where those made from Foundry are kept
OF_A_RUN = ".sqlite-wal", ".sqlite-shm", f".sqlite{tally.SUFFIX}"
DATABASES = {journal.FILE: len(journal.MIGRATIONS), access.FILE: len(access.MIGRATIONS)}
OURS = {*DATABASES, lock.FILE, LAUNCHER_FOLDER, SHELF, "house-rules.toml", "roster.json", "tables"}


def stored(folder: Path) -> Iterator[Path]:
    """Yield what a folder stores: all but the lock, the launcher's files, backups, and work in progress."""
    left_out = lock.FILE, LAUNCHER_FOLDER, SHELF, SET_ASIDE, BEFORE_REPAIR, "."
    return (each for each in sorted(folder.iterdir()) if not each.name.startswith(left_out))


def check_stored(folder: Path) -> None:
    """Raise `UserError` if anything fails its checksum. What a newer Estoc wrote cannot be judged, and passes."""
    for name in DATABASES:
        database.guard_log(folder / name)
        database.guard_header(folder / name)
    if (folder / journal.FILE).exists():
        with suppress(database.NewerData), closing(journal.Journal(folder, read_only=True)) as found:
            found.audit()
    for file in (*folder.glob("roster.json"), *folder.glob("tables/*-*.json"), *folder.glob("tables/corrections.json")):
        try:
            with suppress(database.NewerData):
                checked_files.verified(file)
        except DecodeError:
            raise UserError(f"{file} is damaged, and no backup was made: run `estoc doctor`.") from None


def back_up(folder: Path, to: Path) -> None:
    """Write the data folder to a zip file. It only reads the folder, so a daemon may be running."""
    if to.exists():
        raise UserError(f"{to} already exists and was left as it is: choose another name.")
    try:
        check_stored(folder)
        files = [
            file
            for each in (stored(folder) if folder.is_dir() else ())
            for file in (each, *sorted(each.rglob("*")))
            if file.is_file() and not file.name.endswith(OF_A_RUN) and not is_backup(file)
        ]
        if not files:
            raise UserError(f"Nothing is stored in {folder}: name the data folder with --data-dir.")
        with TemporaryDirectory(prefix=".estoc-", dir=to.parent) as name:
            scratch = Path(name)
            with zipfile.ZipFile(scratch / "zip", "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
                archive.comment = LABEL
                for file in files:
                    source = file
                    if file.parent == folder and file.name in DATABASES:
                        database.copy(file, source := scratch / file.name)
                        database.inspect(source, DATABASES[file.name], thoroughly=True, known_as=file)
                    archive.write(source, file.relative_to(folder).as_posix())
            (scratch / "zip").chmod(0o600)
            (scratch / "zip").rename(to)
    except OSError as error:
        raise UserError(f"Cannot write {to} ({error.strerror}): choose another place.") from None


def dated_name(suffix: str = "") -> str:
    return time.strftime(f"estoc-%Y-%m-%d-%H%M%S{suffix}.zip")


def shelve(folder: Path, suffix: str = "") -> Path:
    """Back a data folder up under a dated name, among its own backups. Return the file."""
    file = make_data_dir(folder / SHELF) / dated_name(suffix)
    back_up(folder, file)
    return file


def shelved(folder: Path) -> list[Path]:
    """Return the zip files among a data folder's own backups, the latest first."""
    files = (file for file in (folder / SHELF).glob("*.zip") if file.is_file())
    return sorted(files, key=lambda file: (file.stat().st_mtime, file.name), reverse=True)


def is_backup(file: Path) -> bool:
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as archive:
        return archive.comment == LABEL


def restore(file: Path, folder: Path) -> Path | None:
    """Unpack and check a backup, then put it in the data folder. Return where the old contents were set aside.

    The folder keeps its own pairings, if it has sound ones: an old backup must not let a revoked browser back in.
    """
    if not file.is_file():
        raise UserError(f"There is no file {file}: name one that `estoc backup` wrote.")
    with restoring(file, folder):
        if is_foreign(folder, file):
            raise UserError(f"{folder} holds other files and none of Estoc's: name an empty folder with --data-dir.")
        with lock.sole_use(make_data_dir(folder)):
            return put_in_place(file, folder)


def put_in_place(file: Path, folder: Path) -> Path | None:
    """Do as `restore`, for the holder of the folder's lock. If a file cannot be moved, the others are moved back."""
    with restoring(file, folder), TemporaryDirectory(prefix=".estoc-", dir=folder) as name, ExitStack() as undo:
        scratch = Path(name)
        unpack(file, scratch)
        keep_pairings(folder, scratch)
        aside, moves = None, []
        if old := [each for each in stored(folder) if not each.samefile(file)]:
            aside = fresh_folder(folder, time.strftime(f"{SET_ASIDE}%Y-%m-%d-%H%M%S"))
            undo.callback(aside.rmdir)
            moves = [(each, aside / each.name) for each in old]
        for source, target in moves + [(each, folder / each.name) for each in stored(scratch)]:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
        return aside


@contextmanager
def restoring(file: Path, folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot restore {file} into {folder} ({error.strerror}): check both, and the disk.") from None


def is_foreign(folder: Path, backup: Path) -> bool:
    """Whether a folder holds only others' files. A mistyped one must not have them all set aside."""
    names = {each.name for each in folder.iterdir() if not each.name.startswith(".")} if folder.is_dir() else set()
    return bool(names - {backup.name}) and names.isdisjoint(OURS)


def keep_pairings(folder: Path, unpacked: Path) -> None:
    own, kept = folder / access.FILE, unpacked / ".pairings"
    with suppress(database.StorageError):
        if own.exists() and database.inspect(own, DATABASES[access.FILE], thoroughly=True):
            database.copy(own, kept)
            kept.replace(unpacked / access.FILE)


def unpack(file: Path, to: Path) -> None:
    try:
        if not is_backup(file):
            raise zipfile.BadZipFile
        with zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(to).free:
                raise UserError(f"The disk of {to.parent} has no room for {file}: free some space.")
            archive.extractall(to)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise UserError(f"{file} is damaged or is no backup of Estoc's: choose another.") from None
    for name, newest in DATABASES.items():
        if (to / name).exists():
            database.inspect(to / name, newest, thoroughly=True, known_as=file)
    if (to / journal.FILE).exists():
        try:
            journal.Journal(to, read_only=True).close()
        except database.NewerData:
            raise database.NewerData(file) from None


def fresh_folder(parent: Path, name: str) -> Path:
    while (parent / name).exists():
        name += "+"
    (parent / name).mkdir()
    return parent / name
