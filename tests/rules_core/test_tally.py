"""Who is credited with each harm."""

import pytest

from rules_core import Done, read_action
from rules_core.book.tables import Critical
from rules_core.tally import Merit, Tally, tallies
from tests.rules_core.fray import SWORD, WRESTLER, Fray, post, rulebook
from tests.rules_core.test_properties import played

BLEEDS, DOOMS, KILLS, MAY_KILL = 20, 30, 40, 45
BOOK = rulebook(
    criticals=(
        Critical(10), Critical(BLEEDS, bleeding=3), Critical(DOOMS, dies_in=2), Critical(KILLS, dies_in=0),
        Critical(MAY_KILL, may_die_in=0), Critical(100, bleeding=1),
    ),
    fumbles=(Critical(999, hits=7, dies_in=0),),
)  # fmt: skip


class Entry:
    def __init__(self, action, before, done):
        self.action, self.events, self.before, self.after = action, done.events, before, done.encounter.fighters


class Scored(Fray):
    """A fray that keeps its history. Guy is on Wulf's side."""

    def __init__(self, wulf=SWORD, odo=None, **others):
        self.history = []
        super().__init__(wulf, {"hits": 100} | (odo or {}), book=BOOK, guy=SWORD | post(20), **others)

    def do(self, verb, by="wulf", **fields):
        before, report = self.encounter.fighters, super().do(verb, by, **fields)
        target = fields.get("target")
        self.history.append(Entry(read_action({"do": verb, "by": by, "target": target}), before, report.done))
        return report

    def hit(self, by, critical=None, target="odo"):
        """A blow for 10 hits and an A critical, or else for 5 hits."""
        bonus = self.trial("attack", by, target=target, force=True).modifier
        dice = {"attack": 50} | ({"critical": critical} if critical else {})
        self.do(
            "attack",
            by,
            target=target,
            force=True,
            uncontrolled=True,
            modifier=(105 if critical else 75) - 50 - bonus,
            dice=dice,
        )

    def tally(self, key):
        return tallies(self.history).get(key, Tally())

    def kills(self):
        return {key: tally.felled for key, tally in tallies(self.history).items() if tally.felled}


def test_bleeding_is_shared_by_wound_and_its_kill_goes_to_the_worst():
    fray = Scored(odo={"hits": 27})
    fray.hit("wulf", BLEEDS)
    fray.hit("guy", 60)
    fray.next_round()
    fray.next_round()
    assert [fray.tally(key).hits_dealt for key in ("wulf", "guy")] == [10 + 3 + 3, 10 + 1 + 1]
    assert (fray.tally("odo").hits_taken, fray.kills()) == (28, {"wulf": ["odo"]})


def test_the_oldest_wound_is_closed_first():
    fray = Scored()
    fray.hit("wulf", BLEEDS)
    fray.hit("guy", BLEEDS)
    fray.do("adjust", "odo", bleeding=4)
    fray.next_round()
    assert [fray.tally(key).hits_dealt for key in ("wulf", "guy")] == [11, 13]


def test_a_delayed_death_goes_to_the_soonest_mortal_wound():
    fray = Scored()
    fray.hit("wulf", DOOMS)
    fray.next_round()
    fray.hit("guy", DOOMS)
    fray.next_round()
    assert fray.kills() == {"wulf": ["odo"]}


def test_a_choke_fells_for_the_choker_whoever_struck_last():
    fray = Scored(WRESTLER, close=True).grip("neck", "immobilised")
    fray.do("choke")
    fray.hit("guy", 60)
    while not fray["odo"].wounds.dead:
        fray.next_round()
    assert fray.kills() == {"wulf": ["odo"]}


def test_a_broken_joint_counts_for_the_wrestler():
    fray = Scored(WRESTLER, close=True).grip("arm", "breakable")
    fray.do("break_joint")
    assert fray.tally("wulf").hits_dealt == fray["odo"].wounds.lost > 0


def test_a_fumble_is_nobodys_doing():
    fray = Scored(odo=SWORD)
    fray.hit("guy")
    fray.do("attack", "odo", dice={"attack": 1})
    assert fray["odo"].wounds.dead
    assert (fray.tally("odo"), fray.tally("guy").hits_dealt, fray.kills()) == (
        Tally(hits_taken=12, merit=Merit(12)),
        5,
        {},
    )


FATAL_FALL = {"fall": [99, 50], "critical": KILLS}


def test_an_unhorsing_earns_the_falls_hits_critical_and_kill():
    fray = Scored(WRESTLER, {"gait": "halt"})
    fray.hit("guy")
    fray.do("unhorse", force=True, modifier=500, dice=FATAL_FALL)
    wulf = fray.tally("wulf")
    assert (wulf.hits_dealt, wulf.criticals_dealt, fray.kills()) == (20, {"E": 1}, {"wulf": ["odo"]})


def test_a_fall_from_a_horse_that_dies_later_goes_to_its_killer():
    fray = Scored(odo={"gait": "halt"})
    fray.hit("wulf", DOOMS, "odo_horse")
    fray.hit("guy")
    fray.next_round()
    fray.do("round", dice=FATAL_FALL)
    assert (fray.tally("wulf").hits_dealt, fray.kills()) == (10 + 20, {"wulf": ["odo_horse", "odo"]})


@pytest.mark.parametrize(("critical", "kills"), [(MAY_KILL, {"wulf": ["odo"]}), (5, {})])
def test_a_death_by_the_gms_word_counts_only_if_a_critical_left_it_to_the_gm(critical, kills):
    fray = Scored()
    fray.hit("wulf", critical)
    fray.hit("guy")
    fray.do("adjust", "odo", add=["dead"])
    assert fray.kills() == kills


def test_finishing_a_foe_is_no_second_kill_even_in_another_fight():
    fray = Scored(odo={"hits": 5})
    fray.hit("guy")
    fray.hit("wulf", KILLS)
    assert (fray.kills(), tallies(fray.history[-1:])["wulf"].felled) == ({"guy": ["odo"]}, [])


def test_a_sleeper_is_a_kill():
    fray = Scored(odo={"conditions": ["asleep"]})
    fray.hit("wulf", KILLS)
    assert fray.kills() == {"wulf": ["odo"]}


@pytest.mark.parametrize("seed", range(12))
def test_in_any_fight_hits_taken_are_those_lost_and_none_is_dealt_twice(seed):
    history = [Entry(action, was.fighters, done) for was, action, _, done in played(seed) if isinstance(done, Done)]
    tally = tallies(history)
    for key in history[0].before:
        losses = (each.after[key].wounds.lost - each.before[key].wounds.lost for each in history)
        assert tally.get(key, Tally()).hits_taken == sum(lost for lost in losses if lost > 0)
    assert sum(each.hits_dealt for each in tally.values()) <= sum(each.hits_taken for each in tally.values())
    felled = [key for each in tally.values() for key in each.felled]
    assert len(felled) == len(set(felled))


def test_a_death_while_first_aid_is_given_is_not_the_healers_doing():
    fray = Scored()
    fray.hit("guy", DOOMS)
    fray.hit("guy", BLEEDS)
    fray.do("end_fight")
    for _ in range(2):
        fray.do("first_aid", target="odo", dice={"manoeuvre": 20}, force=True)
    assert (fray.kills(), fray.tally("guy").hits_dealt) == ({"guy": ["odo"]}, 26)
