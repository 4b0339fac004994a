"""This release: its version, its address, and the Foundry module that it ships."""

import errno
import filecmp
import io
import json
import shutil
import zipfile
from functools import cache
from pathlib import Path

from bridge.errors import UserError

MODULE_ID = "estoc"
HOST = "127.0.0.1"
PORT = 30017
MODULE_FOLDER = Path(__file__).parents[2] / "foundry-module"  # beside `bridge`, in a checkout and once installed


@cache
def version() -> str:
    """Return the version of the daemon and of the module, which are released together."""
    return str(json.loads((MODULE_FOLDER / "module.json").read_bytes())["version"])


def numbers(version: str) -> tuple[int, ...]:
    """Return a version's numbers, which put releases in order."""
    return tuple(int(part) if part.isdecimal() else 0 for part in version[:40].split("."))


def series(version: str) -> tuple[int, ...]:
    """Return a version's first two numbers. Releases that share them work together."""
    return numbers(version)[:2]


class PortUnavailable(UserError):
    """The daemon cannot listen on its port."""


def port_error(port: int, error: OSError) -> PortUnavailable:
    if error.errno == errno.EADDRINUSE:
        return PortUnavailable(f"Port {port} is in use: stop the program on it, or choose another with --port.")
    return PortUnavailable(f"Cannot listen on port {port} ({error.strerror}): choose another with --port.")


def module_files() -> list[Path]:
    """Return the files that Foundry needs, relative to the module's folder."""
    files = (file.relative_to(MODULE_FOLDER) for file in MODULE_FOLDER.rglob("*") if file.is_file())
    return sorted(file for file in files if not file.name.endswith(".d.ts"))


def manifest(address: str, updates: str | None = None) -> bytes:
    """Return the module's manifest. Foundry installs it from `address`, and looks there or at `updates` for a newer."""
    fields = json.loads((MODULE_FOLDER / "module.json").read_bytes())
    fields |= {"manifest": f"{updates or address}/module.json", "download": f"{address}/{MODULE_ID}.zip"}
    return json.dumps(fields, indent=2, ensure_ascii=False).encode()


@cache
def zipped(address: str | None = None, updates: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in module_files():
            if address and file == Path("module.json"):
                archive.writestr("module.json", manifest(address, updates))
            else:
                archive.write(MODULE_FOLDER / file, file.as_posix())
    return buffer.getvalue()


def is_module_zip(file: Path) -> bool:
    """Whether the file is a zip of Estoc's module, of any release."""
    try:
        with zipfile.ZipFile(file) as archive:
            return f"{MODULE_ID}.mjs" in archive.namelist()
    except zipfile.BadZipFile:
        return False


def is_copied_to(target: Path) -> bool:
    """Whether a folder holds this very module. Its manifest may differ: one that Foundry downloaded has addresses."""
    names = [str(file) for file in module_files() if file != Path("module.json")]
    same, _, _ = filecmp.cmpfiles(MODULE_FOLDER, target, names, shallow=False)
    return same == names


def copy_module(target: Path) -> None:
    """Copy the module to a folder. An earlier copy is replaced only once the new one is whole."""
    fresh = target.with_name(f".{target.name}.new")
    shutil.rmtree(fresh, ignore_errors=True)
    for file in module_files():
        (fresh / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(MODULE_FOLDER / file, fresh / file)
    if target.is_symlink():
        target.unlink()
    elif target.exists():
        shutil.rmtree(target)
    fresh.rename(target)
