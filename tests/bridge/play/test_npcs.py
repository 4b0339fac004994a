"""Playing the NPCs, over the protocol."""

import json

import pytest
from msgspec.structs import replace

from bridge.play.dice_source import DiceSource
from bridge.play.npcs import minds
from bridge.tactics import Intention
from rules_core import read_action
from rules_core.chapters.position import threatens
from testkit.client import ANA, BEN, SWORDSMAN, done
from testkit.setup_window import nodes


class EvenDice:
    """Every blow is a fair one, and nobody fumbles."""

    def roll(self, name, sides, by):
        return 1 if "critical" in name else sides // 2


def first_allowed(view, key, orders, steps):
    me = view[key]
    foes = orders.marks_among(me, [each for each in view.fighters.values() if threatens(each, me)])
    foe = min(foes, key=lambda each: me.place.distance(each.place))
    actions = (read_action({"by": key} | step) for step in steps(me, foe) if step)
    action = next((each for each in actions if each.is_allowed(view)), None)
    return action and Intention(key, (action,), "npcs.takes_blow", {"foe": foe.id}, foe.id)


def plain_declare(view, key, orders):
    return first_allowed(
        view, key, orders, lambda me, foe: [me.stance.foe != foe.id and {"do": "stance", "target": foe.id}]
    )


def plain_intend(view, key, orders):
    """Attack the nearest foe or the one named, or else walk north. A grappler disarms."""
    blow = "disarm" if orders.tactic == "grapple" else "attack"

    def steps(me, foe):
        return (
            []
            if me.turn.spent
            else [{"do": blow, "target": foe.id}, {"do": "move", "to": [me.place.x, me.place.y + 6]}]
        )

    return first_allowed(view, key, orders, steps)


@pytest.fixture(autouse=True)
def foreseeable(monkeypatch, request):
    """What is chosen is the tactics' own affair, so most of these tests have NPCs with plain minds."""
    monkeypatch.setattr(DiceSource, "dice", lambda self, throw: EvenDice())
    if "real_tactics" not in request.fixturenames:
        monkeypatch.setattr(minds, "declare", plain_declare)
        monkeypatch.setattr(minds, "intend", plain_intend)


@pytest.fixture
def real_tactics():
    """Asking for it leaves the NPCs their own minds."""


def enlist(table, key, x, y, speed, side="danes", sheet=None, **token):
    """The fastest is the first in the tracker. Danes face south, and others north."""
    sheet = SWORDSMAN | {"quickness": speed * 10} | (sheet or {})
    table.enlist(key, x, y, 180 if side == "danes" else 0, side, sheet, **token)


@pytest.fixture
def field(table):
    """The order is Wulf, Odo, Ana's Aude, Sven, then Ben's Bero. Each Dane has a foe in reach."""
    table.settings["reveal"] = True
    enlist(table, "wulf", 0, 1.5, 5)
    enlist(table, "odo", 1.5, 1.5, 4)
    enlist(table, "aude", 0, 0, 3, "franks", owners=["ana"])
    enlist(table, "sven", 12, 1.5, 2)
    enlist(table, "bero", 12, 0, 1, "franks", owners=["ben"])
    table.next_round()
    assert table.turns == ["wulf", "odo", "aude", "sven", "bero"]
    return table


def words(table):
    return " | ".join(each["text"] for each in nodes(table.view("npcs"), "text"))


def intent_of(table, button):
    (found,) = (each for each in nodes(table.view("npcs"), "button") if button in (each["id"], each["label"]))
    return found["intent"]


def press(table, button="accept"):
    return table.ask(**intent_of(table, button))


def order(table, token, **orders):
    return done(table.ask("give_orders", tokens=[token], orders=orders))


def scene_of(table):
    return table.daemon.conversation.world(table.world).scene(table.scene)


def blows(table):
    """Who has attacked whom, in order, of what is not undone."""
    actions = [step.action for step in scene_of(table).past() if step.action and step.action.is_attack]
    return [(each.by, each.target) for each in reversed(actions)]


