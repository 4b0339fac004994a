"""What the actions that roll on an attack table share: timing, effort, cover and free attacks."""

from typing import ClassVar, Generic, Literal, Self, get_args

from msgspec.structs import replace

from rules_core.actions.action import Aimed, Caption, Group, Options, Planned, require_brought_to_bear
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.attack import Wield
from rules_core.chapters.exchange import Exchange, exchange, parting_exchange
from rules_core.chapters.melee import melee_blow
from rules_core.chapters.mounted import meeting
from rules_core.chapters.position import weapon_length
from rules_core.chapters.rounds import MELEE, Effort
from rules_core.effects.passing import note_pass
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.plans import Blow
from rules_core.state.fighter import Cover, Fighter, FreeAttack
from rules_core.state.value import Count

Timing = Literal["normal", "snap", "deliberate"]
TIMINGS: dict[Timing, int] = {"normal": 0, "snap": -20, "deliberate": 10}


class Assault(Aimed[Planned], Generic[Planned], frozen=True):
    """An attack. The GM can give the target `cover` against it alone, or rule the blow `uncontrolled` (ATK-4).

    One that is `free` is a free attack or nothing: it never spends the round's own.
    """

    timing: Timing = "normal"
    activity: Count | None = None
    cover: Cover | None = None
    uncontrolled: bool = False
    free: bool = False

    group: ClassVar[Group] = "melee"
    gm_options: ClassVar = {"cover": (None, *get_args(Cover)), "uncontrolled": (False, True)}
    gm_fields = (*Aimed.gm_fields, *gm_options)
    is_attack = True
    offensive = True
    effort: ClassVar[Effort] = MELEE
    can_be_free: ClassVar[bool] = False
    ordinary: ClassVar[bool] = False  # a free attack is offered as one of these

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        action = super().usual(fight, actor, target)
        return replace(action, free=True) if action.granted(actor) else action

    def require_fit(self, fight: Fight, actor: Fighter) -> None:
        if self.free and not self.granted(actor):
            raise refusal("POS-6", "no_free_attack", who=actor.id)
        super().require_fit(fight, actor)

    def granted(self, actor: Fighter) -> FreeAttack | None:
        """The free attack that this one would use up."""
        for attack in actor.turn.free_attacks if self.can_be_free else ():
            if attack.foe == self.target:
                return attack
        return None

    def takes_the_attack(self, fight: Fight, actor: Fighter) -> bool:
        return not self.granted(actor)

    def length(self, fight: Fight, actor: Fighter) -> float:
        """Return the length of the weapon, to find where a rider's path came within its reach."""
        return weapon_length(fight, actor)

    def meet(self, fight: Fight, actor: Fighter, target: Fighter) -> Exchange:
        if (granted := self.granted(actor)) and granted.place:
            return parting_exchange(fight, actor, target, granted)
        return exchange(fight, *meeting(fight, actor, target, self.length(fight, actor)))

    def require_effort(self, fight: Fight, found: Exchange) -> None:
        least, most = self.effort.least, self.effort.most
        fight.require(
            self.activity is None or least <= self.activity <= most, "RND-3", "effort", least=least, most=most
        )
        fight.require((self.cover or found.target.cover) != "full", "ATK-2", "full_cover", foe=found.target.id)

    def require_blow(self, fight: Fight, found: Exchange, held: Wield) -> None:
        require_brought_to_bear(fight, found, held.weapon, held.hand)

    def cost(self, fight: Fight, found: Exchange) -> int:
        if self.granted(found.attacker):
            return 0
        return self.effort.usual(found.attacker) if self.activity is None else self.activity

    def manner(self, fight: Fight, found: Exchange) -> list[Line]:
        if granted := self.granted(found.attacker):
            return [Line(granted.rule, "free_attack", granted.modifier), self.gm_line]
        return [
            self.haste(fight, found),
            Line("RND-4", "timing", TIMINGS[self.timing], detail=self.timing),
            self.gm_line,
        ]

    def haste(self, fight: Fight, found: Exchange) -> Line:
        return self.effort.line(self.cost(fight, found))

    def blow(self, fight: Fight, found: Exchange, held: Wield, *extra: Line) -> Blow:
        held = replace(held, controlled=False) if self.uncontrolled else held
        return melee_blow(fight, found, held, [*extra, *self.manner(fight, found)], self.cover)

    def engage(self, fight: Fight, found: Exchange, plan: Planned) -> None:
        if granted := self.granted(found.attacker):
            left = tuple(attack for attack in found.attacker.turn.free_attacks if attack is not granted)
            fight.change_turn(self.by, free_attacks=left)
            fight.tell(granted.rule, "free_attack", who=self.by, foe=granted.foe)
        for fighter, foe in ((found.attacker, found.target), (found.target, found.attacker)):
            if fighter.mount or fighter.sheet.horse:
                note_pass(fight, fighter, foe, melee=self.effort is MELEE)
        super().engage(fight, found, plan)

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        if self.granted(actor):
            return {}
        return {"timing": get_args(Timing), "activity": range(self.effort.least, self.effort.usual(actor) + 1)}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("free", {"verb": self.verb}) if free and self.ordinary else None

    def offer_caption(self) -> Caption:
        if self.ordinary and self.target:
            return Caption("offer_against", {"who": self.by, "foe": self.target, "verb": self.verb})
        return super().offer_caption()
