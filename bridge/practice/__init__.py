"""The practice scene: who stands where, and the steps that lead a new GM to a first card with each of three."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, convert

from bridge.protocol.facts import Disposition


class PracticeToken(Struct, frozen=True, forbid_unknown_fields=True):
    """A token of the scene. `at` is its top left corner, in grid spaces from that of the map."""

    id: str
    icon: str
    preset: str
    disposition: Disposition
    at: tuple[float, float]
    facing: float
    spaces: int = 1


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """One step of the guide. It is done once this `action`, as a scenario writes one, has a card."""

    name: str
    action: dict[str, Any]


class Practice(Struct, frozen=True, forbid_unknown_fields=True):
    """`figures` are by name. `preparations` are the GM's changes with which they start."""

    spaces: tuple[int, int]
    figures: dict[str, PracticeToken]
    preparations: tuple[dict[str, Any], ...]
    lessons: tuple[Lesson, ...]


@cache
def practice() -> Practice:
    return convert(tomllib.loads(files(__name__).joinpath("scene.toml").read_text(encoding="utf-8")), Practice)
