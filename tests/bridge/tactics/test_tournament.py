"""The tournament runs, and is fair."""

from benchmark.tournament import matches
from benchmark.tournament.plain.tactician import Tactician
from benchmark.tournament.trials import SIDES, fought, mirror_match


def test_a_mirror_favours_neither_side():
    wins = fought(matches.MIRRORS["On foot"][1], 200, 0, dict.fromkeys(SIDES, Tactician)).wins
    assert abs(wins["north"] - wins["south"]) < 43  # three standard deviations


def test_the_tactics_beat_the_plain_ones_four_a_side():
    won, played = mirror_match(matches.MIRRORS["Four a side"][:1], 30, 0)
    assert won > played / 2
