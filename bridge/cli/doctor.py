"""`estoc doctor`: check the installation, on the daemon's side."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, Port, data_dir, say
from bridge.install import package


def doctor(
    context: typer.Context,
    port: Port = package.PORT,
    foundry: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Foundry's user data folder, if it is not in its usual place.")
    ] = None,
    repair: Annotated[
        bool, typer.Option("--repair", help="First save all that is sound of a damaged journal in a new one.")
    ] = False,
    data: DataDir = None,
) -> None:
    """Check the port, the data, the tables and the installed module, in a report to paste into a bug."""
    from bridge.install.checkup import examine

    folder = data_dir(context, data)
    if repair:
        from bridge.install.repair import repair as repair_journal

        for line in repair_journal(folder):
            say(f"{'repair':<8} {line}")
    findings = list(examine(folder, port, foundry and foundry.expanduser()))
    for each in findings:
        say(each.line)
    if any(each.state == "problem" for each in findings):
        raise typer.Exit(1)
