"""A character outlives its token, and Undo takes back only its own step."""

import itertools
import json
import random
import shutil

import pytest

from bridge.storage import journal
from testkit.client import SWORDSMAN, done, duel
from testkit.in_process import InProcessDaemon
from testkit.process import ROOT

HP = "system.hp.value"
AUDE = {"actor": "Actor.a", "linked": True, "owners": ["ana"]}
WULF = {"actor": "Actor.w", "linked": True}
FIRST = ROOT / "fixtures/deleted-token/first"  # written by release 0.1.0
SHEET = SWORDSMAN | {"hits": 100}


class Scenes:
    """Takes a client from scene to scene, each with its own documents."""

    def __init__(self, table):
        self.table, self.others = table, {}

    def __call__(self, scene):
        table = self.table
        self.others[table.scene] = table.tokens, table.states, table.combat, table.round
        table.tokens, table.states, table.combat, table.round = self.others.get(scene, ({}, {}, None, 0))
        table.scene = scene
        table.sync()


@pytest.fixture
def go(table):
    """Linked Aude, with 100 hits, faces Wulf in the field, and has a token in the cellar too."""
    table.settings["reveal"] = True
    table.enlist("wulf", 0, 1.5, 180, "danes", SWORDSMAN)
    table.enlist("aude", 0, 0, 0, "franks", SHEET, **AUDE)
    go = Scenes(table)
    go("cellar")
    table.put("below", 0, 0, **AUDE)
    table.sync()
    go("field")
    return go


def remove(table, key):
    token = table.tokens[key]
    table.delete(key)
    table.sync()
    return token


def paste(table, token, key=None):
    table.put(key or token["id"], **{name: value for name, value in token.items() if name != "id"})
    table.sync()


def has(table, key, condition):
    return f"estoc-{condition}" in table.states[key]["statuses"]


def test_undo_and_redo_move_only_their_own_hits(table, go):
    table.do("adjust", "aude", hits=95)
    go("cellar")
    table.do("adjust", "below", hits=20, bleeding=2)
    go("field")
    done(table.ask("undo"))
    assert (table.hits("aude"), has(table, "aude", "bleeding")) == (25, True)
    go("cellar")
    assert table.hits("below") == 25
    go("field")
    done(table.ask("redo"))
    assert table.hits("aude") == 20


def test_a_wound_healed_elsewhere_is_not_taken_back_twice(table, go):
    table.do("adjust", "aude", hits=60)
    go("cellar")
    table.do("adjust", "below", hits=90)
    go("field")
    done(table.ask("undo"))
    assert table.hits("aude") == 100


def test_a_mortal_wound_is_undone_though_it_has_run_down_elsewhere(table, go):
    table.do("adjust", "aude", dies_in=9)
    go("cellar")
    for _ in range(3):
        table.next_round()
    table.do("adjust", "below", stun=2)
    go("field")
    done(table.ask("undo"))
    assert (has(table, "aude", "dying"), has(table, "aude", "stunned")) == (False, True)


def test_a_sheet_in_use_elsewhere_is_not_taken_back(table, go):
    reply = table.ask("undo")
    assert (reply["status"], "Aude has been played elsewhere" in reply["text"]) == ("refused", True)
    assert table.hits("aude") == 100


def test_a_sheet_used_nowhere_else_is_taken_back_and_put_back(table):
    table.enlist("aude", 0, 0, 0, "franks", SHEET, **AUDE)
    table.put("twin", 9, 9, **AUDE)
    done(table.ask("undo"))
    table.connect()
    table.sync()
    assert [table.states[key]["badge"] for key in ("aude", "twin")] == [None, None]
    done(table.ask("redo"))
    table.sync()
    assert (table.hits("aude"), table.hits("twin")) == (100, 100)


