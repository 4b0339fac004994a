"""POS-8 and POS-9: walls, floors, ramparts and height."""

import random

import pytest

from rules_core.chapters.walls import first_solid_wall
from rules_core.state.encounter import Scene
from rules_core.state.walls import Wall, index_of
from tests.rules_core.fray import BOW, SPEAR, SWORD, Fray, attack, post

ROOF = [(-9, -9), (9, -9), (9, 9), (-9, 9)]


def across(y, **kind):
    """A wall from west to east, so that its left is the north, where Wulf stands."""
    return {"a": (-9, y), "b": (9, y), **kind}


def can_shoot(*walls, floors=(), target=None, **archer):
    """From 10 m to the north."""
    return (
        Fray(BOW | post(0, 10) | archer, target or {}, scene={"walls": walls, "floors": floors}).refusal("shoot")
        is None
    )


@pytest.mark.parametrize(
    ("walls", "clear"),
    [
        ([across(5)], False),
        ([across(5, opaque=False)], True),
        ([across(5, solid=False)], False),
        ([across(5, blocks_from="left")], False),
        ([across(5, blocks_from="right")], True),
        ([across(5, terrain=True)], True),
        ([across(5, terrain=True), across(6, terrain=True)], False),
        ([across(5, terrain=True, a=(0, 5)), across(5, terrain=True, b=(0, 5))], True),  # the joint of one hedge
        ([across(8, clear_within=3)], True),
        ([across(2, clear_within=3)], False),
        ([across(8, clear_beyond=3)], False),
        ([across(2, clear_beyond=3)], True),
        ([across(5, levels=["attic"])], True),
    ],
)
def test_pos_8_each_kind_of_wall_blocks_a_shot_as_it_blocks_sight(walls, clear):
    assert can_shoot(*walls) == clear


def test_pos_8_a_wall_blocks_on_its_own_level():
    assert not can_shoot(across(5, levels=["attic"]), level="attic", target={"level": "attic"})


@pytest.mark.parametrize("kind", [{"opaque": False}, {"terrain": True}, {"clear_within": 5}, {"solid": False}])
def test_pos_8_no_blow_crosses_a_solid_wall_or_a_curtain(kind):
    assert Fray(SWORD, scene={"walls": [across(1, **kind)]}).refusal("attack") == "POS-1"


@pytest.mark.parametrize("kind", [{"terrain": True, "solid": False}, {"blocks_from": "right"}])
def test_pos_8_a_blow_crosses_a_bush_or_the_open_side_of_a_wall(kind):
    assert Fray(SWORD, scene={"walls": [across(1, **kind)]}).refusal("attack") is None


def test_pos_8_floors_block_between_levels():
    upstairs = {"elevation": 3, "level": "attic"}  # the line from eye to eye comes down through 3 m at y = 5
    assert not can_shoot(**upstairs)
    assert not can_shoot(floors=[{"elevation": 3, "outlines": [ROOF]}], **upstairs)
    assert can_shoot(floors=[{"elevation": 3, "outlines": [ROOF, [(-1, 4), (1, 4), (0, 6)]]}], **upstairs)
    assert can_shoot(floors=[{"elevation": 3, "outlines": [[(-2, 9), (2, 9), (0, 12)]]}], **upstairs)


@pytest.mark.parametrize(
    ("wall", "elevation", "clear"), [(8, 3, True), (7.9, 3, False), (8, 2.9, False), (1, 8, False)]
)
def test_pos_8_an_archer_shoots_over_the_wall_that_he_is_on(wall, elevation, clear):
    assert can_shoot(across(wall), elevation=elevation) == clear


def test_pos_8_whoever_is_on_a_rampart_has_half_hard_cover():
    scene, archer = {"walls": [across(1)]}, BOW | post(0, 20)
    covered = Fray(archer, {"elevation": 4}).do("shoot", cover="half_hard").rule("ATK-2")
    assert Fray(archer, {"elevation": 4}, scene=scene).do("shoot").rule("ATK-2") == covered < 0
    assert Fray(archer | {"elevation": 4}, scene={"walls": [across(19)]}).do("shoot").rule("ATK-2") == 0


def test_pos_8_a_climber_trades_blows_with_a_defender_who_keeps_its_cover():
    scene, covered = {"walls": [across(1)]}, Fray(SWORD).do("attack", cover="half_hard").rule("ATK-2")
    assert attack(SWORD | {"elevation": 3}, {"elevation": 4}, scene=scene).rule("ATK-2") == covered < 0
    assert attack(SWORD | {"elevation": 4}, {"elevation": 3}, scene=scene).rule("ATK-2") == 0
    assert Fray(SPEAR | {"elevation": 2.9}, {"elevation": 4}, scene=scene).refusal("attack") == "POS-1"


@pytest.mark.parametrize(
    "scene",
    [
        {"walls": [across(1, levels=["attic"])]},
        {"walls": [across(1)], "floors": [{"elevation": 4, "outlines": [ROOF]}]},
    ],
)
def test_pos_8_two_in_rooms_upstairs_are_no_climbers(scene):
    upstairs = {"elevation": 4, "level": "attic"}
    assert Fray(SWORD | upstairs, upstairs, scene=scene).refusal("attack") == "POS-1"


def test_pos_8_a_move_meets_the_first_solid_wall_and_cannot_end_on_it():
    scene = Scene(walls=(Wall(**across(7)), Wall(**across(5, opaque=False)), Wall(**across(2, solid=False))))
    assert first_solid_wall(scene, (0, 0), (0, 10), "").point == (0, 5)
    assert first_solid_wall(scene, (0, 0), (0, 5), "").point == (0, 5)
    assert first_solid_wall(scene, (0, 4.999), (0, 900), "").point == pytest.approx((0, 5))
    assert first_solid_wall(scene, (0, 0), (0, 4.999), "") is None


@pytest.mark.parametrize(
    ("wulf", "elevation", "bonus"), [(SWORD, 1, 10), (SWORD, 0.9, 0), (SWORD, -1, -10), (SPEAR, -1, 0), (SPEAR, 1, 10)]
)
def test_pos_9_height_in_melee(wulf, elevation, bonus):
    assert attack(wulf | {"elevation": elevation}).rule("POS-9") == bonus


@pytest.mark.parametrize(("elevation", "bonus"), [(3, 10), (2.9, 0), (-8, 0)])
def test_pos_9_height_for_a_shot(elevation, bonus):
    assert Fray(BOW | post(0, 20) | {"elevation": elevation}).do("shoot").rule("POS-9") == bonus


def test_the_index_finds_what_reading_every_wall_finds():
    chance = random.Random(8)

    def point():
        return chance.randint(-12, 12), chance.randint(-12, 12)  # on a grid, so that many lines graze an end

    walls = tuple(Wall(a := point(), (a[0] + chance.randint(-3, 3), a[1] + chance.randint(-3, 3))) for _ in range(150))
    index = index_of(walls)
    assert index_of(walls) is index
    for start, end in ((point(), point()) for _ in range(150)):
        assert {each.wall for each in index.crossings(start, end)} == {w for w in walls if w.crossing(start, end)}
        assert set(index.near(start, 2)) == {wall for wall in walls if wall.distance_to(start) < 2}
