"""Logs go to standard error or to a file: readable, or one JSON object a line."""

import atexit
import logging
import sys
from contextlib import suppress
from queue import Queue
from threading import Thread
from typing import TextIO

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bridge.text.controls import printable

MOST_WAITING = 10_000  # lines
LAST_WAIT = 2  # seconds that an exit waits for the console


class LogQueue:
    """Log lines, written by a thread of their own: a full disk or a blocked console must not stop the fight.

    Windows' classic console blocks for as long as text is selected in it, as when the GM copies the pairing code.
    """

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lines: Queue[str | None] = Queue()
        self._dropped = 0
        self._writer = Thread(target=self._write, name="log", daemon=True)
        self._writer.start()

    def info(self, line: str) -> None:
        if self._lines.qsize() >= MOST_WAITING:
            self._dropped += 1
            return
        self._lines.put(line)
        if self._dropped and self._lines.qsize() < MOST_WAITING:
            dropped, self._dropped = self._dropped, 0
            structlog.get_logger().error("log lines dropped while the console was blocked", lines=dropped)

    warning = error = exception = info

    def close(self) -> None:
        self._lines.put(None)
        self._writer.join(LAST_WAIT)

    def _write(self) -> None:
        for line in iter(self._lines.get, None):
            with suppress(OSError):
                print(line, file=self._stream, flush=True)


class LibraryLogs(logging.Handler):
    """Passes the logs of asyncio and websockets through the queue, which they would bypass."""

    def emit(self, record: logging.LogRecord) -> None:
        level = min(record.levelno, logging.ERROR)
        structlog.get_logger().log(level, record.getMessage(), source=record.name, exc_info=record.exc_info)


def without_controls(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """Disarm a log line's control characters: names come from users, and must not command the terminal."""
    trace = event.pop("exception", None)
    event = {key: printable(value) if isinstance(value, str) else value for key, value in event.items()}
    return event | {"exception": "\n".join(map(printable, trace.splitlines()))} if trace else event


def configure(*, as_json: bool = False, errors_only: bool = False, stream: TextIO | None = None) -> None:
    """Set up logging for this process. With no `stream`, it goes to standard error."""
    # A stream of its own: Python cannot exit while a blocked thread holds sys.stderr.
    stream = stream or open(2, "w", encoding=sys.stderr.encoding, errors="backslashreplace", closefd=False)  # noqa: SIM115
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json),
        structlog.processors.format_exc_info,  # plain: a rich traceback would print variables, and so tokens
    ]
    if as_json:
        processors.append(structlog.processors.JSONRenderer())
    else:
        plain = structlog.dev.plain_traceback
        processors += (
            without_controls,
            structlog.dev.ConsoleRenderer(colors=stream.isatty(), exception_formatter=plain),
        )
    queue = LogQueue(stream)
    atexit.register(queue.close)
    logging.lastResort = LibraryLogs(logging.WARNING)
    structlog.configure(
        processors,
        structlog.make_filtering_bound_logger(logging.ERROR if errors_only else logging.INFO),
        logger_factory=lambda *_: queue,
    )
