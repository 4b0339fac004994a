"""Starts and stops the daemon, and follows the data folder between requests."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import structlog

from bridge.daemon.conversation import Conversation, Peer
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.restoring import backup_to_restore, restore
from bridge.daemon.server import Server, listening
from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.house_rules.dependents import Dependency, lacking
from bridge.house_rules.library import RulebookLoader
from bridge.play.dice_source import DiceSource
from bridge.storage.access import Access
from bridge.storage.journal import Journal
from bridge.storage.lock import sole_use

CHECK_INTERVAL = 0.25  # seconds between checks of the rulebook's files and of revoked tokens

log = structlog.get_logger()


class Listening(NamedTuple):
    """A daemon that is ready: its port, a pairing code, and a call that stops it from any thread."""

    port: int
    code: str
    stop: Callable[[], object]


def run(
    folder: Path,
    port: int,
    seed: int | None,
    record: Path | None,
    ready: Callable[[Listening], object],
    watch: Callable[[Conversation], object] = lambda conversation: None,
) -> None:
    """Serve until stopped or interrupted. Raises `UserError` if it cannot start.

    `watch` is given the conversation several times a second, and must not keep it: a restore closes its files.
    """

    async def serve(port: int) -> None:
        loop, task = asyncio.get_running_loop(), asyncio.current_task()
        assert task is not None
        restored = None
        while True:  # once more after each restore
            with opened(folder, seed, record) as (conversation, loader, jobs):
                server = Server(conversation)
                async with listening(server, port) as (_, port):
                    conversation.port = port
                    if restored is None:
                        stop = partial(loop.call_soon_threadsafe, task.cancel)
                        ready(Listening(port, conversation.access.new_code(), stop))
                    log_gaps(loader)
                    writers: list[Peer] = []
                    while not (file := backup_to_restore(jobs)):
                        watch(conversation)
                        await asyncio.sleep(CHECK_INTERVAL)
                        reload_rulebook(conversation, loader)
                        told, writers = writers, conversation.welcomed_writers()
                        newcomers = [writer for writer in writers if all(writer is not each for each in told)]
                        report_gaps(newcomers, loader)
                        if restored:
                            restored.tell(newcomers)
                        server.close_revoked()
            restored = restore(file, folder)

    with sole_use(make_data_dir(folder)), suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(serve(port))
    log.info("stopped")


@contextmanager
def opened(
    folder: Path, seed: int | None, record: Path | None
) -> Iterator[tuple[Conversation, RulebookLoader, BackgroundJobs]]:
    """Open what the data folder holds, for as long as the block runs."""
    with ExitStack() as stack:
        loader, loop = RulebookLoader(folder), asyncio.get_running_loop()
        rulebook = loader.playable()
        journal = stack.enter_context(closing(Journal(folder)))
        access = stack.enter_context(closing(Access(folder)))
        jobs = BackgroundJobs(folder, lambda key: loop.call_soon_threadsafe(conversation.show_job, key))
        stack.callback(jobs.close)
        if record:
            from bridge.daemon.recording.recorder import Recorder

            conversation: Conversation = stack.enter_context(
                closing(Recorder(record, journal, access, rulebook, seed, jobs))
            )
        else:
            conversation = Conversation(journal, access, rulebook, DiceSource(seed), jobs)
        yield conversation, loader, jobs


def reload_rulebook(conversation: Conversation, loader: RulebookLoader) -> None:
    """Put changed house rules, tables or roster into play, and tell the GMs of the change or of its problem."""
    known, rulebook = loader.problem, loader.rulebook()
    if loader.refused and loader.problem != known:
        log.warning("house rules or tables not applied", problem=loader.problem)
        conversation.notify_gms("daemon.bad_rulebook", problem=loader.problem)
    if rulebook is not conversation.rulebook:
        log.info("rulebook changed")
        conversation.rulebook = rulebook
        conversation.notify_gms("daemon.new_rulebook")
        log_gaps(loader)
        report_gaps(conversation.welcomed_writers(), loader)


def report_gaps(writers: Iterable[Peer], loader: RulebookLoader) -> None:
    """Tell these worlds' GMs who lacks a weapon or a table, and which imported sheets share a preset's id."""
    for writer in writers:
        for key, other in loader.moved.items():
            writer.notify_gms("lacking.shared_id", preset=key, other=other)
        for each in gaps(loader, writer.require_hello().world):
            writer.notify_gms(each.message_key, name=each.name, dependents=each.listed)


def log_gaps(loader: RulebookLoader) -> None:
    for each in gaps(loader):
        log.warning(f"missing {each.kind}", name=each.name, needed_by=each.listed)


def gaps(loader: RulebookLoader, world: str | None = None) -> list[Dependency]:
    try:
        return lacking(loader, loader.file.parent, world)
    except UserError as error:  # one world that cannot be read must not stop the others
        log.warning("the fighters' gear was not checked", problem=str(error))
        return []
