"""The shapes that the daemon describes for the map, and what they keep from a player."""

import pytest

from bridge.daemon.rate_limiter import RateLimiter
from testkit.client import ANA, GM, SWORDSMAN, Client, done, duel
from testkit.in_process import InProcessDaemon

ARCHER = {"weapon": "long_bow", "skills": {"bows": [10, 60]}}
SHIELDED = SWORDSMAN | {"shield": "round_shield"}


class Table(Client):
    walls = ()

    def facts(self):
        facts = super().facts()
        return facts | {"walls": self.walls} if facts["full"] else facts

    def shapes(self, token="aude", sender=ANA, **fields):
        return done(self.ask("overlay", sender, token=token, **fields))["shapes"]

    def words(self, *arguments, **fields):
        return [label["text"].replace("\xa0", " ") for label in of(self.shapes(*arguments, **fields), "label")]

    def alone(self, sheet=SWORDSMAN):
        self.enlist("aude", 0, 0, 0, "franks", sheet, owners=["ana"])
        self.next_round()


def of(shapes, kind, **fields):
    return [each for each in shapes if each["shape"] == kind and fields.items() <= each.items()]


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, InProcessDaemon(tmp_path_factory.mktemp("overlay")) as daemon:
        patch.setattr(RateLimiter, "allows", lambda *_: True)
        yield daemon


@pytest.fixture
def table(daemon):
    table = Table(daemon)
    table.connect()
    yield table
    table.close()


def test_out_of_a_fight_nothing_is_drawn_until_a_token_is_targeted(table):
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"])
    table.enlist("wulf", 0, 6, 180, "danes", SWORDSMAN)
    assert table.shapes() == table.shapes(path=[[0, 3]]) == []
    assert of(table.shapes(target="wulf"), "arc")


def test_the_arcs_go_once_round_from_the_facing(table):
    table.enlist("aude", 0, 0, 90, "franks", SWORDSMAN, owners=["ana"])
    table.next_round()
    front, right, left, rear = arcs = of(table.shapes(), "arc")
    assert [arc["stroke"] for arc in arcs] == ["solid", "dashed", "dashed", "dotted"]
    assert front["start"] + front["sweep"] / 2 == 90
    for one, following in ((front, right), (right, rear), (rear, left), (left, front)):
        assert (one["start"] + one["sweep"]) % 360 == following["start"]


def test_the_arcs_keep_the_front_that_a_melee_holds(table):
    duel(table).enlist("odo", 0, -1.5, 0, "danes", SWORDSMAN)
    table.throw("attack", "wulf", "aude", [20], modifier=-100)
    table.do("move", "aude", to=[0, 0], facing=180)
    front = of(table.shapes(), "arc")[0]
    assert (front["start"] + front["sweep"] / 2) % 360 == 0


@pytest.mark.parametrize(("beyond", "status"), [(-0.02, "done"), (0.02, "refused")])
def test_the_reach_drawn_is_where_an_attack_stops_being_allowed(table, beyond, status):
    table.alone({"weapon": "spear"})
    table.enlist("wulf", 0, of(table.shapes(), "arc")[0]["radius"] + beyond, 180, "danes", SWORDSMAN)
    assert table.act("attack", "aude", "wulf")["status"] == status


def test_the_ground_left_shrinks_with_a_move(table):
    table.alone()
    assert of(table.shapes(), "ring")[0]["radius"] == 31.5
    table.do("move", "aude", to=[0, 10.5])
    assert table.words() == ["Can move 21 m"]


def test_a_foe_shows_the_opening_held_against_it(table):
    duel(table).do("adjust", "wulf", add=["stunned"])
    assert of(table.shapes(), "label", text="Opening: stunned")[0]["tokens"] == ["wulf"]


def test_the_line_of_fire_marks_those_in_the_way(table):
    table.alone(ARCHER)
    for key, y in (("first", 8), ("second", 12), ("wulf", 20)):
        table.enlist(key, 0, y, 180, "danes", SWORDSMAN)
    shapes = table.shapes(target="wulf")
    assert [mark["tokens"] for mark in of(shapes, "mark")] == [["first"], ["second"]]
    assert of(shapes, "line", stroke="dashed")[0]["points"] == [[0, 0.75], [0, 19.25]]
    assert any(text.endswith("−40") for text in table.words(target="wulf"))


def test_an_axe_has_its_zones(table):
    table.alone({"weapon": "francisca"})
    assert [arc["radius"] for arc in of(table.shapes(), "arc", depth=1.5, tone="good")] == [6.75, 12.75, 18.75]


