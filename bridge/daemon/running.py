"""The daemon from start to stop: what it opens, and what it keeps an eye on between requests."""

import asyncio
import signal
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import structlog

from bridge.daemon.conversation import Conversation
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.server import Server, listening
from bridge.files.data_dir import make_data_dir
from bridge.house_rules.library import RulebookLoader
from bridge.play.dice_source import DiceSource
from bridge.storage.access import Access
from bridge.storage.journal import Journal
from bridge.storage.lock import sole_use

ROUNDS = 0.25  # seconds between looks at the rulebook, the errand and the tokens

log = structlog.get_logger()


def run(folder: Path, port: int, seed: int | None, record: Path | None, ready: Callable[[int, str], None]) -> None:
    """Serve until interrupted. `ready` is given the port and a pairing code. Raises `UserError` if it cannot start."""
    with ExitStack() as stack:
        stack.enter_context(sole_use(make_data_dir(folder)))
        library, jobs = RulebookLoader(folder), BackgroundJobs(folder)
        rulebook = library.checked()
        journal = stack.enter_context(closing(Journal(folder)))
        access = stack.enter_context(closing(Access(folder)))
        stack.callback(jobs.stop)
        if record:
            from bridge.daemon.recording.recorder import Recorder

            conversation: Conversation = stack.enter_context(
                closing(Recorder(record, journal, access, rulebook, seed, jobs))
            )
        else:
            conversation = Conversation(journal, access, rulebook, DiceSource(seed), jobs)

        async def serve() -> None:
            server, task = Server(conversation), asyncio.current_task()
            assert task is not None
            signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
            async with listening(server, port) as (_, bound):
                ready(bound, access.new_code())
                while True:
                    await asyncio.sleep(ROUNDS)
                    look_around(conversation, library, jobs)
                    server.patrol()

        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(serve())
    log.info("stopped")


def look_around(conversation: Conversation, library: RulebookLoader, jobs: BackgroundJobs) -> None:
    known, rulebook = library.problem, library.rulebook()
    if library.problem and library.problem != known:
        log.warning("house rules or tables not applied", problem=library.problem)
        conversation.tell_gms("daemon.bad_rulebook", problem=library.problem)
    if rulebook is not conversation.rulebook:
        log.info("rulebook changed")
        conversation.rulebook = rulebook
        conversation.tell_gms("daemon.new_rulebook")
    if jobs.just_ended():
        conversation.tell_gms()
