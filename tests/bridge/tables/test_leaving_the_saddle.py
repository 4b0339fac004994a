"""A fumble that parts a rider from the saddle, with no word for a fall."""

import pytest

from tests.bridge.tables.test_in_play import FUMBLE, RIDER, after, scenario, worded


@pytest.mark.parametrize(
    ("text", "unseated"),
    [
        ("The girth parts, and you leave the saddle. Suffer a 'B' krush critical.", True),
        ("Vous quittez la selle. Vous subissez un critique B.", True),
        ("The saddle bow meets your chin. Suffer a 'B' krush critical.", False),
        ("You do not leave the saddle. Suffer a 'B' krush critical.", False),
    ],
)
def test_a_critical_taken_on_leaving_the_saddle_is_a_fall(estoc, text, unseated):
    for name in ("krush", "slash"):
        worded(estoc, "critical", name, "Foe takes 9 hits.")
    worded(estoc, "fumble", "mounted", text)
    rider = after(estoc, scenario(estoc, FUMBLE, RIDER))["fighters"]["ada"]
    assert (rider["hits"], rider["conditions"]) == (91, ["prone" if unseated else "mounted"])
