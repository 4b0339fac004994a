import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bridge.errors import UserError
from bridge.scenario import BATTLE, parse_scenario, play
from bridge.text import LANGUAGES
from rules_core import VERBS, Rulebook

FIXTURES = Path(__file__).parents[3] / "fixtures" / "scenarios"
SCENARIOS = [BATTLE, *sorted(FIXTURES.glob("*.toml"))]
PAIR = """
[fighters.odo]
side = "franks"

[fighters.wulf]
side = "saxons"
at = [0, 1.5]
facing = 180
"""


def steps(*tables):
    return PAIR + "".join(f"[[steps]]\n{table}\n" for table in tables)


def fighters(text):
    return parse_scenario(text, Rulebook.standard()).encounter.fighters


def test_the_json_of_a_shot(steps_of):
    _, shot = steps_of((FIXTURES / "halted_archer.toml").read_bytes())
    assert (shot["do"], shot["status"]) == ("shoot", "done")
    assert shot["rolls"] == [
        {
            "name": "riding", "by": "bayan", "dice": [20], "total": 65,
            "lines": [{"rule": "SKL-1", "label": "Riding", "value": 45}],
        },
        {
            "name": "attack", "by": "bayan", "dice": [15], "table": "composite_bow", "total": 55,
            "lines": [
                {"rule": "SKL-1", "label": "Bows", "value": 80},
                {"rule": "MIS-3", "label": "The mount shifts", "value": -40},
            ],
        },
    ]  # fmt: skip
    ((key, bayan),) = shot["fighters"].items()
    assert (key, bayan["hits"], bayan["conditions"], bayan["weapon"]) == ("bayan", 80, ["mounted"], "composite_bow")


def test_a_refused_step_keeps_its_dice_and_the_run_goes_on(steps_of):
    *_, refused, after = steps_of(
        steps(
            'do = "round"\ndice = { odo.initiative = [5, 5], wulf.initiative = [1, 2], wulf.awareness = 50 }',
            'do = "close"\nby = "odo"\ntarget = "wulf"',
            'do = "grab"\nby = "odo"\ntarget = "wulf"\ndice = { resistance = [40] }',
            'do = "go_prone"\nby = "odo"',
        )
    )
    assert refused.pop("remedy")
    assert refused == {
        "do": "grab",
        "status": "refused",
        "rule": "GRP-3",
        "message": "Wulf offers no opening: you lead by 7 and need 15.",
    }
    assert after["fighters"]["odo"]["activity"] == 100


def test_a_resistance_has_needed_and_a_subtracted_die_is_negative(steps_of):
    (grab,) = steps_of(steps('do = "grab"\nby = "odo"\ntarget = "wulf"\nforce = true\ndice.resistance = [3, 96, 10]'))
    assert (grab["rolls"][0]["dice"], grab["rolls"][0]["needed"]) == ([3, -96, -10], 50)


def test_a_critical_has_its_shift_even_when_it_is_none(steps_of):
    text = steps('do = "strike"\nby = "odo"\ntarget = "wulf"\nforce = true\nmodifier = 200\ndice.attack = 50')
    critical = steps_of(text)[0]["rolls"][1]
    assert (critical["name"], critical["shift"]) == ("critical", 0)


def test_undo_and_redo_travel_until_a_new_step(steps_of):
    hits, undo, redo = 'do = "adjust"\nby = "odo"\nhits = {}'.format, 'do = "undo"', 'do = "redo"'
    played = steps_of(steps(undo, hits(70), hits(40), undo, undo, redo, hits(10), redo, undo))
    states = [step["fighters"]["odo"]["hits"] if step["status"] == "done" else "refused" for step in played]
    assert states == ["refused", 70, 40, 70, 100, 70, 10, "refused", 70]


def test_the_seed_gives_the_dice_that_the_file_does_not(steps_of):
    text = steps('do = "round"\ndice.odo.initiative = [4]')
    first, again, other = (steps_of(text, "--seed", seed)[0]["rolls"] for seed in ("1", "1", "2"))
    assert first == again != other
    assert first[0]["dice"][0] == other[0]["dice"][0] == 4


def test_defaults():
    sheet = fighters(PAIR)["odo"].sheet
    assert (sheet.hits, sheet.armour, sheet.height, sheet.db, sheet.helmet) == (100, 1, 1.75, 0, "none")
    assert (sheet.weapon, sheet.notable, sheet.saddle.cantle, sheet.saddle.stirrups) == (None, True, True, True)