def test_a_rider_sees_the_run_up_that_is_left_whichever_token_is_selected(table):
    table.put("mare", 0, 0, 0, owners=["ana"])
    done(table.ask("equip", tokens=["mare"], preset="destrier", side="franks"))
    table.enlist("aude", 0, 0, 0, "franks", {"weapon": "lance"}, owners=["ana"])
    table.do("adjust", "aude", mount="mare")
    table.next_round()
    table.do("move", "aude", to=[0, 6])
    assert table.shapes("mare") == table.shapes()
    assert [text for text in table.words() if "Run-up" in text] == [
        "Run-up 4 m: canter",
        "Run-up 14 m: gallop",
        "Run-up 34 m: full gallop",
    ]
    assert table.words("mare", path=[[0, 100]]) == ["94 m · gallop"]


def test_a_shield_wall_is_a_line_that_stops_a_drag(table):
    table.alone()
    for key, x in (("left", -0.9), ("right", 0.9)):
        table.enlist(key, x, 9, 180, "danes", SHIELDED)
    for key in ("left", "right"):
        table.do("form_wall", key)
    assert of(table.shapes(), "line", stroke="thick")[0]["points"] == [[-0.9, 8.25], [0.9, 8.25]]
    assert of(table.shapes(path=[[0, 15]]), "mark", sign="cross")[0]["at"] == [0, 7.5]


def test_a_drag_tells_its_cost_and_who_could_strike_and_changes_nothing(table):
    duel(table)
    before = table.documents()
    assert table.words(path=[[0, -10.5]]) == ["10.5 m · 30% activity · walk", "Free attack"]
    assert "No activity left" in table.words(path=[[0, -40]])
    assert "60% activity" in table.words(path=[[0, -9.75]], terrain=[2])[0]
    assert table.documents() == before


def test_a_player_gets_no_shapes_for_a_token_of_anothers(table):
    duel(table)
    assert table.shapes("wulf", GM)
    assert table.shapes("wulf") == table.shapes("wulf", path=[[5, 5]]) == []


@pytest.mark.parametrize(("at", "fields"), [((0, 4), {"hidden": True}), ((9, 3), {})], ids=["hidden", "behind a wall"])
def test_a_foe_that_the_character_does_not_see_changes_no_shape(table, at, fields):
    table.walls = [{"a": [6, -2], "b": [6, 5]}]
    table.alone(ARCHER)
    table.enlist("wulf", 0, 20, 180, "danes", SWORDSMAN)
    asked = {"target": "wulf"}, {"target": "lurker"}, {"path": [[0, 8]]}, {"path": [[0, -4], [9, -4], [9, 8]]}
    without = {sender["id"]: [table.shapes(sender=sender, **each) for each in asked] for sender in (ANA, GM)}
    table.enlist("lurker", *at, 0, "danes", SWORDSMAN, **fields)
    assert [table.shapes(**each) for each in asked] == without[ANA["id"]]
    assert [table.shapes(sender=GM, **each) for each in asked] != without[GM["id"]]


def test_a_drag_round_a_corner_does_not_map_the_walls_beyond(table):
    table.walls = [{"a": [6, -2], "b": [6, 5]}, {"a": [6, 3], "b": [12, 3]}]
    table.alone()
    round_the_corner = [[0, -4], [9, -4], [9, 8]]
    assert "Stopped by a wall" in table.words(path=[[9, 0]])
    assert "Stopped by a wall" in table.words(sender=GM, path=round_the_corner)
    assert "Stopped by a wall" not in table.words(path=round_the_corner)


def test_what_floats_is_what_the_card_tells(table):
    duel(table).settings = {"reveal": True}
    table.throw("attack", "aude", "wulf", [95, 50], modifier=60)
    floats = table.last_card["floats"]
    assert {each["token"] for each in floats} == {"wulf"}
    assert floats[1]["text"].startswith("Critical ")
    assert sum(int(each["text"][1:]) for each in floats if each["text"][0] == "−") == 1000 - table.hits("wulf")


def test_nothing_floats_from_a_hidden_victim(table):
    duel(table).enlist("lurker", 1.5, 1.5, 0, "franks", SWORDSMAN, hidden=True)
    table.throw("attack", "wulf", "lurker", [95, 50], modifier=60, force=True)
    assert table.last_card["floats"] == []


def test_a_grip_is_a_thick_line_that_each_side_reads_its_own_way(table):
    duel(table).do("grab", "aude", "wulf", modifier=500, force=True)
    assert of(table.shapes(), "line", stroke="thick", tone="good")[0]["tokens"] == ["wulf"]
    assert "In your grip" in table.words()
    assert "Grips you" in table.words("wulf", GM)
