import pytest

from bridge import views
from bridge.protocol.description import Button, Chart, Field, Form, Shares
from bridge.views.chances import percent
from rules_core import Action
from rules_core.menu import MENU
from tests.bridge.views.screen import Fight, Screen, duel, fighter


def test_the_ordinary_attack_is_ready_and_has_the_keyboard():
    fight = duel()
    attack = fight.panel().button("attack")
    assert (attack.primary, attack.focus, attack.note) == (True, True, "+63 · 100% act.")
    (done,) = fight.send(attack.intent, dice={"attack": [20]})
    assert done.rolls[0].total == 20 + 80 - 17


def test_a_wrestler_with_a_grip_is_offered_the_throw_first():
    fight = duel()
    fight.do("adjust", "wulf", "odo", weapon="", close=True, grip="body")
    assert [button.id for button in fight.panel().all(Button) if button.focus] == ["throw"]


def test_a_player_reads_its_own_modifiers_and_that_the_sum_is_not_the_whole():
    panel = duel().panel(gm=False)
    assert panel.button("attack").note == "+80 − DB · 100% act."
    assert panel.form("attack").figures == {"Long blades": "+80"}
    assert duel().panel(gm=False, reveal=True).form("attack").figures == {"Long blades": "+80", "Innate DB": "−17"}


def test_a_refused_action_is_greyed_with_its_reason_and_remedy():
    panel = duel().panel(gm=False)
    assert panel.button("grab").intent is None
    assert "Odo is not at close range. Close in first." in panel.texts


def test_a_stunned_man_is_not_told_that_he_could_otherwise_trample():
    fight = duel()
    fight.do("adjust", "wulf", stun=1)
    greyed = {button.id for button in fight.panel(gm=False).all(Button) if not button.intent}
    assert greyed & {"attack", "shoot", "trample"} == {"attack"}


def test_a_contest_reads_from_the_side_of_whoever_starts_it():
    """GRP-3's check: 10 ranks and OB 60 against 5 ranks and DB 20 needs 65, at -40."""
    fight = duel(db=20, weapon=None, skills={"wrestling": (5, 25)})
    fight.do("adjust", "wulf", "odo", close=True, opening=True, weapon="")
    panel = fight.panel(unfold=["grab"])
    assert panel.button("grab").note == "resisted on 105+ · 50% act."
    assert panel.form("grab").figures.items() >= {"Wrestling": "+60", "Innate DB": "−20"}.items()


def test_range_openings_grips_and_activity_are_in_view():
    fight = duel()
    assert {"Melee range, 1.5 m", "No opening."} <= set(fight.panel(gm=False).texts)
    fight.do("adjust", "wulf", "odo", close=True, opening=True, grip="neck", activity=50, initiative=27)
    shown = {"Close range", "Clean parry", "Initiative lead of 15", "Has Odo by the neck", "50%"}
    assert shown <= set(fight.panel(gm=False).texts)


def test_options_change_the_figures_before_the_roll_and_then_the_roll():
    fight, values = duel(), {"timing": "deliberate", "activity": 70, "modifier": 15, "label": "High ground"}
    panel = fight.panel(drafts={"attack": values})
    assert panel.button("attack").note == "+58 · 70% act."
    assert panel.form("attack").figures["High ground"] == "+15"
    (done,) = fight.send(panel.button("attack").intent, values, dice={"attack": [20]})
    assert done.rolls[0].total == 20 + 58


@pytest.mark.parametrize("draft", [{"skill": "bows"}, {"activity": 5}, {"activity": "all"}, {"modifier": 50}])
def test_a_draft_that_does_not_fit_changes_nothing(draft):
    assert duel().panel(gm=False, drafts={"attack": draft}).button("attack").note == "+80 − DB · 100% act."


def test_only_the_gm_can_force():
    fight = duel()
    assert fight.unfolded(lambda unfold: fight.panel(gm=False, unfold=unfold)).button("grab-anyway").intent is None
    force = fight.unfolded(fight.panel).button("grab-anyway")
    assert force.label == "Force: Grab"
    fight.send(force.intent, {"part": "leg", "modifier": 100}, dice={"resistance": [6]})
    assert fight["wulf"].grip.part == "leg"


def test_another_hand_can_allow_what_the_first_could_not():
    fight = duel()
    fight.do("adjust", "wulf", shield="buckler", useless=["weapon_arm"])
    assert fight.panel(gm=False).button("attack").intent is None
    panel = fight.panel(gm=False, unfold=["why-attack"], drafts={"attack-anyway": {"hand": "shield"}})
    (done,) = fight.send(panel.button("attack-anyway").intent, {"hand": "shield"})
    assert done.rolls[0].table == "shield_bash"


