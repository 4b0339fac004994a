"""What several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.data_dir import find_data_dir

DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", envvar="ESTOC_DATA_DIR", metavar="DIR", help="Where everything is stored."),
]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The daemon's port on this computer.")]


def say(line: str) -> None:
    """Print a line that may hold users' text, which must not command the terminal."""
    from bridge.text.controls import printable

    typer.echo(printable(line))


def data_dir(context: typer.Context, given: Path | None) -> Path:
    """The data folder: `--data-dir` may come before the command or after it, and either beats the environment."""
    source = context.get_parameter_source("data")
    typed_here = source is not None and source.name == "COMMANDLINE"
    return find_data_dir(given if typed_here else context.obj or given)
