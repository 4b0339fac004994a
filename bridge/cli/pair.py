"""`estoc pair`: let a browser in, or shut one out."""

import time
from contextlib import closing
from typing import Annotated

import typer

from bridge.cli.options import DataDir, data_dir, say
from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir


def pair(
    context: typer.Context,
    listing: Annotated[bool, typer.Option("--list", help="List the browsers that are paired.")] = False,
    revoke: Annotated[str | None, typer.Option(metavar="ID", help="Shut out the browser with this id.")] = None,
    data: DataDir = None,
) -> None:
    """Give a fresh pairing code, or manage the browsers that are paired."""
    from bridge.storage.access import Access

    folder = make_data_dir(data_dir(context, data))
    with closing(Access(folder)) as access:
        if revoke is not None:
            if not access.revoke(revoke.strip().lower()):
                raise UserError(f'No browser is paired as "{revoke}": `estoc pair --list` shows their ids.')
            say(f"Revoked {revoke}.")
        if listing:
            pairings = access.pairings()
            for each in pairings:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(each.paired))
                say(f"{each.id}  {when}  {each.origin}  {each.label}")
            if not pairings:
                say("No browser is paired.")
        elif revoke is None:
            say(f"Pairing code: {access.new_code()}")
            say(f"Enter it in Foundry. It works once, within 10 minutes, for the daemon whose data is in {folder}.")
