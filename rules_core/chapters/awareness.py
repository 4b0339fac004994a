"""AWR: who perceives whom, and the rolls that decide it."""

from collections.abc import Callable
from itertools import pairwise

from msgspec.structs import replace

from rules_core.book.rulings import Difficulty
from rules_core.chapters.position import Arc, arc_of, engaged, engaged_foes, lurks, opponents_near, reaches, threatens
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.chapters.sight import vision
from rules_core.chapters.skills import armour_line, bonus
from rules_core.chapters.walls import blocks_sight
from rules_core.fight import Fight
from rules_core.ledger import Line
from rules_core.plans import ManoeuvreRoll
from rules_core.state.fighter import Fighter, Front, Hindrance
from rules_core.state.geometry import nearest_point

RADIUS = 15  # metres


def hidden_from(other: Fighter, fighter: Fighter) -> bool:
    return "hidden" in other.conditions or fighter.id in other.hidden_from


def perceives(
    fight: Fight, fighter: Fighter, other: Fighter, its_one_foe: Callable[[], str | None] | None = None
) -> bool:
    """AWR-1. To ask about many others, give `its_one_foe`, which remembers the answer of `one_foe`."""
    if fighter.senseless:
        return False
    last_attack = fighter.attacked_by.get(other.id)
    if last_attack is not None and fight.round - last_attack <= fight.rulings.awareness.memory:
        return True
    if other.id in fighter.gripped_by or fighter.id in other.gripped_by:
        return True
    if fighter.id in other.turn.seen_by and has_followed(fight, fighter, other):
        return True
    return attends_to(fight, fighter, other, its_one_foe) and not blocks_sight(fight, fighter.place, other.place)


def has_followed(fight: Fight, watcher: Fighter, mover: Fighter) -> bool:
    """AWR-5: whether it saw the mover by this point of its move. Who is ridden down from behind sees it too late."""
    if "hidden" in mover.conditions:
        return False
    legs, gone = fight[mover.mount or mover.id], 0.0
    if mover.place.point != legs.place.point:
        for start, end in pairwise((*legs.turn.path, legs.place)):
            if not mover.place.distance_to(nearest_point(start.point, end.point, mover.place.point)):
                return mover.turn.seen_by[watcher.id] <= gone + start.distance(mover.place)
            gone += start.distance(end)
    return True


def attends_to(
    fight: Fight, fighter: Fighter, other: Fighter, its_one_foe: Callable[[], str | None] | None = None
) -> bool:
    """AWR-1: whether its awareness covers the other where it stands, walls aside."""
    ruling, distance = fight.rulings.awareness, fighter.place.distance(other.place)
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
        return other.id == (its_one_foe() if its_one_foe else one_foe(fight, fighter))
    if total <= ruling.near_flanks:
        return arc == "front" or (arc == "flank" and distance <= ruling.near)
    return arc != "rear" or total > ruling.flanks


def one_foe(fight: Fight, fighter: Fighter) -> str | None:
    """AWR-1: the only foe that it attends to after a poor roll."""
    return declared_foe(fight, fighter) or nearest_in_front(fight, fighter)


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


def followed_foe(fight: Fight, fighter: Fighter) -> str | None:
    """POS-5: its declared foe, unless it has turned from that one to another (POS-7)."""
    return None if fighter.stance.foe == fighter.stance.turned_from else declared_foe(fight, fighter)


def known_foes(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """The foes engaged with it, but for those who have crept up on it."""
    return [foe for foe in engaged_foes(fight, fighter) if not hidden_from(foe, fighter)]


def is_beset(fight: Fight, fighter: Fighter, likeliest: Fighter | None = None) -> bool:
    """Whether a foe has it in reach."""
    if likeliest and not likeliest.out and reaches(fight, likeliest, fighter):
        return True
    front = fighter.turn.front
    if front and (kept := fight.fighters.get(front.foe or "")) and besets(fight, kept, fighter):  # with no search
        return True
    return any(besets(fight, foe, fighter) for foe in opponents_near(fight, fighter))


def besets(fight: Fight, foe: Fighter, fighter: Fighter) -> bool:
    return threatens(foe, fighter) and not hidden_from(foe, fighter) and reaches(fight, foe, fighter)


def held_front(fight: Fight, fighter: Fighter) -> Front | None:
    """POS-7: the front that a melee holds it to, if any."""
    return fighter.turn.front if fighter.turn.front and is_beset(fight, fighter) else None


def squared_up(fight: Fight, fighter: Fighter, other: Fighter) -> Fighter:
    """POS-7: the fighter with the facing from which its dealings with the other are judged."""
    front, place = fighter.turn.front, fighter.place
    if front and front.facing != place.facing and engaged(fight, fighter, other) and is_beset(fight, fighter, other):
        return replace(fighter, place=place.at(place.point, front.facing))
    return fighter


def arc_towards(fight: Fight, fighter: Fighter, other: Fighter) -> Arc:
    """Return where `other` stands for the fighter, who turns with one foe (POS-5) and has one front (POS-7)."""
    fighter, front = squared_up(fight, fighter, other), fighter.turn.front
    arc = arc_of(fight, fighter, other.place.point)
    kept = front.foe if front and front.foe else followed_foe(fight, fighter)
    if arc != "front":
        follows = kept == other.id if kept else takes_on(fight, fighter, other)
        return "front" if follows and turns_with(fight, fighter, other) else arc
    named = fight.fighters.get(kept) if kept and kept != other.id and kept == fighter.stance.foe else None
    if not named or named.out or lurks(named, fighter) or arc_of(fight, fighter, named.place.point) == "front":
        return arc
    if engaged(fight, fighter, named) and turns_with(fight, fighter, named):  # and so away from where it faced
        place = fighter.place.at(fighter.place.point, fighter.place.bearing(named.place.point))
        return arc_of(fight, replace(fighter, place=place), other.place.point)
    return arc


def turns_with(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """POS-5: whether it is able to."""
    free = fighter.on_feet and not (fighter.stunned or fighter.helpless or fighter.gripped_by)
    return free and perceives(fight, fighter, foe)


def takes_on(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """POS-7: whether one who follows nobody yet would turn with this foe.

    It would if its facing is already locked, or if it is on foot and watched the only foe at hand come round it.
    """
    if fighter.turn.front:
        return engaged(fight, fighter, foe) and not fighter.sheet.horse
    if fighter.id not in foe.turn.seen_by or fighter.mount or fighter.sheet.horse:
        return False
    return [each.id for each in known_foes(fight, fighter)] == [foe.id]


def watch(fight: Fight, fighter: Fighter, name: str, skill: str, sought: Fighter | None = None) -> ManoeuvreRoll:
    """The secret roll to take in one's surroundings."""
    ruling, scene, seeing = fight.rulings.awareness, fight.scene, vision(fight, fighter, sought)
    return static_manoeuvre(fight, fighter, name, skill, secret=True).plus(
        Line("AWR-1", "helmet", ruling.helmet[fighter.sheet.helmet], fighter.id),
        Line("AWR-1", "light", ruling.light["dark" if seeing == "blinded" else seeing]),
        Line("AWR-1", "din", ruling.din if scene.din else 0),
    )


def lookout(fight: Fight, sentry: Fighter, sneaker: Fighter) -> ManoeuvreRoll:
    """AWR-4: the sentry's roll to notice someone creeping up."""
    skill = "perception" if "perception" in sentry.sheet.skills else "awareness"
    return watch(fight, sentry, "perception", skill, sneaker).plus(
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
