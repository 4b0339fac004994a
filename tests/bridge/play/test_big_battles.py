"""A big battle and a long campaign: how the work grows, counted in calls, and what a batch of NPCs comes to."""

import math
import random
from unittest.mock import patch

import pytest

from benchmark.host import PLAYER, Host, in_a_crowd
from bridge.play.npcs import minds, surroundings
from bridge.play.state import ties
from bridge.storage.journal import Journal
from bridge.storage.store import Store
from bridge.tactics import Orders
from bridge.views.chronicle import window as chronicle
from bridge.views.paging import PAGE
from rules_core import Encounter, Fighter, Place
from rules_core.chapters import awareness
from rules_core.tally import Scorer
from testkit.client import ANA, GM, SWORDSMAN, done
from testkit.setup_window import nodes


def counting(owner, name):
    return patch.object(owner, name, autospec=True, side_effect=getattr(owner, name))


def host_of(daemon, fighters, **options):
    host = Host(daemon, fighters, **options)
    host.arm()
    host.next_round()
    return host


def test_undoing_a_bulk_equip_reads_its_entry_once(local_daemon):
    with counting(Journal, "steps") as read:
        host = Host(local_daemon, 150)
        host.ask({"type": "equip", "tokens": host.keys, "side": "danes", "preset": "viking_raider"})
        equipped = host.table.seen()
        host.ask({"type": "undo"})
        assert not any(state["badge"] for state in host.table.states.values())
        host.ask({"type": "redo"})
    assert read.call_count == 1
    assert host.table.seen() == equipped
    fighters = local_daemon.conversation.world(host.table.world).scene("field").encounter.fighters
    assert list(fighters) == sorted(host.keys)


def test_undoing_a_bulk_equip_of_riders_looks_at_each_with_its_own_horse_alone(local_daemon):
    host = Host(local_daemon, 60)
    riders, horses = host.keys[::2], host.keys[1::2]
    host.ask({"type": "equip", "tokens": horses, "side": "franks", "preset": "courser"})
    host.ask({"type": "equip", "tokens": riders, "side": "franks", "preset": "man_at_arms"})
    mounting = [{"do": "adjust", "by": rider, "mount": horse} for rider, horse in zip(riders, horses, strict=True)]
    host.ask({"type": "group", "actions": mounting})
    host.ask({"type": "equip", "tokens": riders, "sheet": {"hits": 77}})
    with counting(ties, "tied_both_ways") as looked:
        host.ask({"type": "undo"})
    assert looked.call_count == 2 * len(host.keys)  # tried, then done


def test_one_who_attends_to_a_single_foe_looks_for_it_once_in_a_crowd(local_daemon):
    host = host_of(local_daemon, 30, spot=in_a_crowd)
    for key in host.keys:
        host.table.do("adjust", key, awareness=-50)
    with counting(awareness, "nearest_in_front") as searches:
        host.table.view("gm", state={"tabs": {"gm": "awareness"}})
    assert 0 < searches.call_count <= 20  # the rows of a page


@pytest.mark.parametrize("sender", [GM, PLAYER])
def test_the_report_reads_only_what_has_happened_since_it_was_last_opened(local_daemon, sender):
    host = host_of(local_daemon, 10)
    for _ in range(10):
        host.trade_blows(force=True)
        host.heal()
    before = host.table.view("report", sender)
    with counting(Scorer, "enter") as scored, counting(Store, "step") as read:
        host.table.do("attack", *host.keys[:2], force=True, modifier=200)
        assert host.table.view("report", sender) != before
        done(host.table.ask("undo"))
        assert host.table.view("report", sender) == before
    assert scored.call_count == 1
    assert read.call_count <= 2  # the fight's first step


def test_no_step_of_an_earlier_fight_is_read(local_daemon):
    host = host_of(local_daemon, 10)
    host.trade_blows()
    host.end_fight()
    host.table.do("round")
    host.table.connect()
    host.table.sync()
    with counting(Store, "step") as read:
        host.table.view("report")
    assert read.call_count <= 2  # its round, and the end of the last


