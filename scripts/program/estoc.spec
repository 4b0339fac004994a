# PyInstaller's recipe, which build.py runs. The program is a folder: a single file would unpack itself at each start.
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT = Path(SPECPATH).parents[1]
sys.path.insert(0, str(ROOT))

from bridge.install import package
from bridge.text import LANGUAGES

ICON = str(ROOT / "bridge/launcher/icon.png")
LOCALES = {"root", "en_001", "en_GB", "en_US", "fr_FR", *LANGUAGES}  # with those that they inherit from
UNUSED = ["PIL", "_pytest", "hypothesis", "mypy", "numpy", "readline", "setuptools"]


def own_data():
    for name in ("bridge", "rules_core"):
        for file in (ROOT / name).rglob("*"):
            if file.is_file() and file.suffix not in (".py", ".pyc"):
                yield str(file), str(file.parent.relative_to(ROOT))
    for file in package.module_files():
        yield str(package.MODULE_FOLDER / file), str("foundry-module" / file.parent)


def libraries_data():
    """odfdo's templates, and every library's metadata, which holds its licence."""
    yield from collect_data_files("odfdo", includes=["templates/*"])
    for each in tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]:
        yield from copy_metadata(Requirement(each).name, recursive=True)


def is_needed(name):
    path = Path(name)
    if path.parent.name == "locale-data":
        return path.stem in LOCALES
    return "tzdata" not in path.parts and path.name != "RECORD"


found = Analysis(
    [str(ROOT / "scripts/program/entry.py")],
    pathex=[str(ROOT)],
    datas=[*own_data(), *libraries_data(), (str(ROOT / "LICENSE"), ".")],
    hiddenimports=collect_submodules("bridge") + collect_submodules("rules_core"),
    excludes=UNUSED,
)
code = PYZ(found.pure)


def executable(name, **options):
    return EXE(code, found.scripts, exclude_binaries=True, name=name, upx=False, **options)


if sys.platform == "win32":  # build.py renames the second to estoc.com, which shells prefer to Estoc.exe
    executables = [executable("Estoc", console=False, icon=ICON), executable("console", icon=ICON)]
else:
    executables = [executable("estoc", console=sys.platform != "darwin")]

data = [entry for entry in found.datas if is_needed(entry[0])]
folder = COLLECT(*executables, found.binaries, data, name="Estoc", upx=False, strip=sys.platform == "linux")

if sys.platform == "darwin":
    awake = {"NSAppSleepDisabled": True}  # the table plays through it while its window is hidden
    BUNDLE(folder, name="Estoc.app", icon=ICON, version=package.version(), info_plist=awake)
