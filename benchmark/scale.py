"""The rows for a big battle and a long campaign, and for another world's attack meanwhile."""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from benchmark.battle import Battle
from benchmark.host import PLAYER, Host, import_a_critical_table, in_a_crowd
from benchmark.measure import Row, Timings, medians, ms
from testkit.client import GM
from testkit.json_types import JsonObject
from testkit.process import Daemon

FEW, MANY = 200, 2000
GROWTH = 15
CAMPAIGN = 50_000  # actions
FIGHT = 200  # actions, in a campaign of many fights
SECONDS = 0.5  # for each figure's samples, of which there are 7 to 15
GAP = 0.01  # seconds at least, on average, between the other world's attacks
SAMPLED = 0.8  # of a request's usual time, so that they fall within a quicker one too
ATTACKS = 81  # for each request: the worst of some forty medians needs each to be steady
NAMED = {"report": "the report", "gm, group": "group attack"}  # the windows with rows of their own


class Bystanders:
    """Another world on the same daemon, and how much each long request has slowed its attacks."""

    def __init__(self, daemon: Daemon) -> None:
        self.fight, self.chance = Battle(daemon, 20), random.Random(0)
        self.attacks = self.fight.attacks()
        self.slowed: dict[str, tuple[float, float]] = {}

    def attack_during(
        self, label: str, host: Host, intent: JsonObject, sender: JsonObject, seconds: float, then: Callable[[], object]
    ) -> None:
        """Attack at random moments of a request of so many seconds, then as often with none."""
        alone: list[float] = []
        meanwhile: list[float] = []
        span = SAMPLED * seconds
        count = min(ATTACKS, max(1, int(span / GAP)))
        while len(meanwhile) < ATTACKS:
            moments = [span * (part + self.chance.random()) / count for part in range(count)]
            start = host.send(intent, sender)
            meanwhile += (self.attack_after(start + moment - time.perf_counter()) for moment in moments)
            host.hear()
            then()
            alone += (self.attack_after(self.chance.uniform(0, min(span, 2 * GAP))) for _ in moments)
        self.slowed[label] = statistics.median(meanwhile), statistics.median(alone)

    def attack_after(self, wait: float) -> float:
        time.sleep(max(0, wait))
        return next(self.attacks)

    def row(self, work: str) -> Row:
        label, (busy, usual) = max(self.slowed.items(), key=lambda each: each[1][0] / each[1][1])
        against = f"with none, {ms(usual)}"
        which = f" (the worst: {label})" if len(self.slowed) > 1 else ""
        return Row(f"Another world's attack during {work}{which}", ms(busy), against, busy / usual, "at most", 2)


def growth(work: str, few: Timings, many: Timings) -> tuple[Row, float]:
    """Return a row, and the seconds that the work takes with many fighters."""
    _, first = next(few), next(many)
    small, large = medians(min(15, max(7, int(SECONDS / first))), few, many)
    row = Row(f"{MANY:,} fighters: {work}", ms(large), f"{FEW} fighters, {ms(small)}", large / small, "at most", GROWTH)
    return row, large


