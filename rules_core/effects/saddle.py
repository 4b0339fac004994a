"""MNT-7: leaving the saddle against one's will."""

from rules_core.effects.movement import alight
from rules_core.effects.ties import let_go
from rules_core.effects.turns import lay_prone
from rules_core.fight import Fight
from rules_core.state.geometry import Point


def unseat(fight: Fight, key: str, towards: Point | None = None) -> None:
    """The rider lies on the ground. What the fall does to it is for the caller to roll."""
    for holder in (key, *fight[key].gripped_by):
        let_go(fight, holder)
    alight(fight, key, towards)
    lay_prone(fight, key)
    fight.tell("MNT-7", "falls_from_saddle", who=key)
