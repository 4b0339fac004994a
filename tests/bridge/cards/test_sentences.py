"""What cards say, read as the GM and as a player, in both languages."""

import re

import pytest

from bridge.cards import card_of, chat_card
from bridge.text import LANGUAGES, Speaker
from bridge.visibility import Viewer, report_for
from rules_core import Done, legal_actions, read_action
from rules_core.book.tables import Critical
from tests.rules_core import test_properties as random_fights
from tests.rules_core.fray import BOOK, SWORD, Fray, rulebook


def card(fray, verb, by="wulf", dice=None, **fields):
    """The card as Odo's player reads it."""
    done = fray.outcome(verb, by, dice, **fields)
    viewer = Viewer(done.encounter.fighters, players={"odo"})
    report = report_for(viewer, read_action({"do": verb, "by": by, **fields}), done)
    return chat_card(report, viewer, Speaker("en", fray.book))


def said(card):
    return [passage.text for passage in card.passages]


def test_each_blow_of_a_pair_follows_its_weapons_name():
    fray = Fray(SWORD | {"off_hand": "dagger", "long_blades_and_knives": (10, 60)}, {"at": (0, 0.5)})
    assert said(card(fray, "attack", target="odo", hand="both", dice={"attack": [9, 20]})) == [
        "Wulf strikes with the arming sword.",
        "Wulf misses Odo.",
        "Wulf strikes with the dagger, in the off hand.",
        "Odo takes 5 hits.",
    ]


@pytest.mark.parametrize(
    ("wulf", "verb", "heading"),
    [
        ({"weapon": "lance", "gait": "gallop"}, "attack", "Charge"),
        ({"weapon": "lance", "gait": "trot"}, "attack", "Attack"),
        ({"weapon": "javelin"}, "shoot", "Throw"),
    ],
)
def test_the_heading_is_what_was_done(wulf, verb, heading):
    assert card(Fray(wulf), verb, target="odo").what == heading


def test_drop_names_its_item_on_the_button_and_on_the_card():
    fray = Fray({"weapon": "dane_axe"})
    (action,) = [
        each.action for each in legal_actions(fray.encounter, "wulf", None, BOOK) if each.action.verb == "drop"
    ]
    assert Speaker("en", BOOK).caption(action.menu_caption(fray["wulf"], BOOK, False)) == "Drop: Dane axe"
    assert (card(fray, "drop").what, said(card(fray, "drop"))) == ("Drop: Dane axe", ["Wulf drops the Dane axe."])


def test_a_tramples_bonus_is_the_horses_speed():
    trample = card(Fray({"gait": "gallop"}), "trample", "wulf_horse", target="odo", force=True)
    assert (trample.what, [row.label for row in trample.ledgers[0].rows if row.rule == "MNT-9"]) == (
        "Trample",
        ["Horse’s speed"],
    )


def test_a_move_says_why_it_has_buttons():
    fray = Fray(SWORD | {"gait": "canter", "at": (1.5, 9)}, SWORD)
    assert said(card(fray, "move", to=[1.5, -9])) == [
        "Wulf moves.",
        "Wulf may strike Odo in passing.",
        "Odo may strike Wulf in passing.",
    ]


def test_a_fumbles_hits_are_not_more_than_any():
    fray = Fray(SWORD, book=rulebook(fumbles=(Critical(999, hits=2),)))
    assert card(fray, "attack", target="odo", dice={"attack": 1}).passages[0].effects == ("2 hits",)


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_card_of_a_random_fight_is_blank_or_shows_a_key_or_a_gap(language):
    speaker = Speaker(language, random_fights.BOOK)
    steps = (step for seed in range(8) for step in random_fights.played(seed) if isinstance(step[-1], Done))
    for before, action, _, done in steps:
        player = Viewer(done.encounter.fighters, players={"man0"})
        gms = card_of(action, done, Viewer.as_gm(done.encounter, before), speaker)
        for each in filter(None, (gms, chat_card(report_for(player, action, done), player, speaker))):
            assert each.passages or each.order, action
            assert not re.search(r"[{}]|\b(event|heading|effect)\.\w", " ".join([each.what, *said(each)])), action
