"""The panel, the reminder and the group attack do what their user means, to whom it means."""

import pytest

from bridge import views
from bridge.protocol.description import Button, Check, View
from bridge.views.group_attack import group_attack
from rules_core import BadData, consider, read_action
from rules_core.odds import odds, parry_chart
from tests.bridge.views.screen import BOOK, Fight, Screen, duel, fighter

OWN = {"gm": False, "owned": ("wulf", "bay")}


def bay(side="friendly", x=1.0):
    return fighter("bay", side, x, 0, horse=True)


def leads(panel):
    return [button.id for button in panel.all(Button) if button.focus]


def slide(fight, **values):
    fight.send(fight.panel(gm=False).form("stance").view.intent, values)
    return fight["wulf"].stance


def test_an_attack_on_a_friend_never_leads_and_asks_first():
    fight = duel(fighter("edda", "friendly", 1, 0))
    panel = fight.panel(target="edda", gm=False)
    assert (leads(panel), panel.button("attack-edda").confirm) == ([], "Edda is on your side. Press again")
    assert fight.panel(gm=False).button("attack").confirm == ""


@pytest.mark.parametrize("side", ["friendly", "neutral"])
def test_an_archer_who_targets_its_own_horse_mounts_it(side):
    fight = Fight(fighter("wulf", "friendly", weapon="composite_bow"), bay(side))
    panel = fight.panel(target="bay", **OWN)
    assert leads(panel) == ["mount"]
    assert panel.button("shoot-bay").confirm == "Bay is on your side. Press again"


@pytest.mark.parametrize(("target", "lead"), [(None, []), ("odo", ["attack"])])
def test_a_free_horse_at_hand_can_be_mounted_without_targeting_it(target, lead):
    fight = duel(bay())
    panel = fight.panel(target=target, **OWN)
    assert (leads(panel), panel.button("mount").label) == (lead, "Mount: Bay")
    fight.send(panel.button("mount").intent)
    assert fight["wulf"].mount == "bay"


def test_a_far_or_hidden_horse_is_not_offered():
    far, hidden = duel(bay(x=9)), duel(bay("hostile"))
    hidden.do("adjust", "bay", add=["hidden"])
    for fight in far, hidden:
        assert b"bay" not in fight.panel(target=None, gm=False).json.lower()


def test_standing_up_leads_unless_it_is_wrestling():
    fight = duel()
    fight.do("go_prone", "wulf")
    assert leads(fight.panel(gm=False)) == leads(fight.panel(target=None, gm=False)) == ["stand"]
    fight.do("adjust", "wulf", "odo", weapon="", close=True, grip="body")
    assert "stand" not in leads(fight.panel(gm=False))


def test_the_viking_strikes_with_the_sword_alone_and_parries_up_to_its_best_skill():
    """Sword 70, pair 50 with 8 ranks: up to 50 the pair's defence adds 8."""
    fight = Fight(fighter("wulf", "friendly", preset="viking_raider"), duel()["odo"])
    assert fight.panel(gm=False).button("attack").note.startswith("+70 − DB")
    for parry, skill in (
        (30, "long_blades_and_round_shields"),
        (70, "long_blades"),
        (50, "long_blades_and_round_shields"),
    ):
        assert slide(fight, parry=parry).skill == skill
        assert fight.panel(gm=False).field("parry").most == 70


@pytest.mark.parametrize(("pair", "blows"), [(58, 2), (57, 1)])
def test_the_pair_leads_while_the_second_blow_is_worth_what_it_costs(pair, blows):
    skills = {"long_blades_and_round_shields": (8, pair)}
    fight = Fight(fighter("wulf", "friendly", preset="viking_raider", skills=skills), duel()["odo"])
    done = fight.do("attack", "wulf", "odo", dice={"attack": [20] * blows})
    assert [roll.name for roll in done.rolls].count("attack") == blows


def test_shares_shrink_to_fit_the_parry_and_nothing_is_kept_at_zero():
    fight = duel(fighter("guy", "hostile", 1, 1), fighter("hal", "hostile", -1, 1))
    assert slide(fight, **{"parry": 60, "split.guy": 40, "split.hal": 20}).split == {"guy": 40, "hal": 20}
    assert slide(fight, parry=30).split == {"guy": 20, "hal": 10}
    assert slide(fight, **{"split.hal": 25}).split == {"guy": 5, "hal": 25}
    stance = slide(fight, parry=0)
    assert (stance.foe, stance.split) == (None, {})
    assert fight.panel(target="guy", gm=False).field("target").value == "guy"
    with pytest.raises(BadData):
        slide(fight, **{"parry": 10, "split.guy": "many"})


