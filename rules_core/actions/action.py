"""What every action has, and the two shapes of a fighter's own: alone, or aimed at someone."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import ClassVar, Generic, Literal, Self, TypeVar, cast

from msgspec import Struct
from msgspec.structs import replace

from rules_core.book.gear import Weapon
from rules_core.book.rulebook import Rulebook
from rules_core.chances.plans import Odds, usual_odds
from rules_core.chapters.awareness import hidden_from, perceives
from rules_core.chapters.exchange import Exchange, exchange
from rules_core.chapters.hands import require_held_gear_known, require_usable
from rules_core.chapters.haste import activity_beside_parry
from rules_core.chapters.morale import SHAKEN
from rules_core.chapters.obstacles import behind_shield_wall
from rules_core.chapters.openings import Use, require_opening
from rules_core.chapters.position import reaches, within
from rules_core.chapters.rounds import require_attack_left
from rules_core.chapters.walls import blocks_blow
from rules_core.effects.noticing import make_noise
from rules_core.effects.turns import lose_opening, relies_on_parry, set_upon, tell_if_beaten
from rules_core.fight import Fight, refusal
from rules_core.ledger import Line
from rules_core.messages import Answer, Args, Event, Interrupted, Refused
from rules_core.plans import Plan
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter, Hand
from rules_core.state.sheet import Sheet
from rules_core.state.value import Bonus, Label, Value

Group = Literal["melee", "missile", "grapple", "range", "shield", "mounted", "gear", "other"]
Fields = tuple[str, ...]
Options = dict[str, tuple[Answer, ...] | range]
Planned = TypeVar("Planned", bound=Plan | tuple[Plan, ...] | None)


class Ready(Struct, frozen=True):
    """An action that has passed its checks. No die is rolled, and nothing changes, until `go`."""

    go: Callable[[], None]
    cost: int = 0
    plans: tuple[Plan, ...] = ()


class Caption(Struct, frozen=True):
    """The words on a button, as a message key with its arguments."""

    key: str
    args: Args = {}


def verb_of(name: str) -> str:
    """Return the verb that a class stands for: "first_aid" for `FirstAid`."""
    return re.sub(r"\B(?=[A-Z])", "_", name).lower()


class Action(Value, frozen=True, tag_field="do", tag=verb_of):
    """Something to resolve. Each subclass is a verb, and declares by its traits how callers are to treat it.

    The GM can `force` one that is refused, and add a `modifier`, with its `label`, in the actor's favour.
    `answers` settle questions and amend choices.
    """

    by: Label = ""
    target: Label | None = None
    force: bool = False
    modifier: Bonus = 0
    label: Label = ""
    answers: dict[Label, Label | int | bool] = {}

    # Who may ask for it.
    gm_only: ClassVar[bool] = False
    from_scene: ClassVar[bool] = False  # at the table it follows the map, and nobody asks for it
    needs_actor: ClassVar[bool] = True  # it means nothing without `by`
    needs_approval: ClassVar[bool] = True  # false for a declaration, which holds nobody up
    takes_the_reins: ClassVar[bool] = False  # its target will go wherever its actor does

    # What its fields are.
    fighter_fields: ClassVar[Fields] = ("by", "target")  # each holds a fighter's id, or is keyed by ids
    newcomer_field: ClassVar[str | None] = None  # holds a whole fighter, who enters the fight
    gm_fields: ClassVar[Fields] = ("force", "modifier", "label")  # the GM's interventions
    approval_fields: ClassVar[Fields] = ()  # with one of these, even a declaration needs approval
    gm_options: ClassVar[Mapping[str, tuple[Answer | None, ...]]] = {}  # their values, where those are few
    map_fields: ClassVar[Fields] = ()  # measured on the map, so that a player cannot give them
    secret_fields: ClassVar[Fields] = ()  # for the GM's eyes alone
    public_fields: ClassVar[Fields | None] = None  # all that shows if the actor's numbers are secret; None for all
    takes_any_skill: ClassVar[bool] = False  # its `skill` need not be in the rulebook

    # What it does.
    starts_round: ClassVar[bool] = False
    ends_fight: ClassVar[bool] = False
    rolls_initiative: ClassVar[bool] = False
    places_fighters: ClassVar[bool] = False  # its purpose is to move or turn them
    sets_state: ClassVar[bool] = False  # its fields are a fighter's state, set outright
    is_deed: ClassVar[bool] = False  # a fighter does it, rather than time or the GM
    is_attack: ClassVar[bool] = False
    offensive: ClassVar[bool] = False  # an attack, or another move against its target

    # How a menu shows it.
    shown_as: ClassVar[Literal["button", "form"] | None] = "button"
    group: ClassVar[Group] = "other"
    rank: ClassVar[int | None] = None  # among what a fighter most often means to do, the lowest first
    matters_from_afar: ClassVar[bool] = False  # its refusal is worth explaining with no foe in reach
    offered_in_secret: ClassVar[bool] = False  # players do not learn that the GM was offered it
    needs_confirming: ClassVar[bool] = False

    @property
    def verb(self) -> str:
        return str(self.__struct_config__.tag)

    @property
    def needs_gm(self) -> bool:
        return self.gm_only or self.gives(self.gm_fields)

    @property
    def is_declaration(self) -> bool:
        """Whether a player may do it at once, even at a table where the GM approves players' actions."""
        return not self.needs_approval and all(getattr(self, field) is None for field in self.approval_fields)

    @property
    def is_nudge(self) -> bool:
        """Whether it only moves a dial, which a user may try at many settings: no news for the table."""
        return False

    def needs_consent(self, encounter: Encounter) -> bool:
        """Whether a player needs the GM's approval for it at any table, because the rules leave it to the GM."""
        return False

    @property
    def implies_its_target(self) -> bool:
        """Whether it is aimed at somebody whom it does not name, such as whoever holds its actor."""
        return False

    @property
    def is_widespread(self) -> bool:
        """Whether it falls on several at once, so that `by` and `target` at most tell where."""
        return False

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        """Return the fighters whose state decides what its dice mean."""
        return (self.by,)

    @property
    def entrant(self) -> Fighter | None:
        """The fighter that it brings into the fight, if any."""
        return getattr(self, self.newcomer_field) if self.newcomer_field else None

    @property
    def new_sheet(self) -> Sheet | None:
        """The sheet that it gives its actor, if any."""
        return None

    def with_earnings(self, earned: Callable[[], dict[str, int]]) -> Self:
        """Return the action with the experience that each has earned filled in, if it leaves that open."""
        return self

    def gives(self, fields: Fields) -> bool:
        """Whether any of these fields is set."""
        return any(getattr(self, field) for field in fields)

    def fighters_named(self) -> Iterator[tuple[str, str]]:
        """Yield the id of each fighter that it names, after the field that does."""
        for field in self.fighter_fields:
            if named := getattr(self, field):
                for key in (named,) if isinstance(named, str) else named:
                    yield field, key

    def keeping(self, fields: Iterable[str]) -> Self:
        """Return the action with only its actor and these fields."""
        return type(self)(**{field: getattr(self, field) for field in ("by", *fields)})

    def without(self, fields: Fields) -> Self:
        """Return the action with these fields at their defaults."""
        return self.keeping(field for field in self.__struct_fields__ if field not in fields) if fields else self

    def before_a_gm(self) -> Self:
        """Return it as it is played at a table, where the rules offer what they would otherwise impose."""
        return self

    def menu_rank(self, actor: Fighter) -> int | None:
        """Return its `rank` for this actor. With none, it never leads a menu."""
        return self.rank

    def matters_from_afar_to(self, actor: Fighter) -> bool:
        """Return its `matters_from_afar` for this actor."""
        return self.matters_from_afar

    def is_rash(self, plans: tuple[Plan, ...]) -> bool:
        """Whether, with these plans, it is too great a risk to lead a menu."""
        return False

    def menu_caption(self, actor: Fighter, rules: Rulebook, free: bool) -> Caption | None:
        """Return its words in a menu, if the verb's name would mislead. `free` tells that it rolls at no cost."""
        return None

    def offer_caption(self) -> Caption:
        """Return its words away from a menu, as on the button of a follow-up."""
        return Caption("offer", {"who": self.by, "verb": self.verb})

    def narration(self, events: tuple[Event, ...], offers: "tuple[Action, ...]") -> tuple[Event, ...]:
        """Return what opens its card, given the card's events and buttons. Unlike an event, it brings no card."""
        return ()

    @property
    def gm_line(self) -> Line:
        return Line("GM-1", "gm", self.modifier, detail=self.label)

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        """Return the action as a menu lists it, for this actor and the target that its player has picked."""
        return cls(by=actor.id)

    def options(self, fight: Fight) -> Options:
        """Return the values that its fields can take now, the default first unless they are a range."""
        return {}

    def odds(self, fight: Fight, plans: tuple[Plan, ...]) -> Odds:
        """Return the odds of its plans. A verb overrides this if it reads its rolls in a way of its own."""
        return usual_odds(fight, plans)

    def prepare(self, fight: Fight) -> Ready:
        """Check and plan it, with no die rolled. Raises `Interrupted` with a refusal."""
        raise NotImplementedError

    def why_not(self, fight: Fight) -> Refused | None:
        """Return its refusal, or None if it is allowed."""
        try:
            self.prepare(fight)
        except Interrupted as interruption:
            return cast(Refused, interruption.outcome)  # only dice lead to questions
        return None

    def is_allowed(self, fight: Fight) -> bool:
        return self.why_not(fight) is None


