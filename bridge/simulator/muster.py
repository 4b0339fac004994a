"""The foes of an encounter, in any number and at any skill."""

from collections import Counter
from collections.abc import Iterable, Iterator
from heapq import merge
from itertools import count
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from bridge.simulator.fighting import Ending, Setup, doomed, fight_out
from bridge.simulator.places import free_place
from bridge.tactics.orders import NEUTRAL
from rules_core import Done, Encounter, Fighter, Place, RandomDice, Rulebook, resolve
from rules_core.actions.leave import Leave
from rules_core.book.gear import CATEGORIES, CATEGORY_OF
from rules_core.chapters.skills import bonus, skill
from rules_core.state.fighter import Stance, Turn
from rules_core.state.sheet import CreatureAttack, Skill

MOST_FOES = 40  # unless there are more already
FIGHTING_SKILLS = {*CATEGORY_OF, *CATEGORIES, "mounted_combat", "mounted_archery", "kick", "trample", "natural_attack"}


class Opposition(NamedTuple):
    """So many foes, each with this bonus to its fighting skills."""

    foes: int
    bonus: int


class Troop(NamedTuple):
    """The encounter's foes of one kind. A `leader` is never copied or left out."""

    members: tuple[Fighter, ...]
    leader: bool


class Recruit(NamedTuple):
    """One of the encounter's foes, or a copy of one with a copy of its horse."""

    troop: int
    id: str
    copies: tuple[Fighter, ...] = ()


class Muster:
    """Varies the foes of the `party`. `cast` is the encounter as the setup's opening leaves it."""

    def __init__(self, setup: Setup, cast: Encounter, party: str) -> None:
        self.setup, self.cast, self.party = setup, cast, party
        self.members = members_of(party, cast)
        foes = foes_of(party, setup.encounter, cast)
        self.troops, self.given = troops_of(foes, setup.encounter), len(foes)
        self._orders, self._setups = dict(setup.orders), dict[Opposition, Setup]()
        self._recruits = self._recruit(max(self.given, min(MOST_FOES, max(3 * self.given, 5 * len(self.members)))))
        self.fewest, self.most = max(1, sum(troop.leader for troop in self.troops)), len(self._recruits)

    def numbers(self, foes: int) -> list[tuple[Troop, int]]:
        """Return how many of each kind make up so many foes."""
        counts = Counter(recruit.troop for recruit in self._recruits[:foes])
        return [(troop, counts[index]) for index, troop in enumerate(self.troops) if counts[index]]

    def against(self, opposition: Opposition) -> Setup:
        if opposition not in self._setups:
            present, absent = self._recruits[: opposition.foes], self._recruits[opposition.foes : self.given]
            fighters = self.setup.encounter.fighters
            gone = [key for each in absent for key in (each.id, fighters[each.id].mount) if key]
            encounter = without(self.setup.encounter, gone, self.setup.rulebook)
            encounter = encounter.with_fighters({copy.id: copy for each in present for copy in each.copies})
            foes = (with_bonus(encounter.fighters[each.id], opposition.bonus, self.setup.rulebook) for each in present)
            encounter = encounter.with_fighters({foe.id: foe for foe in foes})
            self._setups[opposition] = replace(self.setup, encounter=encounter, orders=self._orders)
        return self._setups[opposition]

    def fight(self, task: tuple[Opposition, int]) -> Ending:
        """Fight out the fight of this number against this opposition."""
        return fight_out(self.against(task[0]), task[1])

    def _recruit(self, most: int) -> list[Recruit]:
        """Return the foes in the order that they join: the leaders, the encounter's others, then copies of those."""
        encounter, troops = self.setup.encounter, list(enumerate(self.troops))
        recruits = [Recruit(index, troop.members[0].id) for index, troop in troops if troop.leader]
        taken = [each.place for each in self.cast.fighters.values()] + [
            each.place for each in encounter.fighters.values()
        ]
        for _, index, number in merge(*(turns(index, troop) for index, troop in troops if not troop.leader)):
            if len(recruits) >= most:
                break
            members = self.troops[index].members
            model = members[number % len(members)]
            if number < len(members):
                recruits.append(Recruit(index, model.id))
                continue
            horse = encounter.fighters.get(model.mount or "")
            if not (place := free_place(encounter.scene, (horse or model).place, taken, self.members)):
                break
            taken.append(place)
            copies = copies_of(model, horse, f"+{len(recruits)}", place)
            recruits.append(Recruit(index, copies[0].id, copies))
            if orders := self._orders.get(model.id):
                self._orders[copies[0].id] = orders
        return recruits


