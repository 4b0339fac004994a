"""A language's vocabulary, from its TOML file, and which language a text is in.

Patterns are regular expressions for folded text. They match whole words, and may use one another as `{name}`.
"""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path
from typing import get_args

from bridge.files.cells import DASHES
from rules_core.state.wounds import BodyPart

CODES = ("en", "fr", "es")
SIGNS = {"Σ": "∑", "Π": "∏", "\u2019": "'", "\u00a0": " ", "\u202f": " ", "\n": " "}
REFERENCE = re.compile(r"\{([a-z_.]+)\}")
WORD = re.compile("[a-z]+")
HARMS = ("dies", "fatal", "unconscious", "paralysed", "prone", "downed", "drops", "breaks", "useless")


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
        self.lists["any.telling"] = [
            "{death}",
            "{part}",
            *(f"{{{harm}.{how}}}" for harm in HARMS for how in ("does", "done")),
        ]
        self.lists["any.part"] = [f"{{parts.{part}}}" for part in get_args(BodyPart)]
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
    known = {each: sum(map(each.words.__contains__, words)) for each in languages()}
    close = [each for each, count in known.items() if count >= max(known.values()) - 1]
    if len(close) > 1:  # as in a short text: the language in which it says something wins
        known = {each: known[each] + 2 * len(each.pattern("telling").findall(text)) for each in close}
    best = max(known, key=known.__getitem__)
    return known[best], best