def find(fight: Fight, key: str | None) -> Fighter:
    if not key:
        raise refusal("RND-7", "nobody_named")
    if key not in fight.fighters:
        raise refusal("RND-7", "no_such_fighter", name=key)
    return fight[key]


class Deed(Action, frozen=True):
    """RND-3: something that a fighter does with its round."""

    is_deed = True

    defensive: ClassVar[bool] = False
    once: ClassVar[str] = ""  # its name among the things allowed once a round
    once_by: ClassVar[str] = "RND-3"  # the rule that says so
    for_horses: ClassVar[bool] = False
    vies_with_parry: ClassVar[bool] = False  # RND-8: its activity is time taken from parrying
    while_immobilised: ClassVar[bool] = False
    while_captive: ClassVar[bool] = False  # GRP-13: the bound and the surrendered can walk

    def takes_the_attack(self, fight: Fight, actor: Fighter) -> bool:
        return self.offensive

    def require_fit(self, fight: Fight, actor: Fighter) -> None:
        who = actor.id
        if actor.sheet.horse and not self.for_horses:
            raise refusal("MNT-9", "not_for_a_horse", who=who)
        if actor.out:
            fight.require(not (actor.senseless or actor.wounds.paralysed), "WND-2", "senseless", who=who)
            fight.require(self.while_captive or "bound" not in actor.conditions, "GRP-13", "is_bound", who=who)
            given_up = "fled" in actor.conditions or ("surrendered" in actor.conditions and not self.while_captive)
            fight.require(not given_up, "RND-6", "has_given_up", who=who)
        if actor.gripped_by:
            fight.require(self.while_immobilised or not actor.immobilised, "GRP-7", "can_only_escape", who=who)
        if self.offensive:
            fight.require(not actor.stunned, "WND-3", "stunned", who=who)
            fight.require(SHAKEN not in actor.turn.done, "MOR-1", "shaken", who=who)
            fight.require(actor.turn.disengaging is None, "AWR-3", "disengaging", who=who)
        if self.is_attack:
            require_held_gear_known(fight, actor)
        if self.takes_the_attack(fight, actor):
            require_attack_left(fight, actor)
        if self.once:
            fight.require(self.once not in actor.turn.done, self.once_by, "once_a_round", who=who)

    def ready(
        self, fight: Fight, actor: Fighter, cost: int, plans: tuple[Plan, ...], apply: Callable[[], None]
    ) -> Ready:
        if self.timed(fight):
            fight.require(cost <= actor.activity, "RND-3", "no_activity", who=actor.id, cost=cost, left=actor.activity)
            if self.vies_with_parry and cost <= actor.activity:
                left = activity_beside_parry(fight, actor)
                fight.require(cost <= left, "RND-8", "has_parried", who=actor.id, cost=cost, left=left)
        return Ready(partial(self.carry_out, fight, actor, cost, apply), cost, plans)

    def timed(self, fight: Fight) -> bool:
        """Whether it spends activity. Before the first round only fighting does, so an ambush is one round's worth."""
        return self.offensive or self.defensive or fight.round > 0

    def carry_out(self, fight: Fight, actor: Fighter, cost: int, apply: Callable[[], None]) -> None:
        if self.timed(fight) and (cost or self.offensive or self.once):
            turn = actor.turn
            turn = replace(
                turn,
                spent=turn.spent + min(cost, actor.activity),
                busy=turn.busy + min(cost, actor.activity) * self.vies_with_parry,
                attacks=turn.attacks + self.takes_the_attack(fight, actor),
                done=turn.done | {self.once} if self.once else turn.done,
                acted=turn.acted or self.offensive or cost > 0,
                committed=turn.committed or self.offensive,
                offensive=turn.offensive or self.offensive,
                disengaged=turn.disengaged and not self.offensive,
            )
            fight.change(actor.id, turn=turn)
        apply()


