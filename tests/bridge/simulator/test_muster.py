"""How the dial varies the foes."""

from itertools import combinations

from msgspec.structs import replace

from bridge.scenario import parse_scenario
from bridge.simulator import scenarios
from bridge.simulator.muster import Muster, Opposition, members_of
from rules_core import Rulebook
from rules_core.state.encounter import Scene
from rules_core.state.walls import Wall
from rules_core.state.wounds import Effect, Wounds

PARTY = """
[fighters]
odo = { side = "party", preset = "huscarl" }
hugh = { side = "party", preset = "huscarl", at = [2, 0] }
"""
BAND = """
ragnar = { side = "foes", preset = "norman_knight", at = [0, 14], facing = 180 }
a = { side = "foes", preset = "peasant_levy", at = [0, 10], facing = 180, tactic = "hold" }
b = { side = "foes", preset = "peasant_levy", at = [2, 10], facing = 180, tactic = "hold" }
wolf = { side = "foes", preset = "wolf", at = [4, 10], facing = 180 }
monk = { side = "neutral", at = [6, 10] }
"""


def muster(foes, walls=()):
    setup = scenarios.rehearse(parse_scenario(PARTY + foes, Rulebook.standard())).setup
    encounter = replace(setup.encounter, scene=Scene(walls=tuple(walls)))
    return Muster(replace(setup, encounter=encounter), encounter, "party")


def numbers(band, foes):
    return {troop.members[0].id: count for troop, count in band.numbers(foes)}


def test_a_leader_stays_one_and_the_others_keep_their_proportions():
    band = muster(BAND)
    assert [numbers(band, foes) for foes in (1, 4, 10)] == [
        {"ragnar": 1},
        {"ragnar": 1, "a": 2, "wolf": 1},
        {"ragnar": 1, "a": 6, "wolf": 3},
    ]
    assert band.against(Opposition(4, 0)).encounter == band.setup.encounter
    assert band.against(Opposition(1, 0)).encounter.fighters.keys() == {"odo", "hugh", "ragnar", "monk"}


def test_a_copy_has_its_models_orders_and_a_free_place():
    setup = muster(BAND).against(Opposition(10, 0))
    fighters = setup.encounter.fighters.values()
    assert [setup.orders[each.id].tactic for each in fighters if each.sheet.hits == 50 and each.kit.weapon] == [
        "hold"
    ] * 6
    assert all(one.place.distance(other.place) >= 1.49 for one, other in combinations(fighters, 2))
    assert all(each.place.y > 9 for each in fighters if each.side == "foes")


def test_the_bonus_goes_to_the_foes_fighting_skills_and_natural_attacks():
    fighters = muster(BAND).against(Opposition(4, 20)).encounter.fighters
    levy = fighters["a"].sheet.skills
    assert (levy["spears"].bonus, levy["slings"].bonus, levy["awareness"].bonus) == (45, 55, 20)
    assert fighters["wolf"].sheet.attacks[0].bonus == 70
    assert fighters["odo"].sheet == Rulebook.standard().presets["huscarl"].sheet


def test_riders_come_and_go_with_their_horses():
    riders = "".join(
        f'knight{n} = {{ side = "foes", preset = "norman_knight", mount = "horse{n}" }}\n'
        f'horse{n} = {{ side = "foes", preset = "destrier", at = [{3 * n}, 30], width = 3 }}\n'
        for n in (1, 2)
    )
    for foes in (1, 5):
        fighters = muster(riders).against(Opposition(foes, 0)).encounter.fighters
        mounted = [each for each in fighters.values() if each.mount]
        assert (len(mounted), len(fighters)) == (foes, 2 + 2 * foes)
        assert all(
            (fighters[each.mount].rider, fighters[each.mount].place.point) == (each.id, each.place.point)
            for each in mounted
        )


def test_foes_stay_within_their_walls_and_are_no_more_than_there_is_room_for():
    corners = [(-2.2, 9), (2.2, 9), (2.2, 12.2), (-2.2, 12.2)]  # room for three files and two ranks
    walls = [Wall(a=a, b=b) for a, b in zip(corners, corners[1:] + corners[:1], strict=True)]
    band = muster('a = { side = "foes", preset = "peasant_levy", at = [0, 10], facing = 180 }', walls)
    places = [
        each.place for each in band.against(Opposition(band.most, 0)).encounter.fighters.values() if each.side == "foes"
    ]
    assert len(places) == 6
    assert all(abs(place.x) < 2.2 and 9 < place.y < 12.2 for place in places)


def test_one_who_is_dying_already_is_no_death_to_risk():
    cast = muster(BAND).cast
    dying = replace(cast.fighters["odo"], wounds=Wounds(effects=(Effect("mortal_wound", rounds=3),)))
    assert [each.id for each in members_of("party", cast.with_fighters({"odo": dying}))] == ["hugh"]
