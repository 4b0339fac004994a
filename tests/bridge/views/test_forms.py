"""The sheet, the GM's forms and the questions: what they show, and what becomes of their values."""

import pytest

from bridge import views
from bridge.cards.card import LiveButton
from bridge.protocol.description import Button
from bridge.views import prompts
from rules_core import BadData, Question, Rulebook
from rules_core.actions.adjust import Adjust
from rules_core.actions.attack import Attack
from rules_core.state.sheet import CreatureAttack, OwnWeapon, Skill
from tests.bridge.views.screen import BOOK, Fight, Screen, duel, fighter, token


def saved(fight, keys, form="sheet", drafts=None, **typed):
    tokens = [token(key) for key in keys]
    window = Screen(views.sheet(fight.sight(drafts=drafts), tokens))
    preset = window.button("save").intent.get("preset")
    return views.read_sheets(window.form(form).values | typed, tokens, fight.encounter, BOOK, preset)


@pytest.mark.parametrize("preset", BOOK.presets)
def test_a_sheet_saved_untouched_is_the_same(preset):
    fight = Fight(fighter("odo", "franks", preset=preset))
    assert saved(fight, ["odo"]) == [views.Enlistment("odo", BOOK.presets[preset].sheet, "franks", None)]


def test_a_sheet_starts_from_a_preset_and_goes_to_many_tokens():
    typed = {"hits": 120, "ranks.bows": 3, "bonus.bows": 15, "new_side": " Danes "}
    first, second = saved(duel(), ["odo", "new"], "sheet-huscarl", {"start": {"preset": "huscarl"}}, **typed)
    assert (first.sheet, first.side) == (second.sheet, second.side)
    assert (first.sheet.weapon, first.sheet.hits, first.side) == ("dane_axe", 120, "Danes")
    assert first.sheet.skills == BOOK.presets["huscarl"].skills | {"bows": Skill(3, 15)}


def test_pieces_saddle_belt_and_natural_attack_are_edited():
    typed = {
        "pieces.usual": False,
        "pieces.greaves": True,
        "saddle.cantle": False,
        "carried.0": None,
        "carried.1": "spear",
    }
    typed |= {"attacks.0.table": "dagger", "attacks.0.size": "large", "ranks.wrestling": None, "bonus.wrestling": None}
    sheet = saved(duel(), ["wulf"], drafts={"sheet": typed}, **typed)[0].sheet
    assert (sheet.pieces, sheet.saddle.cantle, sheet.carried) == ({"greaves"}, False, ("spear",))
    assert (sheet.attacks, list(sheet.skills)) == ((CreatureAttack("dagger", "large"),), ["long_blades"])


def test_the_form_edits_one_attack_of_several_and_adds_a_resistance():
    fight = duel(fighter("bruin", "hostile", 3, 3, preset="bear"))
    typed = {"attacks.0.table": None, "attacks.1.bonus": 99, "level": 12, "morale": 5, "resistances.fear": 10}
    sheet = saved(fight, ["bruin"], **typed, **{"new_resistance.name": " Cold", "new_resistance.bonus": 30})[0].sheet
    assert sheet.attacks == (CreatureAttack("bite", "large", "puncture", bonus=99),)
    assert (sheet.level, sheet.morale, sheet.resistances) == (12, 5, {"fear": 10, "cold": 30})


def test_the_pieces_on_offer_are_those_of_the_armour_type_just_typed():
    drafts = {"sheet": {"armour": 14, "pieces.usual": False}}
    sheet = saved(duel(), ["wulf"], drafts=drafts, **drafts["sheet"])[0].sheet
    assert (sheet.armour, sheet.pieces) == (14, {"breastplate", "vambraces"})


def test_a_first_sheet_may_name_a_mount_unless_it_is_a_horses():
    fight = duel(fighter("mare", "hostile", 3, 3, preset="courser"))

    def window(preset):
        return Screen(views.sheet(fight.sight(drafts={"start": {"preset": preset}}), [token("new")]))

    assert window("norman_knight").choices("mount") == [None, "mare"]
    assert "mount" not in window("destrier").values


@pytest.mark.parametrize(("name", "value"), [("armour", 21), ("weapon", "phaser"), ("new_side", "x" * 201), ("hp", 3)])
def test_a_value_that_no_sheet_can_hold_is_refused_by_name(name, value):
    with pytest.raises(BadData, match=name):
        saved(duel(), ["wulf"], **{name: value})


