"""What must hold of every batch, in whole fights between NPCs with their own minds and the daemon's dice."""

import random
from itertools import takewhile
from typing import get_args

import pytest

from bridge.play.intents import npcs
from bridge.play.npcs import planning
from bridge.tactics import Tactic
from rules_core import Rulebook
from testkit.client import Client, done
from testkit.in_process import InProcessDaemon
from testkit.setup_window import nodes
from tests.bridge.play.test_npcs import scene_of

MEN = [key for key, preset in Rulebook.standard().presets.items() if not preset.horse]
SIDE = 30  # metres, of the map
MAP = {
    "walls": [{"a": [9, 15], "b": [18, 15], "opaque": False}],
    "grid": {"shape": "square", "size": 1.5},
    "extent": [[0, 0], [SIDE, SIDE]],
}


class Field(Client):
    def facts(self):
        facts = super().facts()
        return facts | MAP if facts["full"] else facts


def muster(table, chance):
    """Three a side, of whom one is a horse archer."""
    for side, y, facing in (("franks", 9.75, 0), ("danes", 20.25, 180)):
        for number in range(3):
            table.put(key := f"{side}{number}", 8.25 + 6 * number, y, facing)
            preset = chance.choice(MEN) if number else "avar_horse_archer"
            done(table.ask("equip", tokens=[key], side=side, preset=preset))
            if number and chance.random() < 0.4:
                done(table.ask("give_orders", tokens=[key], orders={"tactic": chance.choice(get_args(Tactic))}))
        table.put(horse := f"{side}-pony", 8.25, y, facing)
        done(table.ask("equip", tokens=[horse], side=side, preset="steppe_pony"))
        table.do("adjust", f"{side}0", mount=horse)


def accept(table):
    """Press the window's buttons until the batch is over. Any question gets its first answer."""
    (button,) = (each for each in nodes(table.view("npcs"), "button") if each["id"] == "accept")
    assert table.ask(**button["intent"])["status"] != "refused"
    while waiting := scene_of(table).log.waiting:
        key, run = next(iter(waiting.items()))
        table.ask("answer", question=key, answer=run.question.options[0].answer)


@pytest.mark.parametrize("seed", range(4))
def test_nothing_unseen_goes_untold_and_one_undo_takes_all_back(tmp_path, monkeypatch, seed):
    plans = []
    monkeypatch.setattr(npcs, "plan_batch", lambda context: plans.append(planning.plan_batch(context)) or plans[-1])
    with InProcessDaemon(tmp_path, seed=seed) as daemon:
        (table := Field(daemon)).connect()
        muster(table, random.Random(seed))
        blows = 0
        for _ in range(5):
            table.next_round()
            if len({each.side for each in scene_of(table).encounter.fighters.values() if not each.out}) < 2:
                break
            scene, first = scene_of(table), table.whose_turn
            before, top = scene.encounter, scene.log.top
            accept(table)
            plan, after = plans[-1], scene.encounter
            intentions = [*plan.stances, *(each for turn in plan.turns for each in turn.intentions)]
            seen = [*plan.offers.values(), *(action for each in intentions for action in each.actions)]
            played = [each.action for each in takewhile(lambda step, top=top: step.id != top, scene.past())]
            unseen = {each.by for each in played if each and not each.answers and each not in seen}
            assert unseen <= {each.who for each in scene.log.remarks}
            blows += sum(each.is_attack for each in played if each)
            walkers = (each for each in after.fighters.values() if not (each.mount or each.sheet.horse))
            assert all(0 <= metres <= SIDE for each in walkers for metres in each.place.point)

            done(table.ask("undo"))
            assert (scene.encounter.fighters, table.whose_turn) == (before.fighters, first)
            done(table.ask("redo"))
            assert scene.encounter.fighters == after.fighters
        assert blows
