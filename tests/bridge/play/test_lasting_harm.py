"""Injuries, effects and rest at the table: from scene to scene, through Undo, and out of 0.1.0's journals."""

import json

import msgspec
import pytest

from bridge.play.state.shares import merged
from bridge.play.state.steps import Step
from bridge.storage.versions import migrated
from rules_core.state.wounds import Effect, Origin, Wounds
from testkit.client import done
from tests.bridge.play.test_characters import go, has  # noqa: F401

ANA = {"id": "ana"}
CUT = Effect("injury", value=-10, bleeding=5, origin=Origin({"en": "A long cut."}))


def old(**harm):
    return Wounds(effects=(Effect("injury", **harm),))


def cut(bleeding):
    return Wounds(effects=(msgspec.structs.replace(CUT, bleeding=bleeding),))


@pytest.mark.parametrize(
    ("before", "after", "now", "undone"),
    [
        (Wounds(), old(value=-10), old(value=-30), old(value=-20)),
        (old(bleeding=5), old(bleeding=3), Wounds(), old(bleeding=2)),
        (Wounds(), old(value=-10), Wounds(effects=(*old(value=-10).effects, CUT)), cut(5)),
        (Wounds(), cut(5), cut(1), Wounds()),
        (cut(5), cut(3), cut(2), cut(4)),
        (cut(5), cut(3), Wounds(), Wounds()),
        (cut(5), Wounds(), old(bleeding=1), Wounds(effects=(*old(bleeding=1).effects, CUT))),
    ],
)
def test_undo_takes_back_only_a_steps_share_of_the_injuries(before, after, now, undone):
    assert merged(now, after, before, "summed") == undone


def test_the_totals_in_a_step_of_the_first_release_become_old_wounds(tmp_path):
    def side(wounds):
        return {"round": 1, "fighters": {"odo": {"id": "odo", "side": "franks", "wounds": wounds}}}

    totals = {"lost": 9, "bleeding": 2, "penalty": -15, "useless": ["leg"], "effects": [{"kind": "stun", "rounds": 2}]}
    step = {"id": [1, 0], "parent": None, "action": None, "before": side({"lost": 1}), "after": side(totals)}
    (step,) = msgspec.json.decode(migrated(json.dumps([step]).encode(), "steps", 1, tmp_path), type=list[Step])
    injury = Effect("injury", value=-15, bleeding=2, useless=frozenset({"leg"}))
    assert step.before.fighters["odo"].wounds == Wounds(1)
    assert step.after.fighters["odo"].wounds == Wounds(9, (injury, Effect("stun", 2)))


def test_rest_and_effects_follow_a_linked_character_and_are_undone(table, go):  # noqa: F811
    table.do("adjust", "aude", hits=70, penalty=-30)
    table.do("effect", "aude", name="Bless", hours=6, ob=5)
    go("cellar")
    assert has(table, "below", "affected")
    table.do("rest", "", hours=12)
    go("field")
    assert (table.hits("aude"), has(table, "aude", "affected")) == (82, False)
    go("cellar")
    done(table.ask("undo"))
    assert (table.hits("below"), has(table, "below", "affected")) == (70, True)


def test_a_secret_effect_changes_nothing_in_a_players_panel_or_the_documents(table, go):  # noqa: F811
    table.settings["player_odds"] = True
    table.next_round()

    def seen():
        return table.view("panel", ANA, token="aude", target="wulf"), json.dumps(table.seen())

    before = seen()
    for key in ("aude", "wulf"):
        table.do("effect", key, name="Hex", ob=-17, db=-13, all=-7, initiative=-3, rounds=2, secret=True)
    assert seen() == before
    table.throw("attack", "aude", "wulf", [20])
    for _ in range(3):
        table.next_round()
    assert "Hex" not in "".join(map(str, seen()))
