"""`estoc rules`: the GM's house rules."""

import json

import typer

from bridge.cli.options import DataDir, data_dir, say

rules = typer.Typer(help="Change rulings, and add weapons, shields and presets.", no_args_is_help=True)


@rules.command()
def init(context: typer.Context, data: DataDir = None) -> None:
    """Write a commented house-rules.toml in the data folder."""
    from bridge.house_rules.starter import write_starter

    file = write_starter(data_dir(context, data))
    typer.echo(f"Wrote {file}\nRemove the # before a line and change its value; a running daemon follows at once.")


@rules.command()
def check(context: typer.Context, data: DataDir = None) -> None:
    """Check the house rules, and list the keys that they set. Name whoever lacks a weapon or a table."""
    from bridge.errors import UserError
    from bridge.house_rules.dependents import in_words, lacking, shared_ids
    from bridge.house_rules.library import RulebookLoader
    from bridge.text import Speaker
    from bridge.text.catalogue import flatten

    folder = data_dir(context, data)
    library = RulebookLoader(folder)
    library.playable()
    for line in shared_ids(library, Speaker()):
        say(line)
    if problems := [*filter(None, [library.problem]), *in_words(lacking(library, folder), Speaker())]:
        raise UserError(" ".join(problems))
    if not library.file.exists():
        typer.echo(f"There is no {library.file}, so the built-in rules apply; `estoc rules init` writes one.")
        return
    settings = [f"  {key} = {json.dumps(value, ensure_ascii=False)}" for key, value in flatten(library.overrides)]
    typer.echo(f"{library.file} is valid, and sets{':' if settings else ' nothing.'}")
    for setting in settings:
        say(setting)
