"""The house-rules file: what it changes, how it is refused, and how a running daemon follows it."""

import re
import tomllib
from pathlib import Path

import pytest

from bridge.errors import UserError
from bridge.house_rules.library import RulebookLoader
from bridge.house_rules.starter import starter
from bridge.roster import store as roster
from rules_core.book.built_in import data
from rules_core.book.rulebook import Rulebook
from testkit.command import estoc
from tests.rules_core.fray import Fray

GUIDE = Path(__file__).parents[3] / "docs" / "house-rules.md"


@pytest.fixture
def library(tmp_path):
    return RulebookLoader(tmp_path)


def save(library, text):
    library.file.write_bytes(text.encode() if isinstance(text, str) else text)
    return library.rulebook()


def rules_command(folder, *args):
    return estoc("rules", *args, "--data-dir", folder)


def test_without_a_file_or_even_a_folder_the_built_in_rules_apply(tmp_path):
    library = RulebookLoader(tmp_path / "nowhere")
    assert library.checked().rulings.position.front == 70
    assert not library.file.parent.exists()


def test_a_ruling_changes_and_its_neighbours_stay(library):
    rulings = save(library, "[awareness]\nhelmet = { closed = -40 }\n[optional]\naxe_zones = false").rulings
    assert rulings.awareness.helmet == {"none": 0, "open": -10, "closed": -40}
    assert (rulings.optional.axe_zones, rulings.optional.moving_mount) == (False, True)
    assert Rulebook.standard().rulings.awareness.helmet["closed"] == -25


def test_each_save_is_followed_and_nothing_is_rebuilt_between_them(library):
    first = save(library, "position.front = 60")
    assert library.rulebook() is first
    assert save(library, "position.front = 50").rulings.position.front == 50
    library.file.unlink()
    assert library.rulebook().rulings.position.front == 70


def test_a_bad_save_keeps_the_last_good_rules_until_it_is_mended(library):
    save(library, "position.front = 60")
    assert save(library, "position.frnot = 50").rulings.position.front == 60
    assert library.problem == f'{library.file}: position.frnot: unknown key "frnot"; did you mean "front"?'
    with pytest.raises(UserError, match="frnot"):
        library.checked()
    assert save(library, "position.front = 50").rulings.position.front == 50
    assert library.problem is None


def test_an_unreadable_file_keeps_the_last_good_rules_too(library):
    save(library, "position.front = 60")
    library.file.unlink()
    library.file.mkdir()
    assert library.rulebook().rulings.position.front == 60
    assert library.problem.startswith(f"Cannot read {library.file}")
    library.file.rmdir()
    save(library, "position.front = 60")
    assert library.problem is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[Position]\nfront = 60", 'unknown key "Position"; did you mean "position"?'),
        ("arm = 1", 'unknown key "arm"; it belongs under [position]'),
        ("[movement]\ndin = -5", 'movement.din: unknown key "din"; it belongs under [awareness]'),
        ("awareness.helmet.closd = -5", 'awareness.helmet.closd: unknown key "closd"; did you mean "closed"?'),
        ('disengage.rear = "very hard"', 'disengage.rear: unknown value "very hard"; did you mean "very_hard"?'),
        ('position.front = "wide"', "position.front: expected float, got str"),
        ("position.front = 400", "position.front: expected float <= 180"),
        ("position.front = nan", "position.front: expected float"),
        ("manoeuvre.step = 0", "manoeuvre.step: expected int >= 1"),
        ('optional.axe_zones = "no"', "optional.axe_zones: expected bool"),
        ("position.arm = 1,5", "not valid TOML: Expected newline or end of document after a statement (at line 1"),
        ("grappling.broken.arm.stun = -2", "grappling.broken.arm.stun: expected a number from 0 to 1000"),
        ("grappling.broken.leg.penalty = 40", "grappling.broken.leg.penalty: expected a number from -1000 to 0"),
        ("natural.hands.length = 1", "natural.hands.length: bare hands must stay shorter than 0.4"),
        ("weapons = 3", "weapons: expected object"),
        ("weapons.speer.length = 2", 'weapons.speer: unknown weapon "speer"; did you mean "spear"? A new one needs'),
        ('weapons.pilum.name = "Pilum"', "weapons.pilum: missing the key family"),
        ('weapons.spear.table = "speer"', 'weapons.spear.table: unknown attack table "speer"; did you mean "spear"?'),
        ('weapons.spear.has = ["trust"]', 'weapons.spear.has.1: unknown value "trust"; did you mean "thrust"?'),
        ("position.front = 170", "position: front (170) cannot be above flank (150)"),
        ("awareness.flanks = 50", "awareness: near_flanks (75) cannot be above flanks (50)"),
        ("grappling.held = 120", "grappling: held (120) cannot be above locked (110)"),
        ("disarming.nearby = 10", "disarming: at_feet (25) cannot be above nearby (10)"),
        ("weapons.sling.ranges = [[50, 0], [10, 5]]", "weapons.sling.ranges: list the bands from the nearest"),
        ('presets.destrier.weapon = "lanse"', 'presets.destrier.weapon: unknown weapon "lanse"; did you mean "lance"?'),
        ("presets.destrier.skills.kik = [1, 5]", 'unknown skill "kik"; did you mean "kick"?'),
        ("# Épées".encode("cp1252"), "save it again as UTF-8"),
        ("a = " + "[" * 5000, "nest too deeply"),
        ("\n" + "a." * 100_000 + "a = 1", "line 2: a key has more than 32 parts"),
        ("#" * (2**20 + 1), "over 1 MiB"),
    ],
    ids=lambda value: repr(value[:30]),
)
def test_a_fault_is_named_with_its_file_and_key(library, text, words):
    assert save(library, text).rulings.position.front == 70
    assert library.problem.startswith(f"{library.file}: ")
    assert words in library.problem


