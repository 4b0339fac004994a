"""A mistake in a scenario is one sentence that names the file, the place and the remedy."""

import subprocess
import sys

import pytest

from bridge.errors import UserError

DUEL = """
[fighters.odo]
side = "franks"
weapon = "arming_sword"

[fighters.wulf]
side = "saxons"
at = [0, 1.5]
facing = 180
"""
ATTACK = DUEL + '[[steps]]\ndo = "round"\n[[steps]]\ndo = "attack"\nby = "odo"\ntarget = "wulf"\n'


def step(text):
    return f"{DUEL}[[steps]]\n{text}"


MISTAKES = [
    ("", "there is no fighter; add one"),
    ("[fighters.odo\n", "line 1"),
    ("[fighter.odo]", 'unknown key "fighter"; did you mean "fighters"?'),
    ("[fighters.odo]\nhits = 3", "fighters.odo: missing the key side"),
    (DUEL + "armor = 3", 'fighters.wulf.armor: unknown key "armor"; did you mean "armour"?'),
    (DUEL + "armour = 21", "fighters.wulf.armour: expected int <= 20"),
    (DUEL + "height = nan", "fighters.wulf.height"),
    (DUEL + 'weapon = "daggger"', 'fighters.wulf.weapon: unknown weapon "daggger"; did you mean "dagger"?'),
    (DUEL + 'preset = "huskarl"', 'did you mean "huscarl"?'),
    (DUEL + 'conditions = ["stuned"]', 'did you mean "stunned"?'),
    (
        DUEL + "skills = { wresling = [1, 5] }",
        'fighters.wulf.skills: unknown skill "wresling"; did you mean "wrestling"?',
    ),
    (DUEL + 'mount = "mare"', 'fighters.wulf.mount: unknown fighter "mare"'),
    (DUEL + 'mount = "wulf"', "is a rider itself"),
    (DUEL + '[scene]\nlight = "drak"', 'scene.light: unknown value "drak"; did you mean "dark"?'),
    (step('by = "odo"'), 'step 1: missing the key "do"'),
    (step('do = "atack"'), 'step 1, do: unknown verb "atack"; did you mean "attack"?'),
    (step('do = "attack"\nby = "oddo"'), 'step 1, by: unknown fighter "oddo"; did you mean "odo"?'),
    (step('do = "attack"\ntarget = "odo"'), 'step 1: missing the key "by"'),
    (step('do = "attack"\nby = "odo"\ntaget = "wulf"'), 'did you mean "target"?'),
    (step('do = "draw"\nby = "odo"\nitem = "dager"'), 'step 1, item: unknown item "dager"; did you mean "dagger"?'),
    (step('do = "undo"\nby = "odo"'), 'step 1, by: "undo" takes no other key'),
    (ATTACK + "dice = [5]", "step 2, dice: name each roll"),
    (ATTACK + "dice = { attack = [101] }", "step 2, dice.attack: 101 is not on a d100"),
    (ATTACK + "dice = { attack = [20, 30] }", "step 2, dice.attack: left over: 30"),
    (ATTACK + "dice = { attack = [20], hold = [30] }", "step 2, dice.hold: left over: 30"),
    (DUEL + 'elevation = "high"', "fighters.wulf.elevation: expected float, got str; correct it."),
    ('[fighters.""]\nside = "a"', "its id is empty"),
    (step('do = "join"\nfighter.side = "a"'), 'step 1, fighter: missing the key "id"'),
    (step('do = "join"\nfighter = { id = "h", side = "a", tactic = "hold" }'), "fighter.tactic: a newcomer takes no"),
    (step('do = "join"\nfighter = { id = "h", side = "a", parry_share = 0 }'), "parry_share: a newcomer takes no"),
    (DUEL + '[[steps]]\ndo = "undo"\n' * 10_001, "at most 10000 steps"),
    ("a = " + "[" * 2000, "too deeply"),
    ("\n" + "a." * 100_000 + "a = 1", "line 2: a key has more than 32 parts"),
    (b"# \xe9", "is not UTF-8"),
    (b"#" * (4 * 2**20 + 1), "at most 4 MiB"),
    ("".join(f'[fighters.f{n}]\nside = "a"\n' for n in range(2001)), "at most 2000 fighters"),
]


@pytest.mark.parametrize(("text", "expected"), MISTAKES, ids=[expected for _, expected in MISTAKES])
def test_a_mistake_is_named(estoc_play, text, expected):
    with pytest.raises(UserError, match=r"fight\.toml") as error:
        estoc_play(text)
    assert expected in str(error.value)
    assert "\n" not in str(error.value)


def test_the_command_fails_in_one_line(tmp_path):
    command = [sys.executable, "-c", "from bridge.cli import main; main()", "play", "none.toml", "--data-dir", "data"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=tmp_path, check=False)
    assert (ran.returncode, ran.stdout) == (1, "")
    assert ran.stderr == "Cannot read none.toml (No such file or directory): give the path of a scenario file.\n"
