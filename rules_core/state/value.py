"""The base of every value in the core, and the bounds on numbers that users type."""

from typing import Annotated

from msgspec import Meta, Struct


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """Immutable, and so in no cycle for the garbage collector to look for; strict about keys; compact once encoded."""


# The bounds are far beyond any game: they only keep absurd and non-finite numbers out.
Bonus = Annotated[int, Meta(ge=-1000, le=1000)]
Count = Annotated[int, Meta(ge=0, le=1000)]
HIGHEST_LEVEL = 200
Level = Annotated[int, Meta(ge=0, le=HIGHEST_LEVEL)]
Hours = Annotated[float, Meta(gt=0, le=87_600)]
Hits = Annotated[int, Meta(ge=-100_000, le=100_000)]
Coordinate = Annotated[float, Meta(ge=-1e6, le=1e6)]
Length = Annotated[float, Meta(ge=0, le=1000)]
Degrees = Annotated[float, Meta(ge=-3600, le=3600)]
Label = Annotated[str, Meta(max_length=200)]
