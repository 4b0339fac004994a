"""One fight: its fighters, its ground and its clock."""

from collections.abc import Iterable, Mapping
from typing import Literal, Self

from msgspec.structs import replace

from rules_core.state.entering import entering
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place, Point
from rules_core.state.grid import Grid
from rules_core.state.value import Value
from rules_core.state.walls import Floor, Wall

Light = Literal["day", "dim", "dark"]
Footing = Literal["firm", "poor"]

CELL = 8  # metres: most look-ups are for a weapon's reach, and read one to four cells


class Scene(Value, frozen=True):
    light: Light = "day"
    din: bool = False
    footing: Footing = "firm"
    grid: Grid | None = None
    walls: tuple[Wall, ...] = ()
    floors: tuple[Floor, ...] = ()

    def with_map_of(self, other: "Scene") -> Self:
        """The same light, noise and footing, among the walls and floors of another scene."""
        return replace(self, walls=other.walls, floors=other.floors)


class Dropped(Value, frozen=True):
    item: str
    at: Point
    shield: bool = False
    guige_broken: bool = False
    hidden_with: str | None = None  # whoever dropped it while hidden: it is found only once that fighter shows itself
    owner: str | None = None  # whoever last held it


class Encounter(Value, frozen=True):
    """Build one with `Encounter.of`, which indexes the fighters. Round 0 is the time before the fight."""

    fighters: dict[str, Fighter] = {}
    round: int = 0
    scene: Scene = Scene()
    ground: tuple[Dropped, ...] = ()
    grid: dict[int, tuple[str, ...]] = {}

    @classmethod
    def of(cls, fighters: Iterable[Fighter], scene: Scene | None = None) -> Self:
        return cls(scene=scene or Scene()).with_fighters({fighter.id: entering(fighter) for fighter in fighters})

    def with_fighters(self, changes: Mapping[str, Fighter | None]) -> Self:
        """The encounter with these fighters added, replaced or (for None) removed, and no rule applied."""
        if not changes:
            return self
        fighters, grid = self.fighters.copy(), self.grid  # which, unlike `dict`, stays quick after a removal
        for key, fighter in changes.items():
            grid = regrid(grid, fighters.get(key), fighter)
            if fighter:
                fighters[key] = fighter
            else:
                fighters.pop(key, None)
        return replace(self, fighters=fighters, grid=grid)

    def renumbered(self, round: int) -> tuple[Self, tuple[str, ...]]:
        """Return the same moment under another round's number, and the fighters whose memories move with it."""
        shifted = {key: each.with_rounds_shifted(round - self.round) for key, each in self.fighters.items()}
        changes = {key: each for key, each in shifted.items() if each != self.fighters[key]}
        return replace(self.with_fighters(changes), round=round), tuple(changes)


def cell(column: int, row: int) -> int:
    return column * 1_000_000 + row


def cell_of(place: Place) -> int:
    return cell(int(place.x // CELL), int(place.y // CELL))


def regrid(grid: dict[int, tuple[str, ...]], old: Fighter | None, new: Fighter | None) -> dict[int, tuple[str, ...]]:
    """The index once a fighter has come, moved or gone: the same object if it stays in its cell."""
    if old is new or (old and new and (old.place is new.place or cell_of(old.place) == cell_of(new.place))):
        return grid
    grid = grid.copy()
    if old and (rest := tuple(key for key in grid.pop(cell_of(old.place)) if key != old.id)):
        grid[cell_of(old.place)] = rest
    if new:
        grid[cell_of(new.place)] = tuple(sorted((*grid.get(cell_of(new.place), ()), new.id)))
    return grid
