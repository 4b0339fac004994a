"""What a client needs of a daemon, whether it runs in this process or in its own."""

from contextlib import closing
from pathlib import Path
from typing import Protocol

from bridge.storage.access import Access

ORIGIN = "http://localhost:30000"


class Connection(Protocol):
    """Frames of JSON, each way. `recv` raises `TimeoutError` if none comes."""

    def send(self, frame: str | bytes, /) -> None: ...
    def recv(self, timeout: float, /) -> str | bytes: ...
    def close(self) -> None: ...


class Transport(Protocol):
    """A daemon that a client can pair with and connect to. `data` is its data folder."""

    data: Path

    def token_for(self, origin: str = ORIGIN) -> str: ...
    def connect(self) -> Connection: ...


def pair(data: Path, origin: str) -> str:
    """Return a new token, good from that origin, for the daemon whose data folder is given."""
    with closing(Access(data)) as access:
        token = access.redeem(access.new_code(), origin, "test")
    assert token is not None
    return token
