"""The background jobs of the tab Characters."""

from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from bridge.errors import UserError
from bridge.house_rules.roster_import import RosterImport
from bridge.play.setup.imports import ImportOrder, WindowSpeaker
from bridge.protocol.outbound import Download
from bridge.roster.in_play import sheets_to_export
from bridge.roster.store import roster_sheets
from bridge.roster.writing import roster_bytes
from bridge.views.setup.importing import ImportSummary, Section
from rules_core import Rulebook
from rules_core.state.value import Value

Format = Literal["xlsx", "ods", "csv", "toml"]


class ExportOptions(Value, frozen=True):
    format: Format = "xlsx"
    presets: bool = False


class MadeRoster(NamedTuple):
    """A file of so many sheets, or the `problem` that kept it from being made."""

    sheets: int = 0
    file: Download | None = None
    problem: str = ""


def import_roster(rulebook: Rulebook, order: ImportOrder) -> Iterator[ImportSummary]:
    """Yield, lastly, what the file changes. If the order is confirmed, change it."""
    speaker, options = WindowSpeaker(order.language), order.options
    try:
        found = RosterImport(order.parcel.files()[0], order.data_dir, speaker, replace=options.replace)
        objections = found.objections(skip_faulty=options.skip_faulty)
        saving = order.confirmed and not objections
        yield ImportSummary(saving)  # the last moment at which Stop leaves all as it was
        notes = found.notes + (found.save() if saving else [])
    except UserError as error:
        yield ImportSummary(headline=str(error))
        return
    changes = {name: found.changes_to(name) for name in found.sheets}

    def listed(names: list[str]) -> list[str]:
        return [", ".join(names)] if names else []

    changed = [
        speaker.say("import_report.labelled", label=name, text="; ".join(each))
        for name, each in changes.items()
        if each
    ]
    new = [name for name, each in changes.items() if each is None]
    sections = (
        Section("faults", found.problems, "bad"),
        Section("dropped", listed(list(found.dropped.values())), "warning"),
        Section("changed", changed),
        Section("new_sheets", listed(new), folded=len(new) > 50),
        Section("unchanged", listed([name for name, each in changes.items() if each == []]), "quiet", folded=True),
        Section("notes", notes, "quiet"),
    )
    count = 0 if objections else len(found.sheets)
    headline = " ".join(objections) or speaker.say(f"importing.roster.{'saved' if saving else 'read'}", count=count)
    useful = {"skip_faulty": found.problems and found.sheets, "replace": found.has_earlier or options.replace}
    yield ImportSummary(
        saving, (1, 1), count, headline, sections, [name for name in useful if useful[name] and not saving]
    )


def make_roster(rulebook: Rulebook, data_dir: Path, options: ExportOptions) -> MadeRoster:
    name = f"roster.{options.format}"
    try:
        sheets = sheets_to_export(data_dir, (rulebook.presets if options.presets else roster_sheets(data_dir)).values())
    except UserError as error:
        return MadeRoster(problem=str(error))
    return MadeRoster(len(sheets), Download(name, roster_bytes(PurePath(name), sheets)) if sheets else None)
