"""Ways round walls, on maps like real ones."""

import math
from itertools import pairwise
from random import Random

import pytest

from bridge.tactics.ways import length, way_between, way_nearby
from rules_core import Place
from rules_core.state.encounter import Scene
from rules_core.state.walls import Wall
from tests.bridge.tactics.maps import house, maze, outline, town


def walked(walls, start, end):
    """Return the way's length, having checked each leg against every wall."""
    way = way_between(Scene(walls=tuple(walls)), Place(*start), end)
    assert (way[0], way[-1]) == (start, end)
    assert not [wall for leg in pairwise(way) for wall in walls if wall.crossing(*leg)]
    return length(way)


@pytest.mark.parametrize(("seed", "width", "turned"), [(0, 3, 0), (5, 2, 0.4), (21, 1.5, 2.2)])
def test_a_maze_of_hundreds_of_walls(seed, width, turned):
    def place(point):
        x, y = point
        return x * math.cos(turned) - y * math.sin(turned), x * math.sin(turned) + y * math.cos(turned)

    walls = [Wall(place(wall.a), place(wall.b)) for wall in maze(Random(seed), width=width)]
    walked(walls, (0, 0), place((17 * width, 17 * width)))


def test_from_house_to_house_across_a_town_of_5000_walls():
    assert walked(town(), (3, 3), (313, 313)) < 620  # shorter than by the streets' middles


def test_a_narrow_door_on_the_far_side():
    assert walked(house(0, 0, door=0.8), (3, 9), (3, 3)) < 21  # 4.3 + 6 + 2.6 + 3 by the very corners


def test_walls_that_cross_without_a_joint():
    assert walked([Wall((-9, 5), (1, 5)), Wall((0, 4), (0, 20)), Wall((-8, 6), (-8, -9))], (-3, 0), (-3, 9)) > 25


@pytest.mark.parametrize("ends", [((8, 8), (103, 103)), ((103, 103), (8, 8))])
def test_there_is_no_way_through_a_shut_door(ends):
    start, end = ends
    assert way_between(Scene(walls=(*town(12), Wall((102, 100), (104, 100)))), Place(*start), end) is None


def test_a_one_way_wall_bars_one_way():
    scene = Scene(walls=(Wall((-5, 5), (5, 5), blocks_from="right"),))
    assert len(way_between(scene, Place(0, 0), (0, 9))) > 2
    assert way_between(scene, Place(0, 9), (0, 0)) == ((0, 9), (0, 0))


def test_a_long_way_round_is_not_nearby():
    scene = Scene(walls=tuple(outline((-60, 5), (60, 5))))
    assert way_between(scene, Place(0, 0), (0, 9))
    assert way_nearby(scene, Place(0, 0), (0, 9)) is None
