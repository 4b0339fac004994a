"""The options and helpers that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bridge.files.data_dir import find_data_dir

if TYPE_CHECKING:
    from bridge.text import Speaker
    from rules_core import Rulebook


class Lang(StrEnum):
    en = "en"
    fr = "fr"

    def speaker(self, rulebook: "Rulebook") -> "Speaker":
        from bridge.text import Speaker

        return Speaker("fr" if self is Lang.fr else "en", rulebook)


InLanguage = Annotated[Lang, typer.Option(case_sensitive=False, help="The language of the text.")]
DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", envvar="ESTOC_DATA_DIR", metavar="DIR", help="Where everything is stored."),
]
AsJson = Annotated[bool, typer.Option("--json", help="One JSON object.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")]
Workers = Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes; by default, one a core.")]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="The daemon's port on this computer.")]


def say(line: str) -> None:
    """Print a line that may hold users' text, which must not command the terminal."""
    from bridge.text.controls import printable

    typer.echo(printable(line))


def data_dir(context: typer.Context, given: Path | None) -> Path:
    """Return the data folder. `--data-dir` may come before the command or after it, and beats the environment."""
    source = context.get_parameter_source("data")
    typed_here = source is not None and source.name == "COMMANDLINE"
    return find_data_dir(given if typed_here else context.obj or given)


def rulebook_in(folder: Path) -> "Rulebook":
    from bridge.house_rules.library import RulebookLoader

    return RulebookLoader(folder).playable()
