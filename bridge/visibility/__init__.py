"""Who may know what. All that leaves for a player is built through a `Viewer`."""

from bridge.visibility.chat import is_posted, shows_itself, signatory
from bridge.visibility.known import as_seen, encounter_for, without_unknown_target
from bridge.visibility.report import Account, Report, report_for
from bridge.visibility.viewer import Viewer

__all__ = [
    "Account",
    "Report",
    "Viewer",
    "as_seen",
    "encounter_for",
    "is_posted",
    "report_for",
    "shows_itself",
    "signatory",
    "without_unknown_target",
]
