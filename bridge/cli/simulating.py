"""How `estoc simulate` and `estoc balance` begin and end."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from bridge.cli.following import INTERRUPTED
from bridge.cli.options import Lang, rulebook_in

if TYPE_CHECKING:
    from rich.console import RenderableType

    from bridge.simulator.scenarios import Rehearsal
    from bridge.text import Speaker


def rehearse_file(file: Path, folder: Path, seed: int, lang: Lang) -> "tuple[Rehearsal, Speaker]":
    """Read a scenario under the data folder's rules, and play its steps once. The voice speaks to its GM."""
    from bridge.scenario import read_scenario
    from bridge.simulator.scenarios import rehearse
    from bridge.visibility import Viewer

    rehearsal = rehearse(read_scenario(file, rulebook_in(folder)), seed)
    return rehearsal, lang.speaker(rehearsal.scenario.rulebook).to(Viewer.as_gm(rehearsal.cast))


def print_json(report: object) -> None:
    import msgspec

    typer.echo(msgspec.json.encode(report))


def print_tables(tables: "Iterable[RenderableType]") -> None:
    from rich.console import Console, Group

    Console().print(Group(*tables))


def exit_if_stopped(stopped: bool, voice: "Speaker") -> None:
    if stopped:
        typer.echo(voice.say("job.stopped"), err=True)
        raise typer.Exit(INTERRUPTED)