def told_the_gm(table):
    return " | ".join(show["text"] for show in table.shows if show["gms"] and not show["users"])


def test_the_preview_shows_each_intention_and_changes_nothing(field):
    before = field.documents()
    assert field.ask("play_npcs")["open"]["name"] == "npcs"
    assert [each in words(field) for each in ("1. Wulf", "2. Odo", "Sven |", "Aude’s turn")] == [1, 1, 0, 1]
    labels = [each["text"] for each in field.ask("view", name="npcs")["shapes"] if each["shape"] == "label"]
    assert [(label[:2], "Aude" in label) for label in labels] == [("1.", True), ("2.", True)]
    assert field.documents() == before


def test_a_round_goes_from_batch_to_player_to_batch(field):
    done(press(field))
    assert (blows(field), field.whose_turn) == ([("wulf", "aude"), ("odo", "aude")], "aude")
    field.do("attack", "aude", "wulf", ANA)
    done(press(field))
    assert (blows(field)[3:], field.whose_turn) == ([("sven", "bero")], "bero")
    field.do("attack", "bero", "sven", BEN)
    field.shows.clear()
    done(press(field, "next-round"))
    assert (field.round, field.whose_turn) == (2, "wulf")
    assert [show["open"]["name"] for show in field.shows if show["gms"] and show["open"]] == ["npcs"]


def test_one_undo_takes_back_a_batch_and_its_turn_and_redo_brings_both_back(field):
    before = scene_of(field).encounter
    done(press(field))
    after = scene_of(field).encounter
    assert "Play the NPCs" in done(field.ask("undo"))["text"]
    assert (scene_of(field).encounter, field.whose_turn) == (before, "wulf")
    done(field.ask("redo"))
    assert (scene_of(field).encounter, field.whose_turn) == (after, "aude")


def test_a_second_click_or_a_stale_preview_plays_nothing(field):
    stale = intent_of(field, "accept")
    field.put("aude", 6, 0)
    assert (field.ask(**stale)["status"], blows(field)) == ("refused", [])
    field.put("aude", 0, 0)
    seen = intent_of(field, "accept")
    assert [field.ask(**seen)["status"] for _ in range(2)] == ["done", "refused"]


def test_with_no_preview_a_second_press_passes_no_player_even_one_who_acted_early(field):
    field.settings["npc_preview"] = False
    field.do("attack", "aude", "wulf", ANA)
    assert [done(field.ask("play_npcs"))["text"] for _ in range(2)] == ["It is Aude’s turn."] * 2
    assert len(blows(field)) == 3


def test_the_last_batch_ends_the_round_once(field):
    field.settings["npc_preview"] = False
    field.do("adjust", "bero", add=["dead"])
    field.turn = 3
    done(field.ask("play_npcs"))
    top = scene_of(field).log.top
    assert "Everybody has had a turn" in done(field.ask("play_npcs"))["text"]
    assert (scene_of(field).log.top, field.round) == (top, 1)


def test_slow_npcs_take_their_stances_before_a_faster_player_strikes(table):
    table.settings["npc_preview"] = False
    enlist(table, "aude", 0, 0, 3, "franks", owners=["ana"])
    enlist(table, "bero", 9, 0, 2, "franks", owners=["ben"])
    enlist(table, "wulf", 0, 1.5, 1)
    table.next_round()
    done(table.ask("play_npcs"))
    assert (scene_of(table).encounter.fighters["wulf"].stance.foe, table.whose_turn, blows(table)) == (
        "aude",
        "aude",
        [],
    )
    table.put("wulf", 9, 1.5)
    table.next_round()
    assert scene_of(table).encounter.fighters["wulf"].stance.foe == "bero"
    done(table.ask("undo"))
    assert (table.round, scene_of(table).encounter.fighters["wulf"].stance.foe) == (1, "aude")


