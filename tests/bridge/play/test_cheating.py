"""A player who tries to get round the rules."""

import pytest

from rules_core import Rulebook
from testkit.client import ANA, BEN, SWORDSMAN, done

TYPED = {"real_dice": True}


def status(table, do, by="aude", target=None, sender=ANA, **fields):
    return table.act(do, by, target, sender, **fields)["status"]


def edit(table, **fields):
    table.settings["player_sheets"] = True
    return table.ask("equip", ANA, tokens=["aude"], **fields)


def approve(table):
    done(
        table.ask("answer", question=[show for show in table.shows if show["open"]][-1]["open"]["subject"], answer=True)
    )


def fumbling(table, by="aude", target="wulf", sender=ANA):
    """Types a 1 for an attack, which then waits for the die of the fumble."""
    table.settings["real_dice"] = True
    asked = table.act("attack", by, target, sender, TYPED)
    asked = table.ask("answer", sender, TYPED, question=asked["open"]["subject"], answer=1)
    assert asked["status"] == "waiting"
    return asked


@pytest.mark.parametrize("switch", ["frenzied", "hasted"])
def test_frenzy_and_speed_wait_for_approval_and_a_parry_does_not(fight, switch):
    fight.settings["approval"] = True
    assert status(fight, "stance", parry=20) == "done"
    assert status(fight, "stance", **{switch: True}) == "waiting"
    assert switch not in str(fight.states["aude"])
    approve(fight)
    assert switch in str(fight.states["aude"])


CHANGES = [("stance", {"parry": 50}), ("stance", {"expertise": "none"}), ("face", {"facing": 90}), ("drop", {})]


@pytest.mark.parametrize(("verb", "fields"), CHANGES)
def test_nothing_changes_between_a_die_and_its_result(fight, verb, fields):
    asked = fumbling(fight)
    refused = fight.act(verb, "aude", None, ANA, **fields)
    assert (refused["status"], refused["open"]) == ("refused", asked["open"])
    assert edit(fight, sheet={"db": 50})["status"] == "refused"
    assert fight.ask("cancel", ANA, question=asked["open"]["subject"])["status"] == "refused"
    done(fight.ask("cancel", question=asked["open"]["subject"]))
    assert status(fight, verb, **fields) == "done"


@pytest.mark.parametrize(("verb", "fields"), CHANGES)
def test_a_defender_changes_nothing_once_the_attackers_die_is_out(fight, verb, fields):
    fight.put("wulf", owners=["ben"])
    fight.enlist("odo", 9, 0, 0, "danes", SWORDSMAN, owners=["ben"])
    fumbling(fight)
    assert status(fight, verb, "wulf", sender=BEN, **fields) == "refused"
    assert status(fight, verb, "odo", sender=BEN, **fields) == "done"


@pytest.mark.parametrize("end", [lambda table: table.next_round(), lambda table: table.do("round")])
def test_a_bad_die_cannot_be_sat_out_until_the_round_ends(fight, end):
    fumbling(fight)
    end(fight)
    assert (fight.round, "umble" in str(fight.cards)) == (2, True)


def test_the_gm_has_the_say_on_a_difficulty_and_on_a_second_try(fight):
    assert status(fight, "manoeuvre") == "done"
    for fields in ({}, {"moving": True}, {"skill": "awareness", "difficulty": "routine"}):
        cards = len(fight.cards)
        assert (status(fight, "manoeuvre", **fields), len(fight.cards)) == ("waiting", cards)
        asked = fight.view("question")
        approve(fight)
        assert len(fight.cards) == cards + 1
    assert "routine" in str(asked).lower()
    fight.next_round()
    assert status(fight, "manoeuvre") == "done"


@pytest.mark.parametrize(
    ("side", "owners", "expected"),
    [
        ("franks", [], "done"),
        ("franks", ["ana", "ben"], "done"),
        ("franks", ["ben"], "refused"),
        ("danes", [], "waiting"),
    ],
)
def test_whose_horse_a_player_may_mount(fight, side, owners, expected):
    fight.enlist("bay", 1, 0, 0, side, {"horse": True}, owners=owners)
    assert status(fight, "mount", target="bay") == expected


@pytest.mark.parametrize(("verb", "fields"), [("flee", {}), ("face", {"facing": 90}), ("stance", {"gait": "trot"})])
def test_a_lent_horse_does_not_carry_its_rider_off(fight, verb, fields):
    fight.enlist("bay", 1, 0, 0, "franks", {"horse": True}, owners=["ben"])
    fight.do("adjust", "aude", mount="bay")
    assert status(fight, verb, "bay", sender=BEN, **fields) == "refused"
    assert status(fight, verb, **fields) == "done"


