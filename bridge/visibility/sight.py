"""Whether the players' characters could see a token. It costs the same however many others are on the scene."""

from collections.abc import Sequence

from rules_core.state.geometry import Place, Wall

# Its centre, then four points within it, as fractions of its width: one who shows round a corner is seen.
POINTS = ((0, 0), (-0.25, -0.25), (-0.25, 0.25), (0.25, -0.25), (0.25, 0.25))


def in_sight(place: Place, witnesses: Sequence[Place], walls: Sequence[Wall]) -> bool:
    """Whether any of the witnesses, turning its head, has a line to this place that no opaque wall cuts."""
    points = ((place.x + east * place.size, place.y + north * place.size) for east, north in POINTS)
    return any(
        not any(wall.opaque and wall.crosses(witness.point, point) for wall in walls)
        for point in points
        for witness in witnesses
    )