def test_later_npcs_plan_round_the_moves_of_earlier_ones(table, real_tactics):
    for speed, key in enumerate(("wulf", "odo", "sven"), 2):
        enlist(table, key, 0, 1.5 * speed + 1.5, 6 - speed)
    enlist(table, "aude", 0, 0, 0, "franks", owners=["ana"])
    table.next_round()
    rings = [each["at"] for each in table.ask("view", name="npcs")["shapes"] if each["shape"] == "ring"]
    done(press(table))
    places = [list(scene_of(table).encounter.fighters[key].place.point) for key in ("wulf", "odo", "sven")]
    assert places == rings
    assert len(set(map(tuple, places))) == 3


def test_an_npc_whose_foe_has_fallen_thinks_again_and_the_gm_is_told(field):
    field.put("bero", 3, 1.5)
    field.do("adjust", "aude", hits=1)
    for key in ("wulf", "odo"):
        order(field, key, foe="aude")
    done(press(field))
    assert blows(field)[:2] == [("wulf", "aude"), ("odo", "bero")]
    for text in (told_the_gm(field), words(field)):
        assert "Odo: thinks again, since Aude is out of the fight" in text
        assert "Bero" in text.partition("out of the fight")[2]


def test_a_charge_whose_target_is_not_where_it_was_to_be_does_not_ride_off_the_map(table, real_tactics, monkeypatch):
    """Odo was to go north for Aude, and Sven to ride by him there. But Wulf fells her, so Odo stays at the edge."""
    facts, edges = table.facts, {"walls": [], "extent": [[-60, -1], [60, 60]]}
    monkeypatch.setattr(table, "facts", lambda: told | edges if (told := facts())["full"] else told)
    table.connect()
    enlist(table, "wulf", 0, 7.5, 9)
    enlist(table, "odo", 0, 0, 6)
    enlist(table, "sven", 35, 4.5, 3, "saxons")
    enlist(table, "aude", 0, 6, -5, "franks", owners=["ana"])
    table.put("sven", facing=270)
    table.put("mare", 35, 4.5, 270)
    done(table.ask("equip", tokens=["mare"], preset="destrier", side="saxons"))
    table.do("adjust", "sven", mount="mare")
    table.do("adjust", "aude", hits=1)
    order(table, "odo", tactic="guard")
    order(table, "sven", foe="odo")
    table.next_round()
    done(press(table))
    assert "Sven: thinks again, since it has no room to ride on" in words(table)
    assert scene_of(table).encounter.fighters["sven"].place.y > -1


def test_the_gm_changes_a_target_skips_one_and_plays_one_by_hand(field):
    field.put("bero", -1.5, 1.5)
    field.turn = 0
    form = {"values": {"foe.token.wulf": "bero", "this_turn.token.odo": "by_hand"}}
    done(field.ask("give_orders", envelope=form))
    done(press(field))
    assert (blows(field), field.whose_turn) == ([("wulf", "bero")], "odo")
    order(field, "odo", this_turn="skip")
    done(press(field))
    assert (len(blows(field)), field.whose_turn) == (1, "aude")
    field.next_round()
    assert "skipped" not in words(field)


def test_those_who_are_passed_over_say_why(table):
    enlist(table, "monk", 1.5, 0, 5, "neutral")
    enlist(table, "lurker", -1.5, 0, 4, hidden=True)
    enlist(table, "sleeper", 0, -1.5, 3)
    enlist(table, "guard", 30, 0, 2, combatant=False)
    enlist(table, "aude", 0, 0, -5, "franks", owners=["ana"])
    table.put("crate", 5, 5)
    table.do("adjust", "sleeper", add=["asleep"])
    table.next_round()
    table.states["crate"] = {"initiative": 99}
    for reason in ("is neutral", "lies hidden", "is asleep", "has no sheet", "not played: Guard"):
        assert reason in words(table)
    done(press(table))
    assert (blows(table), table.whose_turn) == ([], "aude")
    done(table.ask("undo"))
    order(table, "lurker", tactic="close_in")
    done(press(table))
    assert blows(table) == [("lurker", "aude")]