def test_a_changed_ruling_and_a_new_weapon_play(library):
    pilum = 'name = "Pilum"\nfamily = "spears"\nlength = 2\ntable = "javelin"\ncritical = "puncture"\nfumble = 4'
    book = save(library, f"position.prone_attacker = -45\n[weapons.pilum]\n{pilum}")
    report = Fray({"weapon": "pilum", "spears": (5, 50), "conditions": ["prone"]}, book=book).do("attack")
    assert (report.roll().table, report.total) == ("javelin", 50 + 50 - 45)


def test_the_roster_is_offered_as_presets_even_while_the_file_is_wrong(library, tmp_path):
    save(library, "position.front = 60")
    save(library, "position.frnot = 50")
    roster.save(tmp_path, {"aelle": {"name": {"en": "Aelle"}, "skills": {"swimming": [3, 20]}}})
    book = library.rulebook()
    assert ("aelle" in book.presets, book.rulings.position.front, "frnot" in library.problem) == (True, 60, True)


def test_a_file_saved_by_notepad_reads_the_same(library):
    book = save(library, '\ufeff[weapons.spear]\r\nname = "Épieu"\r\n\r\nlength = 2\r\n')
    assert (book.weapons["spear"].name, book.weapons["spear"].length) == ({"en": "Épieu", "fr": "Épieu"}, 2)


def test_the_starter_changes_nothing(library):
    assert save(library, starter()).rulings == Rulebook.standard().rulings
    assert library.problem is None


def test_the_starter_uncommented_holds_every_ruling_and_working_examples(library):
    text = re.sub(r"(?m)^#(?=\S)", "", starter())
    assert data("rulings").items() <= tomllib.loads(text).items()
    book = save(library, text)
    assert library.problem is None
    assert (book.weapons["spear"].length, book.weapons["spear"].fumble) == (2.1, 5)
    assert book.weapons["bardiche"].hands == 2
    assert book.shields["adarga"].shelter == 40
    assert book.presets["town_watchman"].weapon == "halberd"


def test_the_examples_of_the_guide_are_valid(library):
    examples = re.findall(r"```toml\n(.*?)```", GUIDE.read_text("utf-8"), re.S)
    assert examples
    for example in examples:
        save(library, example)
        assert library.problem is None


def test_init_writes_the_starter_once_and_check_reads_it(tmp_path):
    folder = tmp_path / "data"
    file = folder / "house-rules.toml"
    assert "built-in rules apply" in rules_command(folder, "check").stdout
    assert str(file) in rules_command(folder, "init").stdout
    assert "sets nothing" in rules_command(folder, "check").stdout

    file.write_text(file.read_text("utf-8").replace("#din = -10", "din = -15"), "utf-8")
    again = rules_command(folder, "init")
    assert (again.returncode, "already exists" in again.stderr) == (1, True)
    assert rules_command(folder, "check").stdout.splitlines()[1:] == ["  awareness.din = -15"]

    file.write_text("awareness.dinn = 1")
    refused = rules_command(folder, "check")
    assert refused.returncode == 1
    assert refused.stderr == f'{file}: awareness.dinn: unknown key "dinn"; did you mean "din"?\n'
