"""DIE-4 and MIS-3: the chances of a moving manoeuvre, and of the shot that follows a riding roll."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Feat
from rules_core.chances.blows import FALL, Aim, aim, mixed
from rules_core.chances.dice import climb, ladder, remembered
from rules_core.chapters.missiles import shortfall_line
from rules_core.effects.harm import suffer
from rules_core.fight import Fight
from rules_core.plans import Blow, ManoeuvreRoll


def feats(rules: Rulebook, plan: ManoeuvreRoll) -> Iterator[tuple[Feat, float]]:
    def read(total: int) -> Feat:
        return replace(plan.feat(rules, total), upto=0)

    return climb(remembered(rules, ("feats", plan.difficulty), lambda: ladder(read)), plan.modifier)


def from_the_saddle(fight: Fight, riding: ManoeuvreRoll, blow: Blow) -> Aim:
    """A shot that a fall loses counts as a miss."""
    shortfalls: dict[int, float] = defaultdict(float)
    for feat, chance in feats(fight.rules, riding):
        lost = feat.harm and unseats(fight, blow.by, feat)
        shortfalls[shortfall_line(feat, blow.by).value] += 0 if lost else chance
    shot = aim(fight, blow)
    return lambda bonus: mixed([(chance, shot(bonus + shortfall)) for shortfall, chance in shortfalls.items()], FALL)


def unseats(fight: Fight, rider: str, feat: Feat) -> bool:
    trial = Fight(fight.before, fight.rules, fight.dice)
    suffer(trial, rider, feat)
    return not trial[rider].on_feet or trial[rider].helpless
