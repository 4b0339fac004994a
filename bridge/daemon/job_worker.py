"""What runs inside a background job's process. It imports little, so that its priority drops before the work begins."""

import os
import pickle
import signal
import sys
import time
import traceback
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Condition, Event, Thread
from typing import Literal, NamedTuple

NICENESS = 10
BELOW_NORMAL_PRIORITY_CLASS = 0x4000
REPORT_INTERVAL = 1.0  # seconds: a window that changes more often cannot be read
GRACE = 3.0  # seconds that a stopped job has to reach its next `yield`, and so to tidy up

Task = tuple[Path, Callable[..., object], tuple[object, ...]]  # the data folder, the work and its arguments


class JobNews(NamedTuple):
    """What the process tells the daemon. `value` is the result so far, or why it failed."""

    state: Literal["running", "done", "failed"]
    value: object


class NewsSender:
    """Sends the latest news to the daemon: the first and the last at once, the others at a calm rate."""

    def __init__(self, line: Connection) -> None:
        self._line, self._changed = line, Condition()
        self._unsent, self._ended = b"", False
        self._thread = Thread(target=self._send_all, daemon=True)
        self._thread.start()

    def post(self, news: JobNews) -> None:
        """Take news in place of any that is still unsent. For the last, wait until it has gone."""
        pickled = pickle.dumps(news)  # now, since the work goes on changing its result
        with self._changed:
            self._unsent, self._ended = pickled, news.state != "running"
            self._changed.notify()
        if self._ended:
            self._thread.join()

    def _send_all(self) -> None:
        with self._changed, suppress(OSError):  # the daemon has stopped listening
            while self._unsent or not self._ended:
                self._changed.wait_for(lambda: self._unsent)
                self._line.send_bytes(self._unsent)
                self._unsent = b""
                self._changed.wait_for(lambda: self._ended, REPORT_INTERVAL)


def main(line: Connection, stop_pipe: Connection) -> None:
    """Do the task that comes down the line, at low priority, until it is done or the daemon closes `stop_pipe`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the daemon, which stops its jobs
    stopped, sender = Event(), NewsSender(line)
    Thread(target=exit_when_closed, args=(stop_pipe, stopped), daemon=True).start()
    lower_priority()
    try:
        sender.post(JobNews("done", run(line.recv(), sender, stopped)))
    except Exception:
        sender.post(JobNews("failed", traceback.format_exc()))


def run(task: Task, sender: NewsSender, stopped: Event) -> object:
    """Call the work with the data folder's rulebook. Return its result: for a generator, the last that it yields."""
    from bridge.house_rules.library import RulebookLoader

    data_dir, work, args = task
    results = work(RulebookLoader(data_dir).rulebook(), *args)
    if not isinstance(results, Generator):
        return results
    result = None
    with closing(results):
        for result in results:
            if stopped.is_set():
                break
            sender.post(JobNews("running", result))
    return result


def exit_when_closed(pipe: Connection, stopped: Event) -> None:
    wait([pipe])
    stopped.set()
    time.sleep(GRACE)
    os._exit(1)


def lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)