def test_a_horse_has_a_gait_or_is_a_mount_and_places_its_rider():
    field = fighters(
        PAIR + 'mount = "mare"\n[fighters.mare]\nside = "a"\nat = [4, 5]\n[fighters.cob]\nside = "a"\ngait = "halt"'
    )
    assert [key for key, fighter in field.items() if fighter.sheet.horse] == ["mare", "cob"]
    assert field["wulf"].place.point == (4, 5)


def test_a_fighters_keys_are_laid_over_its_preset():
    knight = Rulebook.standard().presets["norman_knight"]
    sheet = fighters(PAIR + 'preset = "norman_knight"\nshield = ""\nskills.spears = [1, 2]')["wulf"].sheet
    assert (sheet.weapon, sheet.shield, sheet.skills["spears"].bonus) == (knight.weapon, None, 2)
    assert sheet.skills["riding"] == knight.skills["riding"]


def test_a_newcomer_is_written_like_any_fighter(steps_of):
    join = 'do = "join"\nfighter = { id = "hugh", side = "a", at = [3, 4], weapon = "spear" }'
    hugh = steps_of(steps(join, 'do = "go_prone"\nby = "hugh"'))[1]["fighters"]["hugh"]
    assert (hugh["weapon"], hugh["at"], hugh["conditions"]) == ("spear", [3, 4], ["prone"])


def test_cards_survive_a_pipe_with_a_narrow_code_page(tmp_path):
    command = [sys.executable, "-c", "from bridge.cli import main; main()", "play", "--data-dir", tmp_path]
    ran = subprocess.run(command, capture_output=True, env=os.environ | {"PYTHONIOENCODING": "cp1252"}, check=True)
    assert "Odo → Kursan" in ran.stdout.decode()


def test_a_file_saved_by_notepad_plays_the_same(steps_of):
    text = steps('do = "round"')
    assert steps_of(text.replace("\n", "\r\n").encode("utf-8-sig")) == steps_of(text)


@pytest.mark.parametrize("seed", range(8))
def test_the_bundled_battle_keeps_its_story(steps_of, seed):
    played = steps_of(None, "--seed", str(seed))
    assert {step["status"] for step in played} == {"done"}
    last = {step["do"]: step for step in played}
    assert last["shoot"]["rolls"][0]["lines"][0]["label"] == "Mounted archery"
    assert "MNT-2" in [line["rule"] for line in last["attack"]["rolls"][0]["lines"]]
    assert "mounted" not in last["unhorse"]["fighters"]["odo"]["conditions"]
    assert {"prone", "immobilised"} <= set(played[-1]["fighters"]["odo"]["conditions"])
    assert "prone" in played[-1]["fighters"]["kursan"]["conditions"]


def test_the_fixtures_carry_out_every_verb(steps_of):
    done = {step["do"] for file in SCENARIOS for step in steps_of(file.read_bytes()) if step["status"] == "done"}
    assert done == {*VERBS, "undo", "redo"}


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("file", SCENARIOS, ids=lambda file: file.stem)
def test_cards_show_no_key_or_unfilled_argument(estoc_play, file, language):
    printed = estoc_play(file.read_bytes(), "--lang", language)
    assert "╭─" in printed
    assert not re.findall(r"[a-z][._][a-z]|[{}]", printed)


LEVY = """
[fighters]
a = { side = "levy", notable = false }
b = { side = "levy", notable = false, at = [5, 0] }

[[steps]]
do = "round"
"""


@pytest.mark.parametrize(
    "dice", ['"a.awareness" = [42]', '"b.awareness" = [42]', '"a.awareness" = [42], "b.awareness" = [42]']
)
def test_a_shared_awareness_die_goes_under_any_sharers_name(steps_of, dice):
    (step,) = steps_of(f"{LEVY}dice = {{ {dice} }}")
    assert [roll["dice"] for roll in step["rolls"] if roll["name"].endswith("awareness")] == [[42], [42]]


def test_sharers_cannot_be_given_different_awareness_dice():
    text = LEVY + 'dice = { "a.awareness" = [42], "b.awareness" = [43] }'
    with pytest.raises(UserError, match=r"b\.awareness: this roll is shared with a\.awareness"):
        list(play(parse_scenario(text, Rulebook.standard())))
