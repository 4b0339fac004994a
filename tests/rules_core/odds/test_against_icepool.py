import pytest
from icepool import Die
from msgspec.structs import replace

from rules_core import consider
from rules_core.odds import odds
from testkit.oracle import ExactAttack, Wound, chance, combined, figures, open_ended
from tests.rules_core.odds.situations import FEATS, SITUATIONS

MODIFIERS = (-260, -45, 0, 30, 190)


def situation(name, modifier=0):
    """Its plans, its odds, its target and its rules, with the GM's modifier."""
    encounter, entry, rules = SITUATIONS[name]()
    entry = consider(encounter, replace(entry.action, modifier=entry.action.modifier + modifier), rules)
    return entry.plans, odds(encounter, entry, rules), encounter.fighters["odo"], rules


def wounds(rules, blow, odo, modifier=0):
    worn = {*rules.armour[odo.sheet.armour - 1].pieces, *(["helmet"] if odo.sheet.helmet != "none" else [])}
    return ExactAttack(rules, blow, worn).wounds(blow.modifier + modifier)


def assert_same(found, expected):
    """An outcome that one side leaves out has no chance."""
    found = found.outcomes | {"hits": found.hits or 0, "percent": found.percent or 0}
    names = found.keys() | expected.keys()
    assert {name: found.get(name, 0) for name in names} == pytest.approx(
        {name: float(expected.get(name, 0)) for name in names}, rel=0, abs=1e-9
    )


def totals(plan):
    return open_ended() + plan.modifier


def between(die, least, most):
    return die.probability("<=", most) - die.probability("<", least)


def fails(contest):
    return totals(contest).probability("<", contest.needed)


@pytest.mark.parametrize("modifier", MODIFIERS)
@pytest.mark.parametrize("name", ["attack", "imported tables", "large creature", "bite"])
def test_a_blow_at_any_modifier(name, modifier):
    (blow,), found, odo, rules = situation(name, modifier)
    assert_same(found, figures(wounds(rules, blow, odo), odo.hits))
    assert sum(found.outcomes[verdict] for verdict in ("fumble", "miss", "hit")) == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    "name",
    ["attack on the wounded", "attack with no skill", "precise attack", "frenzied attack", "subduing attack",
     "stab from hiding", "shoot", "strike", "kick", "trample"],
)  # fmt: skip
def test_a_blow_of_each_kind(name):
    (blow,), found, odo, rules = situation(name)
    assert_same(found, figures(wounds(rules, blow, odo), odo.hits))


def test_the_second_weapon_strikes_unless_the_first_fumbles_or_kills():
    blows, found, odo, rules = situation("two weapons")
    both = combined(*(wounds(rules, blow, odo) for blow in blows), stops=lambda first: first.fumble or first.dead)
    assert_same(found, figures(both, odo.hits))


