import pytest

from rules_core.menu import MENU
from tests.rules_core.odds.sampling import LIMIT, deviations
from tests.rules_core.odds.situations import SITUATIONS


@pytest.mark.parametrize("name", SITUATIONS)
def test_seeded_resolutions_fall_as_the_odds_say(name):
    assert {figure: off for figure, off in deviations(name, 1000).items() if off > LIMIT} == {}


def test_every_verb_that_rolls_has_a_situation():
    rolling = {kind().verb for kind in MENU if any(base.__name__ not in ("Solo", "Aimed") for base in planners(kind))}
    assert {make()[1].action.verb for make in SITUATIONS.values()} == rolling


def planners(kind):
    return [base for base in kind.__mro__ if "plan" in vars(base)]
