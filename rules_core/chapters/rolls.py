"""DIE: the plans of resistance rolls and manoeuvres."""

from collections.abc import Iterable

from rules_core.book.rulings import Difficulty
from rules_core.chapters.skills import armour_line, skill_line
from rules_core.chapters.wounds import handicaps
from rules_core.fight import Fight
from rules_core.ledger import Line, Lines
from rules_core.plans import DIFFICULTIES, Contest, ManoeuvreRoll
from rules_core.state.fighter import Fighter


def ledger(lines: Iterable[Line]) -> Lines:
    """Without the lines that weigh nothing; the skill is always named."""
    return tuple([line for line in lines if line.value or line.key == "skill"])


def opposed(lines: Iterable[Line]) -> list[Line]:
    """The same lines, as they bear on the other side's roll."""
    return [Line(line.rule, line.key, -line.value, line.owner, line.detail, line.secret) for line in lines]


def weight(level: int) -> int:
    """DIE-2: what a level is worth; the first ones count most."""
    level = max(0, level)
    return level + min(level, 15) + min(level, 10) + 2 * min(level, 5)


def contest(attacker: Fighter, level: int, defender: Fighter, resisting: int, lines: Iterable[Line]) -> Contest:
    against = (
        Line("DIE-2", "even_contest", 50),
        Line("DIE-2", "attacker_level", weight(level), attacker.id, str(level)),
        Line("DIE-2", "defender_level", -weight(resisting), defender.id, str(resisting)),
    )
    return Contest("resistance", defender.id, ledger(lines), against)


def static_manoeuvre(
    fight: Fight, fighter: Fighter, name: str, skill: str, difficulty: Difficulty = "medium", secret: bool = False
) -> ManoeuvreRoll:
    lines = [skill_line(fighter, skill), difficulty_line("DIE-3", difficulty), *handicaps(fight, fighter)]
    return ManoeuvreRoll(name, fighter.id, ledger(lines), difficulty, secret=secret)


def moving_manoeuvre(
    fight: Fight, fighter: Fighter, name: str, skill: str, difficulty: Difficulty = "medium", secret: bool = False
) -> ManoeuvreRoll:
    lines = [skill_line(fighter, skill), armour_line(fight, fighter), *handicaps(fight, fighter)]
    if "moving" not in fight.rules.tables.manoeuvre:  # an imported table has a column for each difficulty
        lines.insert(1, difficulty_line("DIE-4", difficulty))
    return ManoeuvreRoll(name, fighter.id, ledger(lines), difficulty, moving=True, secret=secret)


def difficulty_line(rule: str, difficulty: Difficulty) -> Line:
    return Line(rule, "difficulty", DIFFICULTIES[difficulty], detail=difficulty)
