"""Whichever field names a fighter, a player learns nothing of one that is hidden."""

import pytest

from bridge.text import Speaker
from testkit.client import ANA


@pytest.mark.parametrize("foe", ["wulf", "nobody"])
def test_a_hidden_foe_in_a_split_parry_is_refused_as_one_that_does_not_exist(fight, foe):
    fight.put("wulf", hidden=True)
    reply = fight.act("stance", "aude", sender=ANA, parry=20, split={foe: 10})
    assert (reply["status"], reply["text"]) == ("refused", Speaker().say("daemon.no_token"))
