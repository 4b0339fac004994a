"""The odds of a scenario's last step, as a panel for the terminal or the public JSON of `estoc odds --json`."""

from dataclasses import dataclass, replace
from typing import cast

from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from bridge.cards.terminal import WIDTH, text
from bridge.errors import UserError
from bridge.scenario.output import Json, lines_json
from bridge.scenario.reader import Scenario
from bridge.scenario.runner import Played, play
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Encounter, Entry, Refused, consider
from rules_core.odds import Odds, odds
from rules_core.plans import Blow, Contest, Plan

PLACES = 13  # beyond these, floats would show the impossible as a slim chance
BAR = 36  # columns for a certainty
BLOCKS = " ▏▎▍▌▋▊▉"


@dataclass(frozen=True, slots=True)
class StepOdds:
    """The odds of a scenario's last step. `refused` are the earlier steps that changed nothing."""

    encounter: Encounter
    entry: Entry
    odds: Odds
    refused: tuple[Played, ...]


def forecast(scenario: Scenario, seed: int) -> StepOdds:
    """A legal action that rolls nothing is sure to succeed. Raises `UserError` if there is none to give odds of."""
    source, rulebook, encounter = scenario.source, scenario.rulebook, scenario.encounter
    if not scenario.steps:
        raise UserError(f"{source} has no steps; end it with the action whose odds you want.")
    last = scenario.steps[-1]
    no_odds = f'{source}, step {last.number}: "{last.verb}" has no odds; end the file with a fighter’s action.'
    if isinstance(last.action, str):
        raise UserError(no_odds)
    skipped = []
    # The last step is played only to check its answers.
    for played in play(scenario if last.action.answers else replace(scenario, steps=scenario.steps[:-1]), seed):
        if played.step is last:
            break
        encounter = played.after
        if isinstance(played.outcome, Refused):
            skipped.append(played)
    entry = consider(encounter, last.action, rulebook)
    if refused := entry.refusal:
        speaker = Speaker("en", rulebook).to(Viewer.as_gm(encounter))
        why = f"{speaker.refusal(refused)} {speaker.remedy(refused)}"
        raise UserError(f'{source}, step {last.number}: "{last.verb}" is refused ({refused.rule}). {why}')
    if last.action.gm_only and not entry.plans:
        raise UserError(no_odds)
    found = odds(encounter, entry, rulebook) or Odds({"success": 1.0})
    outcomes = {name: abs(round(chance, PLACES)) for name, chance in found.outcomes.items()}
    return StepOdds(encounter, entry, Odds(outcomes, found.hits, found.percent), tuple(skipped))


def as_json(found: StepOdds, speaker: Speaker) -> Json:
    action, speaker = found.entry.action, speaker.to(Viewer.as_gm(found.encounter))
    fields = {
        "do": action.verb,
        "by": action.by,
        "target": action.target,
        "outcomes": found.odds.outcomes,
        "expected_hits": found.odds.hits,
        "expected_percent": found.odds.percent,
        "rolls": [plan_json(plan, speaker) for plan in found.entry.plans],
        "refused": list(map(refusal_json, found.refused)),
    }
    return {key: value for key, value in fields.items() if value is not None}


def refusal_json(played: Played) -> Json:
    return {"step": played.step.number, "do": played.step.verb, "rule": cast(Refused, played.outcome).rule}


def refusal_note(key: str, played: Played, speaker: Speaker) -> Text:
    """Without it, figures for another situation would pass for those that the file asks about."""
    refused, speaker = cast(Refused, played.outcome), speaker.to(Viewer.as_gm(played.before))
    lead = speaker.say(key, step=played.step.number, rule=refused.rule)
    return text(f"{lead} {speaker.refusal(refused)} {speaker.remedy(refused)}", "yellow")


def plan_json(plan: Plan, speaker: Speaker) -> Json:
    fields: Json = {
        "name": plan.name,
        "by": plan.by,
        "lines": lines_json(plan.lines, speaker),
        "modifier": plan.modifier,
    }
    if isinstance(plan, Blow):
        return fields | {"table": plan.table, "cap": plan.cap.value, "fumble": plan.fumble_range, "shift": plan.shift}
    return fields | {"needed": plan.needed} if isinstance(plan, Contest) else fields


def as_panel(found: StepOdds, speaker: Speaker) -> Panel:
    action, speaker = found.entry.action, speaker.to(Viewer.as_gm(found.encounter))
    chances = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
    for name, chance in found.odds.outcomes.items():
        if chance:
            label = ("  " if name.startswith("severity") else "") + speaker.say(f"odds.{name}")
            chances.add_row(text(label), text(percentage(chance, speaker), "bold"), text(bar(chance), "blue"))
    expected = {"odds.hits": found.odds.hits, "odds.percent": found.odds.percent}
    notes = [text(speaker.say(key, value=round(value, 1))) for key, value in expected.items() if value is not None]
    notes += [refusal_note("odds.refused", played, speaker) for played in found.refused]
    ledgers = [part for plan in found.entry.plans for part in (text(""), *ledger(plan, speaker))]
    named = [key for key in (action.by, action.target) if key] or [plan.by for plan in found.entry.plans[:1]]
    fighters = " → ".join(map(speaker.name, named))
    title = text(f"{fighters} · {speaker.verb(action.verb)}", "bold default")
    return Panel(Group(chances, *notes, *ledgers), title=title, title_align="left", border_style="blue", width=WIDTH)


def percentage(chance: float, speaker: Speaker) -> str:
    """Format a chance. Only a certainty reads 100%, and nothing possible reads 0%."""
    shown = 100 if chance == 1 else min(99.9, max(0.1, round(100 * chance, 1)))
    sign = "< " if chance < 0.0005 else "> " if 0.9995 < chance < 1 else ""
    return sign + speaker.say("odds.chance", value=shown)


def bar(chance: float) -> str:
    whole, eighths = divmod(round(chance * BAR * 8), 8)
    return "█" * whole + BLOCKS[eighths]


def ledger(plan: Plan, speaker: Speaker) -> tuple[RenderableType, ...]:
    table = Table.grid(Column(width=5, justify="right"), Column(width=6), Column(), padding=(0, 1))
    for line in plan.lines:
        table.add_row(text(speaker.signed(line.value)), text(line.rule, "dim"), text(speaker.line(line)))
    table.add_row(text(speaker.signed(plan.modifier), "bold"), text(""), text(speaker.say("odds.modifier"), "bold"))
    if isinstance(plan, Contest):
        table.add_row(text(str(plan.needed), "bold"), text("DIE-2", "dim"), text(speaker.say("odds.needed"), "bold"))
    return text(f"{speaker.roll(plan.name)} · {speaker.name(plan.by)}", "underline"), table
