"""What a player's windows hold and leave out. Wulf is the player's, and Odo the GM's."""

import pytest
from msgspec.structs import replace

from bridge import views
from bridge.protocol.description import Button, Chart, Fold, Form, Shares
from rules_core.outcome import Question
from tests.bridge.views.screen import BOOK, Screen, duel, fighter, token


@pytest.fixture
def fight():
    return duel()


def hide(fight, key):
    hidden = replace(fight[key], conditions=fight[key].conditions | {"hidden"})
    fight.encounter = fight.encounter.with_fighters({key: hidden})


def ids(screen, kind=Button):
    return {node.id for node in screen.all(kind)}


def says(screen, key):
    return duel().sight().voice.say(key).replace("\N{NO-BREAK SPACE}", " ") in screen.texts


def forces(screen, form):
    return next(each.intent["action"].get("force", False) for each in screen.all(Form) if each.id == form)


def test_a_players_panel_is_the_same_whatever_the_foes_numbers():
    one, other = duel(), duel(db=41, hits=77, skills={"long_blades": (9, 73)})
    assert one.panel(gm=False, unfold=["attack"]).json == other.panel(gm=False, unfold=["attack"]).json


def test_a_sum_that_leaves_out_the_foes_db_says_so(fight):
    partial = fight.sight().voice.say("panel.less_db", sums="+80")
    assert fight.panel(gm=False).button("attack").note.startswith(partial)
    assert fight.panel(gm=False, reveal=True).button("attack").note.startswith("+63")


@pytest.mark.parametrize("odds", [False, True])
def test_a_player_has_odds_and_the_parry_chart_only_if_the_gm_allows(fight, odds):
    panel = fight.panel(gm=False, player_odds=odds)
    assert (bool(panel.all(Shares)), bool(panel.all(Chart))) == (odds, odds)


def test_a_hidden_foe_is_nowhere_in_a_players_panel_or_reminder():
    fight = duel(fighter("loki", "hostile", 1.5, 0, 270))
    fight.do("stance", "wulf", "odo", parry=40, split={"loki": 10})
    fight.do("adjust", "wulf", awareness=300)
    hide(fight, "odo")
    hide(fight, "loki")
    for screen in fight.panel(gm=False, unfold=["stance"]), Screen(views.reminder(fight.sight(gm=False))):
        assert b"odo" not in screen.json.lower()
        assert b"loki" not in screen.json.lower()


def test_a_reminder_is_of_the_players_own_fighters(fight):
    assert ids(Screen(views.reminder(fight.sight(gm=False)))) == {"panel-wulf"}


def test_the_report_lists_an_npc_only_if_it_is_visible_and_revealed(fight):
    fight.do("attack", "wulf", "odo", dice={"attack": [20]})

    def listed(**seen):
        return set(Screen(views.report(fight.sight(gm=False, **seen), fight.score)).rows)

    assert (listed(), listed(reveal=True)) == ({"Wulf"}, {"Wulf", "Odo"})
    hide(fight, "odo")
    assert listed(reveal=True) == {"Wulf"}


def test_the_report_counts_a_felled_foe_that_is_now_hidden_and_says_no_more():
    fight = duel(hits=1)
    fight.do("attack", "wulf", "odo", dice={"attack": [90]})
    hide(fight, "odo")
    assert Screen(views.report(fight.sight(gm=False), fight.score)).rows["Wulf"][-1] == "1"


def test_a_player_is_not_offered_the_gms_rulings(fight):
    seen = {"unfold": ["attack"], "player_odds": True}
    assert "modifier" in fight.panel(**seen).values
    assert not {"modifier", "label", "cover"} & fight.panel(gm=False, **seen).values.keys()
    tampered = fight.panel(gm=False, drafts={"attack": {"modifier": 50}}, **seen)
    assert tampered.json == fight.panel(gm=False, **seen).json


