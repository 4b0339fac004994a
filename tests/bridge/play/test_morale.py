"""Morale at the table: the GM is offered the result, and the players learn nothing until it is applied."""

import pytest

from testkit.client import ANA, SWORDSMAN, done
from testkit.setup_window import nodes


@pytest.fixture
def wavering(table):
    """Round 2 has begun, and Wulf, who has lost half his hits, cannot pass his roll."""
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
    table.enlist("wulf", 0, 1.5, 180, "danes", SWORDSMAN | {"notable": False, "morale": -900})
    table.next_round()
    table.do("adjust", "wulf", hits=500)
    table.next_round()
    return table


def test_the_gm_is_offered_the_flight(wavering):
    assert not wavering.states["wulf"]["defeated"]
    (notice,) = (show for show in wavering.shows if "Morale: Wulf flees" in show["text"])
    assert (notice["gms"], notice["users"]) == (True, [])
    (button,) = (each for each in nodes(wavering.view("gm"), "button") if each["label"] == "Morale: Wulf flees")
    assert wavering.ask("press", ANA, button=button["intent"]["button"])["status"] == "refused"
    done(wavering.ask("press", button=button["intent"]["button"]))
    assert "Wulf flees." in wavering.last_card["html"]
    assert wavering.states["wulf"]["defeated"]


def test_players_read_nothing_of_the_roll(wavering):
    read = str([wavering.documents(), *(wavering.view(name, ANA) for name in ("report", "chronicle", "reminder"))])
    assert [word for word in ("orale", "heart", "flees") if word in read] == []


def test_a_round_asked_for_outright_imposes_nothing_either(wavering):
    wavering.do("end_fight")
    wavering.do("round")
    assert not wavering.states["wulf"]["defeated"]
