"""The `estoc` command. Each command has a file, which imports what it needs only when it runs.

A command that uses stored data takes `context: typer.Context` and `data: DataDir = None`, and finds its folder with
`data_dir(context, data)`. It reports what the user can put right by raising `UserError`.
"""

import io
import sys
from typing import Annotated

import typer

from bridge.cli import (
    backup,
    balance,
    doctor,
    install_module,
    odds,
    pair,
    play,
    replay,
    roster,
    rules,
    serve,
    simulate,
    tables,
    window,
)
from bridge.cli.help import PlainFlagsGroup
from bridge.cli.options import DataDir
from bridge.errors import UserError
from bridge.install import package

app = typer.Typer(cls=PlainFlagsGroup, add_completion=False, pretty_exceptions_enable=False)
app.command("serve")(serve.serve)
app.command("window")(window.window)
app.command("pair")(pair.pair)
app.command("install-module")(install_module.install_module)
app.command("play")(play.play)
app.command("odds")(odds.odds)
app.command("simulate")(simulate.simulate)
app.command("balance")(balance.balance)
app.command("replay")(replay.replay)
app.command("backup")(backup.backup)
app.command("restore")(backup.restore)
app.add_typer(tables.tables, name="tables")
app.add_typer(roster.roster, name="roster")
app.add_typer(rules.rules, name="rules")
app.command("doctor")(doctor.doctor)


def show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"Estoc {package.version()}")
        raise typer.Exit


@app.callback()
def estoc(
    context: typer.Context,
    data: DataDir = None,
    version: Annotated[bool, typer.Option("--version", callback=show_version, help="Show the version.")] = False,
) -> None:
    """Rolemaster combat for historical games, played in Foundry VTT. With no command, runs the daemon."""
    context.obj = data


def with_command(arguments: list[str]) -> list[str]:
    """Return the arguments, with `serve` in front if they name no command."""
    names = {"--help", "--version", *(each.name for each in app.registered_commands)}
    names |= {each.name for each in app.registered_groups}
    implied = not arguments or (arguments[0].startswith("-") and names.isdisjoint(arguments))
    return ["serve", *arguments] if implied else arguments


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # Windows gives a pipe a code page that has no "−"
        sys.stdout.reconfigure(encoding="utf-8")
    sys.argv[1:] = with_command(sys.argv[1:])  # on Windows, Typer expands *.csv only if it reads the arguments itself
    try:
        app(prog_name="estoc")
    except UserError as error:
        sys.exit("".join(letter if letter.isprintable() else " " for letter in str(error)))