def test_a_drop_is_not_undone_over_a_weapon_taken_up_elsewhere(table, go):
    table.do("drop", "aude")
    go("cellar")
    table.do("adjust", "below", weapon="dagger")
    go("field")
    assert "gear has changed" in table.ask("undo")["text"]
    go("cellar")
    done(table.ask("undo"))
    go("field")
    done(table.ask("undo"))


@pytest.mark.parametrize(("key", "new"), [("wulf", "wulf"), ("aude", "aude"), ("aude", "pasted")])
def test_a_token_that_comes_back_has_had_its_turn(table, go, key, new):
    foe = "aude" if key == "wulf" else "wulf"
    table.next_round()
    table.throw("attack", key, foe, [20])
    state, token = table.states[key], remove(table, key)
    table.connect()
    paste(table, token, new)
    assert table.states[new] == state
    assert table.act("attack", new, foe)["status"] == "refused"
    table.next_round()
    table.do("attack", new, foe)


def test_a_token_that_comes_back_in_a_later_round_has_a_new_turn(fight):
    fight.throw("attack", "wulf", "aude", [20])
    token = remove(fight, "wulf")
    fight.next_round()
    paste(fight, token)
    fight.do("attack", "wulf", "aude")


def test_renumbering_the_round_gives_no_new_turn(fight):
    fight.throw("attack", "wulf", "aude", [20])
    token = remove(fight, "wulf")
    fight.round = 7
    done(fight.ask("tracker", choice="renumber"))
    paste(fight, token)
    assert fight.act("attack", "wulf", "aude")["status"] == "refused"


@pytest.mark.parametrize(("key", "new"), [("wulf", "wulf"), ("aude", "pasted")])
def test_gear_posture_and_surrender_come_back(table, go, key, new):
    table.do("drop", key)
    table.do("adjust", key, add=["prone", "surrendered"])
    token = remove(table, key)
    table.next_round()
    paste(table, token, new)
    assert (has(table, new, "prone"), has(table, new, "surrendered")) == (True, True)
    table.do("adjust", new, remove=["prone", "surrendered"])
    assert table.act("drop", new)["status"] == "refused"


def test_two_tokens_of_one_actor_share_a_body_and_a_turn(table, go):
    table.put("twin", 0, 3, 180, **AUDE)
    table.next_round()
    table.throw("attack", "aude", "wulf", [20])
    assert table.act("attack", "twin", "wulf")["status"] == "refused"
    done(table.ask("undo"))
    table.throw("attack", "twin", "wulf", [20])
    table.do("adjust", "twin", hits=50, bleeding=3)
    table.next_round()
    assert table.states["aude"] == table.states["twin"]
    assert table.hits("aude") == 47
    done(table.ask("undo"))
    assert (table.hits("aude"), table.hits("twin")) == (50, 50)


@pytest.mark.parametrize(
    ("link", "scene", "new"), [({}, "field", "wulf"), (WULF, "field", "pasted"), (WULF, "cellar", "pasted")]
)
def test_a_blow_is_undone_while_its_victim_is_deleted(sit, local_daemon, link, scene, new):
    table = sit(local_daemon, hits_path=HP)
    table.put("wulf", values={HP: 1}, **link)
    duel(table).throw("attack", "aude", "wulf", [90, 10], modifier=50)
    assert table.tokens["wulf"]["values"][HP] < 1000
    token = remove(table, "wulf")
    done(table.ask("undo"))
    Scenes(table)(scene)
    paste(table, token, new)
    table.sync()
    assert table.tokens[new]["values"] == {HP: 1000}


def test_a_crossbow_is_not_reloaded_by_a_paste(table):
    table.enlist("wulf", 0, 20, 180, "danes", SWORDSMAN)
    table.enlist("aude", 0, 0, 0, "franks", {"weapon": "light_crossbow"}, **AUDE)
    table.next_round()
    table.throw("shoot", "aude", "wulf", [30])
    token = remove(table, "aude")
    table.next_round()
    paste(table, token, "pasted")
    assert table.act("shoot", "pasted", "wulf")["status"] == "refused"
    table.do("adjust", "pasted", loaded=True)
    table.do("shoot", "pasted", "wulf")


