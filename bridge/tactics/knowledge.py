"""What a fighter knows of the fight. The tactics read this picture, and never the encounter itself."""

from msgspec.structs import replace

from bridge.pausing import giving_way
from rules_core import Encounter, Fighter
from rules_core.book.gear import CATEGORY_OF
from rules_core.chapters.awareness import perceives
from rules_core.chapters.wounds import hits_penalty
from rules_core.fight import Fight
from rules_core.state.fighter import Kit, Stance, Turn
from rules_core.state.sheet import Sheet, Size, Skill
from rules_core.state.wounds import Effect, Wounds

# What it assumes of any foe.
SKILLS = dict.fromkeys((*CATEGORY_OF, "natural_attack", "mounted_combat", "mounted_archery", "riding"), Skill(12, 70))
SKILLS |= dict.fromkeys(("wrestling", "armed_wrestling", "strike", "awareness"), Skill(8, 45))
DB = 10
HITS: dict[Size, int] = {"tiny": 20, "small": 50, "normal": 85, "large": 160, "super_large": 300}
HORSE_HITS = 135
AWARENESS = 150  # AWR-1: all round, so that it counts on no surprise but from hiding

LOOKS_KEPT = 4096
UNHURT, STUN = Wounds(), Effect("stun", 1)


class MiddlingDice:
    """For trying an action out: every die shows its middle face."""

    def roll(self, name: str, sides: int, by: str | None) -> int:
        return (sides + 1) // 2


def picture(view: Fight, me: Fighter) -> Fight:
    """Return a copy of the fight with its own side as it is, the others that it perceives as they look, and no more."""
    everyone = view.fighters
    known: dict[str, Fighter] = {}
    for key, other in giving_way(everyone.items()):
        if other.side == me.side or key == me.mount:
            known[key] = other
        elif key not in known and (key in me.close or perceives(view, me, other)):
            known[key] = appearance(other)
            if (partner := other.mount or other.rider) and everyone[partner].side != me.side:
                known[partner] = appearance(everyone[partner])
    grid, ground = view.before.grid, view.ground
    if len(known) < len(everyone):
        grid = {cell: tuple([key for key in keys if key in known]) for cell, keys in grid.items()}
    if len(known) < len(everyone) or len(known) > 2:
        known = {key: cut_loose(known[key], known) for key in giving_way(sorted(known))}
    if ground:
        ground = tuple([each for each in ground if each.hidden_with is None or each.hidden_with in known])
    return Fight(Encounter(known, view.round, view.scene, ground, grid), view.rules, MiddlingDice())


def cut_loose(fighter: Fighter, known: dict[str, Fighter]) -> Fighter:
    """Return the fighter with no tie to anybody who is not known."""
    partner = fighter.mount or fighter.rider
    tied = fighter.close or fighter.grip or fighter.gripped_by or fighter.turn.free_attacks
    if tied or (partner and partner not in known):
        return replace(fighter.tied_only_to(known), stance=fighter.stance)
    return fighter


# Both are found by identity, and keep their key alive: most fighters, and all sheets, outlast many choices.
_looks: dict[int, tuple[Fighter, Fighter]] = {}
_outsides: dict[int, tuple[Sheet, Sheet]] = {}


def appearance(foe: Fighter) -> Fighter:
    """Return a foe as anybody sees it: its place, posture, gear in hand and evident wounds, with an ordinary skill."""
    if found := _looks.get(id(foe)):
        return found[1]
    sheet, kit, stance, turn = outside(foe.sheet), foe.kit, foe.stance, foe.turn
    seen = Fighter(
        foe.id,
        foe.side,
        sheet=sheet,
        place=foe.place,
        kit=Kit(kit.weapon, kit.off_hand, kit.shield, kit.shield_on),
        wounds=UNHURT if foe.wounds == UNHURT else evident_wounds(foe, sheet),
        conditions=foe.conditions,
        cover=foe.cover,
        stance=Stance(pace=stance.pace, zigzag=stance.zigzag, braced=stance.braced, formation=stance.formation),
        turn=Turn(turn.initiative, AWARENESS, attacks=turn.attacks, path=turn.path, travel=turn.travel),
        mount=foe.mount,
        rider=foe.rider,
        gait=foe.gait,
        close=foe.close,
        grip=foe.grip,
        gripped_by=foe.gripped_by,
        hidden_from=foe.hidden_from,
    )
    if len(_looks) >= LOOKS_KEPT:
        _looks.clear()
    _looks[id(foe)] = foe, seen
    return seen


def outside(sheet: Sheet) -> Sheet:
    """Return what shows of a sheet: armour, bulk, teeth and claws."""
    if found := _outsides.get(id(sheet)):
        return found[1]
    seen = Sheet(
        hits=max(HITS[sheet.size], HORSE_HITS * sheet.horse),
        armour=sheet.armour,
        db=DB,
        height=sheet.height,
        left_handed=sheet.left_handed,
        helmet=sheet.helmet,
        skills=SKILLS,
        horse=sheet.horse,
        warhorse=sheet.horse and not sheet.mere_mount,
        size=sheet.size,
        attacks=tuple([replace(attack, bonus=None) for attack in sheet.natural_attacks.values()]),
    )
    if len(_outsides) >= LOOKS_KEPT:
        _outsides.clear()
    _outsides[id(sheet)] = sheet, seen
    return seen


def evident_wounds(foe: Fighter, seen: Sheet) -> Wounds:
    """Return how hurt it looks, by the quarter (WND-1), and whether it reels, lies still or has lost a limb's use."""
    wounds = foe.wounds
    effects = (STUN,) if foe.stunned else ()
    return Wounds(
        lost=seen.hits * (1 + hits_penalty(foe) // -5) // 8 if wounds.lost > 0 else 0,
        effects=(*effects, Effect("injury", useless=limbs)) if (limbs := wounds.useless) else effects,
        unconscious=wounds.unconscious or wounds.paralysed or wounds.dead or foe.hits <= 0,
    )
