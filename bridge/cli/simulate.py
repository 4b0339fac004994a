"""`estoc simulate`: fight a scenario out many times."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, InLanguage, Lang, data_dir, rulebook_in
from bridge.visibility import Viewer


def simulate(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML. Its steps, if any, open every fight.")],
    fights: Annotated[int, typer.Option(min=1, max=1_000_000, metavar="N", help="How many times to fight.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same result.")] = 0,
    json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False,
    workers: Annotated[int | None, typer.Option(min=1, metavar="N", help="Processes; by default, one a core.")] = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Fight a scenario out many times: who wins, who dies, and how long it takes."""
    import msgspec
    from rich.console import Console, Group
    from rich.progress import Progress

    from bridge.scenario import read_scenario
    from bridge.simulator import report, scenarios

    scenario = read_scenario(file, rulebook_in(data_dir(context, data)))
    rehearsal = scenarios.rehearse(scenario, seed)
    voice = lang.speaker(scenario.rulebook).to(Viewer.as_gm(rehearsal.cast))
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal) as bar:
        task = bar.add_task(voice.say("simulator.running"), total=fights)
        forecast = scenarios.forecast(rehearsal, fights, workers, lambda done: bar.update(task, completed=done))
    if json:
        typer.echo(msgspec.json.encode(report.as_json(rehearsal, forecast)))
    else:
        Console().print(Group(*report.as_tables(rehearsal, forecast, voice)))
