"""Build the self-contained program for this system, and its archive: python -m scripts.program.build"""

import argparse
import platform
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bridge.install import package

HERE = Path(__file__).parent


def build(dist: Path) -> Path:
    """Build the program in this folder, and return its archive."""
    if not find_spec("_tkinter"):  # PyInstaller would build a program with no window, and say nothing
        sys.exit("The program's window needs Tk: install it for this Python (Debian: python3-tk).")
    with TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={dist}", f"--workpath={work}"]
        subprocess.run([sys.executable, "-m", "PyInstaller", *options, HERE / "estoc.spec"], check=True)
    system = {"Darwin": "macos"}.get(platform.system(), platform.system().lower())
    processor = {"amd64": "x64", "x86_64": "x64", "aarch64": "arm64"}.get(name := platform.machine().lower(), name)
    stem = dist / f"Estoc-{package.version()}-{system}-{processor}"
    if system == "macos":  # Python's zip would lose the bundle's links, and so its signature
        subprocess.run(["ditto", "-c", "-k", "--keepParent", dist / "Estoc.app", f"{stem}.zip"], check=True)
        return Path(f"{stem}.zip")
    if system == "windows":
        (dist / "Estoc/console.exe").replace(dist / "Estoc/estoc.com")
    return Path(shutil.make_archive(str(stem), "zip" if system == "windows" else "xztar", dist, "Estoc"))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dist", nargs="?", type=Path, default=HERE.parents[1] / "dist", help="where to put it")
    archive = build(parser.parse_args().dist.absolute())
    print(f"Built {archive}: {archive.stat().st_size / 1e6:.0f} MB.")
