"""The GM's toolbox, used as its window describes it. Aude stands at the origin, and Wulf 1.5 m north."""

import json

import pytest

from testkit.client import SWORDSMAN, done
from testkit.setup_window import nodes


class Open:
    """The window, with these fields typed over the tool's."""

    def __init__(self, table, tool=None, typed=None, **look):
        self.table, self.typed = table, typed or {}
        self.reply = done(table.ask("view", name="toolbox", subject=tool, state={"tool": self.typed}, **look))
        self.nodes = list(nodes(self.reply["view"]))
        self.buttons = {each["id"]: each.get("intent") for each in self.nodes if each.get("node") == "button"}
        self.values = {each["name"]: each.get("value") for each in self.nodes if "label" in each and "name" in each}
        self.tools = [key.removeprefix("tool-") for key in self.buttons if key.startswith("tool-")]
        self.text = json.dumps(self.reply["view"], ensure_ascii=False).replace("\N{NO-BREAK SPACE}", " ")

    def press(self, button):
        values = self.values | self.typed if button in ("use", "save", "delete") else {}
        return self.table.send(self.table.request(self.buttons[button], values=values))


def fighters(table):
    return table.daemon.conversation.world(table.world).scene(table.scene).encounter.fighters


@pytest.mark.parametrize("tool", ["Burning oil", "Dropped stone", "Poison", "Fall", "Blessing"])
def test_a_ready_made_tool_on_two_tokens_is_one_undo(fight, tool):
    before, cards = dict(fighters(fight)), len(fight.cards)
    done(Open(fight, tool, {"attack_ob": 150, "fall": 15}, tokens=["aude", "wulf"]).press("use"))
    told = "".join(card["html"] for card in list(fight.cards.values())[cards:])
    assert ("Aude" in told, "Wulf" in told) == (True, True)
    done(fight.ask("undo"))
    assert fighters(fight) == before
    assert all(card["struck"] for card in list(fight.cards.values())[cards:])


def test_an_area_is_drawn_and_leaves_the_selection_alone(fight):
    window = Open(fight, "Burning oil", {"attack_ob": 150}, tokens=["aude"], at=[0, 2.5])
    ring, mark = window.reply["shapes"]
    assert (ring["at"], ring["radius"], mark["tokens"]) == ([0, 2.5], 1.5, ["wulf"])
    done(window.press("use"))
    assert [fighters(fight)[key].wounds.lost > 0 for key in ("aude", "wulf")] == [False, True]


@pytest.mark.parametrize("tool", ["Burning oil", "Blessing"])
def test_nothing_is_done_if_somebody_has_stepped_into_the_area_since_it_was_shown(fight, tool):
    window = Open(fight, tool, {"radius": 2}, target="wulf")
    fight.enlist("odo", 1.5, 1.5, 0, "danes", SWORDSMAN)
    before = dict(fighters(fight))
    assert window.press("use")["status"] == "refused"
    assert fighters(fight) == before


def test_the_die_that_victims_share_is_shown_once(fight):
    done(Open(fight, "Dropped stone", {"attack_ob": -1000}, tokens=["aude", "wulf"]).press("use"))
    assert len([die for die in fight.last_card["dice"] if die["value"] < 96]) == 1


def test_the_odds_of_resisting_are_shown(fight):
    """Level 1 against level 1 needs 50."""
    assert "Chance to resist: 51%" in Open(fight, "Poison", {"level": 1}, tokens=["wulf"]).text


def test_an_effect_in_force_is_listed_and_ended(fight):
    done(Open(fight, "Blessing", tokens=["aude", "wulf"]).press("use"))
    assert "OB +10 · Resistance +10 · 6 rounds left" in Open(fight).text
    done(Open(fight).press("end-all-Blessing"))
    assert "in force" not in Open(fight).text
    fight.ask("undo")
    done(Open(fight).press("end-aude-Blessing"))
    assert [len(fighters(fight)[key].wounds.effects) for key in ("aude", "wulf")] == [0, 1]


def test_tools_are_saved_changed_and_deleted_for_the_whole_world(fight):
    done(Open(fight, None, {"name": " Fire  bolt ", "table": "lance", "attack_ob": 70}).press("save"))
    done(Open(fight, "Fire bolt", {"attack_ob": 80}).press("save"))
    done(Open(fight, "Poison").press("delete"))
    fight.connect()
    fight.scene = "another"
    window = Open(fight, "Fire bolt")
    assert window.tools == ["Burning oil", "Dropped stone", "Fall", "Blessing", "Fire bolt"]
    assert (window.values["table"], window.values["attack_ob"]) == ("lance", 80)


@pytest.mark.parametrize(("typed", "pressed"), [({"attack_ob": 70}, "use"), ({"name": "Pitch"}, "save")])
def test_enter_uses_the_tool_unless_a_name_was_typed(fight, typed, pressed):
    buttons = Open(fight, "Burning oil", typed, tokens=["wulf"]).buttons
    assert next(key for key in buttons if key in ("use", "save")) == pressed


def test_an_emptied_toolbox_stays_empty_and_a_tool_needs_a_name(fight):
    for tool in Open(fight).tools:
        done(Open(fight, tool).press("delete"))
    assert Open(fight, None, {"name": "  "}).press("save")["status"] == "refused"
    assert Open(fight).tools == []


def test_lengths_are_in_the_scenes_units(fight, monkeypatch):
    facts = fight.facts
    monkeypatch.setattr(fight, "facts", lambda: facts() | {"units": "ft"})
    window = Open(fight, "Burning oil", {"radius": 10}, target="wulf")
    assert (window.values["radius"], window.reply["shapes"][0]["radius"]) == (4.92, 3.048)


@pytest.mark.parametrize(
    ("typed", "named"), [({"radius": -1}, "radius"), ({"rounds": 10**9}, "rounds"), ({"table": "gone"}, "gone")]
)
def test_a_wrong_value_is_named_and_cannot_be_used(fight, typed, named):
    window = Open(fight, "Poison" if "rounds" in typed else "Burning oil", typed, tokens=["wulf"])
    (problem,) = (each["text"] for each in window.nodes if each.get("tone") == "bad")
    assert (named in problem, window.buttons["use"]) == (True, None)
