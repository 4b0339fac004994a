"""Files that a browser sends. They stay in memory, so a name never reaches the disk and nothing is left behind."""

from collections.abc import Sequence
from pathlib import Path, PurePosixPath
from typing import NamedTuple, Self

MOST_BYTES = 20_000_000  # of any one file, sent or on disk
MOST_SENT = 60_000_000  # bytes, of all that are chosen together


class SentFile(PurePosixPath):
    """A sent file, with the little of `Path` that the readers use. One that is too large has no `content`."""

    content: bytes | None = None

    def absolute(self) -> Self:
        return self

    def exists(self) -> bool:
        return True

    def is_dir(self) -> bool:
        return False


UserFile = Path | SentFile


class Parcel(NamedTuple):
    """The names and sizes of some files, and end to end the bytes of those that are not too large."""

    listing: Sequence[tuple[str, int]]
    data: bytes | bytearray

    @property
    def expected(self) -> int:
        """How many bytes it has once it is whole."""
        return sum(size for _, size in self.listing if size <= MOST_BYTES)

    def files(self) -> list[SentFile]:
        files, start = [], 0
        for name, size in self.listing:
            files.append(file := SentFile(name))
            if size <= MOST_BYTES:
                file.content = bytes(self.data[start : start + size])
                start += size
        return files
