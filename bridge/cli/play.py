"""`estoc play`: resolve a scenario, step by step."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, data_dir


class Lang(StrEnum):
    en = "en"
    fr = "fr"


def play(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A scenario in TOML. Without one, a bundled battle.")] = None,
    json: Annotated[bool, typer.Option("--json", help="One JSON object a line for each step.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The source of the dice that the file does not give.")] = 0,
    lang: Annotated[Lang, typer.Option(case_sensitive=False, help="The language of the text.")] = Lang.en,
    data: DataDir = None,
) -> None:
    """Resolve a scenario and print each step as the GM sees it."""
    import msgspec
    from rich.console import Console

    from bridge import scenario
    from bridge.cards.terminal import to_terminal
    from bridge.house_rules import Library
    from bridge.scenario.output import as_card, as_json
    from bridge.text import Speaker

    rulebook = Library(data_dir(context, data)).checked()
    speaker = Speaker("fr" if lang is Lang.fr else "en", rulebook)
    console = Console()
    for played in scenario.play(scenario.read_scenario(file or scenario.BATTLE, rulebook), seed):
        if json:
            typer.echo(msgspec.json.encode(as_json(played, speaker)))
        else:
            console.print(to_terminal(as_card(played, speaker)))
