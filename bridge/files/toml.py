"""Users' TOML: scenarios, house rules and rosters."""

import re
import tomllib
from typing import Any

from rules_core.book.reading import BadData

# tomllib's time and memory grow with the square of a dotted key's length.
LONG_KEY = re.compile(r"""(?:\.[ \t]*(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*){32}""")


def load_toml(text: str) -> dict[str, Any]:
    """Parse TOML. Raises `BadData` for a key that would take too long to read, and whatever tomllib raises."""
    if found := LONG_KEY.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadData(f"line {line}", "a key has more than 32 parts; shorten it")
    return tomllib.loads(text)
