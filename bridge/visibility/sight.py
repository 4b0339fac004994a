"""Whether the players' characters could see a token. It costs the same however many others are on the scene."""

from collections.abc import Sequence

from msgspec import Struct

from rules_core.book.rulings import Position
from rules_core.chapters.walls import cuts_sight
from rules_core.state.encounter import Scene
from rules_core.state.geometry import Place

# Its centre, then four points within it, as fractions of its width: one who shows round a corner is seen.
POINTS = ((0, 0), (-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25))


class Sight(Struct, frozen=True):
    """A scene's walls and floors, and the rulings by which they are seen over."""

    scene: Scene
    ruling: Position

    def reaches(self, place: Place, witnesses: Sequence[Place]) -> bool:
        """Whether any of the witnesses, turning its head, has a clear line to this place."""
        parts = (place.at((place.x + east * place.size, place.y + north * place.size)) for east, north in POINTS)
        return any(not cuts_sight(self.scene, self.ruling, witness, part) for part in parts for witness in witnesses)
