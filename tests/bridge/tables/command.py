"""The `estoc` command, run in this process on a data folder of its own."""

import time
from pathlib import Path
from typing import NamedTuple

from bridge.house_rules.library import RulebookLoader
from bridge.tables.store import stored_tables
from rules_core import Rulebook
from testkit.command import estoc

FIXTURES = Path(__file__).parents[3] / "fixtures"


class Ran(NamedTuple):
    status: int
    text: str


class Estoc:
    def __init__(self, folder):
        self.folder, self.data = folder, folder / "data"

    def __call__(self, *arguments):
        result = estoc("--data-dir", self.data, *arguments)
        return Ran(result.returncode, result.stdout + result.stderr)

    def ok(self, *arguments):
        status, text = self(*arguments)
        assert status == 0, text
        return text

    def refused(self, *arguments):
        status, text = self(*arguments)
        assert status == 1, text
        return text

    def write(self, name, content, encoding="utf-8"):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode(encoding) if isinstance(content, str) else content)
        return file

    @property
    def rulebook(self):
        return RulebookLoader(self.data).checked()

    @property
    def tables(self):
        """As they were imported, before their words are read."""
        return Rulebook.build({}, stored_tables(self.data)).tables


def soon(attempt):
    """A running daemon looks at its data folder every so often."""
    deadline = time.monotonic() + 15
    while not attempt():
        assert time.monotonic() < deadline, "the daemon did not take it up"
        time.sleep(0.1)
