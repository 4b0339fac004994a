"""An upload whose bytes are still coming."""

from typing import NamedTuple

from bridge.files.sent import Parcel


class Arrival(NamedTuple):
    """The files so far. Those that come `at_once` are imported unasked, unless they would replace an earlier import."""

    id: str
    listing: tuple[tuple[str, int], ...]
    data: bytearray
    at_once: bool

    @property
    def parcel(self) -> Parcel:
        return Parcel(self.listing, self.data)
