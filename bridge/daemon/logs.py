"""Logs go to standard error: readable on a terminal, or one JSON object a line."""

import logging
import sys
from contextlib import suppress

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bridge.text.controls import printable


class StandardError:
    """A log that cannot be written, as on a full disk, must not stop the fight."""

    def info(self, line: str) -> None:
        with suppress(OSError):
            print(line, file=sys.stderr, flush=True)

    warning = error = exception = info


def as_text(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """Names come from users, and must not command the terminal."""
    trace = event.pop("exception", None)
    event = {key: printable(value) if isinstance(value, str) else value for key, value in event.items()}
    return event | {"exception": "\n".join(map(printable, trace.splitlines()))} if trace else event


def configure(*, as_json: bool = False, errors_only: bool = False) -> None:
    processors: list[Processor] = [
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper("iso" if as_json else "%H:%M:%S", utc=as_json),
        structlog.processors.format_exc_info,  # plain: a rich traceback would print variables, and so tokens
    ]
    if as_json:
        processors.append(structlog.processors.JSONRenderer())
    else:
        plain = structlog.dev.plain_traceback
        processors += as_text, structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), exception_formatter=plain)
    structlog.configure(
        processors,
        structlog.make_filtering_bound_logger(logging.ERROR if errors_only else logging.INFO),
        logger_factory=lambda *_: StandardError(),
    )
