"""What holds of every choice, over whole fights drawn at random."""

from functools import cache
from itertools import pairwise
from random import Random
from typing import NamedTuple, get_args

import pytest
from msgspec.structs import replace

from bridge.simulator.bout import Bout
from bridge.simulator.fighting import NEXT_ROUND
from bridge.simulator.minds import TacticalMind
from bridge.tactics import MOST_INTENTIONS, Orders, Tactic, declare, intend
from bridge.text import LANGUAGES, Speaker
from rules_core import Encounter, Fighter, Place, Rulebook
from rules_core.chapters.awareness import perceives
from rules_core.menu import at_rest
from rules_core.state.encounter import Scene
from rules_core.state.grid import Grid
from rules_core.state.sheet import Skill
from tests.bridge.tactics.maps import town

BOOK = Rulebook.standard()
PRESETS = [key for key, preset in BOOK.presets.items() if not preset.horse]
ROUNDS = 8

each_fight = pytest.mark.parametrize("seed", range(16))


class Choice(NamedTuple):
    encounter: Encounter
    ask: object
    key: str
    orders: Orders
    intention: object

    def again(self, changes):
        return self.ask(at_rest(self.encounter.with_fighters(changes), BOOK), self.key, self.orders)


def skirmish(luck):
    """Three a side, of any kind and with any orders: in the open or among houses, on a grid or not."""
    fighters, orders = [], {}
    for number, x in enumerate(luck.sample(range(-6, 36, 3), 6)):
        key, side = f"man{number}", "ab"[number % 2]
        place = Place(x, luck.choice([-3, 7.5] if side == "a" else [9, 18, 27]), luck.randrange(360))
        fighter = Fighter.of(key, side, BOOK.presets[luck.choice(PRESETS)].sheet, place)
        if "riding" in fighter.sheet.skills and luck.random() < 0.8:
            fighters.append(replace(Fighter.of(f"{key}s", side, BOOK.presets["courser"].sheet, place), rider=key))
            fighter = replace(fighter, mount=f"{key}s")
        fighters.append(fighter)
        orders[key] = Orders(luck.choice([*get_args(Tactic), *[None] * 10]), ward=f"man{(number + 2) % 6}")
    scene = Scene(
        walls=luck.choice([(), town(3)]), grid=luck.choice([None, Grid("square", 1.5), Grid("hex_rows", 1.5)])
    )
    return Encounter.of(fighters, scene), orders


class WatchedBout(Bout):
    def settle(self, action, given):
        before, done = self.encounter, super().settle(action, given)
        self.deeds.append((before, action, done))
        return done


@cache
def watched(seed):
    """Return a fight's choices, turn by turn, and every action with its outcome."""
    luck, turns = Random(seed), []
    encounter, orders = skirmish(luck)
    bout = WatchedBout(encounter, BOOK, luck)
    bout.deeds, bout.minds = [], {key: TacticalMind(bout, key, each) for key, each in orders.items()}

    def choose(ask, mind):
        intention = ask(bout.view, mind.key, mind.orders)
        turns[-1].append(Choice(bout.encounter, ask, mind.key, mind.orders, intention))
        return mind.follow(intention)

    while len(bout.sides_standing()) > 1 and bout.encounter.round < ROUNDS:
        bout.do(NEXT_ROUND)
        minds = sorted(bout.minds.values(), key=lambda mind: -(bout[mind.key].turn.initiative or 0))
        for mind in [mind for mind in minds if not bout[mind.key].out]:
            turns.append([])
            mind.hear_the_fight()
            choose(declare, mind)
        for mind in minds:
            turns.append([])
            while len(turns[-1]) < MOST_INTENTIONS and choose(intend, mind):
                pass
    return turns, bout.deeds


def choices(seed):
    return [choice for turn in watched(seed)[0] for choice in turn]


