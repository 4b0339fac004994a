"""What an import has to say about a roster."""

from bridge.text import Speaker

MOST_NAMED = 6


class Fault(ValueError):
    """A cell that cannot be used. `key` is under `roster.fault` in the catalogues."""

    def __init__(self, key: str, **details: object) -> None:
        super().__init__(key)
        self.key, self.details = key, details


class Remarks:
    """`problems` keep a sheet out. A note says how something was read, once for all the places where it holds."""

    def __init__(self, speaker: Speaker) -> None:
        self.speaker = speaker
        self.problems: list[str] = []
        self._notes: dict[str, dict[str, None]] = {}

    def problem(self, place: str, fault: Fault) -> None:
        what = self.speaker.say(f"roster.fault.{fault.key}", **fault.details)
        self.problems.append(self.speaker.say("roster.at", place=place, what=what))

    def note(self, key: str, example: str) -> None:
        self._notes.setdefault(key, {})[example] = None

    @property
    def notes(self) -> list[str]:
        return [self.speaker.say(f"roster.note.{key}", cases=self._some(*cases)) for key, cases in self._notes.items()]

    def _some(self, *cases: str) -> str:
        first, more = ", ".join(cases[:MOST_NAMED]), len(cases) - MOST_NAMED
        return self.speaker.say("roster.and_more", first=first, count=more) if more > 0 else first
