"""RND-3: drawing, dropping, changing and picking up."""

from typing import ClassVar, Literal, Self

from rules_core.actions.action import Caption, Group, Options, Solo
from rules_core.book.rulebook import Rulebook
from rules_core.chapters.hands import arm_gripped
from rules_core.effects.gear import empty_hand, item_in, let_fall, put_in, without
from rules_core.effects.spoils import spoils, take_away
from rules_core.effects.turns import expose, menaces
from rules_core.fight import Fight, refusal
from rules_core.state.encounter import Dropped
from rules_core.state.fighter import Fighter, Hand
from rules_core.state.value import Label


class FromBelt(Solo[None], frozen=True):
    """A deed that takes a weapon from the belt. `item` is one of those that it carries; by default the first."""

    item: Label | None = None

    group: ClassVar[Group] = "gear"

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, item=next(iter(actor.kit.carried), None))

    def wanted(self, fight: Fight, actor: Fighter) -> str:
        item = self.item or next(iter(actor.kit.carried), None)
        if item is None:
            raise refusal("RND-3", "carries_nothing", who=self.by)
        if item not in fight.rules.weapons:
            raise refusal("RND-3", "no_such_item", name=item)
        fight.require(item in actor.kit.carried, "RND-3", "not_carried", who=self.by, item=item)
        return item

    def options(self, fight: Fight) -> Options:
        return {"item": tuple(dict.fromkeys(fight[self.by].kit.carried))}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("with_item", {"verb": self.verb, "item": self.item}) if self.item else None


class Draw(FromBelt, frozen=True):
    hand: Literal["main", "off"] | None = None

    def free_hand(self, fight: Fight, actor: Fighter) -> Hand:
        usual = empty_hand(fight, actor)
        if usual == "main" and arm_gripped(actor) and not actor.kit.off_hand:
            usual = "off"
        hand = self.hand or usual
        if hand is None or item_in(actor, hand):
            raise refusal("RND-3", "hands_full", who=self.by)
        return hand

    def check(self, fight: Fight, actor: Fighter) -> None:
        weapon, hand = fight.rules.weapons[self.wanted(fight, actor)], self.free_hand(fight, actor)
        fight.require(hand == "main" or weapon.hands == 1, "RND-3", "hands_full", who=self.by)
        fight.require(hand == "off" or not arm_gripped(actor), "GRP-3", "arm_gripped", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 20

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        item = self.wanted(fight, actor)
        fight.change_kit(self.by, carried=without(actor.kit.carried, item))
        put_in(fight, self.by, self.free_hand(fight, actor), item)
        fight.tell("RND-3", "draws", who=self.by, item=item)

    def options(self, fight: Fight) -> Options:
        actor = fight[self.by]
        usual = Draw(self.by).free_hand(fight, actor)
        hands: tuple[Hand, ...] = (usual, "off" if usual == "main" else "main")
        return {**super().options(fight), "hand": tuple(hand for hand in hands if not item_in(actor, hand))}


class ChangeWeapon(FromBelt, frozen=True):
    """What the main hand held is put away."""

    def check(self, fight: Fight, actor: Fighter) -> None:
        self.wanted(fight, actor)
        fight.require(not arm_gripped(actor), "GRP-3", "arm_gripped", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 50

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        item, kit = self.wanted(fight, actor), actor.kit
        fight.change_kit(self.by, carried=(*without(kit.carried, item), *([kit.weapon] if kit.weapon else [])))
        put_in(fight, self.by, "main", item)
        fight.tell("RND-3", "draws", who=self.by, item=item)


def full_hands(actor: Fighter) -> tuple[Hand, ...]:
    hands: tuple[Hand, ...] = ("main", "off", "shield")
    return tuple(hand for hand in hands if item_in(actor, hand))


class Drop(Solo[None], frozen=True):
    hand: Literal["main", "off", "shield"] | None = None

    group: ClassVar[Group] = "gear"

    def check(self, fight: Fight, actor: Fighter) -> None:
        if not (item_in(actor, self.hand) if self.hand else full_hands(actor)):
            raise refusal("RND-3", "nothing_to_drop", who=self.by)

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        item = let_fall(fight, self.by, self.hand or full_hands(actor)[0])
        fight.change_stance(self.by, skill=None)
        fight.tell("RND-3", "drops", who=self.by, item=item or "")

    def options(self, fight: Fight) -> Options:
        return {"hand": full_hands(fight[self.by])}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        hands = full_hands(actor)
        item = item_in(actor, self.hand or hands[0]) if hands else None
        return Caption("with_item", {"verb": self.verb, "item": item}) if item else None


def at_hand(fight: Fight, actor: Fighter) -> list[Dropped]:
    """Return what lies within reach, nearest first, less what would give a hidden fighter away."""

    def in_view(lying: Dropped) -> bool:
        owner = fight.fighters.get(lying.hidden_with or "")
        return owner is None or owner.id == actor.id or "hidden" not in owner.conditions

    around = (*fight.ground, *spoils(fight, actor))
    near = [lying for lying in around if actor.place.distance_to(lying.at) <= fight.rulings.position.least_reach]
    return sorted(filter(in_view, near), key=lambda lying: actor.place.distance_to(lying.at))


class PickUp(Solo[None], frozen=True):
    """Pick something up, into an empty hand, else into the belt; by default the nearest thing."""

    item: Label | None = None

    group: ClassVar[Group] = "gear"

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, item=next((lying.item for lying in at_hand(fight, actor)), None))

    def wanted(self, fight: Fight, actor: Fighter) -> Dropped:
        for lying in at_hand(fight, actor):
            if self.item in (None, lying.item):
                return lying
        raise refusal("RND-3", "nothing_to_pick_up", who=self.by)

    def check(self, fight: Fight, actor: Fighter) -> None:
        if self.wanted(fight, actor).shield and actor.kit.shield:
            raise refusal("RND-3", "hands_full", who=self.by)
        fight.require(not actor.mount, "MNT-10", "not_from_the_saddle")
        fight.require(not arm_gripped(actor), "GRP-3", "arm_gripped", who=self.by)

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return fight.rulings.activity.pick_up

    def apply(self, fight: Fight, actor: Fighter, plan: None) -> None:
        lying = self.wanted(fight, actor)
        take_away(fight, lying)
        if lying.shield:
            put_in(fight, self.by, "shield", lying.item)
            fight.change_kit(self.by, guige_broken=lying.guige_broken)
        elif hand := empty_hand(fight, actor):
            put_in(fight, self.by, hand, lying.item)
        else:
            fight.change_kit(self.by, carried=(*actor.kit.carried, lying.item))
        fight.tell("RND-3", "picks_up", who=self.by, item=lying.item)
        expose(fight, actor, menaces(fight, actor))

    def options(self, fight: Fight) -> Options:
        return {"item": tuple(dict.fromkeys(lying.item for lying in at_hand(fight, fight[self.by])))}

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        return Caption("with_item", {"verb": self.verb, "item": self.item}) if self.item else None
