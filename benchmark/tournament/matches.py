"""The tournament's fights. Each is a scenario between the sides "north" and "south"."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

HORSES = {"norman_knight": "destrier", "byzantine_cataphract": "destrier", "avar_horse_archer": "steppe_pony"}
FOOTMEN = (
    "roman_legionary",
    "saxon_spearman",
    "viking_raider",
    "huscarl",
    "man_at_arms",
    "sword_and_buckler",
    "frankish_warrior",
    "swiss_halberdier",
)


class Band(Struct, frozen=True):
    """One side's presets, in a line so many metres `apart`. `more` is TOML for each of them."""

    presets: Sequence[str]
    mounted: bool = False
    apart: float = 3
    more: str = ""

    def entries(self, side: str, y: float, facing: int) -> Iterator[str]:
        for number, preset in enumerate(self.presets):
            x = (number - (len(self.presets) - 1) / 2) * self.apart * (-1 if facing else 1)
            key, mount = f"{side}{number}", ""
            if self.mounted:
                yield f'fighters.{key}_horse = {{ side = "{side}", preset = "{HORSES[preset]}" }}'
                mount = f', mount = "{key}_horse"'
            place = f"at = [{x}, {y}], facing = {facing}"
            yield f'fighters.{key} = {{ side = "{side}", preset = "{preset}", {place}{mount}{self.more} }}'


def scenario(south: Band, north: Band, metres: float) -> str:
    return "\n".join((*south.entries("south", 0, 0), *north.entries("north", metres, 180)))


def mirrors(bands: Sequence[Band], distances: Sequence[float]) -> list[str]:
    return [scenario(band, band, metres) for band in bands for metres in distances]


MIRRORS = {
    "On foot": mirrors([Band([key]) for key in FOOTMEN], (3, 12, 25)),
    "Mounted": mirrors([Band([key], mounted=True) for key in HORSES], (30, 80)),
    "With missiles": mirrors([Band([key]) for key in ("english_longbowman", "genoese_crossbowman")], (30, 60, 100)),
    "Four a side": mirrors(
        [
            Band(["viking_raider"] * 4),
            Band(["saxon_spearman"] * 4),
            Band(["huscarl", "roman_legionary", "swiss_halberdier", "english_longbowman"]),
        ],
        (12, 30),
    ),
}

LANCERS = Band(["norman_knight"] * 3, mounted=True)
BRAWLERS = Band(["wrestler", "cutthroat", "viking_raider", "saxon_spearman"], more=', tactic = "subdue"')
HOLD = ', tactic = "hold"'

ARCHERS = scenario(Band(["avar_horse_archer"] * 3, mounted=True, apart=6), Band(["norman_knight"], mounted=True), 80)
WALL = scenario(Band(["saxon_spearman"] * 5, apart=1.5, more=HOLD), LANCERS, 60)
LOOSE = scenario(Band(["saxon_spearman"] * 5, apart=4.5, more=HOLD), LANCERS, 60)
BRAWL = scenario(BRAWLERS, BRAWLERS, 4)
