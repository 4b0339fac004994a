"""docs/scenarios.md lists the keys and verbs that the reader takes, and no others."""

import re
from pathlib import Path

from bridge.scenario.fighters import FighterEntry
from rules_core import VERBS
from rules_core.actions.action import Action
from rules_core.state.encounter import Scene

MANUAL = (Path(__file__).parents[3] / "docs" / "scenarios.md").read_text(encoding="utf-8")


def section(title):
    return MANUAL.split(f"\n## {title}\n")[1].split("\n## ")[0]


def rows(title):
    return [line.split("|")[1:] for line in section(title).splitlines() if line.startswith("| `")]


def names(text):
    return set(re.findall(r"`(\w+)`", text))


def keys(title):
    return {name for row in rows(title) for name in names(row[0])}


def test_the_keys_of_fighters_scene_and_steps():
    assert keys("Fighters") == set(FighterEntry.__struct_fields__)
    assert keys("The scene") == set(Scene.__struct_fields__)
    assert keys("Steps") == {*Action.__struct_fields__, "do", "dice"}


def test_every_verb_with_its_keys():
    shared = names(section("Verbs").split("A `hand`")[0])
    listed = {names(verb).pop(): names(own) | (shared if "†" in verb else set()) for verb, own, *_ in rows("Verbs")}
    taken = {verb: set(kind.__struct_fields__) - set(Action.__struct_fields__) for verb, kind in VERBS.items()}
    assert listed == taken | {"undo": set(), "redo": set()}


def test_the_example_ends_in_a_grip_and_its_json_is_described(steps_of):
    played = steps_of(MANUAL.split("```toml\n")[1].split("```")[0])
    grab = played[-1]
    assert "gripped" in grab["fighters"]["odo"]["conditions"]
    assert {*grab, *grab["rolls"][0], *grab["events"][0], *grab["fighters"]["odo"]} <= names(section("JSON"))