@pytest.mark.parametrize("seed", range(3))
def test_a_report_that_was_kept_up_is_the_one_read_afresh(table, seed):
    chance, keys = random.Random(seed), ("aude", "bern", "cnut", "dag")
    table.settings["reveal"] = True
    for number, key in enumerate(keys):
        owners = [] if number else ["ana"]
        table.enlist(key, number % 2, number // 2, 90, "ab"[number % 2], SWORDSMAN | {"hits": 150}, owners=owners)

    def reports():
        looks = (("report", GM, None), ("report", ANA, None), ("report", GM, "finished"), ("aftermath", GM, None))
        state = {"tabs": {"aftermath": "experience"}, "sharing": {"earlier": True, "others": True}}
        return [table.view(name, sender, subject=subject, state=state) for name, sender, subject in looks]

    deeds = [
        *[lambda: table.act("attack", *chance.sample(keys, 2), force=True, modifier=40)] * 4,
        *[lambda: table.act("round"), lambda: table.ask("undo")] * 2,
        lambda: table.act("end_fight"),
        lambda: table.ask("redo"),
        lambda: table.put(chance.choice(keys[1:]), hidden=chance.random() < 0.5),
    ]
    for _ in range(4):
        for _ in range(8):
            chance.choice(deeds)()
            kept = reports()
        table.connect()
        assert reports() == kept


@pytest.mark.parametrize("name", ["report", "chronicle"])
def test_a_players_pages_and_searches_tell_nothing_of_a_hidden_fighter(local_daemon, monkeypatch, name):
    monkeypatch.setattr(chronicle, "PARAGRAPHS", 1)
    host = Host(local_daemon, PAGE + 10)
    table, lurker = host.table, host.keys[-1]
    table.settings["reveal"] = True
    table.put(lurker, hidden=True, name="Grendel")
    host.arm()
    host.next_round()
    for at, key in enumerate(host.keys[:-1]):  # it would show itself by attacking
        table.do("attack", key, host.keys[at ^ 1], force=True, modifier=200 * (key == host.keys[-2]))

    def seen(sender, **page):
        return table.view(name, sender, state={f"page-{name}": page, "chronicle": {"whole": True}})

    assert "Grendel" in str(seen(GM, find="gren"))
    assert seen(PLAYER, find="gren") == seen(PLAYER, find="nobody's name")
    (turn,) = nodes(seen(PLAYER), "select")
    pages = str([seen(PLAYER, **{"from": start}) for start, *_ in turn["options"]])
    assert "Grendel" not in pages
    assert lurker not in pages


def test_one_press_plays_a_page_of_turns_and_the_next_goes_on(local_daemon):
    host = host_of(local_daemon, PAGE + 10)
    table = host.table
    for key in host.party:
        table.put(key, combatant=False)
    order = table.turns
    assert f"plays {PAGE} turns at most" in str(table.view("npcs"))
    done(table.ask("play_npcs", preview=False))
    assert table.whose_turn == order[PAGE]
    assert "turns at most" not in (rest := str(table.view("npcs")))
    assert "Then the round is over" in rest


def test_in_a_great_battle_stances_heed_the_nearest_and_come_out_the_same(local_daemon, monkeypatch):
    host = host_of(local_daemon, surroundings.GREAT_BATTLE + 10)

    def plan():
        return next(each["intent"] for each in nodes(host.table.view("npcs"), "button") if each["id"] == "accept")

    with counting(minds, "declare") as declared:
        nearby = plan()
    assert max(len(call.args[0].fighters) for call in declared.call_args_list) == 2 * surroundings.HEEDED
    monkeypatch.setattr(surroundings, "GREAT_BATTLE", 1000)
    assert plan() == nearby


@pytest.mark.parametrize("metres", [10, 100, 1000])
def test_those_heeded_are_the_nearest_of_each_camp(metres):
    chance = random.Random(metres)
    places = (Place(chance.uniform(-metres, metres), chance.uniform(-metres, metres)) for _ in range(300))
    encounter = Encounter.of(Fighter(f"man{n}", "ab"[n % 2], place=place) for n, place in enumerate(places))
    around, men = surroundings.Surroundings(encounter), list(encounter.fighters.values())
    for me in men:
        ranked = sorted(men, key=lambda each: math.dist(each.place.point, me.place.point))
        camps = ([each.id for each in ranked if each.side == side][: surroundings.HEEDED] for side in "ab")
        assert around.of(encounter, me.id, Orders()).fighters.keys() == {key for camp in camps for key in camp}
