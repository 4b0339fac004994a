"""The stuff of a chronicle: each action, as much of it as the reader may know."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from bridge.pausing import giving_way
from bridge.text import Speaker
from rules_core import Action, Fighter
from rules_core.messages import Event

FALLS = frozenset({"dies", "passes_out", "paralysed"})
GIVING_UP = frozenset({"flees", "surrenders"})
PUT_OUT = FALLS | GIVING_UP
BLOWS = frozenset({"takes_hits", "critical"})


class Moment(Struct, frozen=True):
    """An action and what it told. `names` and `sides` are those of the fighters whom the reader knew at the time."""

    round: int
    action: Action
    events: tuple[Event, ...]
    names: Mapping[str, str]
    sides: Mapping[str, str]
    before: Mapping[str, Fighter | None] = {}
    after: Mapping[str, Fighter | None] = {}

    def name(self, who: str) -> str | None:
        return self.names.get(who)

    def subjects(self, keys: frozenset[str]) -> list[str]:
        """Return the known fighters to whom any of these events happened."""
        found = (str(event.args.get("who")) for event in self.events if event.key in keys)
        return [who for who in dict.fromkeys(found) if who in self.names]


def told_apart(voice: Speaker, moments: Sequence[Moment]) -> list[Moment]:
    """Return the moments with namesakes numbered, in the order in which the story meets them."""
    numbers: dict[str, dict[str, int]] = {}  # by name, then by fighter
    for moment in giving_way(moments):
        for who, name in moment.names.items():
            bearers = numbers.setdefault(name, {})
            bearers.setdefault(who, len(bearers) + 1)

    def own(who: str, name: str) -> str:
        return voice.say("chronicle.namesake", name=name, number=numbers[name][who]) if len(numbers[name]) > 1 else name

    return [
        replace(each, names={who: own(who, name) for who, name in each.names.items()}) for each in giving_way(moments)
    ]
