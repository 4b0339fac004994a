"""The module's windows, described as generic nodes, and their forms' values read back."""

from bridge.views.context import AwaitingApproval, PastAction, TokenLabel, WindowContext
from bridge.views.forms import read_actions
from bridge.views.gm import gm_window
from bridge.views.panel import panel
from bridge.views.preset_picker import presets
from bridge.views.questions import question, read_answer
from bridge.views.report import report
from bridge.views.round_reminder import reminder
from bridge.views.sheet_form import sheet
from bridge.views.sheets import Enlistment, read_sheets
from bridge.views.state_form import state

__all__ = [
    "AwaitingApproval",
    "Enlistment",
    "PastAction",
    "TokenLabel",
    "WindowContext",
    "gm_window",
    "panel",
    "presets",
    "question",
    "read_actions",
    "read_answer",
    "read_sheets",
    "reminder",
    "report",
    "sheet",
    "state",
]  # fmt: skip