def with_other_secrets(foe, luck):
    """The same to look at: its hits are trebled, lost and left alike."""
    sheet = replace(
        foe.sheet,
        hits=3 * foe.sheet.hits,
        db=luck.randrange(80),
        skills={name: Skill(luck.randrange(30), luck.randrange(150)) for name in foe.sheet.skills},
        strength=luck.randrange(20),
        quickness=luck.randrange(20),
        critical_reduction=1,
        attacks=tuple(replace(attack, bonus=luck.randrange(150)) for attack in foe.sheet.attacks),
        carried=(),
    )
    return replace(
        foe,
        sheet=sheet,
        kit=replace(foe.kit, carried=("mace",), shots=7),
        wounds=replace(foe.wounds, lost=3 * foe.wounds.lost),
        stance=replace(foe.stance, parry=luck.randrange(90), foe=None, split={}),
        turn=replace(foe.turn, awareness=luck.randrange(-50, 200)),
    )


@each_fight
def test_a_foes_secret_numbers_change_no_choice(seed):
    luck = Random(seed)
    for choice in choices(seed):
        fighters = choice.encounter.fighters
        foes = {key: each for key, each in fighters.items() if each.side != fighters[choice.key].side}
        assert choice.again({key: with_other_secrets(foe, luck) for key, foe in foes.items()}) == choice.intention


@each_fight
def test_a_foe_that_it_does_not_perceive_changes_no_choice(seed):
    luck, tried = Random(seed), 0
    for choice in choices(seed):
        me = choice.encounter.fighters[choice.key]
        place = me.place.at(me.place.towards(luck.randrange(360), luck.choice([1.5, 3, 8, 20])))
        lurker = Fighter.of("lurker", "ab"[me.side == "a"], BOOK.presets["saxon_spearman"].sheet, place)
        lurker = replace(lurker, conditions=frozenset(luck.choice([(), ("hidden",)])))
        view = at_rest(choice.encounter.with_fighters({"lurker": lurker}), BOOK)
        if not perceives(view, me, lurker):
            tried += 1
            assert choice.again({"lurker": lurker}) == choice.intention
    assert tried


@each_fight
def test_every_turn_ends_by_itself(seed):
    assert max(map(len, watched(seed)[0])) < MOST_INTENTIONS


@each_fight
def test_every_intention_has_its_reason_in_each_language(seed):
    for intention in filter(None, (choice.intention for choice in choices(seed))):
        for voice in (Speaker(language, BOOK) for language in LANGUAGES):
            assert voice.knows(intention.reason)
            assert "{" not in intention.said(voice)


@each_fight
def test_with_every_foe_in_view_its_first_action_is_allowed(seed):
    for encounter, _, key, _, intention in choices(seed):
        view = at_rest(encounter, BOOK)
        foes = [each for each in view.fighters.values() if each.side != view[key].side]
        if intention and all(perceives(view, view[key], foe) for foe in foes):
            assert intention.actions[0].is_allowed(view)


@each_fight
def test_nobody_walks_into_a_wall(seed):
    events = [event for _, action, done in watched(seed)[1] if done and action.by for event in done.events]
    assert "stopped_by_wall" not in {event.key for event in events}


@each_fight
def test_nobody_paces_to_and_fro(seed):
    """No footman comes back to where it stood two moves ago, unless it has struck a blow since."""
    trails = {}
    for before, action, done in watched(seed)[1]:
        if done and action.offensive:
            trails.pop(action.by, None)
        elif done and action.verb == "move" and not before.fighters[action.by].mount:
            trail = trails.setdefault(action.by, [before.fighters[action.by].place])
            trail.append(done.encounter.fighters[action.by].place)
            assert len(trail) < 3 or trail[-1].distance(trail[-3]) > 1


@each_fight
def test_nobody_dithers(seed):
    """Within a round, nobody undoes what it has just done with its shield, its weapon or its range."""
    undoing = {("form_wall", "form_wall"), ("draw", "drop"), ("pick_up", "drop"), ("close", "open"), ("open", "close")}
    rounds = {}
    for before, action, done in watched(seed)[1]:
        if done and action.verb not in ("face", "stance") and getattr(action, "hand", None) != "shield":
            rounds.setdefault((before.round, action.by), []).append(action.verb)
    assert [verbs for verbs in rounds.values() if undoing & set(pairwise(verbs))] == []
