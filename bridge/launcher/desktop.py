"""What the window needs of each system, and Tk does not give."""

import ctypes
import locale
import os
import subprocess
import sys
from pathlib import Path

ANY_PROCESS = -1


def prepare() -> None:
    """Call it before opening a window."""
    if sys.platform == "win32":
        ctypes.windll.user32.SetProcessDPIAware()  # or the text is blurred on a fine screen
        ctypes.windll.user32.AllowSetForegroundWindow(ANY_PROCESS)  # so that one already running may come forward


def windows_language() -> str | None:
    """Return the language of Windows' own menus, such as "fr_FR", or None on another system."""
    tag = None
    if sys.platform == "win32":
        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    return tag


def show_folder(folder: Path) -> None:
    """Open a folder in the file manager. Raises `OSError`."""
    if sys.platform == "win32":
        os.startfile(folder)
    else:
        environment = dict(os.environ)
        if getattr(sys, "frozen", False):  # the program's own libraries would break the file manager
            environment["LD_LIBRARY_PATH"] = environment.get("LD_LIBRARY_PATH_ORIG", "")
        subprocess.Popen(["open" if sys.platform == "darwin" else "xdg-open", folder], env=environment)
