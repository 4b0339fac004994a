"""The usual words of rosters, from `words.toml`."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

from bridge.files.cells import slug

LISTED = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))


def meanings(usual: Mapping[str, str]) -> dict[str, str]:
    return {slug(word): meant for meant, words in usual.items() for word in (meant, *words.split(",")) if word}


def codes(usual: Mapping[str, str]) -> dict[str, str]:
    return {code: meant for meant, listed in usual.items() for code in listed.split(", ")}


NONE, TOTALS = (frozenset(map(slug, LISTED[topic].split(","))) for topic in ("none", "totals"))
HEADINGS = meanings(LISTED["headings"])
VALUES = {field: meanings(usual) for field, usual in LISTED["values"].items()}
ATTACK_CODES, WEAPON_CODES = codes(LISTED["attack_codes"]), codes(LISTED["weapon_codes"])
