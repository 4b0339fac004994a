"""`estoc balance`: find the strongest opposition under a risk."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.following import INTERRUPTED, follow
from bridge.cli.options import DataDir, InLanguage, Lang, Seed, Workers, data_dir, rulebook_in


def balance(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML, with the party and at least one foe.")],
    side: Annotated[str, typer.Option(metavar="NAME", help="The party's side. Its foes are varied.")],
    risk: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Of a death in the party, from 1 to 99; by default, 10.")
    ] = None,
    seed: Seed = 0,
    json: Annotated[bool, typer.Option("--json", help="One JSON object.")] = False,
    workers: Workers = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Chart a party's chances against the number and skill of its foes, and find the strongest under a risk."""
    import msgspec
    from rich.console import Console, Group

    from bridge.scenario import read_scenario
    from bridge.simulator import dial_report, dial_words, scenarios
    from bridge.simulator.dial import findings
    from bridge.simulator.dial_settings import USUAL_RISK, read_party, read_risk
    from bridge.simulator.muster import Muster
    from bridge.simulator.running import cores
    from bridge.visibility import Viewer

    scenario = read_scenario(file, rulebook_in(data_dir(context, data)))
    rehearsal = scenarios.rehearse(scenario, seed)
    voice = lang.speaker(scenario.rulebook).to(Viewer.as_gm(rehearsal.cast))
    share = read_risk(USUAL_RISK if risk is None else risk, voice)
    muster = Muster(rehearsal.setup, rehearsal.cast, read_party(side, scenario.encounter, rehearsal.cast, voice))
    found, stopped = follow(findings(muster, share, workers or cores()), partial(dial_words.progress, voice))
    if json:
        typer.echo(msgspec.json.encode(dial_report.as_json(found, seed, voice)))
    else:
        Console().print(Group(*dial_report.as_tables(found, seed, voice)))
    if stopped:
        typer.echo(voice.say("job.stopped"), err=True)
        raise typer.Exit(INTERRUPTED)
