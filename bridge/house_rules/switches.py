"""The optional rules' switches in the house-rules file. All else in the file stays as the GM wrote it."""

from codecs import BOM_UTF8
from collections.abc import Mapping
from pathlib import Path

from bridge.errors import UserError
from bridge.files.writing import write_whole
from bridge.house_rules.library import FILE_NAME, RulebookLoader, parse, read
from rules_core.book.reading import BadData
from rules_core.book.rulebook import merged

SECTION = "optional"


def written_switches(data_dir: Path) -> dict[str, bool]:
    """Return the switches that the file sets. Raises `UserError` if anything is wrong with it."""
    loader = RulebookLoader(data_dir)
    loader.checked()
    return dict(loader.overrides.get(SECTION, {}))


def write_switches(data_dir: Path, switches: Mapping[str, bool]) -> None:
    """Set these switches. Raises `UserError`, and writes nothing, if the file is wrong or would not mean the same."""
    written_switches(data_dir)
    file = data_dir / FILE_NAME
    before = read(file)
    after = with_switches(before, switches)
    try:
        same = parse(after) == merged(parse(before), {SECTION: dict(switches)})
    except BadData:
        same = False
    if not same:
        raise UserError(f"{file} cannot be changed from here: set the switch under [{SECTION}] in an editor.")
    write_whole(file.resolve(), after)


def with_switches(content: bytes, switches: Mapping[str, bool]) -> bytes:
    """Return a file's content with these switches set, keeping its byte order mark and its kind of line ending."""
    import tomlkit  # slow to load

    document = tomlkit.parse(content.decode("utf-8-sig").replace("\r\n", "\n"))
    document.setdefault(SECTION, tomlkit.table()).update(switches)
    text = tomlkit.dumps(document).replace("\n", "\r\n" if b"\r\n" in content else "\n")
    return text.encode("utf-8-sig" if content.startswith(BOM_UTF8) else "utf-8")
