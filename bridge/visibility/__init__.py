"""Who may know what. All that leaves for a player is built through a `Viewer`."""

from bridge.visibility.report import Account, Report, report_for
from bridge.visibility.viewer import Viewer

__all__ = ["Account", "Report", "Viewer", "report_for"]