def test_what_the_form_does_not_show_is_kept_unless_a_preset_replaces_it():
    fight = duel(own={"arming_sword": OwnWeapon(fumble=9)})
    assert saved(fight, ["odo"])[0].sheet == fight["odo"].sheet
    assert saved(fight, ["odo"], "sheet-huscarl", {"start": {"preset": "huscarl"}})[0].sheet.own == {}


def test_presets_are_searched_by_name():
    window = Screen(views.presets(duel().sight(drafts={"search": {"name": " BOWMAN"}}), [token("odo")]))
    assert [each.id for each in window.all(Button)] == [
        "preset-english_longbowman",
        "preset-genoese_crossbowman",
        "sheet",
    ]


def test_a_player_edits_only_its_own_sheet_and_only_if_allowed():
    def can_save(key, may_edit):
        return bool(Screen(views.sheet(duel().sight(gm=False, may_edit=may_edit), [token(key)])).all(Button))

    assert [can_save("wulf", True), can_save("wulf", False), can_save("odo", True)] == [True, False, False]


def apply(fight, key, values):
    fight.send(Screen(views.state(fight.sight(), key)).button("apply").intent, values)
    return fight.history[-1].action


def test_the_state_form_sets_only_what_was_changed():
    fight = duel()
    fight.do("adjust", "odo", useless=["leg"], add=["frenzied"])
    values = {
        "hits": 40,
        "is.prone": True,
        "is.frenzied": False,
        "useless.shield_arm": True,
        "weapon": None,
        "stun": None,
    }
    limbs = frozenset({"leg", "shield_arm"})
    assert apply(fight, "odo", values) == Adjust(
        "odo", hits=40, add=("prone",), remove=("frenzied",), useless=limbs, weapon=""
    )
    shown = Screen(views.state(fight.sight(), "odo")).values
    assert {name: shown[name] for name in values} == values | {"stun": 0}


def test_every_field_of_the_state_form_is_understood():
    fight = duel(fighter("mare", "hostile", 3, 3, preset="courser"))
    fight.do("adjust", "odo", "wulf", mount="mare", hits=60, stun=2, bleeding=3, penalty=-10, close=True, grip="leg")
    before = fight["odo"]
    apply(fight, "odo", Screen(views.state(fight.sight(), "odo")).values | {"is.stunned": False})
    after = fight["odo"]
    assert (after.wounds, after.grip, after.mount, after.close) == (before.wounds, before.grip, "mare", {"wulf"})


def test_the_state_form_takes_tightens_and_ends_a_grip():
    fight = duel()
    apply(fight, "wulf", {"grip_on": "odo", "grip": "neck"})
    apply(fight, "wulf", {"hold": "locked"})
    assert (fight["wulf"].grip.part, fight["wulf"].grip.hold) == ("neck", "locked")
    apply(fight, "wulf", {"grip_on": None})
    assert fight["wulf"].grip is None


def gm_window(fight, page, **seen):
    sight = fight.sight(drafts={"tabs": {"gm": page}}, **seen)
    return Screen(views.gm_window(sight, fight.history, [], True, False))


def test_a_group_acts_in_order_of_initiative_each_with_what_it_can_do():
    archer, far = fighter("archer", "hostile", 0, 20, 180, "english_longbowman"), fighter("far", "hostile", 9, 9)
    wolf = fighter("wolf", "hostile", 1.5, 0, 270, attack=CreatureAttack("dagger"))
    fight = duel(archer, far, wolf, fighter("ally", "friendly", -1, 1.5, 90, "huscarl"))
    for key, initiative in (("archer", 30), ("wolf", 1)):
        fight.do("adjust", key, initiative=initiative)
    window = gm_window(fight, "group")
    assert window.button("group").label == "Resolve 3 actions"
    values = window.form("group").values | {"target.odo": "wulf"}
    actions = views.read_actions(window.button("group").intent["action"], values, fight.encounter, BOOK)
    assert [(each.by, each.verb) for each in actions] == [("archer", "shoot"), ("odo", "attack"), ("wolf", "attack")]
    assert actions[1].target == "wulf"


def test_the_gm_reads_who_perceives_whom_and_the_secret_rolls():
    fight = Fight(fighter("wulf", "friendly"), fighter("odo", "hostile", 0, -2, 0))
    fight.do("round", dice={"wulf.awareness": [50], "odo.awareness": [90]})
    window = gm_window(fight, "awareness", unfold=["secret-0"])
    assert (window.rows["Wulf"], window.rows["Odo"]) == (["20", "No foe"], ["60", "Wulf"])
    assert window.rows["Awareness"] == ["SKL-1", "−30"]


