"""A step's answers are used, or they are an error."""

import pytest
from typer.testing import CliRunner

from bridge.cli import app
from bridge.errors import UserError
from tests.bridge.scenario.test_mistakes import ATTACK

SKILLED = ATTACK.replace('"arming_sword"', '"arming_sword"\nskills = { long_blades = [30, 100] }')
CRITICAL = SKILLED + "dice = { attack = [90], critical = [50] }\n"


@pytest.mark.parametrize("command", ["play", "odds", "simulate"])
def test_answers_that_nothing_asked_for_are_named(tmp_path, command):
    (file := tmp_path / "fight.toml").write_text(ATTACK + 'answers = { neck = "dead", "cell.1" = "11C" }')
    with pytest.raises(UserError, match=r'step 2, answers: .* nothing asked for "neck", "cell.1"; remove'):
        CliRunner().invoke(app, [command, str(file), "--data-dir", str(tmp_path / "data")], catch_exceptions=False)


def test_a_misspelt_answer_is_told_the_steps_choices(estoc_play):
    with pytest.raises(UserError, match=r'"critcal"; .* choices are critical'):
        estoc_play(CRITICAL + "answers = { critcal = 50 }")


def test_an_answer_must_be_among_the_options(estoc_play):
    assert "Critical" in estoc_play(CRITICAL + "answers = { critical = 50 }")
    with pytest.raises(UserError, match=r"answers\.critical: 100 is not offered; choose among .*50"):
        estoc_play(CRITICAL + "answers = { critical = 100 }")
