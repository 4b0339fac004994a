"""`estoc roster`: fighters' sheets, as spreadsheets or TOML."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, InLanguage, Lang, data_dir, rulebook_in, say
from bridge.cli.tables import Force, check_free
from bridge.errors import UserError

roster = typer.Typer(no_args_is_help=True, help="Move fighters' sheets in and out, as spreadsheets or TOML.")

MOST_LINES = 30


@roster.command("import")
def import_(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A TOML, CSV, TSV, XLSX or ODS file.")],
    replace: Annotated[bool, typer.Option("--replace", help="Drop the earlier sheets, and start each afresh.")] = False,
    skip_faulty: Annotated[bool, typer.Option("--skip-faulty", help="Import the sheets that have no fault.")] = False,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Import sheets, or change only the given columns of earlier ones. They are offered as presets, at once."""
    from bridge.house_rules.roster_import import RosterImport
    from bridge.roster.reading import key_of
    from rules_core import Rulebook

    speaker = lang.speaker(Rulebook.standard())
    found = RosterImport(file, data_dir(context, data), speaker, replace=replace)
    for line in found.notes + [f"{file}, {problem}" for problem in found.problems[:MOST_LINES]]:
        say(line)
    if objections := found.objections(skip_faulty=skip_faulty):
        for line in objections[:-1]:
            say(line)
        raise UserError(objections[-1])

    shared_ids = found.save()
    for count, name in enumerate(found.sheets):
        offered, changed = found.loader.moved.get(key_of(name), key_of(name)), found.changes_to(name)
        if changed:
            say(speaker.say("roster.changed", name=name, key=offered, changes="; ".join(changed)))
        elif count < MOST_LINES:
            say(speaker.say("roster.imported" if changed is None else "roster.unchanged", name=name, key=offered))
    if found.dropped:
        say(speaker.say("roster.dropped", names=", ".join(found.dropped.values())))
    for line in shared_ids:
        say(line)
    if found.problems or len(found.sheets) > MOST_LINES:
        say(speaker.say("roster.in_all", count=len(found.sheets)))
    say(speaker.say("roster.next"))
    found.loader.playable()


@roster.command()
def export(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A TOML, CSV, TSV, XLSX or ODS file. Without one, print TOML.")
    ] = None,
    presets: Annotated[bool, typer.Option("--presets", help="The built-in presets too, as examples.")] = False,
    force: Force = False,
    data: DataDir = None,
) -> None:
    """Write the imported sheets, and those of the characters in play, with a token or without."""
    from bridge.files.writing import write_whole
    from bridge.roster.in_play import sheets_to_export
    from bridge.roster.store import roster_sheets
    from bridge.roster.writing import as_toml, roster_bytes

    folder = data_dir(context, data)
    sheets = sheets_to_export(folder, (rulebook_in(folder).presets if presets else roster_sheets(folder)).values())
    if not sheets:
        raise UserError("There is no sheet to export yet: add --presets for examples to start from.")
    if file is None:
        typer.echo(as_toml(sheets), nl=False)
        return
    check_free(file, force)
    write_whole(file, roster_bytes(file, sheets))
    say(f"Wrote {len(sheets)} sheet{'s' * (len(sheets) > 1)} to {file}.")
