"""What the odds keep from one query to the next."""

from msgspec.structs import replace

from rules_core import Rulebook
from rules_core.chances.dice import MOST_REMEMBERED, remembered


def test_what_is_in_use_outlasts_a_flood_of_other_results():
    rules, worked_out = replace(Rulebook.standard()), []

    def work_out():
        worked_out.append("sword")
        return "cells"

    for other in range(3 * MOST_REMEMBERED):
        assert remembered(rules, "sword", work_out) == "cells"
        remembered(rules, other, list)
    assert worked_out == ["sword"]
    assert len(rules.memo) == MOST_REMEMBERED
