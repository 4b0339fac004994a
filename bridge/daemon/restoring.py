"""Restoring a backup that a GM chose in Foundry, while the daemon has its files closed and keeps their lock."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import structlog

from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.peer import Peer
from bridge.errors import UserError
from bridge.play.setup.backups import BackupResult
from bridge.storage.backup import put_in_place

log = structlog.get_logger()


@dataclass
class RestoreNotice:
    """What came of a restore, as a message's key and words."""

    key: str
    words: dict[str, str]
    told: set[str] = field(default_factory=set)  # worlds

    def tell(self, writers: Iterable[Peer]) -> None:
        """Show it to the GMs of these writers' worlds, once for each world."""
        for writer in writers:
            if (world := writer.require_hello().world) not in self.told:
                self.told.add(world)
                writer.notify_gms(self.key, **self.words)


def backup_to_restore(jobs: BackgroundJobs) -> Path | None:
    """Return the backup that a job has checked and found ready, if any."""
    return next(
        (each.file for each in jobs.results() if isinstance(each, BackupResult) and each.state == "ready"), None
    )


def restore(file: Path, folder: Path) -> RestoreNotice:
    """Put a backup in place. If that fails, the folder is as it was."""
    try:
        aside = put_in_place(file, folder)
    except UserError as error:
        log.error("backup not restored", problem=str(error))
        return RestoreNotice("backups.result.not_restored", {"name": file.name, "problem": str(error)})
    log.info("backup restored", file=str(file), set_aside=str(aside))
    return RestoreNotice("backups.restored", {"name": file.name, "folder": str(aside)})
