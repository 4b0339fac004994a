"""What an import tells the GM: every finding and table if they are few, else grouped by cause."""

import os
import textwrap
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import TypeVar, get_args

from rich.text import Text

from bridge.tables.findings import Finding, Level
from bridge.tables.importing import Outcome, Status
from bridge.tables.names import KINDS
from bridge.text import Speaker
from bridge.text.controls import printable
from bridge.text.message import Message, spoken

T = TypeVar("T")

FEW_LINES = 16  # findings and tables that are listed one by one
MOST_LINES = 60  # of a grouped report; what was left out is told even past it
MOST_NAMES = 3  # of the files that share a cause
STYLES = {
    "error": "red", "unreadable": "red", "warning": "yellow",
    "imported": "green", "left out": "bold red", "passed over": "dim",
}  # fmt: skip

Found = tuple[Outcome, Finding]


def report(outcomes: Sequence[Outcome], speaker: Speaker, *, everything: bool = False, width: int = 80) -> list[Text]:
    whole = ImportReport(outcomes, speaker, width)
    if everything or len(whole.found) + len(outcomes) <= FEW_LINES:
        return list(whole.in_full())
    root = Path(os.path.commonpath([each.file.absolute().parent for each in outcomes]))
    return ImportReport(outcomes, speaker, width, root).grouped()