def listed(planned: Plan | tuple[Plan, ...] | None) -> tuple[Plan, ...]:
    return planned if isinstance(planned, tuple) else () if planned is None else (planned,)


class Solo(Deed, Generic[Planned], frozen=True):
    """A deed with no foe. `actor` is the fighter as it was before the deed."""

    def check(self, fight: Fight, actor: Fighter) -> None:
        """Refuses it, if a rule does."""

    def cost(self, fight: Fight, actor: Fighter) -> int:
        return 0

    def plan(self, fight: Fight, actor: Fighter) -> Planned:
        return None  # type: ignore[return-value]  # only a deed that rolls has a plan

    def apply(self, fight: Fight, actor: Fighter, plan: Planned) -> None:
        raise NotImplementedError

    def prepare(self, fight: Fight) -> Ready:
        actor = find(fight, self.by)
        self.require_fit(fight, actor)
        self.check(fight, actor)
        plan = self.plan(fight, actor)
        return self.ready(fight, actor, self.cost(fight, actor), listed(plan), partial(self.apply, fight, actor, plan))


class Aimed(Deed, Generic[Planned], frozen=True):
    """A deed with a target. `found` is the two of them as they were before the deed."""

    opening: ClassVar[tuple[str, Use] | None] = None  # the rule that asks for one, and which will do

    @classmethod
    def usual(cls, fight: Fight, actor: Fighter, target: str | None) -> Self:
        return cls(by=actor.id, target=cls.implied_target(actor) or target)

    @staticmethod
    def implied_target(actor: Fighter) -> str | None:
        return None

    @property
    def implies_its_target(self) -> bool:
        return not self.target

    def parties(self, encounter: Encounter) -> tuple[str | None, ...]:
        actor = encounter.fighters.get(self.by)
        return self.by, self.target or (self.implied_target(actor) if actor else None)

    def meet(self, fight: Fight, actor: Fighter, target: Fighter) -> Exchange:
        return exchange(fight, actor, target)

    def check(self, fight: Fight, found: Exchange) -> None:
        """Refuses it, if a rule does."""

    def cost(self, fight: Fight, found: Exchange) -> int:
        return 0

    def plan(self, fight: Fight, found: Exchange) -> Planned:
        return None  # type: ignore[return-value]  # only a deed that rolls has a plan

    def apply(self, fight: Fight, found: Exchange, plan: Planned) -> None:
        raise NotImplementedError

    def find_target(self, fight: Fight, actor: Fighter) -> Fighter:
        if not (key := self.target or self.implied_target(actor)):
            raise refusal("RND-7", "no_target")
        if key == actor.id:
            raise refusal("RND-7", "own_target", who=key)
        return find(fight, key)

    def prepare(self, fight: Fight) -> Ready:
        actor = find(fight, self.by)
        self.require_fit(fight, actor)
        target = self.find_target(fight, actor)
        self.require_target(fight, actor, target)
        found = self.meet(fight, actor, target)
        self.check(fight, found)
        if self.opening:
            require_opening(fight, found.attacker, found.target, self.opening[1], self.opening[0])
        plan = self.plan(fight, found)
        return self.ready(fight, actor, self.cost(fight, found), listed(plan), partial(self.engage, fight, found, plan))

    def require_target(self, fight: Fight, actor: Fighter, target: Fighter) -> None:
        if target.id in (actor.mount, actor.rider):
            raise refusal("MNT-10", "own_mount", who=actor.id)
        if target.out:
            fight.require(not target.wounds.dead, "WND-2", "target_dead", foe=target.id)
            caught = any(attack.foe == target.id for attack in actor.turn.free_attacks)
            fight.require(caught or "fled" not in target.conditions, "RND-6", "target_fled", foe=target.id)
        if hidden_from(target, actor):
            fight.require(perceives(fight, actor, target), "AWR-4", "target_hidden", who=actor.id)

    def engage(self, fight: Fight, found: Exchange, plan: Planned) -> None:
        if self.opening and relies_on_parry(fight, found, self.opening[1]):
            lose_opening(fight, found.attacker.id, found.target.id)
        if self.offensive:
            set_upon(fight, found, listed(plan))
            tell_if_beaten(fight, found)
        self.apply(fight, found, plan)
        if self.offensive:
            make_noise(fight, found)


def require_reach(fight: Fight, actor: Fighter, target: Fighter, length: float) -> None:
    if not reaches(fight, actor, target, length):
        fight.require(not blocks_blow(fight, actor.place, target.place), "POS-1", "wall_between", foe=target.id)
        distance = actor.place.distance(target.place)
        short = max(0.1, round(distance - within(fight, actor, target, length), 1))
        fight.require(False, "POS-1", "out_of_reach", foe=target.id, metres=short)


def require_brought_to_bear(fight: Fight, found: Exchange, weapon: Weapon, hand: Hand) -> None:
    """Refuses a weapon that the attacker cannot wield, that falls short, or that is too long for the ground."""
    attacker = found.attacker
    require_usable(fight, attacker, weapon, hand)
    if not found.close:
        require_reach(fight, attacker, found.target, weapon.length)
        screened = behind_shield_wall(fight, attacker, found.target)
        fight.require(not screened, "MOV-3", "behind_shield_wall", foe=found.target.id)
    fight.require(found.allows(weapon), "GRP-10", "too_long_on_the_ground", who=attacker.id)


def require_close(fight: Fight, found: Exchange, rule: str) -> None:
    fight.require(found.close, rule, "not_close", foe=found.target.id)
