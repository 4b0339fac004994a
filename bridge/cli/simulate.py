"""`estoc simulate`: fight a scenario out many times."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.following import follow
from bridge.cli.options import AsJson, DataDir, InLanguage, Lang, Seed, Workers, data_dir
from bridge.cli.simulating import exit_if_stopped, print_json, print_tables, rehearse_file


def simulate(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML. Its steps, if any, open every fight.")],
    fights: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many times to fight.")] = 1000,
    seed: Seed = 0,
    json: AsJson = False,
    workers: Workers = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Fight a scenario out many times: who wins, who dies, and how long it takes."""
    from bridge.simulator import report, scenarios, words

    rehearsal, voice = rehearse_file(file, data_dir(context, data), seed, lang)
    forecast, stopped = follow(scenarios.foretell(rehearsal, fights, workers), partial(words.progress, voice))
    if json:
        print_json(report.as_json(rehearsal, forecast, stopped, voice))
    else:
        print_tables(report.as_tables(rehearsal, forecast, voice))
    exit_if_stopped(stopped, voice)
