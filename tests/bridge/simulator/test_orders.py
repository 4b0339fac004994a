"""What docs/tactics.md says that fighters do."""

from itertools import pairwise

import pytest

from benchmark.tournament import matches
from rules_core.state.walls import Wall

POST = 'fighters.b = { side = "b", at = [0, %s], hits = 60, weapon = "club", tactic = "hold" }\n'


def against_a_post(fighter, metres=1.5, more=""):
    """`a` against a foe who stays where he is, and can hardly hit."""
    return f'fighters.a = {{ side = "a", {fighter} }}\n{POST % metres}{more}'


def deeds(done, by="a"):
    return [action for action, _ in done if action.by == by and action.verb not in ("stance", "face")]


def verbs(done, by="a"):
    return [action.verb for action in deeds(done, by)]


def test_closing_in_stops_short_of_a_blow_that_it_could_not_answer_and_then_charges(forecast, done):
    forecast(against_a_post('preset = "huscarl"', 37.8), 1)
    move, charge = deeds(done)[:2]
    assert 10 < 37.8 - move.to[1] < 16.25  # room for a sprint (MOV-2), and time for the blow after a run (MOV-1)
    assert charge.verb == "charge"
    assert "move" not in verbs(done, "b")


def test_an_archer_shoots_until_the_quiver_is_empty_then_draws_a_blade(forecast, done):
    forecast(against_a_post('preset = "english_longbowman", ammunition = 2', 150), 1)
    acts = verbs(done)
    assert done[-1][1].encounter.fighters["a"].kit.shots == 2
    assert acts.index("shoot") < acts.index("draw")


def test_a_crossbowman_plants_his_pavise_to_shoot(forecast, done):
    forecast(against_a_post('preset = "genoese_crossbowman"', 30), 1)
    assert verbs(done)[:2] == ["plant_shield", "shoot"]


def test_a_two_handed_weapon_takes_the_place_of_the_shield(forecast, done):
    forecast(against_a_post('preset = "huscarl", shield = "round_shield"'), 1)
    assert verbs(done)[:2] == ["drop", "attack"]


def test_told_to_keep_off_it_throws_all_but_its_last_weapon(forecast, done):
    fighter = 'weapon = "javelin", carried = ["javelin"], skills = { javelins = [10, 0] }, tactic = "keep_off"'
    forecast(against_a_post(fighter, 20), 1)
    assert list(dict.fromkeys(verbs(done)))[:3] == ["shoot", "draw", "charge"]


HORSE = 'fighters.horse = { side = "a", preset = "courser" }'


def test_a_horse_archer_ends_each_turn_beyond_a_footmans_sprint(forecast, done):
    forecast(against_a_post('preset = "avar_horse_archer", mount = "horse"', 30, HORSE).replace("hold", "close_in"), 3)
    places = [outcome.encounter.fighters for action, outcome in done if action.verb == "shoot"]
    assert places
    fit = [each for each in places if each["a"].mount and not (each["b"].stunned or each["b"].out)]
    assert all(each["a"].place.distance(each["b"].place) > 46.5 for each in fit)


def test_a_knight_strikes_in_passing_with_his_lance_couched(forecast, done):
    forecast(against_a_post('preset = "norman_knight", mount = "horse"', 80, HORSE), 1)
    blow = next(outcome for action, outcome in done if (action.by, action.verb) == ("a", "charge"))
    assert blow.rolls[0].table == "lance"
    assert blow.encounter.fighters["a"].place.y > 90


def test_a_shooter_aims_at_the_horse_of_a_rider_in_mail(forecast, done):
    archer = 'fighters.b = { side = "b", preset = "english_longbowman", at = [0, 100] }'
    forecast(f'fighters.a = {{ side = "a", preset = "norman_knight", mount = "horse" }}\n{HORSE}\n{archer}', 1)
    assert deeds(done, "b")[0].target == "horse"


