"""The `estoc` command. Each command has a file, which imports what it needs only when it runs.

A command that uses stored data takes `context: typer.Context` and `data: DataDir = None`, and finds its folder with
`data_dir(context, data)`. It reports what the user can put right by raising `UserError`.
"""

import sys

import typer

from bridge.cli.options import DataDir
from bridge.errors import UserError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def estoc(context: typer.Context, data: DataDir = None) -> None:
    """Rolemaster combat for historical games, played in Foundry VTT. With no command, runs the daemon."""
    context.obj = data


def main() -> None:
    try:
        app()
    except UserError as error:
        sys.exit("".join(letter if letter.isprintable() else " " for letter in str(error)))