def test_labels_say_what_a_two_way_verb_will_do():
    fight = duel()
    fight.do("adjust", "wulf", weapon="francisca", shield="kite_shield")
    fight.do("sling_shield", "wulf")
    panel = fight.panel()
    assert [panel.button(key).label for key in ("shoot", "sling_shield")] == ["Throw: Francisca", "Take up the shield"]


def test_every_option_of_every_verb_is_reachable():
    horse = fighter("mare", "friendly", 5, 0, preset="courser")
    fight = duel(horse, fighter("guy", "hostile", 1.5, 0, 270), off_hand="dagger")
    pair = {"long_blades_and_knives": (8, 50), "mounted_archery": (5, 40)}
    fight.do("adjust", "wulf", sheet=fighter("wulf", "", skills=pair, carried=("dagger", "spear")).sheet)
    reached = set()
    for changes in (
        {},
        {"weapon": "dagger", "off_hand": "dagger", "shield": "round_shield", "close": True},
        {"weapon": "arming_sword", "shield": "", "close": False},
        {"weapon": "halberd", "off_hand": ""},
        {"weapon": "composite_bow", "mount": "mare"},
        "shoot",
        {"mount": "", "weapon": "dagger", "off_hand": "knife"},
        "drop",
        "drop",
        {"weapon": "halberd"},
    ):
        if isinstance(changes, str):
            fight.do(changes, "wulf", "odo", force=True, dice={"attack": [20]})
        else:
            fight.do("adjust", "wulf", "odo", **changes)
        fight.do("adjust", "wulf", activity=100)
        fight.do("stance", "wulf", "odo", parry=1, force=True)
        if changes == {"weapon": "halberd"}:
            fight.do("adjust", "odo", mount="mare")
        for form in (panel := fight.unfolded(fight.panel)).all(Form):
            verb = "stance" if form.id == "bearing" else form.id.removesuffix("-anyway")
            reached |= {(verb, field.name.partition(".")[0]) for field in panel.form(form.id).all(Field)}
    far = duel(horse, fighter("far", "hostile", 0, 40, 180))
    far.do("adjust", "wulf", mount="mare")
    far.do("leave", "odo")
    charge = far.unfolded(lambda unfold: far.panel("wulf", "far", unfold=unfold)).form("charge")
    reached |= {("charge", name) for name in charge.values}
    hunt = duel(fighter("bear", "friendly", 0, 3, 180, preset="bear"), fighter("dog", "hostile", 1, 3, 270, "war_dog"))
    for beast, prey in (("bear", "odo"), ("dog", "bear")):
        attack = hunt.unfolded(lambda unfold, pair=(beast, prey): hunt.panel(*pair, unfold=unfold))
        reached |= {("attack", name) for name in attack.form("attack").values}
    wanted = {(kind().verb, name) for kind in MENU for name in kind.__struct_fields__}
    wanted = {(verb, name) for verb, name in wanted if name not in (*Action.__struct_fields__, "free")}
    wanted = {(verb, name) for verb, name in wanted if verb != "drag"}  # its way is drawn on the map
    for_horses = {(verb, name) for verb, name in wanted if verb in ("kick", "trample")}
    assert wanted - reached == for_horses | {("face", "facing")}  # a token is turned on the map
    hooves = fight.unfolded(lambda unfold: fight.panel("mare", "guy", unfold=unfold))
    assert {name for _, name in for_horses} <= set(hooves.form("kick-anyway").values)


def test_the_slider_keeps_the_foe_the_split_and_the_skill():
    fight = duel(fighter("guy", "hostile", 1, 1, 225))
    for values in ({"parry": 30}, {"split.guy": 10}, {"parry": 50}):
        fight.send(fight.panel(gm=False).form("stance").view.intent, values)
    stance = fight["wulf"].stance
    assert (stance.parry, stance.foe, stance.split, stance.skill) == (50, "odo", {"guy": 10}, "long_blades")
    panel = fight.panel(gm=False, target="guy")
    assert (panel.field("parry").most, panel.field("target").value) == (80, "odo")
    assert "10 of it against Guy." in panel.texts
    fight.send(panel.form("stance").view.intent, {"target": "guy"})
    assert (fight["wulf"].stance.foe, fight["wulf"].stance.split) == ("guy", {})


