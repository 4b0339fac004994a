"""Whatever a fight comes to, every entry of every menu has odds that are probabilities."""

import random

import pytest
from msgspec.structs import replace

from rules_core import (
    Done,
    Encounter,
    Fighter,
    Place,
    RandomDice,
    Rulebook,
    consider,
    legal_actions,
    read_action,
    resolve,
)
from rules_core.odds import odds, parry_chart
from rules_core.state.fighter import Kit
from tests.rules_core.odds.situations import imported

SLACK = 1e-12


def brawl(rng, rules):
    sheets = [rng.choice(list(rules.presets.values())).sheet for _ in range(3)] + [rules.presets["courser"].sheet]
    return Encounter.of(
        Fighter(key, "ab"[at % 2], "", sheet, Place(at // 2, at % 2 * 1.5, facing=at % 2 * 180), Kit.of(sheet))
        for at, (key, sheet) in enumerate(zip("wxyz", sheets, strict=True))
    )


def assert_sound(outcomes):
    assert all(-SLACK <= chance <= 1 + SLACK for chance in outcomes.values())
    if "hit" in outcomes:
        assert outcomes["fumble"] + outcomes["miss"] + outcomes["hit"] == pytest.approx(1, abs=SLACK)
        assert outcomes["kill"] - SLACK <= outcomes["critical"] <= outcomes["hit"] + SLACK
        severities = [chance for name, chance in outcomes.items() if name.startswith("severity")]
        assert sum(severities) == pytest.approx(outcomes["critical"], abs=SLACK)


@pytest.mark.parametrize("seed", range(6))
def test_odds_are_sound_for_every_action_legal_or_forced(seed):
    rng, rules = random.Random(seed), imported() if seed % 2 else Rulebook.standard()
    encounter, checked = brawl(rng, rules), 0
    for step in range(30):
        by, foe = rng.sample(list(encounter.fighters), 2)
        menu = legal_actions(encounter, by, foe, rules)
        entries = [consider(encounter, replace(each.action, force=True), rules) for each in menu]
        for entry in entries:
            if found := odds(encounter, entry, rules):
                assert_sound(found.outcomes)
                checked += 1
        assert all(min(trade.dealt, trade.taken) >= 0 for trade in parry_chart(encounter, by, foe, rules))
        action = rng.choice([each.action for each in entries if not each.refusal])
        done = resolve(encounter, action if step % 6 else read_action({"do": "round"}), RandomDice(rng), rules)
        encounter = done.encounter if isinstance(done, Done) else encounter
    assert checked > 50
