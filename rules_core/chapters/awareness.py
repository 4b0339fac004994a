"""AWR: who perceives whom, and the rolls that decide it."""

from rules_core.book.rulings import Difficulty
from rules_core.chapters.position import Arc, arc_of, engaged, engaged_foes, reaches, threatens
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.chapters.skills import armour_line, bonus
from rules_core.chapters.walls import blocks_sight
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import ManoeuvreRoll
from rules_core.state.fighter import Fighter, Hindrance

RADIUS = 15  # metres


def hidden_from(other: Fighter, fighter: Fighter) -> bool:
    return "hidden" in other.conditions or fighter.id in other.hidden_from


def perceives(fight: Fight, fighter: Fighter, other: Fighter) -> bool:
    """AWR-1."""
    if fighter.senseless:
        return False
    ruling = fight.rulings.awareness
    last_attack = fighter.attacked_by.get(other.id)
    if last_attack is not None and fight.round - last_attack <= ruling.memory:
        return True
    if other.id in fighter.gripped_by or fighter.id in other.gripped_by:
        return True
    if blocks_sight(fight, fighter.place, other.place):
        return False
    distance = fighter.place.distance(other.place)
    total = fighter.turn.awareness if distance <= RADIUS else None
    if total is not None and total > ruling.all_round:
        return True
    if hidden_from(other, fighter):
        return False
    if other.id in fighter.watching and engaged(fight, fighter, other):
        return True
    arc = arc_of(fight, fighter, other.place.point)
    if total is None or ruling.one_foe < total <= ruling.front:
        return arc == "front"
    if total <= ruling.one_foe:
        return other.id == (declared_foe(fight, fighter) or nearest_in_front(fight, fighter))
    if total <= ruling.near_flanks:
        return arc == "front" or (arc == "flank" and distance <= ruling.near)
    return arc != "rear" or total > ruling.flanks


def declared_foe(fight: Fight, fighter: Fighter) -> str | None:
    """RND-2: the foe that its stance names, while that foe is in the fight."""
    foe = fight.fighters.get(fighter.stance.foe or "")
    return foe.id if foe and not foe.out else None


def nearest_in_front(fight: Fight, fighter: Fighter) -> str | None:
    in_view = [
        (fighter.place.distance(foe.place), foe.id)
        for foe in fight.near(fighter.place, RADIUS)
        if threatens(foe, fighter)
        and arc_of(fight, fighter, foe.place.point) == "front"
        and not hidden_from(foe, fighter)
        and not blocks_sight(fight, fighter.place, foe.place)
    ]
    return min(in_view)[1] if in_view else None


def arc_towards(fight: Fight, fighter: Fighter, other: Fighter) -> Arc:
    """Return where `other` stands for the fighter, who turns with its declared foe (POS-5)."""
    arc = arc_of(fight, fighter, other.place.point)
    if arc == "front" or fighter.stance.foe != other.id:
        return arc
    turns = fighter.on_feet and not (fighter.stunned or fighter.helpless or fighter.gripped_by)
    return "front" if turns and perceives(fight, fighter, other) else arc


def watch(fight: Fight, fighter: Fighter, name: str, skill: str) -> ManoeuvreRoll:
    """The secret roll to take in one's surroundings."""
    ruling, scene = fight.rulings.awareness, fight.scene
    return static_manoeuvre(fight, fighter, name, skill, secret=True).plus(
        Line("AWR-1", "helmet", ruling.helmet[fighter.sheet.helmet], fighter.id),
        Line("AWR-1", "light", ruling.light["dark" if "blinded" in fighter.conditions else scene.light]),
        Line("AWR-1", "din", ruling.din if scene.din else 0),
    )


def lookout(fight: Fight, sentry: Fighter, sneaker: Fighter) -> ManoeuvreRoll:
    """AWR-4: the sentry's roll to notice someone creeping up."""
    skill = "perception" if "perception" in sentry.sheet.skills else "awareness"
    return watch(fight, sentry, "perception", skill).plus(
        Line("AWR-4", "stealth", -bonus(sneaker, "stealth"), sneaker.id),
        Line("SKL-7", "noisy_armour", -armour_line(fight, sneaker).value, sneaker.id),
    )


def hindrance(fighter: Fighter) -> Hindrance | None:
    """AWR-3: what keeps a fighter who is disengaging from breaking clear, if anything does."""
    if fighter.turn.disengaging is None:
        return None
    return "wounded" if fighter.turn.wounded_by else "gripped" if fighter.gripped_by else None


def disengaging_difficulty(fight: Fight, fighter: Fighter) -> Difficulty:
    """AWR-3."""
    arcs = [arc_towards(fight, fighter, foe) for foe in engaged_foes(fight, fighter) if reaches(fight, foe, fighter)]
    ruling = fight.rulings.disengage
    if len(set(arcs)) == 3:
        return ruling.surrounded
    if "rear" in arcs:
        return ruling.rear
    if "flank" in arcs:
        return ruling.flank
    return ruling.several_in_front if len(arcs) > 1 else ruling.one_in_front
