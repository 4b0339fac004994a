"""No scenario, however wrong, ends in a traceback. ESTOC_LONG=1 tries 100,000."""

import json
import os
from contextlib import suppress
from datetime import timedelta

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bridge.cards import to_html
from bridge.errors import UserError
from bridge.scenario import BATTLE, parse_scenario, play
from bridge.scenario.fighters import Entry
from bridge.scenario.output import as_card, as_json
from bridge.text import Speaker
from rules_core import VERBS, Rulebook
from rules_core.outcome import Refused

BOOK = Rulebook.standard()
SPEAKER = Speaker("en", BOOK)
NAMES = ["odo", "wulf", "bayan", "mare"]
FIGHTERS = {
    "odo": {"side": "franks", "preset": "frankish_warrior"},
    "wulf": {"side": "saxons", "preset": "wrestler", "at": [0, 1.5], "facing": 180},
    "bayan": {"side": "avars", "preset": "avar_horse_archer", "mount": "mare"},
    "mare": {"side": "avars", "preset": "steppe_pony", "at": [1.5, 1.5], "facing": 270},
}
WORDS = [*NAMES, "dagger", "round_shield", "neck", "off", "shield", "gallop", "prone", "riding", "hard", "", "a.b"]

leaves = st.sampled_from([*WORDS, True, False, 0, 1, -1, 50, 100, 101, 2**70, 1.5, float("nan"), float("inf")])
values = leaves | st.lists(leaves, max_size=2) | st.dictionaries(st.sampled_from(WORDS), leaves, max_size=2)
oddities = st.recursive(values | st.text(max_size=4), lambda inner: st.lists(inner, max_size=2), max_leaves=3)


def fields_of(shape):
    return [field.encode_name for field in msgspec.structs.fields(shape)]


@st.composite
def steps(draw):
    """Well formed but in any order, and sometimes with one odd value."""
    verb = draw(st.sampled_from([*VERBS, "undo", "redo"]))
    step = {"do": verb}
    if verb not in ("round", "end_fight", "scene", "survey", "undo", "redo"):
        step |= {"by": draw(st.sampled_from(NAMES)), "force": draw(st.booleans())}
        if target := draw(st.sampled_from([*NAMES, None])):
            step["target"] = target
    if draw(st.integers(0, 4)) == 4:
        step[draw(st.sampled_from(["do", "dice", *fields_of(VERBS.get(verb, VERBS["round"]))]))] = draw(oddities)
    return step


@st.composite
def documents(draw):
    fighters = dict(FIGHTERS)
    if draw(st.integers(0, 2)) == 2:
        name = draw(st.sampled_from(NAMES))
        fighters[name] = fighters[name] | {draw(st.sampled_from([*fields_of(Entry), "hp"])): draw(oddities)}
    return f"fighters = {toml(fighters)}\nsteps = {toml(draw(st.lists(steps(), max_size=8)))}"


@st.composite
def damaged(draw):
    text = BATTLE.read_text(encoding="utf-8")
    start = draw(st.integers(0, len(text)))
    return text[:start] + draw(st.text(max_size=3)) + text[start + draw(st.integers(0, 30)) :]


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


@settings(
    max_examples=100_000 if os.environ.get("ESTOC_LONG") else 300,
    derandomize=True,
    database=None,
    deadline=timedelta(seconds=10),  # only a hang takes this long
    suppress_health_check=list(HealthCheck),
)
@given(documents() | damaged())
def test_any_text_is_played_or_refused_in_a_sentence(text):
    with suppress(UserError):
        for played in play(parse_scenario(text, BOOK)):
            msgspec.json.encode(as_json(played, SPEAKER))
            to_html(as_card(played, SPEAKER))
            assert played.after is played.before or not isinstance(played.outcome, Refused)
