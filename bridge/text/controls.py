"""Characters that command a display instead of showing on it."""

import re

# C0 and C1 controls, line separators, the marks that reverse the direction of writing, and lone surrogates.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return text if text.isprintable() else CONTROLS.sub(" ", text)
