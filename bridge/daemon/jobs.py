"""Long computations, such as a simulation. Each runs in a process of its own, so that play never waits for it."""

import multiprocessing
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

import structlog

from bridge.daemon import job_worker
from bridge.play.context import Job

log = structlog.get_logger()


class StartedJob(NamedTuple):
    """A job's result to come, and the pipe whose closing ends its process. The system closes it if the daemon dies."""

    future: Future[object]
    stop_pipe: Connection


class BackgroundJobs:
    """Runs one job for each key: a new one stops the last of that key, and takes its place.

    `on_end` is called, on another thread, when a job has its result or has failed.
    """

    def __init__(self, data_dir: Path, on_end: Callable[[], object] = lambda: None) -> None:
        self._data_dir, self._on_end = data_dir, on_end
        self._jobs: dict[Hashable, StartedJob] = {}

    def start(self, key: Hashable, function: Callable[..., object], *args: object) -> None:
        """Run `function(rulebook, *args)`. It must be a module's own function; its arguments and result are pickled."""
        self._stop_one(key)
        spawn = multiprocessing.get_context("spawn")  # a fork would inherit the sockets, the journal and the lock
        worker_end, stop_pipe = spawn.Pipe(duplex=False)
        pool = ProcessPoolExecutor(1, spawn, job_worker.prepare, (worker_end,))
        with worker_end:
            future = pool.submit(job_worker.run, self._data_dir, function, *args)
        pool.shutdown(wait=False)
        self._jobs[key] = job = StartedJob(future, stop_pipe)
        future.add_done_callback(partial(self._announce, job))

    def of(self, key: Hashable) -> Job | None:
        """Return the key's latest job as it stands, or None if it has had none."""
        if key not in self._jobs:
            return None
        future = self._jobs[key].future
        if not future.done():
            return Job()
        return Job(running=False, failed=True) if future.exception() else Job(running=False, result=future.result())

    def stop(self) -> None:
        """Stop every job, and forget its result."""
        for key in list(self._jobs):
            self._stop_one(key)

    def _stop_one(self, key: Hashable) -> None:
        if job := self._jobs.pop(key, None):
            job.stop_pipe.close()

    def _announce(self, job: StartedJob, future: Future[object]) -> None:
        if job.stop_pipe.closed:
            return
        if error := future.exception():
            log.error("background job failed", exc_info=error)
        self._on_end()
