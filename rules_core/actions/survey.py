"""The scene as the GM has it: its light and noise, and what the map shows."""

from msgspec.structs import replace

from rules_core.actions.ruling import Ruling
from rules_core.effects.movement import relocate
from rules_core.effects.turns import set_condition
from rules_core.fight import Fight
from rules_core.state.encounter import Footing, Light
from rules_core.state.geometry import Place
from rules_core.state.grid import Grid
from rules_core.state.value import Label
from rules_core.state.walls import Floor, Wall


class SetScene(Ruling, frozen=True, tag="scene"):
    light: Light | None = None
    din: bool | None = None
    footing: Footing | None = None

    def apply(self, fight: Fight) -> None:
        given = {name: value for name in ("light", "din", "footing") if (value := getattr(self, name)) is not None}
        fight.scene = replace(fight.scene, **given)
        fight.tell("GM-1", "scene_changes")


class Survey(Ruling, frozen=True):
    """Takes the map's word for it: nobody is charged or struck for moving. A rider is where its mount is."""

    places: dict[Label, Place] = {}
    hidden: dict[Label, bool] = {}
    names: dict[Label, Label] = {}
    walls: tuple[Wall, ...] | None = None
    floors: tuple[Floor, ...] | None = None
    grid: Grid | None = None  # taken with the walls

    from_scene = True
    fighter_fields = (*Ruling.fighter_fields, "places", "hidden", "names")
    places_fighters = True

    def apply(self, fight: Fight) -> None:
        if self.walls is not None:
            fight.scene = replace(fight.scene, walls=self.walls, grid=self.grid)
        if self.floors is not None:
            fight.scene = replace(fight.scene, floors=self.floors)
        for key, place in self.places.items():
            if (fighter := fight.fighters.get(key)) and not fighter.mount and place != fighter.place:
                relocate(fight, key, place)
        for key, hidden in self.hidden.items():
            if key in fight.fighters:
                set_condition(fight, key, "hidden", hidden)
        for key, name in self.names.items():
            if key in fight.fighters:
                fight.change(key, name=name)