def reminder(fight, **seen):
    return Screen(views.reminder(fight.sight(**{"gm": False} | seen)))


def test_the_reminder_leaves_the_aim_to_the_user():
    fight = duel()
    slide(fight, parry=30)
    assert not reminder(fight).button("panel-wulf").intent.get("target")


def said(fight):
    """What both the panel and the reminder say of disengaging."""
    both = set(fight.panel(gm=False).texts) & set(reminder(fight).texts)
    return [text.split(".")[0] for text in both if "leav" in text.lower()]


@pytest.mark.parametrize("die", [30, 90])
def test_disengaging_says_hold_then_clear_whatever_its_roll(die):
    fight = duel()
    fight.do("disengage", "wulf", dice={"disengage": [die]})
    assert said(fight) == ["Disengaging: stay put until the round ends"]
    fight.do("round")
    assert said(fight) == ["Clear: you can leave safely in this round, unless you attack first"]
    fight.do("round")
    assert said(fight) == []


@pytest.mark.parametrize("cause", ["a foe’s grip", "a wound in melee"])
def test_disengaging_says_why_it_failed(cause):
    fight = duel()
    fight.do("disengage", "wulf", dice={"disengage": [60]})
    if cause == "a foe’s grip":
        fight.do("adjust", "odo", "wulf", close=True, grip="body")
    else:
        fight.do("attack", "odo", "wulf", modifier=100, dice={"attack": [60], "critical": [5]})
    assert said(fight) == [f"Disengaging fails, because of {cause}"]
    assert "stays_engaged" in [event.key for event in fight.do("round").events]
    assert said(fight) == [f"Disengaging failed, because of {cause}"]


def test_a_rider_sees_what_ails_its_horse_with_figures_only_if_it_is_a_players():
    fight = duel(bay())
    fight.do("mount", "wulf", "bay")
    fight.do("adjust", "bay", stun=2, bleeding=3)
    for screen in fight.panel(**OWN), reminder(fight, **OWN):
        assert {"Bay: Bleeding 3 a round", "Bay: Stunned, 2 rounds"} <= set(screen.texts)
    assert {"Bay: Stunned", "Bay: Bleeding"} <= set(fight.panel(gm=False).texts)


def test_a_rider_with_no_skill_for_it_is_told_why_it_has_no_parry():
    fight = duel(bay())
    fight.do("mount", "wulf", "bay")
    assert "No parry from the saddle without a bonus in mounted combat." in fight.panel(**OWN).texts


def test_a_group_leaves_neutrals_alone_and_can_fall_on_a_sleeper():
    armed = {"weapon": "arming_sword"}
    fight = duel(
        fighter("monk", "neutral", 0.5, 1.5, **armed),
        fighter("guy", "hostile", 9, 0, **armed),
        fighter("nun", "neutral", 9, 1),
    )
    fight.do("adjust", "wulf", add=["asleep"])
    group = Screen(View("", tuple(group_attack(fight.sight()))))
    assert [each.name for each in group.all(Check) if each.value] == ["joins.odo"]
    assert group.values["target.odo"] == group.values["target.guy"] == "wulf"
    assert "monk" in group.choices("target.odo")


def test_the_chart_counts_the_pairs_defence_where_the_parry_would():
    fight = Fight(fighter("wulf", "friendly", preset="viking_raider"), duel()["odo"])
    for trade in parry_chart(fight.encounter, "wulf", "odo", BOOK):
        fight.do("stance", "wulf", "odo", parry=trade.parry)
        blow = consider(fight.encounter, read_action({"do": "attack", "by": "odo", "target": "wulf"}), BOOK)
        assert trade.taken == pytest.approx(odds(fight.encounter, blow, BOOK).hits)


def test_no_blow_leads_against_a_body_in_tow():
    fight = duel()
    fight.do("adjust", "odo", add=["unconscious"])
    fight.do("drag", "wulf", "odo")
    panel = fight.panel(gm=False)
    assert (leads(panel), panel.button("throw").focus) == ([], False)