def test_a_horse_has_no_turn_and_a_players_follower_has_one(field):
    field.put("mare", 20, 20, owners=["ana"])
    done(field.ask("equip", tokens=["mare"], preset="courser", side="franks", sheet={"quickness": 70}))
    field.put("odo", owners=["ana"])
    field.next_round()
    assert field.turns[0] == "mare"
    done(press(field))
    assert (len(blows(field)), field.whose_turn) == (1, "odo")


def test_with_no_combat_the_gm_is_told_to_begin_one(table):
    enlist(table, "wulf", 0, 0, 1)
    reply = table.ask("play_npcs", preview=False)
    assert (reply["status"], "begin the combat" in reply["text"]) == ("refused", True)


def test_a_failure_of_morale_is_offered_and_not_imposed(table):
    enlist(table, "wulf", 0, 1.5, 2, sheet={"notable": False, "morale": -900})
    enlist(table, "aude", 0, 0, 1, "franks", owners=["ana"])
    table.do("adjust", "wulf", hits=400)
    table.next_round()
    done(press(table))
    assert not table.states["wulf"]["defeated"]
    done(table.ask("undo"))
    done(press(table, "Morale: Wulf flees"))
    assert table.states["wulf"]["defeated"]


@pytest.fixture
def asked(field):
    """Wulf tries to disarm Aude, whose player throws real dice."""
    field.settings["real_dice"] = True
    field.ask("sync", ANA, {"real_dice": True})
    field.do("adjust", "wulf", "aude", opening=True)
    order(field, "wulf", tactic="grapple")
    field.before = scene_of(field).encounter
    assert press(field)["status"] == "waiting"
    return field


def question_for_ana(table):
    return next(show["open"]["subject"] for show in reversed(table.shows) if "ana" in show["users"] and show["open"])


def test_the_batch_waits_for_a_players_die_and_goes_on_after_a_reload(asked):
    assert (asked.whose_turn, blows(asked)) == ("wulf", [])
    assert asked.ask("play_npcs", preview=False)["status"] == "refused"
    asked.daemon.conversation.world(asked.world).roll_back()  # all is read again from the journal
    asked.connect()
    asked.sync()
    while scene_of(asked).log.batch:
        asked.ask("answer", ANA, question=question_for_ana(asked), answer=50)
    assert (asked.whose_turn, blows(asked)[-1][0]) == ("aude", "odo")
    done(asked.ask("undo"))
    assert (scene_of(asked).encounter, asked.whose_turn) == (asked.before, "wulf")


@pytest.mark.parametrize(("holders", "named"), [(["aude"], None), (["aude", "bero"], None), (["aude", "bero"], "bero")])
def test_a_player_throws_the_real_die_that_resists_an_escape_which_does_not_name_her(field, holders, named):
    """GRP-7: the holder who is hardest to escape resists for all."""
    field.settings["real_dice"] = True
    field.ask("sync", ANA, {"real_dice": True})
    field.put("bero", -1.5, 1.5)
    done(field.ask("equip", tokens=["aude"], preset="wrestler"))
    for holder in holders:
        field.do("adjust", holder, "wulf", grip="neck" if holder == "aude" else "leg")
    assert field.act("escape", "wulf", named)["status"] == "waiting"
    done(field.ask("answer", ANA, question=question_for_ana(field), answer=95))
    assert "aude" in scene_of(field).encounter.fighters["wulf"].gripped_by


@pytest.mark.parametrize("way", ["undo", "cancel", "round"])
def test_a_waiting_batch_can_be_given_up(asked, way):
    if way == "round":
        asked.next_round()
    else:
        done(asked.ask(way, **{"question": question_for_ana(asked)} if way == "cancel" else {}))
    log = scene_of(asked).log
    assert (log.batch, log.waiting, blows(asked)) == (None, {}, [])


