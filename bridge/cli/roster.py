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
    replace: Annotated[bool, typer.Option("--replace", help="Drop the sheets that were imported before.")] = False,
    skip_faulty: Annotated[bool, typer.Option("--skip-faulty", help="Import the sheets that have no fault.")] = False,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Import sheets. They are offered as presets, at once in a running daemon too."""
    from bridge.files.reading import BadFile
    from bridge.house_rules.library import RulebookLoader
    from bridge.roster import store
    from bridge.roster.reading import Roster, key_of
    from bridge.roster.writing import plain_sheet
    from bridge.text import LANGUAGES
    from bridge.text.message import spoken

    folder = data_dir(context, data)
    rulebook = RulebookLoader(folder).rulebook()  # even with a problem in the library: this import may be what mends it
    speaker = lang.speaker(rulebook)
    try:
        found = Roster(file, rulebook, speaker)
    except BadFile as error:
        raise UserError(f"{file} {spoken(error.args[0], speaker)}.") from None
    problems = found.remarks.problems
    for line in found.remarks.notes + [f"{file}, {problem}" for problem in problems[:MOST_LINES]]:
        say(line)
    if problems and not (skip_faulty and found.sheets):
        refusal = speaker.say("roster.refused", file=str(file), count=len(problems))
        raise UserError(
            f"{refusal} {speaker.say('roster.or_skip', count=len(found.sheets))}" if found.sheets else refusal
        )

    before = {} if replace else store.roster_presets(folder)
    presets = {
        key_of(name): {"name": dict.fromkeys(LANGUAGES, name)} | plain_sheet(sheet)
        for name, sheet in found.sheets.items()
    }
    store.save(folder, before | presets)
    for name in list(found.sheets)[:MOST_LINES]:
        say(
            speaker.say("roster.replaced" if key_of(name) in before else "roster.imported", name=name, key=key_of(name))
        )
    if problems or len(found.sheets) > MOST_LINES:
        say(speaker.say("roster.in_all", count=len(found.sheets)))
    say(speaker.say("roster.next"))
    rulebook_in(folder)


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
    """Write the imported sheets, and those of the tokens in play."""
    from bridge.files.writing import write_spreadsheet, write_whole
    from bridge.roster.in_play import with_fighters
    from bridge.roster.store import roster_presets
    from bridge.roster.writing import as_toml, spreadsheet_of
    from bridge.text import Speaker

    folder = data_dir(context, data)
    imported, speaker = roster_presets(folder), Speaker()
    chosen = (preset for key, preset in rulebook_in(folder).presets.items() if presets or key in imported)
    sheets = with_fighters({speaker.words(preset.name): preset.sheet for preset in chosen}, folder)
    if not sheets:
        raise UserError("There is no sheet to export yet: add --presets for examples to start from.")
    if file is None:
        typer.echo(as_toml(sheets), nl=False)
        return
    check_free(file, force)
    if file.suffix.lower() == ".toml":
        write_whole(file, as_toml(sheets))
    else:
        write_spreadsheet(file, spreadsheet_of(sheets))
    say(f"Wrote {len(sheets)} sheet{'s' * (len(sheets) > 1)} to {file}.")
