"""What runs inside a background job's process. It imports little, so that its priority drops before the work begins."""

import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Connection, wait
from pathlib import Path
from threading import Thread

NICENESS = 10
BELOW_NORMAL_PRIORITY_CLASS = 0x4000


def prepare(stop_pipe: Connection) -> None:
    """Lower this process's priority, and make it exit when the daemon closes the pipe or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the daemon, which stops its jobs
    Thread(target=exit_when_closed, args=(stop_pipe,), daemon=True).start()
    lower_priority()


def exit_when_closed(pipe: Connection) -> None:
    wait([pipe])
    os._exit(1)


def lower_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(NICENESS)


def run(data_dir: Path, function: Callable[..., object], *args: object) -> object:
    """Call the function with the data folder's rulebook, then the arguments."""
    from bridge.house_rules.library import RulebookLoader

    return function(RulebookLoader(data_dir).rulebook(), *args)
