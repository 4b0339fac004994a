"""Where the built program starts: a worker process, the window, or else the command line."""

import ctypes
import multiprocessing
import os
import sys

PARENT_PROCESS = -1


def borrow_console() -> None:
    """Give Estoc.exe, which has no console, that of the shell which ran it. estoc.com needs none of this."""
    if sys.platform == "win32" and sys.stderr is None:
        attached = sys.argv[1:] != ["window"] and ctypes.windll.kernel32.AttachConsole(PARENT_PROCESS)
        console = open("CONOUT$" if attached else os.devnull, "w", encoding="utf-8")  # noqa: PTH123, SIM115
        os.dup2(console.fileno(), 2)
        sys.stdout, sys.stderr = sys.stdout or console, console


if __name__ == "__main__":
    multiprocessing.freeze_support()  # a worker is this same executable, and never returns from here
    sys.argv[1:] = sys.argv[1:] or ["window"]
    borrow_console()

    from bridge.cli import main

    main()
