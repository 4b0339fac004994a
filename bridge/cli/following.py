"""Follows a long computation in the terminal, where Ctrl+C stops it and keeps what it has."""

import signal
from collections.abc import Callable, Generator
from contextlib import closing
from threading import Event
from typing import TypeVar

T = TypeVar("T")

INTERRUPTED = 130  # the exit status of a program that Ctrl+C ended


def follow(results: Generator[T, None, None], describe: Callable[[T], str]) -> tuple[T, bool]:
    """Show each result so far on standard error. Return the last, and whether Ctrl+C cut them short.

    The first Ctrl+C waits for the next result, so that none is left half made; the second does not.
    """
    from rich.console import Console
    from rich.live import Live

    from bridge.cards.terminal import text

    def stop(*_: object) -> None:
        stopped.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    stopped, errors = Event(), Console(stderr=True)
    usual = signal.signal(signal.SIGINT, stop)
    try:
        with closing(results), Live(console=errors, transient=True) as live:
            for result in results:
                if errors.is_terminal:
                    live.update(text(describe(result)))
                if stopped.is_set():
                    break
    finally:
        signal.signal(signal.SIGINT, usual)
    return result, stopped.is_set()
