"""What each fighter dealt, took and felled in one fight. Credit goes to the action that caused the harm."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Protocol, TypeVar

from rules_core.actions.action import Action, Deed
from rules_core.messages import Event
from rules_core.state.fighter import Fighter
from rules_core.state.wounds import Wounds

T = TypeVar("T")

Dealer = str | None  # None for harm that is nobody's doing: one's own fumble, the GM's word, an older wound


class Resolved(Protocol):
    """An action, what it told, and the fighters that it changed. Those need hold only the fields that it changed."""

    @property
    def action(self) -> Action: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def before(self) -> Mapping[str, Fighter | None]: ...
    @property
    def after(self) -> Mapping[str, Fighter | None]: ...


@dataclass
class Merit:
    """EXP-1: what a fighter has done and suffered since it was last awarded experience.

    `put_out` are those whom it was the first to fell, paralyse, bind or bring to surrender.
    """

    hits_taken: int = 0
    hits_on: Counter[str] = field(default_factory=Counter)  # by victim
    criticals_on: Counter[tuple[str, str]] = field(default_factory=Counter)  # by victim and severity
    put_out: list[str] = field(default_factory=list)

    def copy(self) -> "Merit":
        return Merit(self.hits_taken, self.hits_on.copy(), self.criticals_on.copy(), self.put_out.copy())


@dataclass
class Tally:
    """One fighter's part in a fight. Criticals are counted by severity; `felled` are ids, in the order they fell."""

    hits_dealt: int = 0
    hits_taken: int = 0
    criticals_dealt: Counter[str] = field(default_factory=Counter)
    criticals_taken: Counter[str] = field(default_factory=Counter)
    felled: list[str] = field(default_factory=list)
    merit: Merit = field(default_factory=Merit)
    awarded: int = 0  # points of experience

    def copy(self) -> "Tally":
        criticals = self.criticals_dealt.copy(), self.criticals_taken.copy()
        return Tally(self.hits_dealt, self.hits_taken, *criticals, self.felled.copy(), self.merit.copy(), self.awarded)


class CopiedOnUse(dict[str, T]):
    """Values by fighter. Each starts as a copy of the `earlier` one, or of the `blank`, when it is first looked up."""

    def __init__(self, blank: T, copy: Callable[[T], T], earlier: "CopiedOnUse[T] | None") -> None:
        self._blank, self._copy = blank, copy
        self._earlier: dict[str, T] = {} if earlier is None else earlier.whole()

    def __missing__(self, key: str) -> T:
        return self.setdefault(key, self._copy(self._earlier.get(key, self._blank)))

    def whole(self) -> dict[str, T]:
        return self._earlier | self


def tallies(fight: Iterable[Resolved]) -> dict[str, Tally]:
    """Return the tally of each fighter who dealt or took anything in these actions, given in order."""
    scorer = Scorer()
    for resolved in fight:
        scorer.enter(resolved)
    return scorer.so_far()