def turns(index: int, troop: Troop) -> Iterator[tuple[float, int, int]]:
    """Yield when each of a kind joins. Merged in order, they keep the kinds in the encounter's proportions."""
    return (((number + 0.5) / len(troop.members), index, number) for number in count())


def members_of(party: str, cast: Encounter) -> list[Fighter]:
    """Return those whose death would count: no horse, and nobody who is dead or dying already."""
    return [
        each for each in cast.fighters.values() if each.side == party and not (each.sheet.mere_mount or doomed(each))
    ]


def foes_of(party: str, encounter: Encounter, cast: Encounter) -> list[Fighter]:
    """Return those who are there from the start, still standing, and on any other side but the neutrals'."""
    return [
        each
        for key, each in encounter.fighters.items()
        if (later := cast.fighters.get(key)) and later.side not in (party, NEUTRAL)
        if not (each.sheet.mere_mount or each.rider or each.defeated)
    ]


def troops_of(foes: list[Fighter], encounter: Encounter) -> list[Troop]:
    """Group those of one sheet, side and horse. A notable who is one of a kind leads, if there is anyone to lead."""

    def kind(foe: Fighter) -> object:
        horse = encounter.fighters[foe.mount].sheet if foe.mount else None
        return foe.id if foe.sheet.leader else (foe.side, foe.sheet, horse)

    kinds = [kind(foe) for foe in foes]
    distinct = [each for index, each in enumerate(kinds) if each not in kinds[:index]]
    groups = [tuple(foe for foe, its in zip(foes, kinds, strict=True) if its == each) for each in distinct]
    unique = [len(group) == 1 and group[0].sheet.notable for group in groups]
    return [
        Troop(group, group[0].sheet.leader or (alone and not all(unique)))
        for group, alone in zip(groups, unique, strict=True)
    ]


def copies_of(model: Fighter, horse: Fighter | None, suffix: str, place: Place) -> tuple[Fighter, ...]:
    """Return a fresh copy of a foe, as watchful as it is, and then one of its horse."""

    def copy(each: Fighter) -> Fighter:
        return replace(
            Fighter.of(each.id + suffix, each.side, each.sheet, replace(place, size=each.place.size)),
            conditions=each.conditions & {"hidden", "asleep"},
            stance=Stance(pace=each.stance.pace),
            turn=Turn(initiative=each.turn.initiative, awareness=each.turn.awareness),
            gait=each.gait,
            mount=each.mount and each.mount + suffix,
            rider=each.rider and each.rider + suffix,
        )

    return (copy(model), copy(horse)) if horse else (copy(model),)


def with_bonus(foe: Fighter, extra: int, rulebook: Rulebook) -> Fighter:
    """Return the foe with this added to its fighting skills, even its own weapon's if untrained, and its attacks."""
    if not extra:
        return foe

    def raised(attack: CreatureAttack) -> CreatureAttack:
        return replace(attack, bonus=(bonus(foe, "natural_attack") if attack.bonus is None else attack.bonus) + extra)

    sheet, weapon = foe.sheet, rulebook.weapons.get(foe.kit.weapon or "")
    names = [name for name in sheet.skills if name in FIGHTING_SKILLS or name.partition("_and_")[0] in CATEGORY_OF]
    names += [weapon.family] if weapon else [] if sheet.beast else ["strike", "wrestling"]
    skills = sheet.skills | {name: Skill(skill(foe, name).ranks, bonus(foe, name) + extra) for name in names}
    attack, attacks = sheet.attack and raised(sheet.attack), tuple(map(raised, sheet.attacks))
    return replace(foe, sheet=replace(sheet, skills=skills, attack=attack, attacks=attacks))


def without(encounter: Encounter, keys: Iterable[str], rulebook: Rulebook) -> Encounter:
    """Return the encounter once these fighters have left it."""
    for key in keys:
        if isinstance(outcome := resolve(encounter, Leave(by=key), RandomDice(Random(0)), rulebook), Done):
            encounter = outcome.encounter
    return encounter
