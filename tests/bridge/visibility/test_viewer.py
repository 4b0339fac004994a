"""What a `Viewer` lets its reader know. Aude and Bera are players'; Wulf and the hidden Loki are the GM's."""

import pytest
from msgspec.structs import replace

from bridge.protocol.facts import Token
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Place, Rulebook
from rules_core.ledger import Line
from tests.bridge.views.screen import fighter


def hidden(each):
    return replace(each, conditions=frozenset({"hidden"}))


FIGHTERS = fighter("aude", "a"), hidden(fighter("bera", "a")), fighter("wulf", "b"), hidden(fighter("loki", "b"))
ANYONE = Viewer(
    {each.id: each for each in FIGHTERS},
    {each.id: Token(each.id, Place(), hidden="hidden" in each.conditions) for each in FIGHTERS},
    players={"aude", "bera"},
)
BERAS_PLAYER, GM, REVEALED = replace(ANYONE, owned={"bera"}), replace(ANYONE, gm=True), replace(ANYONE, reveal=True)


def those(asked):
    return [who for who in ("aude", "bera", "wulf", "loki", "gone") if asked(who)]


def test_a_viewer_who_is_told_nothing_knows_nothing():
    stranger = Viewer(ANYONE.fighters)
    assert (those(stranger.commands), those(stranger.knows_numbers), stranger.knows_odds) == ([], [], False)
    assert Speaker().name("wulf") == Speaker().say("card.someone")


@pytest.mark.parametrize(
    ("viewer", "known"),
    [
        (ANYONE, ["aude", "wulf"]),
        (REVEALED, ["aude", "wulf"]),
        (BERAS_PLAYER, ["aude", "bera", "wulf"]),
        (GM, ["aude", "bera", "wulf", "loki"]),
    ],
)
def test_a_hidden_fighter_exists_only_for_those_who_play_it(viewer, known):
    assert those(viewer.knows_of) == those(viewer.token) == those(viewer.name) == known


def test_one_who_has_left_is_named_to_the_gm_alone():
    assert Speaker().to(GM).name("gone").lower() == "gone"
    assert Speaker().to(ANYONE).name("gone") == Speaker().to(ANYONE).name("loki") == Speaker().say("card.someone")


def test_players_read_each_others_numbers_and_an_npcs_only_once_revealed():
    assert those(ANYONE.knows_numbers) == ["aude", "bera"]
    assert REVEALED.knows_numbers("wulf")
    assert GM.knows_numbers("wulf")


def test_a_player_reads_no_line_that_is_secret_an_npcs_or_a_cap():
    own, nobodys = Line("ATK-1", "skill", 60, "aude"), Line("ATK-1", "flank", 15)
    npcs, secret = Line("ATK-1", "db", -17, "wulf"), Line("AWR-3", "disengaging", -9, "aude", secret=True)
    lines = own, nobodys, npcs, secret, Line("ATK-1", "cap", -3)
    assert ANYONE.lines(lines) == (own, nobodys)
    assert REVEALED.lines(lines) == (own, nobodys, npcs)
    assert GM.lines(lines) == lines


def test_odds_have_a_setting_of_their_own():
    viewers = ANYONE, REVEALED, replace(ANYONE, player_odds=True), GM
    assert [viewer.knows_odds for viewer in viewers] == [False, False, True, True]


def test_presets_that_the_gm_wrote_or_changed_are_secret_until_revealed():
    book = Rulebook.standard()
    changed, other, *_ = book.presets
    house = replace(book, presets=book.presets | {changed: book.presets[other], "villain": book.presets[other]})
    assert ANYONE.presets(house).keys() == book.presets.keys() - {changed}
    assert GM.presets(house) == REVEALED.presets(house) == house.presets