def test_the_first_release_s_deleted_tokens_and_history_are_whole(tmp_path, sit):
    """In that journal, linked Aude dropped her sword; Wulf was put at 700 hits, then 400, and deleted."""
    (tmp_path / "data").mkdir()
    shutil.copyfile(FIRST.with_suffix(".sqlite"), tmp_path / "data" / journal.FILE)
    documents = json.loads(FIRST.with_suffix(".json").read_bytes())
    with InProcessDaemon(tmp_path) as daemon:
        table = sit(daemon, "first")
        table.restore(documents)
        table.settings["reveal"], table.ids = True, itertools.count(1000)
        assert table.connect()["type"] == "welcome"
        done(table.ask("undo"))
        table.put("wulf", 0, 1.5, 180)
        table.sync()
        assert (table.hits("wulf"), table.states["wulf"]["initiative"] is None) == (700, False)
        assert table.act("drop", "aude")["status"] == "refused"
        for _ in range(2):
            done(table.ask("undo"))
        assert table.hits("wulf") == 1000
        table.do("drop", "aude")


@pytest.mark.parametrize("keys", [["mare"], ["aude"], ["mare", "aude"]])
def test_a_rider_is_back_in_the_saddle(table, keys):
    table.enlist("mare", 0, 0, 0, "franks", {"horse": True, "hits": 150}, owners=["ana"])
    table.enlist("aude", 0, 0, 0, "franks", SHEET | {"mount": "mare"}, owners=["ana"])
    tokens = [table.tokens[key] for key in keys]
    for key in keys:
        table.delete(key)
    table.sync()
    for token in tokens:
        paste(table, token)
    assert (table.states["aude"]["badge"]["mount"], table.states["mare"]["badge"]["rider"]) == ("mare", "aude")


def test_undoing_a_dismount_puts_rider_and_mount_where_they_stood_together(table):
    table.enlist("mare", 0, 0, 0, "franks", {"horse": True, "hits": 150})
    table.enlist("aude", 0, 0, 0, "franks", SHEET | {"mount": "mare"})
    table.do("adjust", "aude", mount="")
    table.put("mare", 0, 9)
    done(table.ask("undo"))
    assert [table.tokens[id]["place"].get("y", 0) for id in ("aude", "mare")] == [0, 0]
    assert table.states["aude"]["badge"]["mount"] == "mare"


def test_a_step_that_changes_nothing_posts_no_card_and_keeps_redo(fight):
    fight.do("adjust", "wulf", hits=5)
    done(fight.ask("undo"))
    cards = len(fight.cards)
    fight.do("adjust", "wulf", hits=1000)
    done(fight.ask("redo"))
    assert (len(fight.cards), fight.hits("wulf")) == (cards, 5)


@pytest.mark.parametrize("choice", ["keep", "rewind", "update", "afresh"])
def test_no_choice_after_a_restore_touches_a_hidden_token_or_drops_a_sheet(fight, choice):
    fight.enlist("mare", 20, 0, 0, "danes", {"horse": True, "hits": 150})
    fight.enlist("lurker", 9, 9, 0, "danes", SHEET, hidden=True)
    backup = fight.documents()
    fight.put("lurker", 3, 3, hidden=False)
    fight.do("adjust", "lurker", mount="mare")
    fight.enlist("late", 30, 0, 0, "franks", SHEET, **AUDE)
    fight.put("wulf", 0, 40)
    fight.sync()
    fight.restore(backup)
    fight.connect()
    fight.settle(choice)
    fight.sync()
    fight.put("again", 30, 0, **AUDE)
    fight.sync()
    assert fight.tokens["lurker"] == backup["tokens"]["lurker"]
    assert fight.tokens["wulf"]["place"]["y"] == (40 if choice == "update" else 1.5)
    assert (fight.hits("wulf"), fight.hits("again")) == (1000, 100)


