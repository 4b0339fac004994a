"""The fight as one character sees it, for all that is drawn on the map."""

from bridge.visibility.viewer import Viewer
from rules_core import Encounter, Fighter, Place, Rulebook
from rules_core.chapters.awareness import hidden_from
from rules_core.chapters.walls import cuts_sight
from rules_core.fight import Fight
from rules_core.menu import NoDice


class FightInView(Fight):
    """A fight to put questions to, in which the rules find nobody near but those whom the character sees.

    The tracker tells players that a foe exists, and a shape would tell where: so this asks more than `knows_of`.
    """

    def __init__(self, encounter: Encounter, rulebook: Rulebook, viewer: Viewer, character: str) -> None:
        super().__init__(encounter, rulebook, NoDice())
        self.viewer, self.character = viewer, encounter.fighters[character]
        self._seen: dict[str, bool] = {}

    def near(self, place: Place, radius: float) -> list[Fighter]:
        around = super().near(place, radius)
        return [each for each in around if place.distance_to(each.place.point) <= radius and self.sees(each.id)]

    def sees(self, who: str) -> bool:
        if who not in self._seen:
            self._seen[who] = self.viewer.knows_of(who) and (self.viewer.commands(who) or self._makes_out(self[who]))
        return self._seen[who]

    def sees_place(self, place: Place) -> bool:
        """Whether the character, turning its head, has a clear line to a place. The GM sees everywhere."""
        return self.viewer.gm or not cuts_sight(self.before.scene, self.rulings.position, self.character.place, place)

    def _makes_out(self, other: Fighter) -> bool:
        character = self.character
        if other.id in character.close:
            return True
        blind = character.senseless or "blinded" in character.conditions
        return not (blind or hidden_from(other, character)) and self.sees_place(other.place)
