"""Where Foundry keeps its modules on this computer."""

import json
import os
import sys
from pathlib import Path

from bridge.errors import UserError
from bridge.install.package import MODULE_ID

OPTIONS = "Config/options.json"


def usual_places() -> list[Path]:
    home = Path.home()
    places = {
        "win32": [Path(os.environ.get("LOCALAPPDATA", home / "AppData/Local")) / "FoundryVTT"],
        "darwin": [home / "Library/Application Support/FoundryVTT"],
    }
    return places.get(sys.platform, [home / ".local/share/FoundryVTT", home / "FoundryVTT", Path("/local/FoundryVTT")])


def modules_in(folder: Path) -> Path | None:
    """The folder of modules, from Foundry's user data folder, the Data folder in it, or that folder itself.

    An empty folder is user data that Foundry has yet to fill.
    """
    if not folder.is_dir():
        return None
    if folder.name == "modules":
        return folder
    if (folder / "Data").is_dir():
        return folder / "Data" / "modules"
    if folder.name == "Data" or (folder / "modules").is_dir():
        return folder / "modules"
    return None if any(folder.iterdir()) else folder / "Data" / "modules"


def data_path(folder: Path) -> Path:
    """Where Foundry's options in this folder say that the user data is: the folder itself, unless it was moved."""
    try:
        return folder / (json.loads((folder / OPTIONS).read_bytes()).get("dataPath") or "")
    except (FileNotFoundError, NotADirectoryError):
        return folder
    except (OSError, ValueError, AttributeError, TypeError):
        raise UserError(
            f"Cannot read dataPath in {folder / OPTIONS}: name the Data folder that Foundry uses."
        ) from None


def find_modules(named: Path | None) -> Path | None:
    """The folder of modules that Foundry reads, from the folder that the user named or else the usual ones."""
    for folder in [named] if named else usual_places():
        moved = data_path(folder)
        if modules := modules_in(moved):
            return modules
        if named:  # a container's options give the path as it is inside the container
            return modules_in(named)
        if moved != folder:
            raise UserError(
                f"{folder / OPTIONS} puts Foundry's user data in {moved}, where there is none: "
                "connect that drive, or name the folder that holds Data."
            )
    return None


def installed_version(modules: Path) -> str | None:
    try:
        return str(json.loads((modules / MODULE_ID / "module.json").read_bytes())["version"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
