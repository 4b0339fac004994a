import json
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from bridge.cli import app
from bridge.errors import UserError

SKIRMISH = """
[fighters]
odo = { side = "franks", preset = "norman_knight", mount = "grey", name = "[red]Odo\\u001b" }
grey = { side = "franks", preset = "destrier" }
wulf = { side = "danes", preset = "huscarl", at = [0, 20] }
orm = { side = "danes", preset = "wrestler", at = [3, 20] }
edda = { side = "danes", preset = "english_longbowman", at = [0, 40], parry_share = 50, tactic = "hold" }
"""


@pytest.fixture
def estoc(tmp_path):
    def run(text, *options):
        (tmp_path / "fight.toml").write_text(text)
        arguments = ["simulate", str(tmp_path / "fight.toml"), "--data-dir", str(tmp_path), *map(str, options)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def test_the_json_accounts_for_every_fight(estoc):
    report = json.loads(estoc(SKIRMISH, "--fights", 20, "--json").stdout)
    assert report["wins"].keys() == {"franks", "danes"}
    assert report["fights"] == sum(report["wins"].values()) + report["draws"] == sum(report["rounds"].values()) == 20
    rounds = sorted(int(number) for number, count in report["rounds"].items() for _ in range(count))
    assert report["median_rounds"] == rounds[9]
    assert all(low <= report["wins"][side] / 20 <= high for side, (low, high) in report["intervals"].items())
    assert all(0 <= each["death"] <= each["out"] <= 1 for each in report["fighters"].values())
    assert report["fighters"]["odo"]["out"] >= report["wins"]["danes"] / 20
    assert [each["tactic"] for each in report["fighters"].values()] == ["charge", None, "close_in", "grapple", "hold"]
    assert report["gm_ruling"] == 0


def test_a_seed_gives_one_result_in_this_process_or_in_several(estoc, tmp_path):
    (tmp_path / "house-rules.toml").write_text("[presets.huscarl]\nhits = 1")
    alone = estoc(SKIRMISH, "--fights", 12, "--seed", 7, "--workers", 1, "--json").stdout
    options = ["--data-dir", tmp_path, "--fights", "12", "--seed", "7", "--workers", "3", "--json"]
    command = [sys.executable, "-c", "from bridge.cli import main; main()", "simulate", tmp_path / "fight.toml"]
    shared = subprocess.run([*command, *options], capture_output=True, text=True, check=True, timeout=120)
    assert (shared.stdout, shared.stderr) == (alone, "")
    other = json.loads(estoc(SKIRMISH, "--fights", 12, "--seed", 8, "--json").stdout)
    assert other | {"seed": 7} != json.loads(alone)


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", ["3 fights", "95% interval", "Hold its ground", "Rounds"]), ("fr", ["3 combats", "Victoires", "Lutter"])],
)
def test_the_tables_are_in_either_language_and_a_name_stays_text(estoc, language, words):
    printed = estoc(SKIRMISH, "--fights", 3, "--lang", language).stdout
    assert all(word in printed for word in (*words, "[red]Odo"))
    assert "\x1b" not in printed


def test_one_who_joins_in_a_step_is_reported(estoc):
    text = """
    fighters.odo = { side = "franks", preset = "huscarl" }
    steps = [{ do = "join", fighter = { id = "orm", side = "danes", at = [0, 2], hits = 1 } }]
    """
    report = json.loads(estoc(text, "--fights", 2, "--json").stdout)
    assert (report["wins"], report["fighters"]["orm"]["out"]) == ({"franks": 2, "danes": 0}, 1)


def test_sides_and_tactics_are_those_that_the_steps_leave(estoc):
    text = """
    fighters.odo = { side = "franks", preset = "norman_knight" }
    fighters.grey = { side = "franks", preset = "destrier" }
    fighters.orm = { side = "franks", preset = "huscarl", at = [0, 20] }
    steps = [{ do = "adjust", by = "odo", mount = "grey" }, { do = "adjust", by = "orm", side = "danes" }]
    """
    report = json.loads(estoc(text, "--fights", 2, "--json").stdout)
    assert report["wins"].keys() == {"franks", "danes"}
    assert (report["fighters"]["odo"]["tactic"], report["refused"]) == ("charge", [])


@pytest.mark.parametrize(("language", "words"), [("en", "Step 1 was refused"), ("fr", "1 a été refusée")])
def test_a_refused_step_is_named(estoc, language, words):
    text = SKIRMISH + '[[steps]]\ndo = "stance"\nby = "wulf"\nparry = 200'
    report = json.loads(estoc(text, "--fights", 1, "--json").stdout)
    assert report["refused"] == [{"step": 1, "do": "stance", "rule": "ATK-3"}]
    assert words in estoc(text, "--fights", 1, "--lang", language).stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('fighters = { a = { side = "x" }, b = { side = "y", gait = "halt" } }', "nobody to fight"),
        ('fighters.a = { side = "x", tactic = "charg" }', r'fighters\.a\.tactic: .*did you mean "charge"'),
        ('fighters.a = { side = "x", parry_share = 101 }', r"fighters\.a\.parry_share: .*100"),
    ],
)
def test_a_mistake_is_named(estoc, text, message):
    with pytest.raises(UserError, match=rf"fight\.toml.*{message}"):
        estoc(text)


@pytest.mark.parametrize("option", [("--fights", 0), ("--fights", 1_000_001), ("--workers", 0)])
def test_a_count_out_of_bounds_is_refused(estoc, option):
    assert estoc(SKIRMISH, *option).exit_code == 2
