"""`estoc balance`: find the strongest opposition under a risk."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.following import follow
from bridge.cli.options import AsJson, DataDir, InLanguage, Lang, Seed, Workers, data_dir
from bridge.cli.simulating import exit_if_stopped, print_json, print_tables, rehearse_file


def balance(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A scenario in TOML, with the party and at least one foe.")],
    side: Annotated[str, typer.Option(metavar="NAME", help="The party's side. Its foes are varied.")],
    risk: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Of a death in the party, from 1 to 99; by default, 10.")
    ] = None,
    seed: Seed = 0,
    json: AsJson = False,
    workers: Workers = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Chart a party's chances against the number and skill of its foes, and find the strongest under a risk."""
    from bridge.simulator import dial_report, dial_words
    from bridge.simulator.dial import findings
    from bridge.simulator.dial_settings import USUAL_RISK, read_party, read_risk
    from bridge.simulator.muster import Muster
    from bridge.simulator.running import cores

    rehearsal, voice = rehearse_file(file, data_dir(context, data), seed, lang)
    share = read_risk(USUAL_RISK if risk is None else risk, voice)
    party = read_party(side, rehearsal.scenario.encounter, rehearsal.cast, voice)
    muster = Muster(rehearsal.setup, rehearsal.cast, party)
    found, stopped = follow(findings(muster, share, workers or cores()), partial(dial_words.progress, voice))
    if json:
        print_json(dial_report.as_json(found, seed, voice))
    else:
        print_tables(dial_report.as_tables(found, seed, voice))
    exit_if_stopped(stopped, voice)
