"""What holds in any fight: random fighters play random actions from the menu, on the built-in tables."""

import math
import random
from functools import cache

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from rules_core import (
    Done,
    Encounter,
    Fighter,
    GivenDice,
    Place,
    Refused,
    Rulebook,
    SeededDice,
    consider,
    legal_actions,
    read_action,
    resolve,
)
from rules_core.state.encounter import Scene
from rules_core.state.fighter import GAITS, Kit
from rules_core.state.walls import Floor, Wall
from tests.rules_core.test_manual import RULE_IDS

BOOK = Rulebook.standard()
MEN = [key for key, preset in BOOK.presets.items() if not preset.horse]
COMMON = ("attack", "shoot", "close", "grab", "hold", "throw", "escape", "strike", "shove", "unhorse", "disarm")

seeded = settings(max_examples=30, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck)
WALL_KINDS = (
    {}, {"opaque": False}, {"solid": False}, {"terrain": True, "solid": False}, {"clear_within": 1},
    {"clear_beyond": 2}, {"blocks_from": "left"}, {"blocks_from": "right"}, {"levels": ("top",)},
)  # fmt: skip


def point(chance):
    return chance.randrange(-4, 5) / 2, chance.randrange(-4, 5) / 2


def mustered(chance):
    """Two to four men in a small yard, some mounted, and some with gear that is not theirs."""
    fighters = []
    for number in range(chance.randint(2, 4)):
        sheet = BOOK.presets[chance.choice(MEN)].sheet
        if chance.random() < 0.4:
            sheet = replace(
                sheet, weapon=chance.choice([None, *BOOK.weapons]), shield=chance.choice([None, *BOOK.shields])
            )
        conditions = frozenset(each for each in ("frenzied", "hasted", "prone") if chance.random() < 0.1)
        place = Place(*point(chance), chance.randrange(0, 360, 45))
        man = Fighter(f"man{number}", f"side{number % 2}", "", sheet, place, Kit.of(sheet), conditions=conditions)
        if not man.prone and chance.random() < 0.3:
            horse = Fighter(f"horse{number}", man.side, "", BOOK.presets["courser"].sheet, place, rider=man.id)
            fighters.append(replace(horse, gait=chance.choice(GAITS)))
            man = replace(man, mount=horse.id)
        fighters.append(man)
    if chance.random() < 0.6:
        return Encounter.of(fighters)
    walls = tuple(Wall(point(chance), point(chance), **chance.choice(WALL_KINDS)) for _ in range(chance.randint(1, 9)))
    floors = (Floor(3, ((point(chance), point(chance), point(chance)),)),)
    upstairs = {each.mount or each.id for each in fighters if chance.random() < 0.2}
    fighters = [
        replace(each, place=replace(each.place, elevation=3, level="top"))
        if (each.mount or each.id) in upstairs
        else each
        for each in fighters
    ]
    return Encounter.of(fighters, Scene(walls=walls, floors=floors))


def chosen(chance, encounter):
    """Mostly a legal action with any of its options; else a new round, a move, a GM's ruling or a forced action."""
    by, target = chance.sample(list(encounter.fighters), 2)
    luck = chance.random()
    if luck < 0.15:
        return read_action({"do": "round"})
    if luck < 0.22:
        return read_action({"do": "move", "by": by, "to": [3 * each for each in point(chance)]})
    if luck < 0.35:
        ruling = chance.choice([{"opening": True}, {"close": True}, {"grip": "neck"}, {"stun": 1}, {"heal": True}])
        return read_action({"do": "adjust", "by": by, "target": target} | ruling)
    menu = legal_actions(encounter, by, target, BOOK)
    legal = [entry for entry in menu if not entry.refusal]
    if luck < 0.45 or not legal:
        return replace(chance.choice(menu).action, force=True)
    weights = [
        12 if each.action.verb in COMMON else 0.1 if each.action.verb in ("flee", "surrender") else 1 for each in legal
    ]
    (entry,) = chance.choices(legal, weights)
    return replace(
        entry.action, **{name: chance.choice(values) for name, values in entry.options.items() if chance.random() < 0.4}
    )


class Fight(list):
    """For each step: the encounter before it, the action, the seed of its dice, and the outcome."""

    def _repr_pretty_(self, printer, cycle):
        printer.text(f"played({self.seed})")


@cache
def played(fight_seed):
    chance, fight = random.Random(fight_seed), Fight()
    encounter, fight.seed = mustered(chance), fight_seed
    for _ in range(40):
        action, seed = chosen(chance, encounter), chance.getrandbits(32)
        outcome = resolve(encounter, action, SeededDice(seed), BOOK)
        fight.append((encounter, action, seed, outcome))
        encounter = outcome.encounter if isinstance(outcome, Done) else encounter
    return fight


# Few enough seeds for the properties to share their fights.
fights = st.integers(0, 39).map(played)


def finished(fight):
    return [outcome for *_, outcome in fight if isinstance(outcome, Done)]


@seeded
@given(fights)
def test_ledgers_add_up_and_cite_rules(fight):
    for done in finished(fight):
        for roll in done.rolls:
            assert roll.total == sum(roll.dice) + sum(line.value for line in roll.lines)
            assert roll.needed is None or roll.needed == sum(line.value for line in roll.against)
            assert {line.rule for line in roll.lines + roll.against} <= RULE_IDS


