"""ATK-4: which of the results in reach a blow takes."""

import pytest

from rules_core.book.tables import Critical
from rules_core.chapters.criticals import outcome

SCRATCH, MAULING = {"hits": 2}, {"hits": 90, "stun": 60, "bleeding": 20, "useless": "leg"}
KILL, SLOW_KILL, KNOCK_OUT, THREAT = {"dies_in": 0}, {"dies_in": 600}, {"unconscious": True}, {"may_die_in": 0}


@pytest.mark.parametrize(
    ("preference", "taken", "left"),
    [
        ("deadliest", KILL, KNOCK_OUT),
        ("deadliest", SLOW_KILL, MAULING),
        ("deadliest", KILL | {"prose": True}, SCRATCH | {"prose": True}),
        ("deadliest", THREAT, SCRATCH),
        ("deadliest", {"breaks": True}, SCRATCH),
        ("mildest", MAULING, SLOW_KILL),
        ("subduing", KNOCK_OUT, MAULING),
        ("subduing", KNOCK_OUT, KNOCK_OUT | SLOW_KILL),
        ("subduing", SCRATCH, KILL),
        ("subduing", SCRATCH, KNOCK_OUT | THREAT),
        ("subduing", THREAT, SLOW_KILL),
        ("subduing", SLOW_KILL, KILL),
    ],
)
def test_one_result_is_preferred_to_another_wherever_they_stand(preference, taken, left):
    low, high = (Critical(50, **taken), Critical(100, **left)), (Critical(50, **left), Critical(100, **taken))
    assert outcome(low, 53, 5, frozenset(), preference) == low[0]
    assert outcome(high, 48, 5, frozenset(), preference) == high[1]
