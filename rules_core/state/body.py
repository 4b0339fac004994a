"""A fighter's body: all of it that goes with the character, whichever fight and token it is in.

Only what stays behind is listed, so a new field of `Fighter` is part of the body unless it is named here.
"""

from msgspec.structs import replace

from rules_core.state.fighter import Condition, Fighter

TIES = ("mount", "rider", "close", "grip", "gripped_by")  # each of the two fighters names the other
MEMORIES = ("turn", "clean_parries", "attacked_by", "watching", "hidden_from")  # of the rounds of one fight
STAYS_BEHIND = ("id", "name", "place", "cover", "gait", "stance", "fears_faced", "earlier_loss", *TIES, *MEMORIES)
LOCAL_CONDITIONS: frozenset[Condition] = frozenset({"hidden", "fled"})

NOBODY = Fighter("", "")


def without(fighter: Fighter, *fields: str) -> Fighter:
    """Return the fighter with these fields at their defaults."""
    return replace(fighter, **{field: getattr(NOBODY, field) for field in fields})


def with_body_of(fighter: Fighter, other: Fighter) -> Fighter:
    """Return the fighter where it stands in its fight, with the other's sheet, wounds, gear, posture and so on."""
    conditions = (other.conditions - LOCAL_CONDITIONS) | (fighter.conditions & LOCAL_CONDITIONS)
    local = {field: getattr(fighter, field) for field in STAYS_BEHIND}
    if fighter.stance.skill and fighter.kit.weapon != other.kit.weapon:
        local["stance"] = replace(fighter.stance, skill=None)
    return replace(other, conditions=conditions, **local)


def as_twin_of(fighter: Fighter, other: Fighter) -> Fighter:
    """Return the fighter with the body, stance and turn of another token of its character in the same fight."""
    twin = with_body_of(fighter, other)
    conditions = (twin.conditions - {"fled"}) | (other.conditions & {"fled"})
    return replace(twin, conditions=conditions, stance=other.stance, turn=replace(other.turn, path=fighter.turn.path))