@seeded
@given(fights)
def test_the_legal_resolve_and_the_rest_are_refused_by_a_rule_before_any_die_or_change(fight):
    for encounter, action, seed, _ in fight[::5]:
        before = msgspec.json.encode(encounter)
        by, *_, target = sorted(encounter.fighters, key=lambda key: (key != action.by, key == action.target))
        for entry in legal_actions(encounter, by, target, BOOK):
            dice = GivenDice({}, SeededDice(seed))
            outcome = resolve(encounter, entry.action, dice, BOOK)
            if entry.refusal:
                assert (outcome, dice.used) == (entry.refusal, {})
                assert outcome.rule in RULE_IDS
            else:
                assert isinstance(outcome, Done)
        assert msgspec.json.encode(encounter) == before


@seeded
@given(fights)
def test_every_follow_up_offered_is_legal(fight):
    for done in finished(fight):
        assert [offer for offer in done.offers if consider(done.encounter, offer, BOOK).refusal] == []


@seeded
@given(fights)
def test_grips_close_range_and_mounts_are_mutual(fight):
    for done in finished(fight):
        everyone = done.encounter.fighters.values()
        grips = {(each.id, each.grip.foe, each.grip.part, each.grip.hold) for each in everyone if each.grip}
        assert grips == {
            (by, each.id, grip.part, grip.hold) for each in everyone for by, grip in each.gripped_by.items()
        }
        close = {(each.id, foe) for each in everyone for foe in each.close}
        assert close == {pair[::-1] for pair in close} >= {grip[:2] for grip in grips}
        riders = {(each.id, each.mount, each.place.point) for each in everyone if each.mount}
        assert riders == {(each.rider, each.id, each.place.point) for each in everyone if each.rider}
        assert not any(each.grip and (each.stunned or each.helpless) for each in everyone)
        assert all(each.on_feet for each in everyone if each.mount or each.rider)


@seeded
@given(fights)
def test_nobody_spends_more_activity_than_it_has(fight):
    for before, _, _, outcome in fight:
        for key in outcome.changed if isinstance(outcome, Done) else ():
            now = outcome.encounter.fighters[key]
            assert now.turn.spent - before.fighters[key].turn.spent <= before.fighters[key].activity
            assert 0 <= now.activity <= 200


@seeded
@given(fights)
def test_changed_names_exactly_the_fighters_that_differ(fight):
    for before, _, _, outcome in fight:
        if isinstance(outcome, Done):
            after = outcome.encounter.fighters
            assert set(outcome.changed) == {key for key in after if after[key] != before.fighters[key]}


@seeded
@given(fights, st.integers(1, 60))
def test_more_ob_never_lowers_the_total(fight, more):
    for encounter, action, seed, outcome in fight:
        if isinstance(outcome, Done) and outcome.rolls and outcome.rolls[0].name in ("attack", "hold"):
            actor, roll = encounter.fighters[action.by], outcome.rolls[0]
            name = next((line.detail for line in roll.lines if line.key == "skill"), None)  # a beast's OB is no skill
            known = actor.sheet.skills.get(name)
            # A parry that is bound to take all the OB would take the gain too.
            if known and not actor.wounds.rounds_of("must_parry"):
                sheet = replace(
                    actor.sheet, skills=actor.sheet.skills | {name: replace(known, bonus=known.bonus + more)}
                )
                better = encounter.with_fighters({actor.id: replace(actor, sheet=sheet)})
                assert resolve(better, action, SeededDice(seed), BOOK).rolls[0].total >= roll.total


@seeded
@given(fights, st.integers(0, 359), st.integers(-5000, 5000), st.integers(-5000, 5000))
def test_rotating_and_shifting_the_scene_changes_no_result(fight, degrees, east, north):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

    def moved(point):
        return point[0] * cos + point[1] * sin + east, point[1] * cos - point[0] * sin + north

    start = fight[0][0]
    encounter = Encounter.of(
        [
            replace(each, place=each.place.at(moved(each.place.point), each.place.facing + degrees))
            for each in start.fighters.values()
        ],
        Scene(
            walls=tuple(replace(wall, a=moved(wall.a), b=moved(wall.b)) for wall in start.scene.walls),
            floors=tuple(replace(each, outlines=(tuple(map(moved, *each.outlines)),)) for each in start.scene.floors),
        ),
    )
    for _, action, seed, expected in fight:
        action = replace(action, to=moved(action.to)) if action.verb == "move" else action
        outcome = resolve(encounter, action, SeededDice(seed), BOOK)
        if isinstance(expected, Refused):
            assert outcome == expected
        else:
            assert (outcome.rolls, outcome.events) == (expected.rolls, expected.events)
            for offer, unmoved in zip(outcome.offers, expected.offers, strict=True):
                if offer.verb == "move":  # the rest of one that was cut short
                    assert [*offer.start, *offer.to] == pytest.approx(
                        [*moved(unmoved.start), *moved(unmoved.to)], abs=1e-3
                    )
                else:
                    assert offer == unmoved
            encounter = outcome.encounter


@seeded
@given(fights)
def test_encounters_and_actions_survive_encoding(fight):
    for encounter, action, _, _ in fight:
        assert msgspec.json.decode(msgspec.json.encode(encounter), type=Encounter) == encounter
        assert read_action(msgspec.json.decode(msgspec.json.encode(action))) == action
