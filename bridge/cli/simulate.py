"""`estoc simulate`: fight a scenario out many times."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.following import INTERRUPTED, follow
from bridge.cli.options import DataDir, InLanguage, Lang, Seed, Workers, data_dir, rulebook_in


def simulate(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML. Its steps, if any, open every fight.")],
    fights: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many times to fight.")] = 1000,
    seed: Seed = 0,
    json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False,
    workers: Workers = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Fight a scenario out many times: who wins, who dies, and how long it takes."""
    import msgspec
    from rich.console import Console, Group

    from bridge.scenario import read_scenario
    from bridge.simulator import report, scenarios, words
    from bridge.visibility import Viewer

    scenario = read_scenario(file, rulebook_in(data_dir(context, data)))
    rehearsal = scenarios.rehearse(scenario, seed)
    voice = lang.speaker(scenario.rulebook).to(Viewer.as_gm(rehearsal.cast))
    forecast, stopped = follow(scenarios.foretell(rehearsal, fights, workers), partial(words.progress, voice))
    if json:
        typer.echo(msgspec.json.encode(report.as_json(rehearsal, forecast, stopped, voice)))
    else:
        Console().print(Group(*report.as_tables(rehearsal, forecast, voice)))
    if stopped:
        typer.echo(voice.say("job.stopped"), err=True)
        raise typer.Exit(INTERRUPTED)
