"""MNT-11: how fast a hurt horse can still go."""

from rules_core.fight import Fight
from rules_core.state.fighter import GAITS, Fighter, Gait

BALKED = "balked"  # among a horse's deeds of the round: it has failed MNT-13, and answers the reins no more


def top_gait(fight: Fight, horse: Fighter) -> Gait:
    """Return the fastest gait that its wounds allow."""
    ruling, lost = fight.rulings.mounted, horse.wounds.lost / horse.sheet.hits
    limits = [gait for gait, share in ruling.wounded.items() if lost > share]
    if horse.stunned or "leg" in horse.wounds.useless:
        limits.append(ruling.lamed)
    return min(limits, key=GAITS.index, default=GAITS[-1])
