"""The hits and criticals that float up from tokens."""

from collections.abc import Iterable, Iterator

from bridge.protocol.shapes import FloatingText
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core.outcome import Event


def floating_texts(events: Iterable[Event], viewer: Viewer, voice: Speaker) -> Iterator[FloatingText]:
    """Give the events of the viewer's report, so that nothing floats that the card does not tell."""
    for event in events:
        if not viewer.knows_of(who := str(event.args.get("who", ""))):
            continue
        if event.key in ("takes_hits", "bleeds") and (hits := int(event.args.get("hits", 0))):
            yield FloatingText(who, voice.signed(-hits), "warning")
        elif event.key == "critical":
            yield FloatingText(who, voice.say("overlay.critical", **event.args), "bad")
            if event.entry and event.entry.hits:
                yield FloatingText(who, voice.signed(-event.entry.hits), "warning")