@pytest.mark.parametrize("seed", range(6))
def test_hits_are_the_sum_of_the_wounds_not_undone(table, seed):
    """Over two scenes, with tokens deleted, restored and pasted, and wounds undone and redone."""
    chance, go = random.Random(seed), Scenes(table)
    table.settings["reveal"] = True
    scenes = ("cellar", "field")
    for scene in scenes:
        go(scene)
        table.enlist(f"{scene}-npc", 0, 0, 0, "danes", SWORDSMAN)
        table.enlist(f"{scene}-aude", 5, 0, 0, "franks", SWORDSMAN, **AUDE)
    hits = dict.fromkeys(("aude", "cellar-npc", "field-npc"), 1000)
    past, undone, deleted = ({scene: [] for scene in scenes} for _ in range(3))

    def character(key):
        return key if key.endswith("npc") else "aude"

    for number in range(80):
        scene, key = table.scene, chance.choice(sorted(table.tokens) or [None])
        match chance.choice(["wound"] * 3 + ["undo", "undo", "redo", "delete", "restore", "paste", "go", "reload"]):
            case "wound" if key:
                wound = chance.randint(1, 9)
                hits[character(key)] -= wound
                table.do("adjust", key, hits=hits[character(key)])
                past[scene].append((character(key), wound))
                undone[scene].clear()
            case "undo" if past[scene]:
                done(table.ask("undo"))
                undone[scene].append(step := past[scene].pop())
                hits[step[0]] += step[1]
            case "redo" if undone[scene]:
                done(table.ask("redo"))
                past[scene].append(step := undone[scene].pop())
                hits[step[0]] -= step[1]
            case "delete" if key:
                deleted[scene].append(remove(table, key))
            case "restore" if deleted[scene]:
                paste(table, deleted[scene].pop(chance.randrange(len(deleted[scene]))))
            case "paste":
                table.put(f"pasted{number}", 3 * number, 9, **AUDE)
                table.sync()
            case "go":
                go(scenes[scene == "cellar"])
            case "reload":
                table.connect()
                table.sync()
        assert {key: table.hits(key) for key in table.tokens} == {key: hits[character(key)] for key in table.tokens}


@pytest.mark.parametrize("seed", range(4))
def test_in_any_brawl_twins_are_alike_and_nobody_attacks_twice(table, go, seed):
    chance, deleted, attacked = random.Random(seed), [], set()
    table.put("twin", 1, 1, 270, **AUDE)
    table.enlist("mare", 0, 0, 0, "franks", {"horse": True, "hits": 150})
    table.next_round()
    for number in range(120):
        by, target = (chance.choice(sorted(table.tokens)) for _ in range(2))
        character = "aude" if table.tokens[by].get("linked") else by
        match chance.choice(["attack", "attack", "tie", "tie", "history", "delete", "restore", "paste", "round"]):
            case "attack":
                if table.act("attack", by, target)["status"] == "done":
                    assert character not in attacked
                    attacked.add(character)
            case "tie":
                tie = chance.choice([{"grip": "arm"}, {"close": True}, {"mount": "mare"}, {"heal": True}])
                assert table.act("adjust", by, target, **tie)["type"] == "reply"
            case "history":
                if table.ask("undo")["status"] == "done":
                    done(table.ask("redo"))
            case "delete" if len(table.tokens) > 2:
                deleted.append(remove(table, by))
            case "restore" if deleted:
                paste(table, deleted.pop(0))
            case "paste" if len(table.tokens) < 5:
                table.put(f"pasted{number}", -1, 1, 90, **AUDE)
                table.sync()
            case "round":
                table.next_round()
                attacked.clear()
        twins = [key for key, token in table.tokens.items() if token.get("linked")]
        assert len({(table.hits(key), table.states[key]["initiative"]) for key in twins}) <= 1
        for key, state in table.states.items():
            if mount := state["badge"]["mount"]:
                assert table.states[mount]["badge"]["rider"] == key