@pytest.fixture
def exposed(field):
    """Wulf has left Aude's reach, to go for Bero."""
    order(field, "wulf", foe="bero")
    field.before = scene_of(field).encounter
    assert press(field)["status"] == "waiting"
    assert "free attack" in words(field)
    return field


def test_the_batch_waits_for_a_free_attack_which_is_undone_with_it(exposed):
    (button,) = (each for card in exposed.cards.values() for each in card["buttons"] if "ana" in each["users"])
    done(exposed.ask("press", ANA, button=button["id"]))
    assert (blows(exposed)[0], blows(exposed)[-1][0], exposed.whose_turn) == (("aude", "wulf"), "odo", "aude")
    done(exposed.ask("undo"))
    assert scene_of(exposed).encounter == exposed.before


def test_the_gm_may_go_on_without_the_free_attack(exposed):
    done(press(exposed, "go-on"))
    assert ([by for by, _ in blows(exposed) if by != "wulf"], exposed.whose_turn) == (["odo"], "aude")


def test_orders_are_stored_and_shown_as_in_force(field):
    done(field.ask("give_orders", side="danes", orders={"tactic": "hold", "rank_and_file": True}))
    order(field, "odo", tactic="guard", ward="wulf", rank_and_file=False)
    field.daemon.conversation.world(field.world).roll_back()
    field.connect()
    page = field.view("npcs", state={"tabs": {"npcs": "orders"}})
    shown = {each["name"]: each.get("value") for kind in ("select", "check") for each in nodes(page, kind)}
    assert [shown[f"tactic.{whose}"] for whose in ("side.danes", "token.wulf", "token.odo")] == ["hold", None, "guard"]
    assert [bool(shown[f"rank_and_file.token.{key}"]) for key in ("wulf", "odo")] == [True, False]
    assert shown["ward.token.odo"] == "wulf"
    assert "As its side: Hold its ground" in json.dumps(page)


@pytest.mark.parametrize(
    "wrong",
    [
        {"tokens": ["wulf", "nobody"], "orders": {"tactic": "hold"}},
        {"tokens": ["wulf", "aude"], "orders": {"tactic": "hold"}},
        {"tokens": ["wulf"], "orders": {"tactic": "dance"}},
        {"tokens": ["wulf"], "orders": {"parry_share": 101}},
        {"tokens": ["wulf"], "orders": {"foe": "nobody"}},
        {"tokens": ["wulf"], "orders": {"tactics": "hold"}},
        {"side": "danes", "orders": {"tactic": "by_hand"}},
        {"side": "huns", "orders": {"tactic": "hold"}},
    ],
)
def test_wrong_orders_change_nothing(field, wrong):
    before = scene_of(field).orders
    assert field.ask("give_orders", **wrong).get("status") != "done"
    assert scene_of(field).orders == before


def test_all_of_it_is_the_gms(field):
    asked = ("play_npcs", {"preview": False}), ("give_orders", {"side": "danes"}), ("view", {"name": "npcs"})
    assert [field.ask(type, ANA, **fields)["status"] for type, fields in asked] == ["refused"] * 3


def test_the_simulators_window_starts_from_the_orders(field):
    done(field.ask("give_orders", side="danes", orders={"tactic": "subdue", "parry_share": 40}))
    order(field, "odo", tactic="hold")
    window = field.view("simulation")
    shown = {each["name"]: each.get("value") for kind in ("select", "number") for each in nodes(window, kind)}
    assert [shown[f"tactic.{key}"] for key in ("wulf", "odo", "aude")] == ["subdue", "hold", None]
    assert shown["parry_share.odo"] == 40


def test_making_an_npc_rank_and_file_changes_nothing_else_of_it(field):
    enlist(field, "ulf", 20, 20, 1, sheet={"hits_lost": 30})
    field.do("adjust", "ulf", hits=990)
    field.do("drop", "ulf")
    before = scene_of(field).encounter.fighters["ulf"]
    order(field, "ulf", rank_and_file=True)
    assert scene_of(field).encounter.fighters["ulf"] == replace(before, sheet=replace(before.sheet, notable=False))