def big_battle(folder: Path) -> Iterator[Row]:
    with ExitStack() as stack:
        daemons = [Daemon(folder / str(size)) for size in (FEW, MANY)]
        for daemon in daemons:
            import_a_critical_table(daemon.data)
            stack.enter_context(daemon)
        # Each daemon has a second world, so that both sides of a ratio pause alike.
        others = [Bystanders(daemon) for daemon in daemons]
        for each in others:
            stack.callback(each.fight.table.close)

        def hosts(**options: Callable[[int, int], tuple[float, float]]) -> Iterator[list[Host]]:
            pair = [Host(daemon, size, **options) for daemon, size in zip(daemons, (FEW, MANY), strict=True)]
            with closing(pair[0].table), closing(pair[1].table):
                yield pair

        for few, many in hosts():
            windows: dict[str, Row] = {}
            for (_, small, _), (label, large, sender) in zip(few.windows(), many.windows(), strict=True):
                windows[label], seconds = growth(label, few.repeating(small, sender), many.repeating(large, sender))
                others[1].attack_during(label, many, large, sender, seconds, lambda: None)
            yield from (replace(windows[label], work=f"{MANY:,} fighters: {name}") for label, name in NAMED.items())
            label, worst = max(windows.items(), key=lambda each: each[1].result)
            yield replace(worst, work=f"{MANY:,} fighters: the worst of {len(windows)} windows and tabs ({label})")
        for few, many in hosts(spot=in_a_crowd):
            for host in (few, many):
                host.arm()
                host.next_round()
            look = few.look("gm", state={"tabs": {"gm": "awareness"}})
            row, seconds = growth(label := "awareness in a crowd", few.repeating(look), many.repeating(look))
            others[1].attack_during(label, many, look, GM, seconds, lambda: None)
            yield row
        for few, many in hosts():
            yield growth("a bulk equip", equipping(few, timed=0), equipping(many, timed=0))[0]
            row, seconds = growth(label := "undoing a bulk equip", equipping(few, timed=1), equipping(many, timed=1))
            many.ask(redo := {"type": "redo"})
            others[1].attack_during(label, many, {"type": "undo"}, GM, seconds, partial(many.ask, redo))
            yield row
        yield others[1].row("each of those but the equip")


def equipping(host: Host, timed: int) -> Timings:
    """Equip every token and undo that. One of the two is timed."""
    equip: JsonObject = {"type": "equip", "tokens": host.keys, "side": "danes", "preset": "viking_raider"}
    while True:
        yield [host.ask(intent)[1] for intent in (equip, {"type": "undo"})][timed]


def play(host: Host, actions: int) -> None:
    """Play about so many actions: rounds in which everyone attacks, and is then healed."""
    for _ in range(actions // (2 * len(host.keys))):
        host.next_round()
        host.trade_blows(force=True)
        host.heal()


def reports(host: Host, sender: JsonObject) -> Timings:
    """Open the report after each attack, and after the undo of every third."""
    attack = {"do": "attack", "by": host.keys[0], "target": host.keys[1], "force": True}
    blow: JsonObject = {"type": "act", "action": attack}
    while True:
        for intent in (blow, blow, blow, {"type": "undo"}):
            host.ask(intent)
            yield host.ask(host.look("report"), sender)[1]
        host.heal()


def first_openings(host: Host) -> Timings:
    """Open the report in a world that the daemon has just read afresh, as after a restart."""
    while True:
        reconnect(host)
        yield host.ask(host.look("report"))[1]


def reconnect(host: Host) -> None:
    host.table.connect()
    host.ask({"type": "sync"})


def long_campaign(folder: Path) -> Iterator[Row]:
    with Daemon(folder) as daemon, ExitStack() as stack:
        fresh, fights, siege = hosts = [Host(daemon, 20) for _ in range(3)]
        for host in hosts:
            stack.callback(host.table.close)
            host.arm()
        for _ in range(CAMPAIGN // FIGHT):
            play(fights, FIGHT)
            fights.end_fight()
        play(siege, CAMPAIGN - FIGHT)
        for host in hosts:
            play(host, FIGHT)
        first = *medians(7, first_openings(fresh), first_openings(fights)), next(first_openings(siege))
        others = Bystanders(daemon)
        stack.callback(others.fight.table.close)
        reconnect(siege)
        others.attack_during("one fight", siege, siege.look("report"), GM, first[2], lambda: None)
        for sender, whose in ((GM, "The report"), (PLAYER, "A player's report")):
            usual, *late = medians(24, *(reports(host, sender) for host in hosts))
            for how, seconds in zip((f"fights of {FIGHT}", "one fight"), late, strict=True):
                work = f"{whose} after {CAMPAIGN:,} actions, in {how}"
                yield Row(work, ms(seconds), f"a first fight, {ms(usual)}", seconds / usual, "at most", 2)
        work = f"The report's first opening, in fights of {FIGHT}"
        yield Row(work, ms(first[1]), f"a first fight, {ms(first[0])}", first[1] / first[0], "at most", 2)
        yield others.row(f"its first opening in one fight, of {first[2]:.2g} s")
