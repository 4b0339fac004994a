"""Rows read straight from the pages of a SQLite file and its log, for when SQLite gives up or drops some.

It trusts no header, schema or tree, so damage costs only the rows that it touches. What it yields may be garbage, and
must be checked. The layout is that of SQLite's "Database File Format".
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from bridge.storage.database import LOG_HEADER, log_of
from bridge.storage.entries import Row

PAGE = 4096  # SQLite's default, which Estoc has never changed
TABLE_LEAF = 0x0D
FRAME = struct.Struct(">I4x4s4s8x")  # a page's number, and the two salts of its run of the log
INTEGER_SIZES = {1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8}
CONSTANTS = {0: None, 8: 0, 9: 1}


def rows_in(file: Path) -> Iterator[Row]:
    """Yield the rows of every table, each with its rowid as first column. A row's later copies come later."""
    images = list(page_images(file))
    latest = dict(images)
    for _, page in images:
        for cell in cells_of(page):
            with suppress(LookupError, ValueError):
                yield row_at(page, cell, latest)


def cells_of(page: bytes) -> Iterator[int]:
    """Yield where the rows of a table's leaf begin, even if a bit of its type or of its count of rows is wrong."""
    if (page[0] ^ TABLE_LEAF).bit_count() <= 1:
        for index, at in enumerate(range(8, PAGE, 2)):
            if at < (cell := int.from_bytes(page[at : at + 2])) < PAGE:
                yield cell
            elif index >= int.from_bytes(page[3:5]):
                return


def page_images(file: Path) -> Iterator[tuple[int, bytes]]:
    """Yield the file's pages by number, then those of the log's latest run, even past a bad frame."""
    if file.exists():
        with file.open("rb") as stream:
            yield from enumerate(iter(lambda: stream.read(PAGE), b""), 1)
    log = log_of(file).read_bytes() if log_of(file).exists() else b""
    starts = range(LOG_HEADER, len(log) - FRAME.size - PAGE + 1, FRAME.size + PAGE)
    frames = [(*FRAME.unpack_from(log, start), start + FRAME.size) for start in starts]
    # Frames of earlier runs lie beyond. One damaged salt, or a damaged header, must not disown the latest run's.
    salts = {log[20:24], *(salt for _, _, salt, _ in frames[:1])}
    for number, run, salt, start in frames:
        if salt in salts or run == log[16:20] == frames[0][1]:
            yield number, log[start : start + PAGE]


def row_at(page: bytes, at: int, pages: dict[int, bytes]) -> Row:
    size, at = varint(page, at)
    rowid, at = varint(page, at)
    if size > PAGE * len(pages):
        raise ValueError("The row is larger than its file.")
    local = size_in_leaf(size)
    record, link = bytearray(page[at : at + local]), page[at + local : at + local + 4]
    for _ in range(local, size, PAGE - 4):
        overflow = pages[int.from_bytes(link)]
        link = overflow[:4]
        record += overflow[4:]
    return rowid, *list(columns(bytes(record[:size])))[1:]


def size_in_leaf(size: int) -> int:
    """Return how many bytes of a record are in its leaf. The rest are in a chain of overflow pages."""
    most, least = PAGE - 35, (PAGE - 12) * 32 // 255 - 23
    if size <= most:
        return size
    filling = least + (size - least) % (PAGE - 4)
    return filling if filling <= most else least


def columns(record: bytes) -> Iterator[int | str | bytes | None]:
    header_end, at = varint(record, 0)
    start = header_end
    while at < header_end:
        serial, at = varint(record, at)
        if serial in CONSTANTS:
            yield CONSTANTS[serial]
            continue
        size = INTEGER_SIZES[serial] if serial < 12 else (serial - 12) // 2
        data, start = record[start : start + size], start + size
        yield int.from_bytes(data, signed=True) if serial < 12 else data.decode() if serial % 2 else data


def varint(data: bytes, at: int) -> tuple[int, int]:
    """Return the number at an offset, and the offset after it."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("No journal holds so large a number.")
