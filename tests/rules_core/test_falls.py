"""EFF-3 and POS-8: falls, and climbing over a wall."""

import pytest

from rules_core.book.tables import Critical
from tests.rules_core.fray import SWORD, Fray, rulebook

HIGH = {"elevation": 6}
WALL = {"walls": [{"a": (-10, 1), "b": (10, 1)}]}
CLIMB = {"skill": "climbing", "moving": True}


@pytest.mark.parametrize(("elevation", "metres", "ob", "left"), [(6, 6, 60, 0), (6, 2.3, 23, 3.7), (0, 4, 40, 0)])
def test_eff_3_a_fall_is_at_10_a_metre_against_no_db(elevation, metres, ob, left):
    fall = Fray(odo={"elevation": elevation, "db": 30}).do("hazard", "", target="odo", fall=metres)
    assert (fall.roll().table, fall.modifier, fall["odo"].place.elevation) == ("fall", ob, left)
    assert (fall["odo"].prone, fall.offers) == (True, [])


def test_eff_3_a_horse_and_its_rider_fall_together_once_each():
    assert Fray(odo={"gait": "halt"}).do("hazard", "odo", fall=1).rolls == ["fall", "fall"]


def test_eff_3_a_hazard_must_say_what_it_is():
    assert Fray().refusal("hazard") == "EFF-3"


def test_eff_3_a_climber_falls_at_once_to_the_ground():
    fall = Fray(HIGH).do("manoeuvre", **CLIMB, dice={"manoeuvre": [2, 90]})
    assert (fall.rule("EFF-3", "fall"), fall["wulf"].place.elevation, fall["wulf"].hits) == (60, 0, 90)


def test_eff_3_any_other_fall_at_a_height_is_offered_to_the_gm():
    fray = Fray(SWORD | HIGH | {"strike": (5, 60)}, HIGH, close=True)
    (slip,) = fray.trial("manoeuvre", skill="acrobatics", moving=True, dice={"manoeuvre": [2, 90]}).done.offers
    (shove,) = fray.trial("shove").done.offers
    assert [(each.target, each.fall, each.needs_gm) for each in (slip, shove)] == [("wulf", 6, True), ("odo", 6, True)]
    assert fray.trial("go_prone").offers == []


@pytest.mark.parametrize(("height", "offers"), [(HIGH, [("", "hazard")]), ({}, [])])
def test_eff_3_a_knock_down_offers_a_fall_only_at_a_height(height, offers):
    fray = Fray(SWORD | height, height, book=rulebook(criticals=Critical(100, falls="prone")))
    assert fray.do("attack").offers == offers


@pytest.mark.parametrize(("elevation", "die", "y"), [(3, 60, 0.25), (3, 59, 2), (2.9, 60, 2)])
def test_pos_8_a_successful_climb_carries_a_high_climber_over(elevation, die, y):
    fray = Fray({"elevation": elevation, "climbing": (5, 40)}, {"at": (0, -9)}, scene=WALL)
    assert fray.do("manoeuvre", **CLIMB, dice={"manoeuvre": die})["wulf"].place.y == pytest.approx(y)


def test_pos_8_a_climber_comes_over_beside_the_defender():
    fray = Fray(HIGH | {"climbing": (5, 60)}, HIGH, scene=WALL)
    place = fray.do("manoeuvre", **CLIMB)["wulf"].place
    assert (abs(place.x), place.y) == pytest.approx((1.5, 0.25))


def platform(edge, **wall):
    """A floor 6 m up that ends so far south of Odo, with a wall along that edge if one is described."""
    floors = [{"elevation": 6, "outlines": [[(-9, -edge), (9, -edge), (9, 9), (-9, 9)]]}]
    return {"floors": floors, "walls": [{"a": (-9, -edge), "b": (9, -edge)} | wall] if wall else []}


@pytest.mark.parametrize(
    ("scene", "falls"),
    [(platform(1.5), [6]), (platform(1.6), []), (platform(1, solid=True), [6]), (platform(1, levels=[""]), [])],
    ids=["at the edge", "well inside", "behind a parapet", "in a room"],
)
def test_eff_3_whoever_is_felled_at_a_floors_edge_has_a_fall_offered(scene, falls):
    fray = Fray(SWORD | HIGH, HIGH, scene=scene, book=rulebook(criticals=Critical(100, falls="prone")))
    assert [offer.fall for offer in fray.do("attack").done.offers] == falls


@pytest.mark.parametrize(("metres", "lands"), [(6, (-1.75, 0)), (2, (0, 6))])
def test_eff_3_a_fall_of_the_whole_drop_goes_over_the_edge(metres, lands):
    place = Fray(HIGH, HIGH, scene=platform(1)).do("hazard", "odo", fall=metres)["odo"].place
    assert (place.y, place.elevation) == pytest.approx(lands)


@pytest.mark.parametrize(
    ("wulf", "scene", "move", "falls"),
    [
        (HIGH, platform(1), {"to": (0, 12)}, [6]),
        (HIGH, platform(1), {"to": (0, 8)}, []),
        ({}, {}, {"to": (0, 2), "elevation": 5}, [5]),
        ({}, WALL, {"to": (0, 2), "elevation": 5}, []),
        (HIGH, {}, {"to": (0, 8)}, []),
    ],
    ids=["off a floor", "along it", "up into the air", "up a wall", "along an undrawn height"],
)
def test_eff_3_a_move_into_thin_air_offers_the_fall(wulf, scene, move, falls):
    fray = Fray(wulf, {"at": (0, -50)}, scene=scene)
    assert [offer.fall for offer in fray.do("move", **move).done.offers] == falls
