"""Resolves an action many times, and counts the outcomes that its cards would tell.

The long run, with 100,000 resolutions of each situation: `python -m tests.rules_core.odds.sampling [NAME...]`.
"""

import random
import statistics
import sys
from collections import Counter
from itertools import takewhile
from math import sqrt

from msgspec.structs import replace

from rules_core import GivenDice, Question, RandomDice, resolve
from rules_core.odds import odds
from rules_core.plans import Blow
from tests.rules_core.odds.situations import SITUATIONS

LIMIT = 4.5  # standard errors: chance alone strays so far once in 150,000 comparisons
ANSWERS = {"unreadable_cell": "5A", "unreadable_band": "suggested", "wears_piece": False}
SUCCESSES = {
    "grips", "escapes", "silenced", "driven_back", "unnoticed", "bleeding_stopped", "item_at_feet", "item_flies",
    "item_taken",
}  # fmt: skip
TOLD = {
    "fumbles": "fumble", "takes_hits": "hit", "critical": "critical", "no_critical_table": "critical",
    "clean_parry": "clean_parry", "dies": "out", "passes_out": "out", "item_at_feet": "at_feet",
    "gains_opening": "riposte", "grip_reversed": "reversed", "grip_lost": "lost", "loses_balance": "fall",
    "item_taken": "torn_away",
}  # fmt: skip


def played(encounter, action, dice, rules):
    """The GM answers as the situations' tables suggest, and that an unknown piece is not worn."""
    given = GivenDice({}, dice)
    outcome, asked = resolve(encounter, action, given, rules), []
    while isinstance(outcome, Question):
        asked.append(outcome.key)
        action = replace(action, answers=action.answers | {outcome.name: ANSWERS[outcome.key]})
        given = GivenDice(given.used, dice)
        outcome = resolve(encounter, action, given, rules)
    return outcome, asked


def observe(encounter, entry, dice, rules):
    """The outcomes that came true, the hits dealt, and the percentage achieved."""
    done, asked = played(encounter, entry.action, dice, rules)
    verb, foe, keys = entry.action.verb, entry.action.target, {event.key for event in done.events}
    own = list(takewhile(lambda event: event.key not in ("falls_from_saddle", "follows_up"), done.events))
    own = [event for event in own if TOLD.get(event.key) != "out" or event.args["who"] == foe]
    seen = {TOLD[event.key] for event in own if event.key in TOLD}
    hits = sum(event.args["hits"] for event in own if event.key == "takes_hits")
    percent = sum(event.args.get("percent", 0) for event in own)
    for event in own:
        if event.key == "critical":
            critical = event.entry
            hits += critical.hits
            facts = {"stun": critical.stun, "knock_down": critical.falls, "kill": critical.dies_in is not None}
            seen |= {name for name, holds in (facts | {"gm_ruling": critical.prose}).items() if holds}
        elif event.key in ("holds", "manoeuvre_result"):
            seen.add(event.args.get("hold") or event.args["result"])
        elif event.key == "item_flies":
            seen.add("nearby" if event.args["metres"] == 3 else "torn_away")
    if "wears_piece" in asked or "no_critical_table" in keys:
        seen |= {"gm_ruling", "hit"}
    if "unreadable_cell" in asked or "unreadable_band" in asked:
        seen.add("doubtful")
    if "falls_from_saddle" in keys:
        seen.add("unhorsed" if done.encounter.fighters[foe].mount != encounter.fighters[foe].mount else "fall")
    if "follows_up" in keys:
        seen.add("follow_up")
    if {"hit", "fumble"} <= seen:
        seen ^= {"fumble", "late_fumble"}
    seen |= {"miss"} if seen.isdisjoint(("hit", "fumble")) else set()
    seen |= {"partial"} if 0 < percent < 100 else set()
    if "critical" in seen and isinstance(entry.plans[-1], Blow):
        seen.add(f"severity_{worst_severity(done, entry, rules).lower()}")
    if (
        keys & SUCCESSES
        or percent >= 100
        or seen & {"held", "locked", "immobilised", "breakable", "absolute_success"}
        or (verb == "unhorse" and "unhorsed" in seen)
        or (verb in ("cut_haft", "break_shield") and "item_breaks" in keys)
    ):
        seen.add("success")
    return seen, hits, percent


def worst_severity(done, entry, rules):
    blows = [plan for plan in entry.plans if isinstance(plan, Blow)]
    rolls = [roll for roll in done.rolls if roll.name == "attack"]
    struck = [(blow, roll) for blow, roll in zip(blows, rolls, strict=False) if roll.dice[0] > blow.fumble_range]
    return max(rules.tables.attack[blow.table].read(roll.total, blow.armour).severity for blow, roll in struck)


def deviations(name, count):
    """How far each figure of a situation's odds lies from the sample's, in standard errors."""
    encounter, entry, rules = SITUATIONS[name]()
    exact, dice = odds(encounter, entry, rules), RandomDice(random.Random(name))
    seen, hits, percents = zip(*(observe(encounter, entry, dice, rules) for _ in range(count)), strict=True)
    tally = Counter(outcome for outcomes in seen for outcome in outcomes)
    found = {outcome: strays(tally[outcome], count, round(chance, 13)) for outcome, chance in exact.outcomes.items()}
    for figure, expected, sample in (("hits", exact.hits, hits), ("percent", exact.percent, percents)):
        if expected is not None:
            found[figure] = abs(statistics.fmean(sample) - expected) / (statistics.pstdev(sample) / sqrt(count))
    return found


def strays(seen, count, chance):
    """The impossible must never be seen; the merely rare is allowed one sighting more."""
    if chance in (0, 1):
        return 0 if seen == chance * count else float("inf")
    return max(0, abs(seen - chance * count) - 1) / sqrt(count * chance * (1 - chance))


if __name__ == "__main__":
    figures, chosen = [], sys.argv[1:] or SITUATIONS
    for situation in chosen:
        each = deviations(situation, 100_000)
        figures += each.values()
        farthest = max(each, key=each.get)
        print(f"{situation:24} {len(each):3} figures; farthest, {each[farthest]:.2f} standard errors: {farthest}")
    print(f"{len(chosen)} situations, {len(figures)} figures; farthest, {max(figures):.2f} standard errors")
    sys.exit(max(figures) > LIMIT)
