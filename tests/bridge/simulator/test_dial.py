"""The dial's search, against invented fights whose risks are known; and `estoc balance`."""

import json
import os
import signal
from random import Random

import pytest
from typer.testing import CliRunner

from bridge.cli import app
from bridge.errors import UserError
from bridge.scenario import parse_scenario
from bridge.simulator import dial_words, muster, running, scenarios
from bridge.simulator.dial import FRESH, findings
from bridge.simulator.dial_settings import read_risk
from bridge.simulator.fighting import Ending
from bridge.simulator.muster import Muster
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Rulebook

BRAWL = """
[fighters]
odo = { side = "franks", preset = "man_at_arms", skills.long_blades = [30, 200], weapon = "arming_sword" }
thief1 = { side = "thieves", hits = 5, weapon = "dagger", at = [0, 1.5], facing = 180, notable = false }
"""


def turned(chance_of_death, risk=0.1):
    """The findings, if a death has this chance for (foes, bonus, whether the dice are a check's); and the fights."""
    rehearsal = scenarios.rehearse(parse_scenario(BRAWL, Rulebook.standard()))
    foes, fought = Muster(rehearsal.setup, rehearsal.cast, "franks"), []

    def fight(task):
        fought.append(task)
        dead = ("odo",) if Random(task[1]).random() < chance_of_death(*task[0], task[1] >= FRESH) else ("thief1",)
        return Ending("thieves" if "odo" in dead else "franks", 1, dead, dead, False)

    foes.fight = fight
    *_, found = findings(foes, risk, workers=1)
    voice = Speaker().to(Viewer.as_gm(rehearsal.cast))
    return found, fought, " ".join((dial_words.verdict(voice, found), *dial_words.grounds(voice, found)))


def test_it_finds_the_most_foes_then_the_highest_bonus_and_checks_them_on_fresh_dice():
    found, fought, said = turned(lambda foes, bonus, fresh: foes > 3 or (foes == 3 and bonus > 20))
    assert (found.answer.opposition, found.answer.fights, found.failed_checks) == ((3, 20), 200, [])
    assert len({number for _, number in fought if number >= FRESH}) == 200
    assert len(set(fought)) == len(fought) == found.fights < 1200
    assert "3 × Thief, at +20" in said


def test_one_more_foe_at_a_penalty_is_stronger_if_it_comes_closer_to_the_risk():
    found, *_ = turned(lambda foes, bonus, fresh: 0 if foes < 3 else 0.2 if foes == 3 and bonus <= -20 else 1, risk=0.5)
    assert found.answer.opposition == (3, -20)


def test_a_failed_check_is_told_and_the_dial_steps_down():
    found, _, said = turned(lambda foes, bonus, fresh: foes > 2 or (foes == 2 and bonus > (0 if fresh else 10)))
    assert ([check.opposition for check in found.failed_checks], found.answer.opposition) == ([(2, 10)], (2, 0))
    assert "Stepped down from 2 × Thief, at +10" in said


@pytest.mark.parametrize("risk", [0.01, 0.05, 0.3, 0.99])
def test_the_answers_whole_interval_is_under_the_risk(risk):
    found, *_ = turned(lambda foes, bonus, fresh: 0.04 * foes * 2 ** (bonus / 8), risk)
    assert found.answer.risk_interval[1] <= risk


def test_it_says_when_nothing_is_under_the_risk_and_when_everything_is():
    found, _, said = turned(lambda *_: 1)
    assert (found.answer, found.stage) == (None, "done")
    assert "No opposition" in said
    assert "Even 1 × Thief, at −50" in said
    assert "goes no higher" in turned(lambda *_: 0)[2]


@pytest.mark.parametrize(
    ("text", "share"), [("5", 0.05), (" 5 %", 0.05), ("5\u202f%", 0.05), ("2,5", 0.025), ("99", 0.99)]
)
def test_a_risk_is_read_as_people_write_it(text, share):
    assert read_risk(text, Speaker()) == share


@pytest.mark.parametrize("text", ["0", "150", "100", "", "-5", "nan", "1e1", "0.5 %", "five"])
def test_a_risk_that_is_no_percentage_in_range_is_refused(text):
    with pytest.raises(UserError, match="from 1 to 99"):
        read_risk(text, Speaker())


def test_a_fraction_is_not_guessed_at():
    with pytest.raises(UserError, match=r"did you mean 5\?"):
        read_risk("0,05", Speaker())


@pytest.fixture
def estoc(tmp_path):
    def run(command, *options, text=BRAWL):
        (tmp_path / "fight.toml").write_text(text)
        arguments = [command, str(tmp_path / "fight.toml"), "--data-dir", str(tmp_path), *map(str, options)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False)

    return run


def test_a_seed_gives_one_result_on_any_number_of_workers(estoc, monkeypatch):
    monkeypatch.setattr(muster, "MOST_FOES", 2)
    alone, shared = (
        estoc("balance", "--side", "Franks", "--risk", 50, "--json", "--workers", n).stdout for n in (1, 2)
    )
    assert alone == shared
    answer = json.loads(alone)["answer"]
    assert answer["kinds"] == [{"name": "Thief", "like": "thief1", "count": 2}]
    assert answer["death"] <= answer["death_interval"][1] <= 0.5


@pytest.mark.parametrize(
    ("side", "text", "message"),
    [
        ("picts", BRAWL, "no side “picts”; the sides are franks and thieves"),
        ("franks", BRAWL.replace("thieves", "franks"), "nobody to fight"),
        ("franks", BRAWL.replace("thieves", "neutral"), "no foe to vary"),
        ("thieves", BRAWL.replace("hits = 5", 'conditions = ["surrendered"]'), "Nobody of"),
        ("thieves", BRAWL.replace("hits = 5", 'conditions = ["dead"]'), "Nobody of"),
    ],
)
def test_a_party_that_cannot_be_used_is_refused(estoc, side, text, message):
    with pytest.raises(UserError, match=message):
        estoc("balance", "--side", side, text=text)


@pytest.mark.skipif(os.name == "nt", reason="A process cannot send itself Ctrl+C there")
@pytest.mark.parametrize(("command", "module"), [(("simulate",), running), (("balance", "--side", "franks"), muster)])
def test_ctrl_c_prints_what_is_known(estoc, monkeypatch, command, module):
    fight_out = module.fight_out

    def interrupted(setup, number):
        if number == 4:
            os.kill(os.getpid(), signal.SIGINT)
        return fight_out(setup, number)

    monkeypatch.setattr(module, "fight_out", interrupted)
    result = estoc(*command, "--workers", 1, "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["fights"], report["stopped"]) == (130, 5, True)
    assert "5 combats" in " ".join(estoc(*command, "--workers", 1, "--lang", "fr").stdout.split())
