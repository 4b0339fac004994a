"""Write the module's zip and manifest for a release on GitHub: python -m scripts.program.release REPOSITORY TAG DIR"""

import argparse
import sys
from pathlib import Path

from bridge.install import package


def write_module(repository: str, tag: str, folder: Path) -> None:
    """Write both files. Foundry downloads the zip from this release, and asks the latest one for updates."""
    if tag.removeprefix("v") != package.version():
        sys.exit(f"The tag is {tag}, but this is Estoc {package.version()}.")
    addresses = f"{repository}/releases/download/{tag}", f"{repository}/releases/latest/download"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "module.json").write_bytes(package.manifest(*addresses))
    (folder / f"{package.MODULE_ID}.zip").write_bytes(package.zipped(*addresses))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repository", help="its URL")
    parser.add_argument("tag")
    parser.add_argument("folder", type=Path)
    write_module(**vars(parser.parse_args()))