@pytest.mark.parametrize(
    "sheet",
    [{"horse": True}, {"size": "large"}, {"immune": ["stun"]}, {"critical_reduction": 2}, {"hits_lost": 1},
     {"own": {"spatha": {"bonus": 99}}}, {"attacks.0.table": "fall"}],
)  # fmt: skip
def test_a_player_sets_nothing_that_is_the_gms(fight, sheet):
    assert edit(fight, sheet=sheet)["text"] == "Only the GM can do that."


def test_no_preset_makes_a_player_a_horse(fight):
    horses = [key for key, preset in Rulebook.standard().presets.items() if preset.horse]
    assert {edit(fight, preset=key)["status"] for key in horses} == {"refused"}
    for window in ("presets", "sheet"):
        assert f"{horses[0]}'" in str(fight.view(window, token="aude"))
        assert f"{horses[0]}'" not in str(fight.view(window, ANA, token="aude"))


def test_a_sheet_edit_in_a_fight_obeys_approval(fight):
    assert edit(fight, sheet={"hits": 1001})["status"] == "done"
    fight.settings["approval"] = True
    assert (edit(fight, sheet={"hits": 1002})["status"], fight.hits("aude")) == ("waiting", 1001)
    assert "Hits: 1001 → 1002" in str(fight.view("question"))
    assert edit(fight, sheet={"hits": 1003})["status"] == "refused"
    approve(fight)
    assert fight.hits("aude") == 1002


@pytest.mark.parametrize("sheet", [{"hits": 2000}, {"weapon": None}, {"carried": ["spatha"]}, {"ammunition": 99}])
def test_an_edit_that_could_undo_the_fight_always_waits(fight, sheet):
    fight.do("drop", "aude")
    fight.do("adjust", "aude", hits=0, ammunition=0)
    fight.do("end_fight")
    assert edit(fight, sheet=sheet)["status"] == "waiting"


MANY = range(1001)
STANCE = {"type": "act", "action": {"do": "stance", "by": "aude"}}
PANEL = {"type": "view", "name": "panel", "token": "aude"}


@pytest.mark.parametrize(
    ("intent", "values", "limit"),
    [
        (STANCE, {f"split.{n}": 1 for n in MANY}, "1,000 values"),
        (STANCE, {"split": {str(n): 1 for n in MANY}}, "1,000 values"),
        (STANCE, {"x" * 1001: 1}, "1,000 characters"),
        (PANEL | {"state": {str(n): {} for n in MANY}}, {}, "1,000 values"),
        (PANEL | {"tokens": ["aude" for _ in MANY]}, {}, "1,000 values"),
        (PANEL | {"state": {"search": {"name": "x" * 1001}}}, {}, "1,000 characters"),
        ({"type": "equip", "tokens": ["aude"]}, {"carried": ["dagger"] * 21}, "at most 20"),
    ],
)
def test_a_request_past_a_limit_is_refused_by_name(fight, intent, values, limit):
    fight.settings["player_sheets"] = True
    assert limit in fight.send(fight.request(intent, ANA, values=values))["text"]


def test_a_first_sheet_that_waited_joins_where_its_token_now_is(fight):
    fight.settings |= {"approval": True, "player_sheets": True}
    fight.put("odo", 50, 0, 0, owners=["ana"])
    assert fight.ask("equip", ANA, tokens=["odo"], sheet=SWORDSMAN)["status"] == "waiting"
    fight.put("odo", 1, 1.5, 270)
    approve(fight)
    fight.do("attack", "odo", "wulf")


def test_a_players_other_fighter_cannot_spoil_a_blow_that_has_gone_badly(fight):
    fight.enlist("odo", 1, 1.5, 270, "franks", SWORDSMAN, owners=["ana"])
    fumbling(fight)
    assert status(fight, "attack", "odo", "wulf") == "refused"


@pytest.mark.parametrize("change", [{"y": -6, "path": [[0, -6]]}, {"facing": 90}])
def test_a_token_moved_or_turned_while_dice_are_out_goes_back(fight, change):
    fumbling(fight)
    fight.edit(ANA, "aude", **change)
    fight.sync(ANA)
    assert not any(fight.tokens["aude"]["place"].get(each) for each in ("x", "y", "facing"))


def test_a_lent_horse_is_not_dragged_off_under_its_rider(fight):
    fight.enlist("bay", 1, 0, 0, "franks", {"horse": True}, owners=["ben"])
    fight.do("adjust", "aude", mount="bay")
    fight.edit(BEN, "bay", x=9, path=[[9, 0]])
    fight.sync(BEN)
    assert [fight.tokens[key]["place"]["x"] for key in ("aude", "bay")] == [1, 1]
