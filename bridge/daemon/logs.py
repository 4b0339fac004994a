"""Logs go to standard error: readable on a terminal, or one JSON object a line."""

import logging
import sys

import structlog
from structlog.typing import EventDict, Processor, WrappedLogger

from bridge.text.controls import printable


def as_text(logger: WrappedLogger, method: str, event: EventDict) -> EventDict:
    """Names come from users, and must not command the terminal."""
    trace = event.pop("exception", None)
    event = {key: printable(value) if isinstance(value, str) else value for key, value in event.items()}
    return event | {"exception": "\n".join(map(printable, trace.splitlines()))} if trace else event


def configure(*, as_json: bool) -> None:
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
        structlog.make_filtering_bound_logger(logging.INFO),
        logger_factory=lambda *_: structlog.PrintLogger(sys.stderr),
    )
