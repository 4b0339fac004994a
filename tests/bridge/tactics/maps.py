"""Walls to find a way through."""

from itertools import pairwise

from rules_core.state.walls import Wall


def outline(*corners):
    return [Wall(a, b) for a, b in pairwise(corners)]


def house(x, y, side=6, door=1.2):
    """Five walls, with a doorway in the middle of the south one."""
    jamb = (side - door) / 2
    return outline((x + jamb, y), (x, y), (x, y + side), (x + side, y + side), (x + side, y), (x + side - jamb, y))


def town(streets=32):
    """Houses 6 m square, and streets 4 m wide: 5,120 walls."""
    return tuple(wall for x in range(streets) for y in range(streets) for wall in house(10 * x, 10 * y))


def maze(luck, cells=18, width=3):
    """With one way between any two cells, whose centres are at multiples of the width: 361 walls."""
    seen, trail, doors = {(0, 0)}, [(0, 0)], set()
    while trail:
        x, y = trail[-1]
        around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        if fresh := [each for each in around if each not in seen and min(each) >= 0 and max(each) < cells]:
            onward = luck.choice(fresh)
            doors.add(frozenset((trail[-1], onward)))
            seen.add(onward)
            trail.append(onward)
        else:
            trail.pop()
    walls = []
    for x in range(-1, cells):
        for y in range(-1, cells):
            corner = width * (x + 0.5), width * (y + 0.5)
            if y >= 0 and frozenset(((x, y), (x + 1, y))) not in doors:
                walls.append(Wall(corner, (corner[0], corner[1] - width)))
            if x >= 0 and frozenset(((x, y), (x, y + 1))) not in doors:
                walls.append(Wall(corner, (corner[0] - width, corner[1])))
    return tuple(walls)
