"""A journal entry, and the compressed, checksummed row that holds it."""

import zlib
from pathlib import Path
from typing import Any, NamedTuple, Self

from msgspec import DecodeError, Raw, json, msgpack

Values = dict[str, Raw]
Row = tuple[Any, ...]
Contents = tuple[bytes | None, bytes | None, bytes, bytes, bytes | None]

# A typical entry, from which compression starts. No stored entry can be read without these very bytes.
DICTIONARY = Path(__file__).with_name("dictionary.txt").read_bytes()
PRIMED = zlib.compressobj(level=1, wbits=14, memLevel=6, zdict=DICTIONARY)  # small, since each entry copies it


def checksum(*fields: object) -> int:
    """Return a CRC-32 of these fields, which any one flipped bit changes."""
    return zlib.crc32(msgpack.encode(fields))


def compressed(*contents: bytes | None) -> bytes:
    compressor = PRIMED.copy()
    return compressor.compress(msgpack.encode(contents)) + compressor.flush()


class JournalEntry(NamedTuple):
    """All that came of one request. One with no world only keeps the number of an entry that was lost."""

    id: int
    world: str | None
    time: int
    mark: str | None
    user: str | None
    request: str | None
    version: int
    body: bytes | None
    reply: bytes | None
    changes: bytes
    steps: bytes
    delivery: bytes | None

    @classmethod
    def of(cls, row: Row) -> Self:
        """Return the entry in a row. Raises `DecodeError` if it is not as it was written."""
        *fields, stored = row
        if checksum(*fields) != stored:
            raise DecodeError("its checksum is wrong")
        try:
            contents = zlib.decompressobj(zdict=DICTIONARY).decompress(fields.pop())
        except zlib.error as error:
            raise DecodeError("it cannot be decompressed") from error
        return cls._make((*fields, *msgpack.decode(contents, type=Contents)))

    def row(self) -> Row:
        fields = *self[:7], compressed(*self[7:])
        return *fields, checksum(*fields)

    def check(self) -> None:
        """Raise `DecodeError` or `UnicodeDecodeError` unless it is well formed: an old one was checksummed as found."""
        for part in filter(None, (self.reply, self.changes, self.steps, self.delivery)):
            json.decode(part)

    def changed_values(self) -> Values:
        """Return the values that it changed, of its own version."""
        return json.decode(self.changes, type=Values)
