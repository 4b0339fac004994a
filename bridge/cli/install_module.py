"""`estoc install-module`: put the module where Foundry finds it."""

from pathlib import Path
from typing import Annotated

import typer

from bridge.cli.options import say
from bridge.errors import UserError
from bridge.install import foundry_data, package

ZIP = f"{package.MODULE_ID}.zip"


def install_module(
    place: Annotated[
        Path | None,
        typer.Argument(
            metavar="DIR",
            help="Foundry's user data folder, if it is not in its usual place; or a name that ends in .zip.",
        ),
    ] = None,
    data: Annotated[Path | None, typer.Option("--data-dir", hidden=True)] = None,
) -> None:
    """Copy the module into Foundry's user data, or write the zip to upload to a hosted Foundry."""
    place = place and place.expanduser().absolute()
    try:
        if place and place.suffix.lower() == ".zip" and not place.is_dir():
            write_zip(place)
        elif place and not place.is_dir():
            raise UserError(f"There is no folder {place}: name Foundry's user data folder, which holds Data.")
        elif modules := foundry_data.find_modules(place):
            package.copy_module(modules / package.MODULE_ID)
            say(f"Installed Estoc {package.version()} in {modules / package.MODULE_ID}.")
            say("Restart Foundry, then enable Estoc in your world under Manage Modules.")
        else:
            say(f"Found no Foundry user data in {place or 'its usual place'}: if it is elsewhere, name its folder.")
            write_zip((place or Path.cwd()) / ZIP)
    except OSError as error:
        raise UserError(f"Cannot write {error.filename or place} ({error.strerror}): choose another place.") from None


def write_zip(file: Path) -> None:
    if file.exists() and not package.is_module_zip(file):
        raise UserError(f"{file} is not Estoc's module and was left as it is: choose another name that ends in .zip.")
    file.write_bytes(package.zipped())
    say(f"Wrote {file}. For a hosted Foundry, upload it as a module, or unzip it into Data/modules/estoc.")
