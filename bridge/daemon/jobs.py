"""Long computations, such as a simulation. Each runs in a process of its own, so that play never waits for it."""

import multiprocessing
from collections.abc import Callable
from dataclasses import replace
from multiprocessing.connection import Connection
from pathlib import Path
from threading import Lock, Thread

import structlog

from bridge.daemon import job_worker
from bridge.play.context import Job, JobKey

log = structlog.get_logger()


class JobProcess:
    """The process of one job, and the thread that listens to it. `job` is how it stands."""

    def __init__(self, data_dir: Path, work: Callable[..., object], job: Job, on_news: Callable[[], object]) -> None:
        self.job, self._on_news, self._lock = job, on_news, Lock()
        spawn = multiprocessing.get_context("spawn")  # a fork would inherit the sockets, the journal and the lock
        line, worker_line = spawn.Pipe()
        worker_stop, self._stop_pipe = spawn.Pipe(duplex=False)  # the system closes it if the daemon dies
        self._process = spawn.Process(target=job_worker.main, args=(worker_line, worker_stop))
        with worker_line, worker_stop:
            self._process.start()
        Thread(target=self._listen, args=(line, (data_dir, work, job.args)), daemon=True).start()

    def stop(self) -> None:
        """End it, keeping the result that it last reported."""
        with self._lock:
            if self.job.running:
                self.job = replace(self.job, state="stopped")
            self._stop_pipe.close()

    def _listen(self, line: Connection, task: job_worker.Task) -> None:
        with line:
            try:
                line.send(task)  # here, since a large one waits for the process to start
                while self.job.running:
                    self._hear(line.recv())
            except Exception as error:
                self._hear(job_worker.JobNews("failed", f"its process gave no answer: {error!r}"))
        self.stop()
        self._process.join()

    def _hear(self, news: job_worker.JobNews) -> None:
        with self._lock:
            if not self.job.running:
                return
            if news.state == "failed":
                log.error("background job failed", problem=news.value)
                self.job = replace(self.job, state="failed")
            else:
                self.job = replace(self.job, state=news.state, result=news.value)
            self._on_news()


class BackgroundJobs:
    """Runs one job for each key: a new one stops the last of that key, and takes its place.

    `on_news` is given the key, on another thread, when a job has more to show, has ended or has failed.
    """

    def __init__(self, data_dir: Path, on_news: Callable[[JobKey], object] = lambda key: None) -> None:
        self._data_dir, self._on_news = data_dir, on_news
        self._processes: dict[JobKey, JobProcess] = {}

    def start(self, key: JobKey, work: Callable[..., object], *args: object) -> None:
        """Run `work(rulebook, *args)`. It must be a module's own function; its arguments and results are pickled."""
        self.stop(key)
        self._processes[key] = JobProcess(self._data_dir, work, Job(args), lambda: self._on_news(key))

    def of(self, key: JobKey) -> Job | None:
        """Return the key's latest job as it stands, or None if it has had none."""
        return self._processes[key].job if key in self._processes else None

    def stop(self, key: JobKey) -> None:
        """Stop the key's job, if it is running. It keeps the result that it last reported."""
        if key in self._processes:
            self._processes[key].stop()

    def forget(self, key: JobKey) -> None:
        """Stop the key's job, and let go of what it was given and of its result."""
        self.stop(key)
        self._processes.pop(key, None)

    def results(self) -> list[object]:
        """Return what the jobs that are done came to."""
        return [each.job.result for each in self._processes.values() if each.job.state == "done"]

    def close(self) -> None:
        """Stop every job."""
        for key in self._processes:
            self.stop(key)
