"""What a player can do to the tracker and to who a token is, and what undo and a fight's end owe the unseen."""

import pytest

from testkit.client import ANA, GM, SWORDSMAN, done, duel


def asked(table):
    return [show["open"]["name"] for show in table.shows if show["open"] and show["gms"]]


@pytest.fixture
def linked(table):
    table.settings["reveal"] = True
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"], actor="Actor.a", linked=True)
    table.enlist("troll", 0, 1.5, 180, "danes", SWORDSMAN | {"hits": 5000}, actor="Actor.t", linked=True)
    table.next_round()
    table.do("adjust", "aude", hits=10)
    return table


@pytest.mark.parametrize(
    ("initiative", "foe_acts", "played"), [(-500, True, True), (-500, False, False), (500, True, False)]
)
def test_a_player_starts_a_round_only_by_ending_the_last_turn(fight, initiative, foe_acts, played):
    fight.do("adjust", "aude", initiative=initiative)
    if foe_acts:
        fight.do("go_prone", "wulf")
    cards = len(fight.cards)
    fight.next_round(ANA)
    fight.sync()
    assert (len(fight.cards) - cards, asked(fight)) == ((1, []) if played else (0, ["tracker"]))
    if not played:
        done(fight.ask("tracker", choice="advance"))
        assert len(fight.cards) == cards + 1


def test_a_player_does_not_end_the_fight_and_its_stun_with_round_0(fight):
    fight.do("adjust", "aude", stun=5)
    fight.combat, fight.round, fight.round_author = None, 0, ANA
    fight.sync()
    assert (fight.round, "estoc-stunned" in fight.states["aude"]["statuses"]) == (1, True)


@pytest.mark.parametrize("reconnect", [False, True])
@pytest.mark.parametrize("change", [{"linked": False}, {"actor": "Actor.t"}, {"actor": "Actor.new"}])
def test_a_players_change_of_actor_is_put_back(linked, change, reconnect):
    if reconnect:
        linked.connect()
    linked.edit(ANA, "aude", **change)
    linked.sync()
    linked.sync()
    token = linked.tokens["aude"]
    assert (token["actor"], token["linked"], linked.hits("aude"), linked.hits("troll")) == ("Actor.a", True, 10, 5000)
    assert "actor of Aude" in linked.shows[-1]["text"]


def test_the_gms_change_of_actor_stands(linked):
    linked.edit(GM, "aude", actor="Actor.t")
    linked.sync()
    assert linked.hits("aude") == 5000


def test_a_token_that_a_player_makes_in_a_fight_joins_when_the_gm_moves_it(linked):
    linked.put("double", name="Aude", owners=["ana"])
    linked.edit(ANA, "double", x=0, y=3, actor="Actor.a", linked=True)
    assert linked.act("attack", "double", "troll", ANA)["status"] == "refused"
    assert "joins when the GM moves it" in linked.shows[-1]["text"]
    linked.edit(GM, "double", x=1)
    linked.sync()
    assert linked.hits("double") == 10


def test_undo_hides_again_a_combatant_that_showed_itself(fight):
    fight.put("wulf", hidden_in_tracker=True)
    fight.throw("attack", "wulf", "aude", [10])
    seen = [fight.tokens["wulf"]["hidden_in_tracker"]]
    for intent in ("undo", "redo"):
        done(fight.ask(intent))
        seen.append(fight.tokens["wulf"]["hidden_in_tracker"])
    assert seen == [False, True, False]
    assert not fight.tokens["wulf"].get("hidden")


@pytest.mark.parametrize("undone", [False, True])
def test_a_stun_wears_off_a_deleted_token_when_the_fight_ends(table, undone):
    duel(table).do("adjust", "wulf", stun=5)
    token = table.tokens["wulf"]
    table.delete("wulf")
    table.sync()
    table.end_combat()
    if undone:
        done(table.ask("undo"))
    table.put(**token)
    table.sync()
    assert any("stunned" in status for status in table.states["wulf"]["statuses"]) == undone
