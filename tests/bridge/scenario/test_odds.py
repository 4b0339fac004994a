import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bridge.cli import app
from bridge.errors import UserError
from bridge.text import Speaker
from rules_core.odds import odds
from tests.rules_core.odds.situations import SITUATIONS

MANUAL = (Path(__file__).parents[3] / "docs/odds.md").read_text(encoding="utf-8")
FIGHTERS = """
[fighters.wulf]
side = "saxons"
name = "[red]Wulf"
weapon = "arming_sword"
skills = { long_blades = [10, 60] }
[fighters.odo]
side = "franks"
at = [0, 1.5]
facing = 180
weapon = "arming_sword"
skills = { long_blades = [5, 40] }
"""
OPENING = '[[steps]]\ndo = "adjust"\nby = "wulf"\ntarget = "odo"\nopening = true\n'


def step(verb, more=""):
    return f'[[steps]]\ndo = "{verb}"\nby = "wulf"\ntarget = "odo"\n{more}\n'


@pytest.fixture
def estoc_odds(tmp_path):
    def run(text, *options):
        (file := tmp_path / "fight.toml").write_text(text, encoding="utf-8")
        arguments = ["odds", str(file), *options, "--data-dir", str(tmp_path / "data")]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).output

    return run


def test_an_attack_fumbles_misses_or_hits_whatever_dice_its_step_gives(estoc_odds):
    found = json.loads(estoc_odds(FIGHTERS + step("attack", "dice = { attack = [50] }"), "--json"))
    outcomes = found["outcomes"]
    assert outcomes["fumble"] == 0.02  # a sword's 3, less 1 for 10 ranks
    assert outcomes["fumble"] + outcomes["miss"] + outcomes["hit"] == pytest.approx(1, abs=1e-12)
    assert 0 < outcomes["critical"] < outcomes["hit"]
    assert found["expected_hits"] > 0
    assert [(roll["name"], roll["modifier"]) for roll in found["rolls"]] == [("attack", 60)]


def test_the_earlier_steps_are_played_first(estoc_odds):
    found = json.loads(estoc_odds(FIGHTERS + OPENING + step("disarm"), "--json"))
    assert found["rolls"][0]["needed"] == 65  # 10 ranks against 5
    assert found["outcomes"]["success"] == 0.64


@pytest.mark.parametrize(
    ("language", "words"), [("en", "Step 1 was refused (ATK-3)"), ("fr", "1 a été refusée (ATK-3)")]
)
def test_an_earlier_step_that_is_refused_is_named(estoc_odds, language, words):
    text = FIGHTERS + step("stance", "parry = 61") + step("attack")  # one more than his OB
    assert json.loads(estoc_odds(text, "--json"))["refused"] == [{"step": 1, "do": "stance", "rule": "ATK-3"}]
    assert words in estoc_odds(text, "--lang", language)


def test_what_rolls_nothing_is_sure(estoc_odds):
    assert json.loads(estoc_odds(FIGHTERS + OPENING + step("close"), "--json"))["outcomes"] == {"success": 1}


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ("", "has no steps"),
        ('[[steps]]\ndo = "round"', 'step 1: "round" has no odds'),
        ('[[steps]]\ndo = "undo"', 'step 1: "undo" has no odds'),
        (step("disarm"), r'step 1: "disarm" is refused \(DIS-1\)'),
    ],
)
def test_with_no_odds_to_give_it_says_why(estoc_odds, steps, message):
    with pytest.raises(UserError, match=message):
        estoc_odds(FIGHTERS + steps)


def test_a_name_stays_text(estoc_odds):
    assert "[red]Wulf → Odo" in estoc_odds(FIGHTERS + step("attack"))


def test_a_slim_chance_reads_as_neither_none_nor_sure(estoc_odds):
    printed = estoc_odds(FIGHTERS + OPENING + step("disarm", "modifier = 300"))
    assert re.search(r"Success +> 99\.9%", printed)
    assert re.search(r"Foe gains an opening +< 0\.1%", printed)


def test_the_manual_s_example_prints_what_it_shows(estoc_odds):
    scenario, printed = re.findall(r"```(?:toml|text)\n(.*?)```", MANUAL, re.DOTALL)[:2]
    assert estoc_odds(scenario) == printed


def test_every_outcome_has_its_words_and_a_place_in_the_manual():
    names = {name for make in SITUATIONS.values() for name in odds(*make()).outcomes}
    assert {name for name in names if not Speaker().knows(f"odds.{name}")} == set()
    assert {name for name in names if f"`{name}`" not in MANUAL and not name.startswith("severity")} == set()