@pytest.mark.parametrize("modifier", [-60, 0])
@pytest.mark.parametrize("name", ["shoot from the saddle", "imported riding"])
def test_a_shot_after_the_riding_roll(name, modifier):
    (riding, blow), found, odo, rules = situation(name, modifier)

    def percent(total):
        """-1 is a shot lost."""
        if name == "imported riding":
            return -1 if total <= -40 or 0 < total <= 15 else imported_feat(total).percent
        return -1 if total <= -26 else min(100, max(0, total // 10 * 10))

    seat = totals(riding).map(percent)
    shots = seat.map(lambda achieved: Wound() if achieved < 0 else wounds(rules, blow, odo, min(0, achieved - 100)))
    assert_same(found, figures(shots, odo.hits) | {"fall": seat.probability(-1)})


def imported_feat(total):
    return next((feat for feat in FEATS if total <= feat.upto), FEATS[-1])


def falls(wound, rider):
    return wound.knock_down or wound.dead or wound.unconscious or wound.hits >= rider.hits


def test_a_rider_falls_when_knocked_down_or_out():
    (blow,), found, odo, rules = situation("attack on a rider")
    struck = wounds(rules, blow, odo)
    assert_same(found, figures(struck, odo.hits) | {"unhorsed": chance(struck, lambda wound: falls(wound, odo))})


def test_a_hook_also_unhorses_on_a_c_or_worse():
    (blow,), found, odo, rules = situation("hooked unhorsing")
    struck = wounds(rules, blow, odo)
    success = chance(struck, lambda wound: falls(wound, odo) or wound.severity >= "C")
    assert_same(found, figures(struck, odo.hits) | {"success": success, "unhorsed": success})


def test_a_shove_succeeds_on_a_critical():
    (blow,), found, odo, rules = situation("shove")
    expected = figures(wounds(rules, blow, odo), odo.hits)
    assert_same(found, expected | {"success": expected["critical"]})


def test_a_throw_may_grant_a_blow():
    (blow,), found, odo, rules = situation("throw")
    thrown = wounds(rules, blow, odo)
    follow_up = 0.13 * chance(thrown, lambda wound: not (wound.fumble or wound.dead))  # 13 ranks with knives
    assert_same(found, figures(thrown, odo.hits) | {"follow_up": follow_up})


def test_a_silent_kill_stabs_only_once_it_has_the_grip():
    (contest, blow), found, odo, rules = situation("silent kill")
    stab = (totals(contest) < contest.needed).if_else(wounds(rules, blow, odo), Die([Wound()]))
    assert_same(found, figures(stab, odo.hits) | {"success": fails(contest)})


@pytest.mark.parametrize("modifier", MODIFIERS)
@pytest.mark.parametrize("name", ["grab", "escape", "bare unhorsing", "hook a shield"])
def test_a_contest(name, modifier):
    (contest,), found, _, _ = situation(name, modifier)
    assert_same(found, {"success": fails(contest)})


@pytest.mark.parametrize("modifier", MODIFIERS)
def test_a_disarm_by_its_margin(modifier):
    (contest,), found, _, _ = situation("disarm", modifier)
    margin = totals(contest) - contest.needed
    spans = {"success": (-9999, -1), "at_feet": (-25, -1), "nearby": (-50, -26), "torn_away": (-9999, -51)}
    assert_same(found, {name: between(margin, *span) for name, span in (spans | {"riposte": (50, 9999)}).items()})


LOWEST, HIGHEST = -9999, 9999
HOLD = {
    "reversed": (LOWEST, -26), "lost": (-25, 4), "gripped": (5, 75), "held": (76, 90), "locked": (91, 110),
    "immobilised": (111, 175), "breakable": (176, HIGHEST), "success": (76, HIGHEST),
}  # fmt: skip
SPANS = {
    "hold": HOLD,
    "tighter hold": {
        "lost": (LOWEST, 4), "locked": (5, 110), "immobilised": (111, 175), "breakable": (176, HIGHEST),
        "success": (5, HIGHEST),
    },
    "static manoeuvre": {
        "spectacular_failure": (LOWEST, -26), "absolute_failure": (-25, 4), "failure": (5, 75),
        "partial_success": (76, 90), "near_success": (91, 110), "success": (111, HIGHEST),
        "absolute_success": (176, HIGHEST),
    },
    "cut a haft": {"success": (LOWEST, 100)},
    "break a shield": {"success": (LOWEST, 100)},
    "sneak": {"success": (LOWEST, 75)},
    "first aid": {"success": (76, HIGHEST)},
}  # fmt: skip


@pytest.mark.parametrize("modifier", MODIFIERS)
@pytest.mark.parametrize("name", SPANS)
def test_a_roll_read_in_bands(name, modifier):
    (plan,), found, _, _ = situation(name, modifier)
    total = totals(plan)
    assert_same(found, {outcome: between(total, *span) for outcome, span in SPANS[name].items()})


@pytest.mark.parametrize(
    ("name", "fall", "percent"),
    [
        ("disengage", -26, lambda total: min(150, max(0, total // 10 * 10))),
        ("moving manoeuvre", -40, lambda total: imported_feat(total).percent),
    ],
)
def test_a_moving_manoeuvre(name, fall, percent):
    (plan,), found, _, _ = situation(name)
    achieved = totals(plan).map(percent)
    expected = {"success": between(achieved, 100, 150), "partial": between(achieved, 1, 99), "percent": achieved.mean()}
    assert_same(found, expected | {"fall": totals(plan).probability("<=", fall)})
