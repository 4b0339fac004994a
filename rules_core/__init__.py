"""Estoc's rules: `resolve` an action in an encounter, or list the `legal_actions` of a fighter.

The names exported here are the package's public surface; its modules are not.
"""

from rules_core.actions.action import Action
from rules_core.actions.verbs import VERBS, read_action
from rules_core.book.reading import BadData
from rules_core.book.rulebook import Rulebook
from rules_core.dice import GivenDice, RandomDice, SeededDice
from rules_core.experience import experience_earned
from rules_core.menu import Entry, Situation, consider, legal_actions, perceived, situation
from rules_core.outcome import Done, Question, Refused
from rules_core.resolve import resolve
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place

__all__ = [
    "VERBS",
    "Action",
    "BadData",
    "Done",
    "Encounter",
    "Entry",
    "Fighter",
    "GivenDice",
    "Place",
    "Question",
    "RandomDice",
    "Refused",
    "Rulebook",
    "SeededDice",
    "Situation",
    "consider",
    "experience_earned",
    "legal_actions",
    "perceived",
    "read_action",
    "resolve",
    "situation",
]  # fmt: skip
