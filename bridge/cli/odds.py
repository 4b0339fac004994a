"""`estoc odds`: the exact chances of a scenario's last step."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import AsJson, DataDir, InLanguage, Lang, data_dir, rulebook_in


def odds(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML. The steps before its last are played first.")],
    json: AsJson = False,
    seed: Annotated[int, typer.Option(metavar="N", help="The source of the dice that earlier steps do not give.")] = 0,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Print the exact odds of a scenario's last step."""
    import msgspec
    from rich.console import Console

    from bridge.scenario import read_scenario
    from bridge.scenario.forecast import as_json, as_panel, forecast

    rulebook = rulebook_in(data_dir(context, data))
    speaker = lang.speaker(rulebook)
    found = forecast(read_scenario(file, rulebook), seed)
    if json:
        typer.echo(msgspec.json.encode(as_json(found, speaker)))
    else:
        Console().print(as_panel(found, speaker))