def groups(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    found: dict[Hashable, list[T]] = {}
    for item in items:
        found.setdefault(key(item), []).append(item)
    return list(found.values())


def cause_of(text: str) -> str:
    return text.key if isinstance(text, Message) else text


def main_fault(outcome: Outcome) -> Finding | None:
    """The first case of a table's commonest error, or failing that of its commonest doubt."""
    findings = outcome.draft.findings if outcome.draft else []
    level = "error" if any(each.level == "error" for each in findings) else "unreadable"
    by_cause = groups((each for each in findings if each.level == level), lambda each: cause_of(each.text))
    return max(by_cause, key=len)[0] if by_cause else None


@dataclass(frozen=True)
class ImportReport:
    """One import's report. With a `root`, files are named from that folder."""

    outcomes: Sequence[Outcome]
    speaker: Speaker
    width: int = 80
    root: Path | None = None

    @cached_property
    def found(self) -> list[Found]:
        return [(each, finding) for each in self.outcomes if each.draft for finding in each.draft.findings]

    def every_finding(self) -> Iterator[Text]:
        for outcome, finding in self.found:
            level = self.speaker.term("import_report.level", finding.level)
            what = Message("import_report.labelled", label=level, text=finding.text)
            line = Text(self.said(Message("import_report.labelled", label=self.place(outcome, finding), text=what)))
            line.highlight_words([level], STYLES[finding.level])
            yield line

    def in_full(self) -> Iterator[Text]:
        yield from self.every_finding()
        if self.found:
            yield Text()
        for status in get_args(Status):
            for outcome in self.having(status):
                label = self.speaker.term("import_report.status", status.replace(" ", "_"))
                sequel = outcome.reason
                if status == "imported" and outcome.draft and outcome.draft.count("unreadable"):
                    sequel = Message("import_report.with_doubts", effect=sequel)
                what = Message("import_report.labelled", label=self.subject(outcome), text=sequel)
                yield Text.assemble((label, STYLES[status]), " ", self.said(what))
        yield self.sums()

    def grouped(self) -> list[Text]:
        fates = [
            *self.section("imported", self.arrivals()),
            *self.section("passed over", self.reasons("passed over")),
            *self.section("left out", self.reasons("left out")),
            self.sums(),
            *map(Text, self.wrapped(Message("import_report.detail"), indent="")),
        ]
        findings: list[Text] = []
        for level in get_args(Level):
            room = max(MOST_LINES - len(fates), FEW_LINES) - len(findings) - (0 if level == "warning" else 4)
            findings += self.section(level, self.fitted(self.causes(level), room - 1))
        return findings + fates

    def fitted(self, causes: Sequence[str], room: int) -> list[str]:
        """As many as fit in so many lines, then the number of the others."""
        lines = list(accumulate(len(self.wrapped(cause)) for cause in causes))
        if not lines or lines[-1] <= room:
            return list(causes)
        kept = bisect_left(lines, room)
        return [*causes[:kept], Message("import_report.more_causes", count=len(causes) - kept)]

    def section(self, name: str, items: Sequence[str]) -> list[Text]:
        heading = Text(self.speaker.term("import_report.heading", name.replace(" ", "_")), STYLES[name])
        return [heading, *(Text(line) for item in items for line in self.wrapped(item))] if items else []

    def causes(self, level: Level) -> list[str]:
        """Each cause once, with its first case: those about a whole table first, then the commonest."""
        status = "left out" if level == "error" else "imported"
        found = (each for each in self.found if each[1].level == level and each[0].status == status)
        by_cause = groups(found, lambda each: cause_of(each[1].text) if each[1].place else each[1].text)
        lines: list[str] = []
        for cases in sorted(by_cause, key=lambda cases: (bool(cases[0][1].place), -len(cases))):
            outcome, finding = cases[0]
            line = Message("import_report.labelled", label=self.place(outcome, finding, brief=True), text=finding.text)
            if others := len({(each.file, each.sheet) for each, _ in cases}) - 1:
                line = Message("import_report.elsewhere", line=line, count=others)
            lines.append(Message("import_report.times", count=len(cases), line=line) if len(cases) > 1 else line)
        return lines

    def arrivals(self) -> list[str]:
        def by_kind(outcomes: Sequence[Outcome]) -> str:
            drafts = [each.draft for each in outcomes if each.draft]
            if len(drafts) <= MOST_NAMES:
                return ", ".join(f"{draft.kind}/{draft.name}" for draft in drafts)
            counts = Counter(draft.kind for draft in drafts)
            return ", ".join(
                self.speaker.say(f"import_report.kind.{kind}", count=counts[kind]) for kind in KINDS if counts[kind]
            )

        return [
            Message("import_report.labelled", label=Message(f"{cause_of(same[0].reason)}_all"), text=by_kind(same))
            for same in groups(self.having("imported"), lambda each: each.reason)
        ]

    def reasons(self, status: Status) -> list[str]:
        """Every table that is left out is named; of what is passed over, the first few."""

        def cause(outcome: Outcome) -> Hashable:
            fault = main_fault(outcome)
            return outcome.reason, fault and cause_of(fault.text)

        lines: list[str] = []
        for same in groups(self.having(status), cause):
            names, reason = list(dict.fromkeys(self.said(self.origin(each)) for each in same)), same[0].reason
            if status == "passed over" and len(names) > MOST_NAMES:
                names = [self.speaker.say("import_report.and_more", first=names[0], count=len(names) - 1)]
            if fault := main_fault(same[0]):
                case = Message("import_report.labelled", label=fault.place, text=fault.text)
                reason = Message("import_report.such_as", reason=reason, case=case if fault.place else fault.text)
            lines.append(Message("import_report.labelled", label=", ".join(names), text=reason))
        return lines

    def sums(self) -> Text:
        imported, left, passed = (len(self.having(status)) for status in get_args(Status))
        key = "import_report.sums_with_passed" if passed else "import_report.sums"
        return Text(self.speaker.say(key, imported=imported, left=left, passed=passed), "bold")

    def having(self, status: Status) -> list[Outcome]:
        return [each for each in self.outcomes if each.status == status]

    def origin(self, outcome: Outcome, brief: bool = False) -> str:
        file = outcome.file.absolute().relative_to(self.root) if self.root else outcome.file
        name = file.name if brief else str(file)
        return Message("import_report.sheet", file=name, sheet=outcome.sheet) if outcome.sheet else name

    def place(self, outcome: Outcome, finding: Finding, brief: bool = False) -> str:
        return ", ".join(map(self.said, filter(None, (self.origin(outcome, brief), finding.place))))

    def subject(self, outcome: Outcome) -> str:
        draft, origin = outcome.draft, self.origin(outcome)
        return Message("import_report.table", table=f"{draft.kind}/{draft.name}", file=origin) if draft else origin

    def said(self, text: str) -> str:
        return printable(spoken(text, self.speaker))

    def wrapped(self, text: str, indent: str = "  ") -> list[str]:
        return textwrap.wrap(
            self.said(text), self.width, initial_indent=indent, subsequent_indent=2 * indent, break_on_hyphens=False
        )
