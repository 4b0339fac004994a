"""Whom a tool falls on, and the actions that it comes to."""

from msgspec import Struct

from bridge.toolbox.tools import Tool
from rules_core import Action, read_action
from rules_core.chapters.hazards import caught, ground_at
from rules_core.effects.movement import team
from rules_core.fight import Fight
from rules_core.state.geometry import Place, Point


class Aim(Struct, frozen=True):
    """Where the GM points: at a point, else `around` a fighter, if the tool has a radius; otherwise at `tokens`."""

    tokens: tuple[str, ...] = ()
    at: Point | None = None
    around: str | None = None


def centre_of(fight: Fight, tool: Tool, aim: Aim) -> Place | None:
    """Return the centre of the tool's area, if it has both a radius and somewhere to be."""
    if not tool.radius:
        return None
    if aim.at:
        return ground_at(fight, aim.at, tool.radius)
    return fight[aim.around].place if aim.around and aim.around in fight.fighters else None


def victims_of(fight: Fight, tool: Tool, aim: Aim) -> list[str]:
    """Return all whom it would touch. A horse and its rider fall together."""
    if centre := centre_of(fight, tool, aim):
        victims = caught(fight, centre, tool.radius)
    else:
        victims = [fight[key] for key in aim.tokens if key in fight.fighters and not fight[key].wounds.dead]
    if tool.kind == "fall":
        victims = [each for victim in victims for each in team(fight, victim)]
    return list(dict.fromkeys(victim.id for victim in victims))


def actions_of(fight: Fight, tool: Tool, aim: Aim, victims: list[str]) -> list[Action]:
    """Return a hazard for all the victims at once, or else an action for each. Raises `BadData`."""
    step = tool.step()
    if not (tool.is_hazard and victims):
        return [read_action(step | {"by": key}) for key in victims]
    if centre_of(fight, tool, aim):
        where = {"at": aim.at} if aim.at else {"target": aim.around}
        return [read_action({**step, **where, "radius": tool.radius, "victims": victims})]
    return [read_action(step | ({"victims": victims} if len(victims) > 1 else {"target": victims[0]}))]
