"""`estoc backup` and `estoc restore`."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import DataDir, data_dir, say


def backup(
    context: typer.Context,
    file: Annotated[Path | None, typer.Argument(help="The zip file to write, or a folder for it.")] = None,
    data: DataDir = None,
) -> None:
    """Save all stored data in one file. The daemon may be running."""
    from bridge.storage.backup import back_up, dated_name

    file = (file or Path.cwd()).expanduser()
    if file.is_dir():
        file /= dated_name()
    folder = data_dir(context, data)
    back_up(folder, file)
    say(f"Backed up {folder} to {file}. It holds the GM's secrets.")


def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A file that `estoc backup` wrote.")],
    data: DataDir = None,
) -> None:
    """Put a backup in place of the stored data, which is set aside. Stop the daemon first."""
    from bridge.storage import backup

    folder = data_dir(context, data)
    aside = backup.restore(file.expanduser(), folder)
    say(f"Restored {file} into {folder}.")
    if aside:
        say(f"What was there before is in {aside}.")
