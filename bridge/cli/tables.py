"""`estoc tables`: the GM's own attack, critical, fumble and manoeuvre tables."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, InLanguage, Lang, data_dir, rulebook_in, say
from bridge.errors import UserError

tables = typer.Typer(no_args_is_help=True, help="Import your own tables in place of the built-in ones.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="A table, such as broadsword or critical/slash.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


class Texts(StrEnum):
    """The languages that tables come in."""

    en = "en"
    fr = "fr"
    es = "es"


def check_free(file: Path, force: bool) -> None:
    if file.exists() and not force:
        raise UserError(f"{file} exists already: choose another name, or replace it with --force.")


@tables.command("import")
def import_(
    context: typer.Context,
    paths: Annotated[list[Path], typer.Argument(metavar="PATH", help="JSON, CSV, TSV, XLSX or ODS files, or folders.")],
    accept_unreadable: Annotated[
        bool, typer.Option("--accept-unreadable", help="Take tables with many cells in doubt too.")
    ] = False,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="The table's name, if one file's own name does not say."),
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="List every finding and table, ungrouped.")] = False,
    texts: Annotated[
        Texts | None,
        typer.Option(case_sensitive=False, help="Of tables in several languages, the one to take; by default --lang."),
    ] = None,
    lang: InLanguage = Lang.en,
    data: DataDir = None,
) -> None:
    """Import tables. Each replaces the one of its name, at once in a running daemon too."""
    from rich.console import Console
    from rich.progress import track

    from bridge.tables.importing import by_language, import_files
    from bridge.tables.report import report
    from bridge.tables.sources import files_in
    from rules_core.book.rulebook import Rulebook

    found = {path: files_in(path) for path in paths}
    files = list(dict.fromkeys(file for path, inside in found.items() for file in inside or [path]))
    if name and len(files) > 1:
        raise UserError("--name names one table: give it one file.")
    bar = Console(stderr=True)
    read = track(
        by_language(files, texts or lang), "Importing", console=bar, transient=True, disable=not bar.is_terminal
    )
    outcomes = import_files(read, data_dir(context, data), accept_unreadable=accept_unreadable, name=name)
    console = Console(soft_wrap=True)
    speaker = lang.speaker(Rulebook.standard())
    for line in report(outcomes, speaker, everything=everything, width=max(console.width, 40)):
        console.print(line)
    statuses = {outcome.status for outcome in outcomes}
    if "left out" in statuses or "imported" not in statuses:
        raise typer.Exit(1)


@tables.command("list")
def list_(
    context: typer.Context,
    imported: Annotated[bool, typer.Option("--imported", help="Only your own.")] = False,
    data: DataDir = None,
) -> None:
    """List the tables in play, and where each comes from."""
    from rich.console import Console

    from bridge.tables.printing import shelf
    from bridge.tables.store import stored_keys

    folder = data_dir(context, data)
    console = Console()
    if not console.is_terminal:  # a row to a line, for grep
        console.width = 400
    console.print(shelf(rulebook_in(folder), stored_keys(folder), imported))


@tables.command()
def show(context: typer.Context, name: Name, lang: InLanguage = Lang.en, data: DataDir = None) -> None:
    """Print a table."""
    from rich.console import Console

    from bridge.tables.printing import shown
    from bridge.tables.shelf import keys_of, matching, table_at

    rulebook = rulebook_in(data_dir(context, data))
    key = matching(name, keys_of(rulebook))[0]
    console = Console()
    if not console.is_terminal:
        console.width = 400
    for part in shown(key, table_at(rulebook, key), lang.speaker(rulebook), console.width):
        console.print(part)


@tables.command()
def export(
    context: typer.Context,
    name: Name,
    file: Annotated[Path | None, typer.Argument(help="An XLSX, ODS, CSV or TSV file; by default NAME.xlsx.")] = None,
    force: Force = False,
    data: DataDir = None,
) -> None:
    """Write a table as a spreadsheet, to fill in and import again."""
    from bridge.files.writing import write_spreadsheet
    from bridge.tables.export import spreadsheet_of
    from bridge.tables.shelf import keys_of, matching, table_at

    rulebook = rulebook_in(data_dir(context, data))
    key = matching(name, keys_of(rulebook))[0]
    file = file or Path(f"{key[1]}.xlsx")
    check_free(file, force)
    write_spreadsheet(file, spreadsheet_of(table_at(rulebook, key)))
    say(f"Wrote {'/'.join(key)} to {file}.")


@tables.command()
def remove(
    context: typer.Context,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME", help="Imported tables.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every imported table.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Even those that a weapon or a fighter needs.")] = False,
    data: DataDir = None,
) -> None:
    """Remove imported tables. The built-in ones that they replaced come back."""
    from bridge.house_rules.table_removal import needs_of, remove_tables
    from bridge.tables import store
    from bridge.tables.shelf import keys_of, matching
    from bridge.text import Speaker
    from rules_core.book.rulebook import Rulebook

    if bool(names) == everything:
        raise UserError("Name the tables to remove, or give --all.")
    folder = data_dir(context, data)
    stored, built_in = store.stored_keys(folder), keys_of(Rulebook.standard())
    chosen = list(stored) if everything else []
    for name in names or ():
        found = [key for key in matching(name, list(dict.fromkeys(stored + built_in))) if key in stored]
        if not found:
            raise UserError(f'"{name}" is built in, and only an imported table can be removed.')
        if len(found) > 1:
            raise UserError(f'"{name}" names several tables: say {" or ".join(map("/".join, found))}.')
        chosen += found
    needed = needs_of(chosen, folder, Speaker())
    for line in needed:
        say(line)
    if needed and not force:
        raise UserError("Nothing was removed: give them another table first, or remove it anyway with --force.")
    remove_tables(dict.fromkeys(chosen), folder)
    for key in dict.fromkeys(chosen):
        say(f"Removed {'/'.join(key)}{'; the built-in table is back' if key in built_in else ''}.")
    if not chosen:
        say("No table was imported.")
