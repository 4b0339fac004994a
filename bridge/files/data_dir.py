"""The one folder that holds everything Estoc stores."""

from pathlib import Path

from bridge.errors import UserError

LAUNCHER_FOLDER = "launcher"  # inside it: the logs and the choices of one computer, which no backup holds


def find_data_dir(given: Path | None = None) -> Path:
    """The folder given, else the system's place for this user's data. It may not exist yet."""
    if given is not None:
        return given.expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("estoc", appauthor=False)


def make_data_dir(folder: Path) -> Path:
    """Create the folder if need be, for this user's eyes only: it holds the GM's secrets."""
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot use {folder} for data ({error.strerror}): choose another with --data-dir.") from error
    return folder
