"""ATK-1: a melee attack with a weapon, a shield, two weapons, or a creature's own."""

from typing import Literal

from msgspec.structs import replace

from rules_core.actions.action import Options
from rules_core.actions.assault import Assault
from rules_core.book.gear import Shield
from rules_core.chapters.attack import Wield
from rules_core.chapters.charges import impetus_line
from rules_core.chapters.exchange import Exchange
from rules_core.chapters.exhaustion import SHIELD_BLOW
from rules_core.chapters.hands import held_in, in_play
from rules_core.chapters.melee import creature_attack, paired, usable_skills, wield
from rules_core.chapters.position import reaches
from rules_core.chapters.two_weapons import WeaponPair, outdoes, pair
from rules_core.effects.blows import land
from rules_core.effects.gear import item_in
from rules_core.effects.jaws import hang_on
from rules_core.effects.turns import mark
from rules_core.fight import Fight, refusal
from rules_core.messages import Interrupted
from rules_core.plans import Blow
from rules_core.state.fighter import Fighter, Hand
from rules_core.state.value import Label

Hands = Literal["main", "off", "shield", "both"]
SINGLE: tuple[Literal["main", "off", "shield"], ...] = ("main", "off", "shield")


class Attack(Assault[tuple[Blow, ...]], frozen=True):
    """Attack in melee.

    By default with both hands if its pair does more harm than one weapon, else with the first that holds a weapon.
    With empty hands, or when it is named, with a natural `attack`; a bite keeps its hold unless told to `let_go`.
    """

    hand: Hands | None = None
    skill: Label | None = None
    subdue: bool = False
    attack: Label | None = None
    let_go: bool = False

    can_be_free = True
    rank = 10
    matters_from_afar = True
    ordinary = True
    for_horses = True

    def require_fit(self, fight: Fight, actor: Fighter) -> None:
        if actor.sheet.horse and not actor.sheet.natural_attacks:
            raise refusal("MNT-9", "not_for_a_horse", who=actor.id)
        super().require_fit(fight, actor)

    def natural_attack(self, attacker: Fighter, hands: list[Hands]) -> str | None:
        """CRE-1: return the name of the natural attack that it makes, if it makes one."""
        if self.attack is None:
            return None if hands or self.hand else next(iter(attacker.sheet.natural_attacks), None)
        for name in attacker.sheet.natural_attacks:
            if name.casefold() == self.attack.casefold():
                return name
        raise refusal("CRE-1", "no_such_attack", who=attacker.id, name=self.attack)

    def bites(self, fight: Fight, found: Exchange) -> bool:
        name = self.natural_attack(found.attacker, self.hands(fight, found))
        return name is not None and found.attacker.sheet.natural_attacks[name].is_bite

    def pair_in_play(self, fight: Fight, found: Exchange) -> WeaponPair | None:
        """TWO-1. A free attack is one blow, and at close range only short weapons keep their own skills (RNG-5)."""
        attacker = found.attacker
        both, main = pair(fight, attacker), fight.weapon(attacker)
        if not both or not main or self.granted(attacker):
            return None
        if found.close:
            return both if main.short and (both.second.short or both.hand == "shield") else None
        return both if reaches(fight, attacker, found.target, min(main.length, both.second.length)) else None

    def hands(self, fight: Fight, found: Exchange) -> list[Hands]:
        """Return the hands that hold something to strike with, the default first."""
        attacker = found.attacker
        hands: list[Hands] = [hand for hand in SINGLE if (held := held_in(fight, attacker, hand)) and not held.launcher]
        if hands[:1] == ["main"] and not in_play(attacker, "main"):
            return [*hands[1:], "main"] if "off" in hands else hands
        if len(hands) > 1 and (both := self.pair_in_play(fight, found)) and (main := fight.weapon(attacker)):
            hands.insert(0 if outdoes(attacker, both, main) else 1, "both")
        return hands

    def wields(self, fight: Fight, found: Exchange, hands: list[Hands]) -> list[Wield]:
        attacker = found.attacker
        if (name := self.natural_attack(attacker, hands)) is not None:
            held = creature_attack(fight, attacker, name)
            return [replace(held, lines=(*held.lines, impetus_line(fight, found)))]
        if not hands:
            raise refusal("ATK-1", "no_melee_weapon", who=attacker.id)
        hand = self.hand or next(hand for hand in hands if hand != "both" or not self.skill)
        if hand != "both":
            return [self.wield(fight, found, hand)]
        if not (both := self.pair_in_play(fight, found)):
            raise refusal("TWO-1", "no_pair", who=attacker.id)
        return [paired(self.wield(fight, found, each, in_pair=True), both) for each in ("main", both.hand)]

    def wield(self, fight: Fight, found: Exchange, hand: Hand, in_pair: bool = False) -> Wield:
        weapon = held_in(fight, found.attacker, hand)
        if weapon is None or weapon.launcher:
            raise refusal("ATK-1", "nothing_in_that_hand", who=self.by)
        if self.skill and self.skill not in usable_skills(found, weapon):
            raise refusal("RNG-5", "wrong_skill", skill=self.skill)
        held = wield(fight, found, weapon, hand, weapon.family if in_pair else self.skill)
        return replace(held, imposed="subdual") if self.subdue else held

    def plan(self, fight: Fight, found: Exchange) -> tuple[Blow, ...]:
        wields = self.wields(fight, found, self.hands(fight, found))
        for held in wields:
            self.require_blow(fight, found, held)
        self.require_effort(fight, found)
        return tuple([self.blow(fight, found, held) for held in wields])

    def apply(self, fight: Fight, found: Exchange, plan: tuple[Blow, ...]) -> None:
        if any(line.key == "charge" for line in plan[0].lines):
            fight.tell("MNT-2", "charges", who=self.by, foe=found.target.id)
        for number, blow in enumerate(plan, 1):
            item = item_in(found.attacker, blow.hand) if len(plan) > 1 else None
            if item:
                off = blow.hand == "off"
                fight.tell("TWO-1", "strikes_off_hand" if off else "strikes_with", who=self.by, item=item)
            try:
                cell = land(fight, blow)
            except Interrupted as interruption:
                if item:
                    interruption.describe_die({"blow": number, "item": item}, self.by)
                raise
            if cell.fumble or fight[blow.target].wounds.dead:
                break
            if blow.hand == "bare" and not self.let_go and self.bites(fight, found) and self.stays(found):
                hang_on(fight, blow, cell)
        shield = held_in(fight, found.attacker, plan[-1].hand) if len(plan) > 1 else None
        if isinstance(shield, Shield) and fight.rulings.optional.exhaustion:
            mark(fight, self.by, SHIELD_BLOW)
        elif isinstance(shield, Shield) and shield.fatigue:  # for a GM who keeps the count by hand
            fight.tell("SHD-4", "shield_fatigue", who=self.by, points=shield.fatigue)

    def stays(self, found: Exchange) -> bool:
        """Whether the foe is still there after the blow, unlike one that is caught as it leaves."""
        granted = self.granted(found.attacker)
        return not (granted and granted.place)

    def options(self, fight: Fight) -> Options:
        actor: Fighter = fight[self.by]
        found = self.meet(fight, actor, self.find_target(fight, actor))
        hands = self.hands(fight, found)
        held = self.wields(fight, found, hands)[0]
        options = {**super().options(fight), "attack": (*([None] if hands else ()), *actor.sheet.natural_attacks)}
        if held.hand == "bare":
            return options | {"let_go": (False, True) if self.bites(fight, found) and not actor.sheet.horse else ()}
        options |= {"hand": tuple(hands), "subdue": (False, True)}
        return options if held.paired else options | {"skill": tuple(usable_skills(found, held.weapon))}
