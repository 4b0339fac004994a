"""The messages of a language: every TOML file of its folder, loaded together.

A table's name is a prefix of its keys. A message marks its arguments so:

    {who}                   as it is; see `Speaker` for the names that have a meaning
    {value:+}               a number with its sign
    {hits:# hit|# hits}     singular or plural, by the language's rules
    {part:part.*}           the message whose key is "part." and the argument
    {foe:de}                French "de Wulf" or "d’Odo"
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, get_args

Language = Literal["en", "fr"]
LANGUAGES: tuple[Language, ...] = get_args(Language)

ARGUMENT = re.compile(r"\{(\w+)(?::([^}]*))?\}")


def files(language: Language) -> list[Path]:
    return sorted((Path(__file__).parent / language).glob("*.toml"))


def read(file: Path) -> dict[str, str]:
    return dict(flatten(tomllib.loads(file.read_text(encoding="utf-8"))))


def flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def catalogue(language: Language) -> dict[str, str]:
    return {key: message for file in files(language) for key, message in read(file).items()}


@lru_cache(maxsize=2048)
def template(language: Language, key: str) -> tuple[str, tuple[tuple[str, str | None, str], ...]]:
    """A message's opening words, then each argument's name and form with the words that follow it."""
    first, *rest = ARGUMENT.split(catalogue(language).get(key, key))
    return first, tuple(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def language_of(tag: str) -> Language:
    """Return the language to use for a tag such as `fr-CA`."""
    return "fr" if tag.lower().startswith("fr") else "en"
