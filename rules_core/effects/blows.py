"""ATK-1: a blow from its dice to its wounds, with its criticals or its fumble."""

from msgspec.structs import replace

from rules_core.book.beast_wounds import fumbles_of_beast
from rules_core.book.tables import Cell, Critical
from rules_core.chapters.criticals import (
    KNOWN_PIECES,
    Column,
    against,
    best_of,
    columns,
    in_reach,
    lacks_table,
    raised,
)
from rules_core.chapters.rolls import ledger
from rules_core.chapters.toughness import endured, lessened
from rules_core.chapters.wounds import pieces
from rules_core.effects.doubtful import legible_band, legible_cell
from rules_core.effects.harm import hearten, hurt, inflict
from rules_core.effects.rolling import open_ended, upward
from rules_core.effects.saddle import unseat
from rules_core.effects.toughness import tell_lowering
from rules_core.effects.turns import gain_opening, punish_rush
from rules_core.fight import Fight
from rules_core.ledger import Line, Roll, total_of
from rules_core.messages import Interrupted, Option, Question
from rules_core.plans import Blow

FUMBLED = Cell(fumble=True)
YES_OR_NO = (Option(True, "yes"), Option(False, "no"))


def land(fight: Fight, blow: Blow, dice: tuple[int, ...] = ()) -> Cell:
    """Rolls the blow, unless its dice are given, and applies all that follows from it."""
    dice = dice or upward(fight, blow.name, blow.by)
    total = sum(dice) + blow.modifier
    over = max(0, total - blow.cap.value)
    lines = (*blow.lines, replace(blow.cap, value=-over)) if over else blow.lines
    fight.rolls.append(Roll(blow.name, blow.by, dice, lines, total - over, table=blow.table))
    cell = FUMBLED if dice[0] <= blow.fumble_range else legible_cell(fight, blow, total - over)
    if cell.fumble:
        fumble(fight, blow)
    elif cell.harms:
        wound(fight, blow, cell)
    elif blow.by == blow.target:
        fight.tell("MNT-7" if blow.name == "fall" else "EFF-3", "unhurt", who=blow.target)
    elif blow.melee and blow.parry and blow.outcome(fight.rules, total + blow.parry).harms:
        gain_opening(fight, blow.target, blow.by)
        fight.tell("OPN-1", "clean_parry", who=blow.target, foe=blow.by)
    else:
        fight.tell("ATK-1", "misses", who=blow.by, foe=blow.target)
    return cell


def wound(fight: Fight, blow: Blow, cell: Cell) -> None:
    hits = cell.hits * 2 if blow.doubled else cell.hits
    fight.tell("ATK-7" if blow.doubled else "ATK-1", "takes_hits", who=blow.target, foe=blow.by, hits=hits)
    hurt(fight, blow.target, hits)
    criticals(fight, blow, cell)
    if blow.melee:
        fight.change_turn(blow.target, wounded_by=fight[blow.target].turn.wounded_by | {blow.by})
        punish_rush(fight, blow.target)


def criticals(fight: Fight, blow: Blow, cell: Cell) -> None:
    if lacks_table(fight.rules, blow, cell):
        fight.tell("ATK-6", "no_critical_table", severity=cell.severity, text=cell.critical)
    if cell.severity:
        tell_lowering(fight, blow)
    for column in columns(fight.rules, blow, cell):
        critical(fight, blow, column)


def critical(fight: Fight, blow: Blow, column: Column) -> None:
    worn = frozenset() if blow.precise else pieces(fight, fight[blow.target])  # OPT-4
    if column.open_ended:
        dice = upward(fight, "critical", blow.by)
        helped = rolled = value = sum(dice)
    else:
        dice = (fight.dice.roll("critical", 100, blow.by),)
        helped = raised(dice[0], blow.critical_bonus)
        rolled = lessened(helped, column.penalty)
        value = placed(fight, blow, column, rolled, worn)
    subduing, below_a = Line("OPT-5", "subduing", helped - sum(dice)), Line("CRE-2", "below_a", rolled - helped)
    lines = ledger([subduing, below_a, Line("ATK-4", "shift", value - rolled, blow.by)])
    shift = 0 if column.open_ended else blow.shift
    fight.rolls.append(Roll("critical", blow.by, dice, lines, value, table=column.table, shift=shift))
    entry = legible_band(fight, column.bands, value)
    entry = entry if blow.precise else as_worn(fight, blow.target, entry, worn)
    fight.tell("ATK-6", "critical", entry, who=blow.target, foe=blow.by, severity=column.severity, type=column.table)
    inflict(fight, blow.target, entry, by=blow.by)
    if blow.by != blow.target:
        hearten(fight, blow.by, entry)


def placed(fight: Fight, blow: Blow, column: Column, rolled: int, worn: frozenset[str]) -> int:
    """ATK-4: the attacker's standing choice, which its card can amend."""
    reach = in_reach(column.bands, rolled, blow.shift) if blow.shift else []
    if len(reach) < 2:
        return rolled
    options = tuple([Option(value, entry=endured(against(entry, worn), blow.immune)) for value, entry in reach])
    usual = best_of(reach, rolled, worn, blow.expertise, blow.immune)
    return int(fight.choose("ATK-4", "critical", usual, options, blow.by))


def as_worn(fight: Fight, victim: str, entry: Critical, worn: frozenset[str]) -> Critical:
    """The GM says whether the victim wears a piece that sheets do not know."""
    if not entry.armoured or entry.piece in KNOWN_PIECES:
        return against(entry, worn)
    name = f"piece.{len(fight.rolls)}"
    if not isinstance(answer := fight.answers.get(name), bool):
        raise Interrupted(
            Question("choice", name, "wears_piece", {"who": victim, "text": entry.piece or ""}, YES_OR_NO)
        )
    return entry.armoured if answer else entry


def fumble(fight: Fight, blow: Blow) -> None:
    """SKL-4."""
    dice, lines = open_ended(fight, "fumble", blow.by), ledger([Line("SKL-4", "ranks", -blow.fumble_ranks, blow.by)])
    total = sum(dice) + total_of(lines)
    fight.rolls.append(Roll("fumble", blow.by, dice, lines, total, table=blow.fumble_table))
    table = fight.rules.tables.fumble[blow.fumble_table]
    entry = legible_band(fight, fumbles_of_beast(table) if fight[blow.by].sheet.beast else table.bands, total)
    fight.tell("SKL-4", "fumbles", entry, who=blow.by)
    inflict(fight, blow.by, entry, blow.hand)
    if entry.own_critical and not fight[blow.by].wounds.dead:
        if entry.falls and fight[blow.by].mount:  # this critical is the fall's wound, so no other is rolled
            unseat(fight, blow.by)
        own = Blow(blow.name, blow.by, (), blow.by, blow.table, blow.armour, blow.cap, blow.critical)
        criticals(fight, own.against(fight[blow.by].sheet), Cell(0, entry.own_critical, entry.own_critical_type))
