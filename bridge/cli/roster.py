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
    from bridge.files.reading import BadFile
    from bridge.house_rules.dependents import shared_ids
    from bridge.house_rules.library import RulebookLoader, variants
    from bridge.roster import store
    from bridge.roster.changes import changes
    from bridge.roster.reading import Roster, key_of
    from bridge.roster.writing import plain_sheet
    from bridge.text import LANGUAGES
    from bridge.text.message import spoken

    folder = data_dir(context, data)
    loader = RulebookLoader(folder)
    rulebook = loader.rulebook()  # even with a problem in the library: this import may be what mends it
    try:
        before = store.roster_sheets(folder)
    except UserError:
        if not replace:
            raise
        before = {}
    speaker = lang.speaker(rulebook)
    try:
        found = Roster(file, rulebook, speaker, {} if replace else {key: each.sheet for key, each in before.items()})
    except BadFile as error:
        raise UserError(f"{file} {spoken(error.args[0], speaker)}.") from None
    problems = found.remarks.problems
    for line in found.remarks.notes + [f"{file}, {problem}" for problem in problems[:MOST_LINES]]:
        say(line)
    if problems and not (skip_faulty and found.sheets):
        if loader.refused and loader.problem:  # the gear that seems unknown may be in house rules that were not read
            say(loader.problem)
        refusal = speaker.say("roster.refused", file=str(file), count=len(problems))
        raise UserError(
            f"{refusal} {speaker.say('roster.or_skip', count=len(found.sheets))}" if found.sheets else refusal
        )

    dropped = [key for key in before if replace and key not in found.keys]  # a faulty row leaves its sheet as it was
    for key in variants(loader.overrides):
        if key in dropped:
            raise UserError(speaker.say("roster.needed", preset=key, file=str(loader.file)))
    presets = {key: each for key, each in store.roster_presets(folder).items() if key not in dropped} if before else {}
    for name, sheet in found.sheets.items():
        presets[key_of(name)] = {"name": dict.fromkeys(LANGUAGES, name)} | plain_sheet(sheet)
    store.save(folder, presets)
    loader = RulebookLoader(folder)
    loader.rulebook()
    for count, (name, sheet) in enumerate(found.sheets.items()):
        earlier = before.get(key := key_of(name))
        offered = loader.moved.get(key, key)
        if earlier and (changed := changes(earlier.sheet, sheet)):
            say(speaker.say("roster.changed", name=name, key=offered, changes="; ".join(changed)))
        elif count < MOST_LINES:
            say(speaker.say("roster.unchanged" if earlier else "roster.imported", name=name, key=offered))
    if dropped:
        say(speaker.say("roster.dropped", names=", ".join(speaker.words(before[key].name) for key in dropped)))
    for line in shared_ids(loader, speaker):
        say(line)
    if problems or len(found.sheets) > MOST_LINES:
        say(speaker.say("roster.in_all", count=len(found.sheets)))
    say(speaker.say("roster.next"))
    loader.playable()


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
    from bridge.files.writing import write_spreadsheet, write_whole
    from bridge.roster.in_play import with_fighters
    from bridge.roster.store import roster_sheets
    from bridge.roster.writing import as_toml, spreadsheet_of
    from bridge.text import Speaker

    folder = data_dir(context, data)
    chosen, speaker = [*roster_sheets(folder).values()], Speaker()
    if presets:
        chosen = [*rulebook_in(folder).presets.values()]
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
