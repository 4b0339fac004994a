"""Pairing codes, and the tokens that they yield. Only their hashes are stored.

They have a file of their own, which `estoc pair` writes while the daemon runs.
"""

import hashlib
import secrets
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from bridge.storage import database

FILE = "access.sqlite"
CODE_LIFE = 600  # seconds

# Crockford's 32 signs: eight of them are 40 bits, and none can be mistaken for another.
SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
AS_MEANT = str.maketrans("OIL", "011")

MIGRATIONS = (
    """
    CREATE TABLE codes (hash TEXT PRIMARY KEY, expires REAL NOT NULL);
    CREATE TABLE tokens (
        id TEXT PRIMARY KEY, hash TEXT NOT NULL UNIQUE, origin TEXT NOT NULL, label TEXT NOT NULL, paired REAL NOT NULL
    )
    """,
)


class Pairing(NamedTuple):
    id: str
    origin: str
    label: str
    paired: float


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def as_meant(code: str) -> str:
    return "".join(filter(str.isalnum, code)).upper().translate(AS_MEANT)


class Access:
    """The pairing codes and tokens of a data folder."""

    def __init__(self, folder: Path, now: Callable[[], float] = time.time) -> None:
        self._file, self._now = folder / FILE, now
        self._db = database.connect(self._file, MIGRATIONS)

    def close(self) -> None:
        self._db.close()

    def new_code(self) -> str:
        code = "".join(secrets.choice(SIGNS) for _ in range(8))
        self._ask("DELETE FROM codes WHERE expires <= ?", self._now())
        self._ask("INSERT INTO codes VALUES (?, ?)", hashed(code), self._now() + CODE_LIFE)
        return f"{code[:4]}-{code[4:]}"

    def is_good(self, code: str) -> bool:
        """Whether a code was given, and is neither used nor too old."""
        return bool(
            self._ask("SELECT 1 FROM codes WHERE hash = ? AND expires > ?", hashed(as_meant(code)), self._now())
        )

    def redeem(self, code: str, origin: str, label: str) -> str | None:
        """Return a token for this origin, if the code is good. It then never works again."""
        if not self.is_good(code):
            return None
        token = secrets.token_urlsafe(32)
        self._ask("DELETE FROM codes WHERE hash = ?", hashed(as_meant(code)))
        row = secrets.token_hex(3), hashed(token), origin, label, self._now()
        self._ask("INSERT INTO tokens VALUES (?, ?, ?, ?, ?)", *row)
        return token

    def identify(self, token: str, origin: str) -> str | None:
        """Return the id of the pairing, if this origin was given this token."""
        rows = self._ask("SELECT id FROM tokens WHERE hash = ? AND origin = ?", hashed(token), origin)
        return rows[0][0] if rows else None

    def holds(self, pairing: str) -> bool:
        return bool(self._ask("SELECT 1 FROM tokens WHERE id = ?", pairing))

    def pairings(self) -> list[Pairing]:
        return [Pairing(*row) for row in self._ask("SELECT id, origin, label, paired FROM tokens ORDER BY paired")]

    def revoke(self, pairing: str) -> bool:
        held = self.holds(pairing)
        self._ask("DELETE FROM tokens WHERE id = ?", pairing)
        return held

    def _ask(self, query: str, *arguments: object) -> list[Any]:
        with database.explaining(self._file):
            return self._db.execute(query, arguments).fetchall()
