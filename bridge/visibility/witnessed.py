"""What the players could read of an action when it happened, kept so that no later telling gives away more."""

from bridge.text.speaker import Unnamed
from bridge.visibility.report import Report
from bridge.visibility.viewer import Viewer
from rules_core import Done
from rules_core.state.value import Value


class Witnessed(Value, frozen=True, array_like=True):
    """The places of the `events` that a card told, and the `names` that it gave. A fighter with none was unknown."""

    events: tuple[int, ...]
    names: dict[str, str | Unnamed]


def witnessed(viewer: Viewer, report: Report, done: Done) -> Witnessed:
    """Return what the card of this report shows its viewer."""
    told = set(map(id, report.events))
    named = [report.action.by, report.action.target]
    named += [str(event.args[role]) for event in report.events for role in ("who", "foe") if role in event.args]
    return Witnessed(
        tuple([place for place, event in enumerate(done.events) if id(event) in told]),
        {key: name for key in dict.fromkeys(named) if key and (name := viewer.name(key)) is not None},
    )
