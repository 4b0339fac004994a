"""`estoc replay`: compare the daemon's answers with a recording's."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import say


def replay(
    file: Annotated[Path, typer.Argument(help="A file that `estoc serve --record` wrote.")],
    data: Annotated[Path | None, typer.Option("--data-dir", hidden=True)] = None,
) -> None:
    """Play a recorded conversation against today's daemon and show any difference. Your data is not touched."""
    from bridge.daemon import logs
    from bridge.daemon.recording import replay
    from bridge.install import package

    logs.configure(errors_only=True)
    verdict = replay.replay(file)
    if not verdict.differences:
        say(f"{file}: no difference in {verdict.messages} messages and {verdict.actions} actions.")
        return
    say(f"{file}, line {verdict.line} differs, after {verdict.messages} messages that agree:")
    for difference in verdict.differences:
        say(f"  {difference}")
    if verdict.release != package.version():
        say(f"Estoc {verdict.release} recorded it, and this is {package.version()}: a rule may have changed since.")
    raise typer.Exit(1)
