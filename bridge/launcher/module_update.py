"""Bringing the module in Foundry up to this release, at each start."""

from pathlib import Path
from typing import Literal, NamedTuple

from bridge.errors import UserError
from bridge.install import foundry_data, package


class ModuleUpdate(NamedTuple):
    """What was found or done. `place` is the folder of modules, and `earlier` the version that was there."""

    state: Literal["current", "installed", "updated", "newer", "no_foundry", "not_foundry", "failed"]
    place: Path | None = None
    earlier: str | None = None
    problem: str = ""


def update_module(foundry: Path | None, *, downgrade: bool = False) -> ModuleUpdate:
    """Install or update the module in this Foundry, or else the usual one. A newer one stays, unless `downgrade`."""
    try:
        modules = foundry_data.find_modules(foundry)
        if modules is None:
            return ModuleUpdate("not_foundry" if foundry else "no_foundry", foundry)
        earlier, target = foundry_data.installed_version(modules), modules / package.MODULE_ID
        if earlier == package.version() and package.is_copied_to(target):
            return ModuleUpdate("current", modules, earlier)
        if earlier and package.numbers(earlier) > package.numbers(package.version()) and not downgrade:
            return ModuleUpdate("newer", modules, earlier)
        package.copy_module(target)
    except UserError as error:
        return ModuleUpdate("failed", problem=str(error))
    except OSError as error:
        return ModuleUpdate("failed", problem=f"{error.filename or foundry} ({error.strerror or error})")
    return ModuleUpdate("updated" if earlier else "installed", modules, earlier)
