"""The report as the daemon gives it: which fight a blow belongs to, deleted victims, and sums that equal the cards'."""

import json
import random
import re
import shutil
from collections import Counter
from html import unescape

import pytest

from bridge.roster.in_play import fighters_in
from bridge.storage import journal
from testkit.client import ANA, GM, SWORDSMAN, done
from testkit.in_process import InProcessDaemon
from testkit.process import ROOT


def texts(node):
    if isinstance(node, list):
        return [text for each in node for text in texts(each)]
    return [node["text"]] if node.get("text") else texts(node.get("children", []))


def rows(table, sender=GM, **look):
    """By name: hits dealt, hits taken, the number of kills, and their names."""
    found = {}
    for name, *cells in table.view("report", sender, **look)["children"][1]["rows"]:
        if cells:
            (dealt,), (taken,), _, _, (kills, *names) = map(texts, cells[1:])
            found[name["text"]] = (*(0 if each == "–" else int(each) for each in (dealt, taken, kills)), *names)
    return found


def strike(table, target):
    """Have Aude hit, and return the hits that she deals."""
    before = table.hits(target)
    done(table.roll(table.act("attack", "aude", target, envelope={"real_dice": True}, force=True), [90]))
    return before - table.hits(target)


@pytest.fixture
def yard(table):
    """Aude, and two foes whom any blow fells."""
    table.settings["reveal"] = True
    table.enlist("aude", 0, 0, 0, "friendly", SWORDSMAN, owners=["ana"])
    table.enlist("wulf", 0, 1.5, 180, "hostile", {"hits": 1, "skills": {}}, name_shown=True)
    table.enlist("orm", 0.5, 1.5, 180, "hostile", {"hits": 1, "skills": {}}, name_shown=False)
    table.next_round()
    return table


def test_a_coup_de_grace_is_of_the_last_fight_and_an_ambush_of_the_next(yard):
    yard.do("adjust", "wulf", add=["surrendered"])
    yard.end_combat()
    first = strike(yard, "wulf")
    second = strike(yard, "orm")
    assert rows(yard)["Aude"] == (second, 0, 1, "Orm")
    assert rows(yard, ANA)["Aude"][0] == second
    before = yard.view("report")["children"][-1]["intent"]["subject"]
    assert rows(yard, subject=before)["Aude"] == (first, 0, 1, "Wulf")
    yard.next_round()
    assert rows(yard)["Aude"] == (second, 0, 1, "Orm")
    yard.end_combat()
    assert rows(yard)["Aude"] == (second, 0, 1, "Orm")


def test_a_deleted_victim_keeps_its_row_and_the_name_that_each_reader_knew(yard):
    hits = strike(yard, "wulf"), strike(yard, "orm")
    yard.delete("wulf")
    yard.delete("orm")
    yard.sync()
    assert rows(yard) == {"Aude": (sum(hits), 0, 2, "Wulf and Orm"), "Wulf": (0, hits[0], 0), "Orm": (0, hits[1], 0)}
    assert rows(yard, ANA)["Aude"][-1] == "Wulf and Foe 1"


def test_deleting_a_hidden_victim_does_not_give_its_name_away(yard):
    yard.put("wulf", hidden=True)
    yard.do("attack", "aude", "wulf", force=True, modifier=100)
    yard.delete("wulf")
    yard.sync()
    assert "Wulf" in rows(yard)
    assert "Wulf" not in str(yard.view("report", ANA))


NAMES = ("aude", "bern", "cnut", "dag")


def on_the_cards(table):
    """The hits that the cards not struck out give each fighter, and those whom they tell of falling."""
    hits, fallen = Counter(), set()
    for card in (each for each in table.cards.values() if not each["struck"]):
        victim = None
        for text in map(unescape, re.findall(r">([^<]+)<", card["html"].partition("<details")[0])):
            if told := re.fullmatch(r"(\w+) (?:takes|bleeds for) (\d+) hits?\.", text):
                hits[told[1]] += int(told[2])
            elif told := re.fullmatch(r"Critical .* on (\w+)\.|(\w+) (?:fumbles|is thrown off balance)\.", text):
                victim = told[1] or told[2]
            elif told := re.fullmatch(r"(\d+) (?:more )?hits?", text):
                hits[victim] += int(told[1])
            elif told := re.fullmatch(r"(\w+) (?:dies|falls unconscious)\.", text):
                fallen.add(told[1])
    return hits, fallen


@pytest.mark.parametrize("seed", range(4))
def test_the_reports_of_random_fights_with_undo_add_up_to_the_cards(table, seed):
    chance, taken, dealt, kills = random.Random(seed), Counter(), 0, 0
    table.settings["reveal"] = True
    for number, key in enumerate(NAMES):
        side = ("friendly", "hostile")[number % 2]
        table.enlist(key, number % 2, number // 2, 90, side, SWORDSMAN | {"hits": 90}, name_shown=True)
    table.enlist("nag", 0, 0, 90, "friendly", {"horse": True, "hits": 40}, name_shown=True)
    table.do("adjust", "aude", mount="nag")

    def play(steps):
        for _ in range(steps):
            by, target = chance.choice(NAMES), chance.choice((*NAMES, "nag"))
            reply = table.act(chance.choice(["attack"] * 4 + ["unhorse"]), by, target, force=True)
            if reply["status"] == "done" and chance.random() < 0.25:
                done(table.ask("undo"))
                if chance.random() < 0.5:
                    done(table.ask("redo"))

    for _ in range(3):
        play(2)
        for _ in range(2):
            table.next_round()
            play(3)
        table.end_combat()
        play(1)
        last = rows(table, subject="finished")
        table.next_round()  # from here on, nothing can join that fight
        for name, (gave, took, felled, *_) in last.items():
            taken[name], dealt, kills = taken[name] + took, dealt + gave, kills + felled
    for name, (gave, took, felled, *_) in rows(table).items():
        taken[name], dealt, kills = taken[name] + took, dealt + gave, kills + felled

    hits, fallen = on_the_cards(table)
    assert +taken == hits
    assert 0 < dealt <= hits.total()
    assert kills <= len(fallen)


def test_the_steps_of_the_first_release_give_a_report(sit, tmp_path):
    first = ROOT / "fixtures/journals/0.1.0.sqlite"
    (folder := tmp_path / "data").mkdir()
    shutil.copyfile(first, folder / journal.FILE)
    (lost,) = [each.wounds.lost for each in fighters_in(folder) if each.id == "wulf"]
    with InProcessDaemon(tmp_path) as daemon:
        table = sit(daemon, "kept")
        table.restore(json.loads(first.with_suffix(".json").read_bytes())["world"] | {"ids": iter(range(1000, 2000))})
        table.connect()
        table.sync()
        assert rows(table)["Wulf"][1] == rows(table)["Aude"][0] == lost > 0
