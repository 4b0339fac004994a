import pytest

from rules_core import SeededDice, consider, read_action, resolve
from rules_core.odds import odds, parry_chart
from tests.rules_core.odds.situations import ATTACK, BOW, MAILED, PAIR, SWORD, at_odo, given, staged, suffers

WAIT = {"do": "manoeuvre"}


def chart(steps=(), **fighters):
    encounter, _, rules = staged([*steps, WAIT], **fighters)
    return parry_chart(encounter, "wulf", "odo", rules)


def harm_of(encounter, by, target, rules):
    found = odds(
        encounter, consider(encounter, read_action({"do": "attack", "by": by, "target": target}), rules), rules
    )
    return pytest.approx(found.hits)


@pytest.mark.parametrize("wulf", [SWORD, PAIR, {"weapon": "dane_axe"}, {"weapon": "dagger"}, {"weapon": "estoc"}])
@pytest.mark.parametrize("odo", [MAILED, PAIR, {"weapon": "flail"}, {"weapon": "halberd"}])
@pytest.mark.parametrize("state", [given(hits=60), given(close=True), given(must_parry=1), given(no_parry=1)])
def test_each_point_is_the_odds_of_both_attacks_once_that_parry_is_declared(wulf, odo, state):
    encounter, _, rules = staged([state, ATTACK], wulf=wulf, odo=odo)
    trades = parry_chart(encounter, "wulf", "odo", rules)
    assert len(trades) >= 8
    for trade in trades:
        stance = read_action({"do": "stance", "by": "wulf", "target": "odo", "parry": trade.parry})
        declared = resolve(encounter, stance, SeededDice(0), rules).encounter
        assert trade.dealt == harm_of(declared, "wulf", "odo", rules)
        assert trade.taken == harm_of(declared, "odo", "wulf", rules)


def test_it_runs_by_tens_to_the_whole_ob():
    assert [trade.parry for trade in chart(wulf=SWORD, odo=SWORD)] == [0, 10, 20, 30, 40, 50, 60, 70, 75]


def test_foes_not_yet_in_reach_are_charted_as_if_they_were():
    assert chart(wulf=SWORD, odo=SWORD, metres=8) == chart(wulf=SWORD, odo=SWORD)


def test_a_foe_who_has_spent_this_round_is_charted_for_the_next():
    assert chart([suffers(activity=0)], wulf=SWORD, odo=SWORD) == chart(wulf=SWORD, odo=SWORD)


def test_the_stunned_deal_no_harm():
    assert {trade.taken for trade in chart([suffers(stun=2)], wulf=SWORD, odo=SWORD)} == {0}
    assert {trade.dealt for trade in chart([given(stun=2)], wulf=SWORD, odo=SWORD)} == {0}


def test_only_a_shield_parries_an_archer():
    bare, shielded = (chart(wulf=SWORD | kit, odo=BOW, metres=30) for kit in ({}, {"shield": "round_shield"}))
    assert bare[0].taken == bare[-1].taken != 0
    assert shielded[0].taken > shielded[-1].taken


def test_a_horse_has_no_chart():
    encounter, _, rules = staged([at_odo("kick", by="mare")])
    assert parry_chart(encounter, "mare", "odo", rules) == []
