"""A language's vocabulary, from its TOML file, and which language a text is in.

Patterns are regular expressions for folded text. They match whole words, and may use one another as `{name}`.
"""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from bridge.files.cells import DASHES

CODES = ("en", "fr", "es")
SIGNS = {"Σ": "∑", "Π": "∏", "\u2019": "'", "\u00a0": " ", "\u202f": " ", "\n": " "}
REFERENCE = re.compile(r"\{([a-z_.]+)\}")
WORD = re.compile("[a-z]+")


class Folding(dict[int, str]):
    """Each letter to itself in lower case and without its accent."""

    def __missing__(self, code: int) -> str:
        letter = chr(code).translate(DASHES) or " "
        self[code] = SIGNS.get(letter) or unicodedata.normalize("NFD", letter.lower())[0]
        return self[code]


FOLDING = Folding()


def folded(text: str) -> str:
    """As long as the text, so that a match can be quoted from it."""
    return text.translate(FOLDING)


class Language:
    def __init__(self, code: str) -> None:
        file = tomllib.loads(Path(__file__).with_name(f"{code}.toml").read_text(encoding="utf-8"))
        self.numerals: dict[str, int] = file.pop("numerals")
        self.lists: dict[str, list[str]] = {
            f"{section}.{name}": patterns for section, lists in file.items() for name, patterns in lists.items()
        }
        self.words = {word for patterns in self.lists.values() for word in WORD.findall(" ".join(patterns)) if word[1:]}
        self.lists["any.numeral"] = sorted(self.numerals, key=len, reverse=True)
        self.compiled: dict[tuple[str, ...], re.Pattern[str]] = {}

    def source(self, name: str) -> str:
        """A list as one expression. A name with no section is of the section `any`."""
        either = "|".join(self.lists[name if "." in name else f"any.{name}"]) or "(?!)"
        return f"(?:{REFERENCE.sub(lambda found: self.source(found[1]), either)})"

    def pattern(self, *names: str) -> re.Pattern[str]:
        """Matches any of these lists. `lastgroup` is the name, without its section, of the one that matched."""
        if names not in self.compiled:
            either = "|".join(f"(?P<{name.rpartition('.')[2]}>{self.source(name)})" for name in names)
            self.compiled[names] = re.compile(rf"(?<!\w)(?=\S)(?:{either})(?:(?!\w)|(?<!\w))")
        return self.compiled[names]


@cache
def languages() -> tuple[Language, ...]:
    return tuple(map(Language, CODES))


def likeliest(text: str) -> tuple[int, Language]:
    """The language that knows most of a folded text's words, after how many it knows."""
    words = WORD.findall(text)
    return max(((sum(map(each.words.__contains__, words)), each) for each in languages()), key=lambda pair: pair[0])
