"""`estoc play`: resolve a scenario, step by step."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, InLanguage, Lang, data_dir, rulebook_in


def play(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="A scenario in TOML. Without one, a bundled battle.")] = None,
    json: Annotated[bool, typer.Option("--json", help="One JSON object a line for each step.")] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The source of the dice that the file does not give.")] = 0,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Resolve a scenario and print each step as the GM sees it."""
    import msgspec
    from rich.console import Console

    from bridge import scenario
    from bridge.cards.terminal import to_terminal
    from bridge.scenario.output import as_card, as_json

    rulebook = rulebook_in(data_dir(context, data))
    speaker = lang.speaker(rulebook)
    console = Console()
    for played in scenario.play(scenario.read_scenario(file or scenario.BATTLE, rulebook), seed):
        if json:
            typer.echo(msgspec.json.encode(as_json(played, speaker)))
        else:
            console.print(to_terminal(as_card(played, speaker)))
