"""This release: its version, its address, and the Foundry module that it ships."""

import errno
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


def module_folder() -> Path:
    """Inside the package once installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    return inside if (inside := package / "foundry-module").is_dir() else package.parent / "foundry-module"


@cache
def version() -> str:
    """Of the daemon and the module alike: they are released together."""
    return str(json.loads((module_folder() / "module.json").read_bytes())["version"])


def series(version: str) -> tuple[int, ...]:
    """Releases that differ only in their third number work together."""
    return tuple(int(part) if part.isdecimal() else 0 for part in version[:40].split(".")[:2])


def port_error(port: int, error: OSError) -> UserError:
    if error.errno == errno.EADDRINUSE:
        return UserError(f"Port {port} is in use: stop the program on it, or choose another with --port.")
    return UserError(f"Cannot listen on port {port} ({error.strerror}): choose another with --port.")


def module_files() -> list[Path]:
    folder = module_folder()
    files = (file.relative_to(folder) for file in folder.rglob("*") if file.is_file())
    return sorted(file for file in files if not file.name.endswith(".d.ts"))


def manifest(address: str) -> bytes:
    """With the addresses from which Foundry installs and updates it."""
    fields = json.loads((module_folder() / "module.json").read_bytes())
    fields |= {"manifest": f"{address}/module.json", "download": f"{address}/{MODULE_ID}.zip"}
    return json.dumps(fields, indent=2, ensure_ascii=False).encode()


@cache
def zipped(address: str | None = None) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in module_files():
            if address and file == Path("module.json"):
                archive.writestr("module.json", manifest(address))
            else:
                archive.write(module_folder() / file, file.as_posix())
    return buffer.getvalue()


def is_module_zip(file: Path) -> bool:
    """Of this release or another."""
    try:
        with zipfile.ZipFile(file) as archive:
            return f"{MODULE_ID}.mjs" in archive.namelist()
    except zipfile.BadZipFile:
        return False


def copy_module(target: Path) -> None:
    """An earlier copy is replaced only once the new one is whole."""
    fresh = target.with_name(f".{target.name}.new")
    shutil.rmtree(fresh, ignore_errors=True)
    for file in module_files():
        (fresh / file).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(module_folder() / file, fresh / file)
    if target.is_symlink():
        target.unlink()
    elif target.exists():
        shutil.rmtree(target)
    fresh.rename(target)
