"""The outcomes of an attack, by name."""

from collections.abc import Sequence

from rules_core.chances.blows import Spread, any_of, withstood
from rules_core.chances.injuries import Marks, severity_mark
from rules_core.effects.settling import limp
from rules_core.state.fighter import Fighter

LETTERS = "ABCDEFGHIJ"
HIT, FUMBLE, CRITICAL, FALL, OUT = (frozenset({name}) for name in ("hit", "fumble", "critical", "fall", "out"))
DOUBTFUL = frozenset({"doubtful"})
EITHER, DOWN = HIT | FUMBLE, OUT | {"knock_down"}
EFFECTS = {name: frozenset({name}) for name in ("stun", "knock_down", "kill", "clean_parry", "gm_ruling")}
# Each severity, with the marks of those above it.
WORSE = {severity_mark(each): frozenset(map(severity_mark, LETTERS[at + 1 :])) for at, each in enumerate(LETTERS)}


def outcomes_of(blows: Sequence[Spread], target: Fighter) -> dict[str, float]:
    """Two blows count as a hit if either harms, and by the worse of their severities."""
    hit, either, critical = any_of(blows, HIT), any_of(blows, EITHER), any_of(blows, CRITICAL)
    outcomes = {"fumble": either - hit, "miss": 1 - either, "hit": hit, "critical": critical}
    reached = critical
    for name, worse in WORSE.items():
        above = any_of(blows, worse)
        outcomes[name], reached = reached - above, above
        if not above and name >= "severity_e":
            break
    outcomes["out"] = felled(blows, OUT, target)
    for name, marks in EFFECTS.items():
        outcomes[name] = any_of(blows, marks)
    if target.mount or target.rider:
        outcomes["unhorsed"] = felled(blows, DOWN, target)
    if len(blows) > 1:
        outcomes["late_fumble"] = any_of(blows, FUMBLE) - outcomes["fumble"]
    if fall := any_of(blows, FALL):
        outcomes["fall"] = fall
    if doubtful := any_of(blows, DOUBTFUL):
        outcomes["doubtful"] = doubtful
    return outcomes


def felled(blows: Sequence[Spread], ends: Marks, target: Fighter) -> float:
    """The chance that the target is left with no hits, or with one of these marks."""
    return 1.0 if limp(target) else 1 - withstood(blows, ends, target.hits)