def test_a_player_is_offered_no_way_to_force_a_refusal(fight):
    fight.do("adjust", "wulf", stun=2)
    gms, players = (fight.unfolded(lambda unfold, gm=gm: fight.panel(gm=gm, unfold=unfold)) for gm in (True, False))
    assert b'"force":true' in gms.json
    assert says(gms, "panel.force_or_vary")
    assert b'"force":true' not in players.json
    assert not says(players, "panel.force_or_vary")


def test_a_player_gets_no_fold_that_only_the_gm_could_fill(fight):
    fight.do("adjust", "wulf", "odo", close=True, opening=True)

    def folds(gm):
        return fight.unfolded(lambda unfold: fight.panel(gm=gm, unfold=unfold))

    assert ids(folds(gm=False), Fold) < ids(folds(gm=True), Fold)
    players = folds(gm=False)
    for fold in (each for each in players.all(Fold) if each.id.startswith("why-")):
        assert Screen(fold).values, fold.id
    for form in (each for each in players.all(Form) if each.live):
        assert Screen(form).values or Screen(Screen(form).all(Fold)[0]).figures, form.id


def test_a_stance_that_blows_have_fixed_is_frozen_for_a_player(fight):
    fight.do("attack", "wulf", "odo", dice={"attack": [20]})
    gms, players = (fight.panel(gm=gm, unfold=["stance"]) for gm in (True, False))
    assert (gms.field("parry").disabled, players.field("parry").disabled) == (False, True)
    assert (forces(gms, "stance"), forces(players, "stance")) == (True, False)


def test_a_gait_that_blows_have_fixed_is_left_out_for_a_player():
    fight = duel(fighter("bay", "friendly", horse=True))
    fight.do("adjust", "wulf", mount="bay")
    fight.do("attack", "wulf", "odo", dice={"attack": [20]}, force=True)
    gms, players = (fight.panel(gm=gm, unfold=["stance"]) for gm in (True, False))
    assert ("gait" in gms.values, "gait" in players.values) == (True, False)
    assert (forces(gms, "bearing"), forces(players, "bearing")) == (True, False)


def test_the_panel_leads_a_player_to_no_window_of_the_gms(fight):
    tools = {"sheet", "state", "target-preset"}
    assert ids(fight.panel(target="bystander")) & tools == tools
    assert ids(fight.panel(target="bystander", gm=False)) & tools == set()
    assert ids(fight.panel(target="bystander", gm=False, may_edit=True)) & tools == {"sheet"}


@pytest.mark.parametrize("window", [views.sheet, views.presets])
def test_a_player_edits_only_its_own_sheet_and_only_if_allowed(fight, window):
    def opens(key, may_edit):
        return not says(Screen(window(fight.sight(gm=False, may_edit=may_edit), [token(key)])), "window.ask_for_sheet")

    assert (opens("wulf", True), opens("wulf", False), opens("odo", True)) == (True, False, False)


@pytest.mark.parametrize("window", [views.sheet, views.presets])
def test_a_player_who_edits_its_sheet_is_offered_nothing_of_the_gms(fight, window):
    book = replace(BOOK, presets=BOOK.presets | {"villain": next(iter(BOOK.presets.values()))})
    gms, players = (Screen(window(fight.sight(gm=gm, may_edit=True, book=book), [token("wulf")])) for gm in (1, 0))
    assert (b"villain" in gms.json, b"villain" in players.json) == (True, False)
    assert "side" in gms.values
    assert not {"side", "mount", "horse", "notable", "attacks.0.table"} & players.values.keys()


def test_only_the_gm_is_offered_to_cancel_an_action_that_waits_for_a_die(fight):
    asked = Question("die", "attack", "die", {"who": "wulf", "roll": "attack"}, sides=100, by="wulf")
    gms, players = (Screen(views.question(fight.sight(gm=gm), "q", asked, fight.history[0].action)) for gm in (1, 0))
    assert ids(gms) - ids(players) == {"cancel"}
