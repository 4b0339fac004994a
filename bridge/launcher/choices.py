"""What the GM chose in the window, kept for the next start."""

from pathlib import Path
from typing import Annotated

import msgspec

from bridge.files.writing import write_whole
from bridge.install import package

FILE = "choices.json"


class LauncherChoices(msgspec.Struct, frozen=True):
    """The daemon's port, and Foundry's user data folder if it is not in its usual place."""

    port: Annotated[int, msgspec.Meta(ge=1, le=65535)] = package.PORT
    foundry: str | None = None


def read_choices(folder: Path) -> LauncherChoices:
    """Return the saved choices, or the defaults if there are none to read: the window shows which are in force."""
    try:
        return msgspec.json.decode((folder / FILE).read_bytes(), type=LauncherChoices)
    except (OSError, ValueError, msgspec.DecodeError):
        return LauncherChoices()


def save_choices(folder: Path, choices: LauncherChoices) -> None:
    """Raises `UserError`."""
    write_whole(folder / FILE, msgspec.json.encode(choices))