class Scorer:
    """Keeps the tallies, and remembers who is behind each harm that is still to come.

    It goes on from an `earlier` scorer, which it leaves as it is.
    """

    def __init__(self, earlier: "Scorer | None" = None) -> None:
        self.tallies: CopiedOnUse[Tally] = CopiedOnUse(Tally(), Tally.copy, earlier.tallies if earlier else None)
        # Hits a round, the oldest first.
        self.bleeding: CopiedOnUse[Counter[Dealer]] = CopiedOnUse(
            Counter(), Counter.copy, earlier.bleeding if earlier else None
        )
        self.doomed_by: dict[str, Dealer] = {}  # of the soonest mortal wound
        self.unruled: dict[str, Dealer] = {}  # of this round's criticals whose effect is left to the GM
        self.counted: set[str] = set()  # as somebody's kill, in this fight or before it
        self.fallen: set[str] = set()  # in this fight
        self.put_out: set[str] = set()
        self.pressed_by: dict[str, str] = {}  # who last attacked or seized each
        if earlier:
            self.doomed_by |= earlier.doomed_by
            self.unruled |= earlier.unruled
            self.counted |= earlier.counted
            self.fallen |= earlier.fallen
            self.put_out |= earlier.put_out
            self.pressed_by |= earlier.pressed_by

    def so_far(self) -> dict[str, Tally]:
        """Return the tally of each fighter who has dealt or taken anything."""
        blank = Tally()
        return {
            key: each
            for key, each in self.tallies.whole().items()
            if each.hits_taken or each.hits_dealt or each != blank
        }

    def enter(self, resolved: Resolved) -> None:
        changes = [
            (key, old.wounds, new.wounds)
            for key, old in resolved.before.items()
            if old and (new := resolved.after.get(key)) and old.wounds != new.wounds
        ]
        for key, was, _ in changes:
            self.set_bleeding(key, was.bleeding, None)
        blame = Blame(self, resolved)
        for event in resolved.events:
            self.count(event, blame)
        self.count_the_subdued(resolved)
        for key, was, now in changes:
            self.set_bleeding(key, now.bleeding, blame.dealer(key))
            if rounds_to_live(now) < rounds_to_live(was) - blame.time_passes:
                self.doomed_by[key] = blame.dealer(key)
            elif rounds_to_live(now) == inf:
                self.doomed_by.pop(key, None)
        if resolved.action.starts_round:
            self.unruled = {key: dealer for key, dealer in self.unruled.items() if key in blame.thrown_by}

    def count_the_subdued(self, resolved: Resolved) -> None:
        """Credit a foe who is out without being felled to whoever did it, or else to its last attacker."""
        action = resolved.action
        for key, old in resolved.before.items():
            if old and (new := resolved.after.get(key)) and is_subdued(new) and not is_subdued(old):
                self.credit(action.by if action.is_deed and action.by != key else self.pressed_by.get(key), key)
        if action.offensive and action.target:
            self.pressed_by[action.target] = action.by

    def credit(self, victor: Dealer, victim: str) -> None:
        if victor and victim not in self.put_out:
            self.put_out.add(victim)
            self.tallies[victor].merit.put_out.append(victim)

    def count(self, event: Event, blame: "Blame") -> None:
        victim = str(event.args.get("who", ""))
        match event.key:
            case "strikes_the_fallen" if (foe := str(event.args["foe"])) not in self.fallen:
                self.counted.add(foe)
                self.put_out.add(foe)
            case "gains_experience":
                self.tallies[victim].awarded += int(event.args["points"])
                self.tallies[victim].merit = Merit()
            case "falls_from_saddle":
                blame.unseat(victim)
            case "takes_hits":
                self.add_hits(victim, blame.dealer(victim), int(event.args["hits"]))
            case "bleeds":
                self.set_bleeding(victim, int(event.args["hits"]), None)
                for dealer, hits in self.bleeding[victim].items():
                    self.add_hits(victim, dealer, hits)
            case "effect_hurts" if not event.secret:
                self.add_hits(victim, None, int(event.args["hits"]))
            case "critical":
                self.tallies[victim].criticals_taken[severity := str(event.args["severity"])] += 1
                if dealer := blame.dealer(victim):
                    self.tallies[dealer].criticals_dealt[severity] += 1
                    self.tallies[dealer].merit.criticals_on[victim, severity] += 1
            case "no_critical_table" if target := blame.resolved.action.target:
                self.unruled[target] = blame.dealer(target)
            case "dies" | "passes_out":
                self.fallen.add(victim)
                if (dealer := blame.fell(victim, dead=event.key == "dies")) and victim not in self.counted:
                    self.counted.add(victim)
                    self.tallies[dealer].felled.append(victim)
                    self.credit(dealer, victim)
        if event.entry:
            self.add_hits(victim, blame.dealer(victim), event.entry.hits)
            if event.entry.needs_gm:
                self.unruled[victim] = blame.dealer(victim)

    def add_hits(self, victim: str, dealer: Dealer, hits: int) -> None:
        self.tallies[victim].hits_taken += hits
        self.tallies[victim].merit.hits_taken += hits
        if dealer:
            self.tallies[dealer].hits_dealt += hits
            self.tallies[dealer].merit.hits_on[victim] += hits

    def set_bleeding(self, victim: str, rate: int, dealer: Dealer) -> None:
        """Bring a victim's bleeding to this rate. What is more is the dealer's; the oldest wounds close first."""
        shares = self.bleeding[victim]
        if (excess := shares.total() - rate) < 0:
            shares[dealer] -= excess
        while excess > 0:
            oldest = next(iter(shares))
            if (left := shares[oldest] - excess) > 0:
                shares[oldest] = left
                break
            excess -= shares.pop(oldest)


