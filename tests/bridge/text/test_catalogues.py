"""Every message that the source asks for exists in both languages, with the arguments that it is given."""

from collections import Counter
from typing import get_args

import pytest

from bridge.text import LANGUAGES
from bridge.text.catalogue import ARGUMENT, catalogue, files, read
from rules_core import VERBS, Rulebook
from rules_core.book.rulings import Difficulty, Result
from rules_core.state.fighter import CONDITIONS, Gait, Part
from rules_core.state.wounds import Limb
from tests.bridge.text import source

CORE, COMPUTED = source.core_messages()
FAMILIES = {family for families, _ in source.CALLS.values() for family in families}

each_language = pytest.mark.parametrize("language", LANGUAGES)


def arguments(message):
    return {name for name, _ in ARGUMENT.findall(message)}


def test_the_languages_have_the_same_keys_and_arguments():
    english, french = ({key: arguments(text) for key, text in catalogue(each).items()} for each in LANGUAGES)
    assert english == french


@each_language
def test_no_key_is_defined_twice(language):
    counts = Counter(key for file in files(language) for key in read(file))
    assert [key for key, count in counts.items() if count > 1] == []


@each_language
def test_every_key_of_the_core_has_a_message(language):
    assert sorted(CORE.keys() - catalogue(language).keys()) == []


@each_language
def test_no_message_of_the_core_is_unused(language):
    assert [key for key in catalogue(language) if key.split(".")[0] in FAMILIES and key not in CORE] == []


@each_language
def test_a_message_uses_only_arguments_that_every_call_gives(language):
    messages = catalogue(language)
    lacking = {key: arguments(messages.get(key, "")) - set.intersection(*calls) for key, calls in CORE.items()}
    assert {key: names for key, names in lacking.items() if names} == {}


def test_the_core_spells_its_keys_out():
    """The scan cannot follow a key that is put together. One that is only passed on is named `key`."""
    assert COMPUTED == []


@each_language
def test_every_term_of_the_core_has_a_word(language):
    book = Rulebook.standard()
    terms = {
        "verb": [*VERBS, "undo", "redo"],
        "skill": book.skills,
        "condition": CONDITIONS,
        "critical": book.tables.critical,
        "table": [*book.tables.attack, *book.tables.fumble],
        "limb": get_args(Limb),
        "part": get_args(Part),
        "value": get_args(Gait) + get_args(Difficulty) + get_args(Result),
    }
    wanted = {f"{family}.{word}" for family, words in terms.items() for word in words}
    assert sorted(wanted - catalogue(language).keys()) == []


@each_language
def test_the_cards_own_messages_are_those_that_the_source_asks_for(language):
    defined = {key for key in catalogue(language) if key.startswith(("card.", "effect.", "unit."))}
    assert defined == source.strings("bridge", ("card.", "effect.", "unit."))


@each_language
def test_whatever_the_bridge_says_has_a_message_and_its_arguments(language):
    messages, said = catalogue(language), list(source.said())
    assert [key for key, _ in said if key not in messages] == []
    assert [key for key, given in said if given is not None and arguments(messages[key]) - given] == []
