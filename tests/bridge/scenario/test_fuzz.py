"""No scenario, however wrong, ends in a traceback. ESTOC_LONG=1 tries 100,000."""

import json
import os
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

import msgspec
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bridge.cards import to_html
from bridge.errors import UserError
from bridge.scenario import parse_scenario, play
from bridge.scenario.fighters import FighterEntry
from bridge.scenario.output import as_card, as_json
from bridge.text import Speaker
from rules_core import VERBS, Rulebook
from rules_core.outcome import Refused

BOOK = Rulebook.standard()
SPEAKER = Speaker("en", BOOK)
SAMPLE = (Path(__file__).parents[3] / "fixtures" / "scenarios" / "halted_archer.toml").read_text(encoding="utf-8")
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


def well_formed(verb):
    if verb in ("round", "end_fight", "scene", "survey", "undo", "redo"):
        return [{"do": verb}] * 40  # as likely as any other verb
    targets = [{}, *({"target": name} for name in NAMES)]
    return [{"do": verb, "by": by, "force": force} | aim for by in NAMES for aim in targets for force in (False, True)]


def odd_step(step, index, value):
    keys = ["do", "dice", *fields_of(VERBS.get(step["do"], VERBS["round"]))]
    return [step | {keys[index % len(keys)]: value}]


def odd_fighter(name, key, value):
    return FIGHTERS | {name: FIGHTERS[name] | {key: value}}


def document(fighters, steps, last):
    return f"fighters = {toml(fighters)}\nsteps = {toml(steps + last)}"


def damage(start, length, text):
    return SAMPLE[:start] + text + SAMPLE[start + length :]


steps = st.sampled_from([step for verb in (*VERBS, "undo", "redo") for step in well_formed(verb)])
odd_fighters = st.builds(
    odd_fighter, st.sampled_from(NAMES), st.sampled_from([*fields_of(FighterEntry), "hp"]), oddities
)
texts = st.one_of(
    st.builds(document, st.just(FIGHTERS), st.lists(steps, max_size=8), st.just([])),
    st.builds(document, st.just(FIGHTERS), st.just([]), st.builds(odd_step, steps, st.integers(0, 40), oddities)),
    st.builds(document, odd_fighters, st.lists(steps, max_size=2), st.just([])),
    st.builds(damage, st.integers(0, len(SAMPLE)), st.integers(0, 30), st.text(max_size=3)),
)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml, value))}]"
    return repr(value) if isinstance(value, float) else json.dumps(value, ensure_ascii=False)


@settings(
    max_examples=100_000 if os.environ.get("ESTOC_LONG") else 500,
    derandomize=True,
    database=None,
    deadline=timedelta(seconds=10),  # only a hang takes this long
    suppress_health_check=list(HealthCheck),
)
@given(texts)
def test_any_text_is_played_or_refused_in_a_sentence(text):
    with suppress(UserError):
        for played in play(parse_scenario(text, BOOK)):
            msgspec.json.encode(as_json(played, SPEAKER))
            to_html(as_card(played, SPEAKER))
            assert played.after is played.before or not isinstance(played.outcome, Refused)