def test_a_locked_stance_freezes_a_players_slider_but_not_the_rest():
    fight = duel()
    fight.do("attack", "odo", "wulf", dice={"attack": [10]})
    panel = fight.panel(gm=False, unfold=["stance"])
    assert panel.field("parry").disabled
    fight.send(panel.form("bearing").view.intent, {"expertise": "mildest"})
    fight.send(fight.panel().form("stance").view.intent, {"parry": 20})
    assert (fight["wulf"].stance.expertise, fight["wulf"].stance.parry) == ("mildest", 20)


def test_a_gait_that_blows_have_fixed_is_not_offered_to_a_player_and_the_gm_forces_it():
    fight = duel(fighter("mare", "friendly", preset="courser"))
    fight.do("adjust", "wulf", mount="mare")
    assert "gait" in fight.panel(gm=False, unfold=["stance"]).values
    fight.do("attack", "odo", "wulf", dice={"attack": [10]})
    assert "gait" not in fight.panel(gm=False, unfold=["stance"]).values
    fight.send(fight.panel(unfold=["stance"]).form("bearing").view.intent, {"gait": "walk"})
    assert fight["mare"].gait == "walk"


def test_with_a_foe_far_off_only_the_attack_is_explained_until_asked():
    fight = duel(fighter("guy", "hostile", 0, 20, 180))
    assert [button.id for button in fight.panel(target="guy").all(Button) if not button.intent] == ["attack"]
    assert fight.panel(target="guy", unfold=["idle"]).button("grab").intent is None


def test_a_rider_is_told_why_it_cannot_charge_a_foe_far_off():
    fight = duel(fighter("guy", "hostile", 0, -900), fighter("mare", "friendly", preset="destrier"))
    fight.do("adjust", "odo", hits=0)
    fight.do("adjust", "wulf", mount="mare")
    panel = fight.panel(target="guy", gm=False)
    assert panel.button("charge").intent is None
    assert any("Move nearer, and charge in the next." in text for text in panel.texts)


def test_one_square_of_five_feet_reads_as_five_feet():
    fight = duel(fighter("guy", "hostile", 1.524, 0))
    assert "Melee range, 5 ft" in fight.panel(target="guy", feet=True).texts
    group = views.gm_window(fight.sight(feet=True, drafts={"tabs": {"gm": "group"}}), [], [], False, False)
    assert "Wulf · 5 ft" in Screen(group).texts


def test_the_slider_outlives_the_weapon_that_it_parried_with():
    fight = duel()
    fight.do("stance", "wulf", "odo", parry=70)
    fight.do("adjust", "wulf", weapon="")
    assert fight.panel().field("parry").most == 60


@pytest.mark.parametrize(
    ("seen", "shown"), [({}, True), ({"gm": False}, False), ({"gm": False, "player_odds": True}, True)]
)
def test_odds_are_for_the_gm_unless_the_setting_is_on(seen, shown):
    fight = duel()
    panel = fight.unfolded(lambda unfold: fight.panel(unfold=unfold, **seen))
    assert [bool(panel.all(Chart)), bool(panel.all(Shares)), "Fumble" in panel.figures] == [shown] * 3


def test_the_odds_shown_are_those_of_the_options_chosen():
    """A fumble range of 3 less 12 ranks / 10 is 2 in 100; at +500 all else hits."""
    figures = duel().panel(drafts={"attack": {"modifier": 500}}).form("attack").figures
    assert (figures["Fumble"], figures["Hit"], figures["Critical"]) == ("2%", "98%", "98%")


def test_the_chart_trades_harm_dealt_for_harm_taken():
    (chart,) = duel().panel().all(Chart)
    for series in chart.series:
        assert [parry for parry, _ in series.points] == list(range(0, 81, 10))
        assert series.points[0][1] > series.points[-1][1]


@pytest.mark.parametrize(("share", "text"), [(0, "0%"), (0.001, "<1%"), (0.624, "62%"), (0.999, ">99%"), (1, "100%")])
def test_only_the_impossible_and_the_certain_read_as_such(share, text):
    assert percent(duel().sight().voice, share) == text


def test_a_token_with_no_sheet_is_offered_the_presets():
    fight = Fight(fighter("wulf", "friendly"))
    assert fight.panel("new", None).button("preset-huscarl").intent["tokens"] == ["new"]
    assert not fight.panel("new", None, gm=False, owned=["new"]).all(Button)
    assert fight.panel("wulf", "new").button("target-preset").intent["tokens"] == ["new"]
