"""Reads a scenario, and checks every name in it before anything is played."""

from collections.abc import Collection, Container, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import asdict, replace

from bridge.errors import UserError
from bridge.files.toml import load_toml
from bridge.scenario.fighters import FighterEntry, fighters_of, read_entries, read_newcomer
from bridge.text.catalogue import flatten
from rules_core import VERBS, Rulebook, read_action
from rules_core.actions.action import Action
from rules_core.book.reading import BadData, convert, unknown
from rules_core.state.encounter import Encounter, Scene
from rules_core.state.value import Value

MOST_BYTES = 4 * 2**20
MOST_STEPS = 10_000


class Document(Value, frozen=True):
    fighters: dict[str, dict[str, Any]] = {}
    scene: Scene = Scene()
    steps: tuple[dict[str, Any], ...] = ()


@dataclass(frozen=True, slots=True)
class ScenarioStep:
    """One step of a scenario. `number` counts from 1. `dice` holds those that the file gives, by roll."""

    number: int
    action: Action | Literal["undo", "redo"]
    dice: Mapping[str, tuple[int, ...]]

    @property
    def verb(self) -> str:
        return self.action if isinstance(self.action, str) else self.action.verb


@dataclass(frozen=True, slots=True)
class Scenario:
    """A scenario file, read and checked.

    `source` names the file in errors; `entries` are the fighters as it gives them.
    """

    source: str
    rulebook: Rulebook
    entries: Mapping[str, FighterEntry]
    encounter: Encounter
    steps: tuple[ScenarioStep, ...]


def read_scenario(file: Path, rulebook: Rulebook) -> Scenario:
    """Read a scenario from a file. Raises `UserError`."""
    try:
        with file.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise UserError(f"{file}: a scenario is at most 4 MiB; split it.")
        return parse_scenario(data.decode("utf-8-sig"), rulebook, str(file))
    except OSError as error:
        raise UserError(f"Cannot read {file} ({error.strerror}): give the path of a scenario file.") from None
    except UnicodeDecodeError:
        raise UserError(f"{file} is not UTF-8 text: save it again as UTF-8.") from None


def parse_scenario(text: str, rulebook: Rulebook, source: str = "scenario") -> Scenario:
    """Read a scenario from its contents. Raises `UserError`."""
    try:
        return scenario_of(convert(load_toml(text), Document), rulebook, source)
    except BadData as error:
        raise fault(source, error) from None
    except ValueError as error:  # also what an integer of thousands of digits raises
        raise UserError(f"{source} is not valid TOML: {error}; correct it there.") from None
    except RecursionError:
        raise UserError(f"{source} nests its lists or tables too deeply: flatten them.") from None


def fault(source: str, error: BadData) -> UserError:
    """Return the error to show, with a remedy, if the problem offers none."""
    text = f"{source}: {error}".replace(" | null", "")  # TOML has no null
    if ";" not in error.problem:
        text += "; add it" if error.problem.startswith("missing") else "; correct it"
    return UserError(text if text.endswith("?") else f"{text}.")


def scenario_of(document: Document, rulebook: Rulebook, source: str) -> Scenario:
    if not document.fighters:
        raise BadData("", 'there is no fighter; add one, such as [fighters.odo] with side = "franks"')
    if len(document.steps) > MOST_STEPS:
        raise BadData("steps", f"a scenario holds at most {MOST_STEPS} steps; split it")
    kinds = [(VERBS.get(str(table.get("do"))), table) for table in document.steps]
    tried = [str(table.get("skill")) for kind, table in kinds if kind and kind.takes_any_skill]
    entries = read_entries(document.fighters, rulebook, tried)
    encounter = Encounter.of(fighters_of(entries), document.scene)
    known, steps = set(entries), []
    for number, table in enumerate(document.steps, 1):
        try:
            steps.append(read_step(number, table, rulebook, tried))
            if isinstance(action := steps[-1].action, Action):
                if action.entrant:
                    known.add(action.entrant.id)
                check_names(action, known, rulebook)
        except BadData as error:
            raise in_step(number, error) from None
    return Scenario(source, rulebook, entries, encounter, tuple(steps))


def in_step(number: int, error: BadData) -> BadData:
    return BadData(f"step {number}, {error.path}" if error.path else f"step {number}", error.problem)


def read_step(number: int, table: dict[str, Any], rulebook: Rulebook, other_skills: Container[str]) -> ScenarioStep:
    fields = {key: value for key, value in table.items() if key != "dice"}
    dice, verb = read_dice(table.get("dice", {})), fields.get("do")
    if verb is None:
        raise BadData("", 'missing the key "do"; add one, such as do = "attack"')
    if verb == "undo" or verb == "redo":
        for key in table.keys() - {"do"}:
            raise BadData(key, f'"{verb}" takes no other key; remove it')
        return ScenarioStep(number, verb, {})
    if not isinstance(verb, str) or verb not in VERBS:
        raise unknown("verb", verb, (*VERBS, "undo", "redo"), "do")
    if field := VERBS[verb].newcomer_field:
        newcomer = read_newcomer(fields.pop(field, {}), rulebook, other_skills)
        return ScenarioStep(number, replace(read_action(fields), **{field: newcomer}), dice)
    return ScenarioStep(number, read_action(fields), dice)


def read_dice(table: object) -> dict[str, tuple[int, ...]]:
    """Read a step's dice. `odo.initiative` may go without quotes, and a lone die without brackets."""
    if not isinstance(table, dict):
        raise BadData("dice", "name each roll, as in dice = { attack = [57] }")
    rolls = {name: [dice] if isinstance(dice, int) else dice for name, dice in flatten(table)}
    try:
        return convert(rolls, dict[str, tuple[int, ...]])
    except BadData as error:
        raise error.within("dice") from None


def check_names(action: Action, fighters: Collection[str], rulebook: Rulebook) -> None:
    if action.needs_actor and not action.by:
        raise BadData("", 'missing the key "by"; name the fighter who acts')
    fields = asdict(action)
    for key, name in action.fighters_named():
        if name not in fighters:
            raise unknown("fighter", name, fighters, key)
    weapons, shields = rulebook.weapons.keys(), rulebook.shields.keys()
    for key, gear in ("item", weapons | shields), ("weapon", weapons), ("off_hand", weapons), ("shield", shields):
        if (item := fields.get(key)) and item not in gear:
            raise unknown("item", item, sorted(gear), key)
    if (skill := fields.get("skill")) and not action.takes_any_skill and not rulebook.knows_skill(skill):
        raise unknown("skill", skill, rulebook.skills, "skill")
