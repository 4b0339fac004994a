"""The Setup window's tab for backups. They stay on the daemon's disk: only their names reach the GM's window."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal, NamedTuple

from bridge.errors import UserError
from bridge.house_rules.library import RulebookLoader
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.setup.imports import setup_job
from bridge.protocol.description import Box, Button, Node, Table, Text
from bridge.protocol.intents import BackUp, Restore
from bridge.protocol.outbound import Reply
from bridge.storage import backup
from bridge.views import WindowContext
from bridge.views.intents import carry
from rules_core import Rulebook

JOB = "backup"
LISTED = 20


class BackupResult(NamedTuple):
    """How a job ended. The daemon restores a file that is `ready` as soon as it sees one."""

    state: Literal["made", "ready", "not_made", "not_restored"]
    file: Path
    problem: str = ""


def tab(context: RequestContext, window: WindowContext) -> Iterator[Node]:
    voice, job = window.voice, context.jobs.of(setup_job(context, JOB))
    busy = bool(job and job.running)
    yield Text(voice.say("backups.about"), "quiet")
    yield Box((Button("back_up", voice.say("backups.make"), None if busy else carry(BackUp()), primary=True),), "chips")
    if job and isinstance(result := job.result, BackupResult):
        words = voice.say(f"backups.result.{result.state}", name=result.file.name, problem=result.problem)
        yield Text(words, "bad" if result.problem else "good")
    elif job:
        yield Text(voice.say("backups.running"), "quiet") if busy else Text(voice.say("job.failed"), "bad")

    files = backup.shelved(context.data_dir)
    rows = tuple(
        (
            Text(file.name),
            Text(voice.say("backups.size", size=max(0.1, round(file.stat().st_size / 1e6, 1))), "quiet"),
            Button(
                f"restore/{file.name}",
                voice.say("backups.restore"),
                None if busy else carry(Restore(file.name)),
                confirm=voice.say("backups.sure"),
            ),
        )
        for file in files[:LISTED]
    )
    yield Table((), rows) if rows else Text(voice.say("backups.none"))
    if len(files) > LISTED:
        yield Text(voice.say("backups.older", count=len(files) - LISTED), "quiet")
    yield Text(voice.say("backups.where", folder=str(context.data_dir / backup.SHELF)))
    yield Text(voice.say("backups.restoring"), "quiet")


def back_up(context: RequestContext, changes: Changes, intent: BackUp) -> Reply:
    return start(context, make_backup)


def restore(context: RequestContext, changes: Changes, intent: Restore) -> Reply:
    file = next((each for each in backup.shelved(context.data_dir) if each.name == intent.name), None)
    if file is None:
        raise Declined("backups.gone")
    return start(context, prepare_restore, file)


def start(context: RequestContext, work: Callable[..., BackupResult], *args: object) -> Reply:
    if (job := context.jobs.of(setup_job(context, JOB))) and job.running:
        raise Declined("backups.running")
    context.jobs.start(setup_job(context, JOB), work, context.data_dir, *args)
    return context.reply()


def make_backup(rulebook: Rulebook, folder: Path) -> BackupResult:
    try:
        return BackupResult("made", backup.shelve(folder))
    except UserError as error:
        return BackupResult("not_made", folder, str(error))


def prepare_restore(rulebook: Rulebook, folder: Path, file: Path) -> BackupResult:
    """Check that the daemon could start on a backup, and back up what it would replace, unless that is damaged."""
    try:
        with TemporaryDirectory(prefix=".estoc-", dir=folder) as name:
            try:
                backup.unpack(file, Path(name))
                backup.check_stored(Path(name))
                RulebookLoader(Path(name)).playable()
            except UserError as error:
                raise UserError(str(error).replace(name, file.name)) from None
    except (UserError, OSError) as error:
        return BackupResult("not_restored", file, str(error))
    with suppress(UserError):  # the restore sets it aside in any case
        backup.shelve(folder, "-before-restore")
    return BackupResult("ready", file)