class Blame:
    """Who is behind each harm in one action."""

    def __init__(self, scorer: Scorer, resolved: Resolved) -> None:
        self.scorer, self.resolved = scorer, resolved
        self.time_passes = resolved.action.starts_round or any(each.key == "round_passes" for each in resolved.events)
        self.felled_by: dict[str, Dealer] = {}
        self.thrown_by: dict[str, Dealer] = {}
        holders = (each for each in resolved.before.values() if each)
        self.chokers = {each.grip.foe: each.id for each in holders if each.grip and each.grip.choked is not None}

    def dealer(self, victim: str) -> Dealer:
        action = self.resolved.action
        if isinstance(action, Deed) and not self.time_passes:
            return None if action.by in (victim, self.mount_of(victim)) else action.by
        if victim in self.thrown_by:
            return self.thrown_by[victim]
        return self.scorer.unruled.get(victim) if action.sets_state else None

    def mount_of(self, rider: str) -> str:
        """Return the mount that it left in this action, or ""."""
        was = self.resolved.before.get(rider)
        return (was and was.mount) or ""

    def unseat(self, rider: str) -> None:
        """Lay a fall at the door of whoever brought down the rider or, failing that, its mount."""
        mount = self.mount_of(rider)
        causes = (self.felled_by.get(rider), self.dealer(rider), self.felled_by.get(mount), self.dealer(mount))
        self.thrown_by[rider] = next(filter(None, causes), None)

    def fell(self, victim: str, *, dead: bool) -> Dealer:
        """Note that the victim dies or passes out, and return whose doing it is."""
        lingered = self.time_passes and victim not in self.thrown_by
        self.felled_by[victim] = self.slow_cause(victim, dead) if lingered else self.dealer(victim)
        return self.felled_by[victim]

    def slow_cause(self, victim: str, dead: bool) -> Dealer:
        """Return who fells a victim at a round's end: by a mortal wound, a choke, or most of its bleeding."""
        was, now = self.resolved.before.get(victim), self.resolved.after.get(victim)
        if dead and was and rounds_to_live(was.wounds) == 1:
            return self.scorer.doomed_by.get(victim)
        if victim in self.chokers and (dead or (now and now.wounds.unconscious)):
            return self.chokers[victim]
        shares = self.scorer.bleeding[victim]
        return max(shares, key=shares.__getitem__, default=None)


def is_subdued(fighter: Fighter) -> bool:
    return fighter.captive or fighter.wounds.paralysed


def rounds_to_live(wounds: Wounds) -> float:
    """Return the rounds before its soonest mortal wound kills."""
    return min((effect.rounds for effect in wounds.effects if effect.kind == "mortal_wound"), default=inf)


def opens_a_fight(action: Action, events: Iterable[Event]) -> bool:
    """Whether an action made between two fights belongs to the next: it attacks someone who is still fighting."""
    finishes_off = any(event.key in ("strikes_the_fallen", "strikes_the_defenceless") for event in events)
    return isinstance(action, Deed) and action.offensive and not finishes_off
