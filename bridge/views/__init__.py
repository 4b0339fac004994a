"""The module's windows, described as generic nodes, and their forms' values read back."""

from bridge.views.forms import read_actions
from bridge.views.gm import gm_window
from bridge.views.panel import panel
from bridge.views.preset_picker import presets
from bridge.views.questions import question, read_answer
from bridge.views.report import report
from bridge.views.round_reminder import reminder
from bridge.views.sheet_form import sheet
from bridge.views.sheets import Enlistment, read_sheets
from bridge.views.sight import Past, Sight, Token, Waiting, presets_open
from bridge.views.state_form import state

__all__ = [
    "Enlistment", "Past", "Sight", "Token", "Waiting", "gm_window", "panel", "presets", "presets_open",
    "question", "read_actions", "read_answer", "read_sheets", "reminder", "report", "sheet", "state",
]  # fmt: skip