def test_a_wrestler_closes_grabs_and_holds(forecast, done):
    assert forecast(against_a_post('preset = "wrestler"'), 5).wins["a"] == 5
    wrestling = [verb for verb in verbs(done) if verb not in ("strike", "move")]
    assert list(dict.fromkeys(wrestling))[:3] == ["close", "grab", "hold"]


@pytest.mark.parametrize(("orders", "parry"), [("parry_share = 50", 40), ("parry_share = 0", 0)])
def test_the_parry_is_a_share_of_the_ob(forecast, done, orders, parry):
    forecast(against_a_post(f'weapon = "spatha", skills = {{ long_blades = [12, 80] }}, {orders}'), 1)
    assert next(action.parry for action, _ in done if (action.by, action.verb) == ("a", "stance")) == parry


def test_a_declared_parry_stands(forecast, done):
    forecast(against_a_post('preset = "huscarl"', more='steps = [{ do = "stance", by = "a", parry = 33 }]'), 1)
    blow = next(outcome for action, outcome in done if (action.by, action.verb) == ("a", "attack"))
    assert ("own_parry", -33) in [(line.key, line.value) for line in blow.rolls[0].lines]


def test_a_disarmed_fighter_draws_another_weapon_or_picks_its_own_up(forecast, done):
    drop = 'steps = [{ do = "drop", by = "a" }]'
    for fighter, verb in (('preset = "huscarl"', "draw"), ('preset = "huscarl", carried = []', "pick_up")):
        done.clear()
        forecast(against_a_post(fighter, more=drop), 1)
        assert verbs(done)[:2] == ["drop", verb]


def test_nobody_goes_for_a_hidden_foe_before_it_strikes(forecast, done):
    forecast(against_a_post('preset = "cutthroat", conditions = ["hidden"]', 20).replace('"hold"', '"close_in"'), 1)
    order = [(action.by, action.is_attack) for action, _ in done]
    assert all(by != "b" for by, _ in order[: order.index(("a", True))])


def test_several_surround_one(forecast, done):
    mob = "".join(f'fighters.{key} = {{ side = "a", weapon = "club", at = [0, -3] }}\n' for key in "xyz")
    forecast(mob + POST % 0, 1)
    fighters = [outcome for action, outcome in done if action.verb == "move"][2].encounter.fighters
    assert all(fighters[one].place.distance(fighters[other].place) >= 1 for one, other in ("xy", "yz", "xz"))


def test_the_way_is_round_a_wall_and_never_through_its_joint(forecast, done):
    walls = "scene.walls = [{ a = [-9, 5], b = [0.2, 5] }, { a = [0.2, 5], b = [6, 5] }]"
    assert forecast(against_a_post('preset = "huscarl"', 10, walls), 1).wins["a"] == 1
    move = deeds(done)[0]
    assert all(6 < x < 7 for x, _ in move.path)
    assert not any(Wall((-9, 5), (6, 5)).crossing(*leg) for leg in pairwise([(0, 0), *move.path, move.to]))


def test_a_closed_room_makes_a_draw(forecast):
    corners = [[-3, -3], [3, -3], [3, 3], [-3, 3], [-3, -3]]
    walls = ", ".join(f"{{ a = {a}, b = {b} }}" for a, b in pairwise(corners))
    assert forecast(against_a_post('preset = "huscarl"', 10, f"scene.walls = [{walls}]"), 1).draws == 1


def test_an_archer_with_a_friend_in_the_way_shoots_at_another_foe(forecast, done):
    friend = 'fighters.f = { side = "a", at = [0, 10], weapon = "club", tactic = "hold" }\n'
    other = 'fighters.c = { side = "b", at = [20, 20], weapon = "club", tactic = "hold" }\n'
    forecast(against_a_post('preset = "english_longbowman"', 20, friend + other), 1)
    assert deeds(done)[0].target == "c"


def test_a_brawl_under_subdue_leaves_nobody_dead(forecast):
    found = forecast(matches.BRAWL, 10)
    assert (sum(found.wins.values()), sum(found.dead.values())) == (10, 0)