def test_the_gm_finds_whole_ledgers_and_the_buttons_that_no_card_shows():
    fight = duel()
    fight.do("attack", "odo", "wulf", dice={"attack": [10]})
    assert fight.unfolded(lambda unfold: gm_window(fight, "fighters", unfold=unfold)).rows["Total"] == ["", "70"]
    fight.history.append(views.PastAction(1, Adjust("odo"), (), (), [LiveButton("b7", "Odo: Attack")]))
    assert gm_window(fight, "fighters").button("press-b7").intent == {"type": "press", "button": "b7"}


def test_a_waiting_action_is_shown_with_its_options():
    fight = duel()
    action = views.read_actions(
        {"do": "attack", "by": "wulf", "target": "odo"}, {"timing": "snap"}, fight.encounter, BOOK
    )
    window = Screen(prompts.approval(fight.sight(), views.AwaitingApproval("q1", "Ana", *action)))
    assert {"Ana asks: Wulf → Odo: Attack", "Timing: snap"} <= set(window.texts)
    assert window.button("reject-q1").intent == {"type": "answer", "question": "q1", "answer": False}


def test_a_die_is_asked_for_within_its_faces_and_only_the_gm_cancels():
    asked = Question("die", "attack", "die", {"who": "wulf", "roll": "attack", "sides": 100}, sides=100, by="wulf")
    for gm in (False, True):
        window = Screen(views.question(duel().sight(gm=gm), "q1", asked, Attack("wulf", "odo")))
        assert (window.field("answer").least, window.field("answer").most, window.field("answer").focus) == (
            1,
            100,
            True,
        )
        assert ("cancel" in [button.id for button in window.all(Button)]) == gm


def test_a_question_names_its_action_and_the_dice_so_far_and_takes_no_empty_answer():
    asked = Question("die", "attack", "die", {"who": "wulf", "roll": "attack", "sides": 100}, sides=100, by="wulf")
    window = Screen(views.question(duel().sight(gm=False), "q1", asked, Attack("wulf", "odo"), [97, 99]))
    assert {"Wulf → Odo: Attack", "Already rolled: 97 and 99."} <= set(window.texts)
    assert window.field("answer").required


def test_a_player_who_edits_its_sheet_is_shown_none_of_the_gms_own_presets():
    boss = {"name": {"en": "Grendel"}, "hits": 333}
    book = Rulebook.build({"presets": {"grendel": boss, "huscarl": {"hits": 333}}})
    for gm in (False, True):
        for key in ("grendel", "huscarl"):
            sight = duel().sight(gm=gm, book=book, may_edit=True, drafts={"start": {"preset": key}})
            for window in (views.presets, views.sheet):
                sent = Screen(window(sight, [token("wulf")])).json
                assert (b"Grendel" in sent, b"333" in sent, b"Wrestler" in sent) == (gm, gm, True)


def test_on_a_scene_in_feet_a_height_is_in_feet():
    fight = duel()
    assert Screen(views.sheet(fight.sight(feet=True), [token("wulf")])).values["height_in_feet"] == 5.74
    for feet, metres in ((5.74, 1.75), (6, 1.83)):
        (saved,) = views.read_sheets({"height_in_feet": feet}, [token("wulf")], fight.encounter, BOOK)
        assert saved.sheet.height == metres


def test_a_hidden_npc_joins_a_group_attack_only_if_it_is_ticked():
    fight = duel(fighter("guy", "hostile", 1, 0, 270, weapon="dagger"))
    fight.do("adjust", "guy", add=["hidden"])
    values = Screen(views.gm_window(fight.sight(drafts={"tabs": {"gm": "group"}}), [], [], False, False)).values
    assert (values["joins.odo"], values["joins.guy"]) == (True, False)


@pytest.mark.parametrize(("typed", "answer"), [(42, 42), (" 12BS ", "12BS"), (" ", None), (None, None)])
def test_a_typed_answer_is_read(typed, answer):
    assert views.read_answer({"answer": typed}) == answer


def test_a_crowds_awareness_comes_a_page_at_a_time():
    fight = Fight(*(fighter(f"man{n:02}", "hostile", n, 0) for n in range(45)))
    sight = fight.sight(drafts={"tabs": {"gm": "awareness"}, "page-awareness": {"from": 40}})
    window = Screen(views.gm_window(sight, [], [], False, False))
    assert (window.choices("from"), list(window.rows)) == ([0, 20, 40], [f"Man{n}" for n in range(40, 45)])
