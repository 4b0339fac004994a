"""The outlines on which injuries are marked, and where each part of the body lies on them."""

from typing import NamedTuple

from rules_core.state.wounds import BodyPart

Spot = tuple[float, float]


class Silhouette(NamedTuple):
    """`paths` are SVG's. Each part has a few `spots`, taken in turn; a paired part's are on the body's right first."""

    width: int
    height: int
    paths: tuple[str, ...]
    spots: dict[BodyPart, tuple[Spot, ...]]


def mirrored(*spots: Spot) -> tuple[Spot, ...]:
    return tuple(each for x, y in spots for each in ((x, y), (120 - x, y)))


PERSON = Silhouette(
    120,
    220,
    (
        "M60 3c9 0 13 7 13 15s-5 16-13 16s-13-8-13-16s4-15 13-15z",
        "M54 33v7l-17 5q-8 3-9 12l-5 28l-8 30q-6 7-4 14q4 6 9 0q4-6 4-12l11-29l5-20l4 26l-4 26l3 42l3 40l-9 10"
        "q-1 4 4 4h13q3 0 2-5l-1-9l3-40l4-36l4 36l3 40l-1 9q-1 5 2 5h13q5 0 4-4l-9-10l3-40l3-42l-4-26l4-26l5 20l11 29"
        "q0 6 4 12q5 6 9 0q2-7-4-14l-8-30l-5-28q-1-9-9-12l-17-5v-7z",
    ),
    {
        "head": ((60, 17), (46, 11), (74, 11)),
        "neck": ((60, 39), (45, 35), (75, 35)),
        "chest": (*mirrored((52, 59)), (60, 73)),
        "back": (*mirrored((52, 59)), *mirrored((52, 77)), (60, 93)),
        "abdomen": ((60, 92), *mirrored((46, 86))),
        "hip": (*mirrored((47, 113)), (60, 120)),
        "arm": mirrored((30, 74), (23, 98), (33, 54)),
        "hand": mirrored((15, 123), (12, 139)),
        "leg": mirrored((48, 143), (49, 181), (48, 162)),
        "foot": mirrored((45, 210), (30, 210)),
    },
)
BEAST = Silhouette(
    170,
    120,
    (
        "M31 14l2-11l7 10q14 3 26 20q30 6 62-1q16-2 22 8q14 8 15 34q-10-8-13-22q0 12-6 22l5 16l-1 26h-12l3-5l-1-19"
        "l-13-21q-24 9-52 5l-4 18v22h-12l3-5v-19l-5-22q-10-10-13-26l-9-3l-18 7q-8-1-7-9z",
    ),
    {
        "head": ((27, 29), (13, 39)),
        "neck": ((50, 35), (52, 50)),
        "chest": ((70, 56), (85, 60), (66, 70)),
        "back": ((95, 41), (80, 40), (110, 40)),
        "abdomen": ((106, 62), (120, 56)),
        "hip": ((136, 48), (137, 64)),
        "arm": ((69, 86), (54, 86)),
        "hand": ((67, 110), (52, 110)),
        "leg": ((143, 84), (145, 98), (69, 99)),
        "foot": ((144, 112), (129, 112)),
    },
)
