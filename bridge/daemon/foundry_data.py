"""Where Foundry keeps its modules on this computer."""

import json
import os
import sys
from pathlib import Path

from bridge.daemon.package import MODULE_ID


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


def find_modules() -> Path | None:
    return next(filter(None, map(modules_in, usual_places())), None)


def installed_version(modules: Path) -> str | None:
    try:
        return str(json.loads((modules / MODULE_ID / "module.json").read_bytes())["version"])
    except (OSError, ValueError, KeyError, TypeError):
        return None
