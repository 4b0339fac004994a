"""`estoc window`: run the daemon in a window, as a double click on the program does."""

import typer

from bridge.cli.options import DataDir, data_dir
from bridge.errors import UserError


def window(context: typer.Context, data: DataDir = None) -> None:
    """Install the module and run the daemon, in a small window."""
    try:
        from bridge.launcher.window import open_window
    except ImportError as error:
        raise UserError(f"This Python cannot open a window ({error}): install its Tk, or run `estoc serve`.") from None
    open_window(data_dir(context, data))
