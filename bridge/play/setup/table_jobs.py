"""The background jobs of the tab Tables."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from bridge.errors import UserError
from bridge.files.sent import UserFile
from bridge.play.setup.imports import ImportOrder, WindowSpeaker
from bridge.tables import store
from bridge.tables.importing import Importer, Outcome, by_language
from bridge.tables.open_doubts import open_doubts
from bridge.tables.report import ImportReport, cause_of
from bridge.tables.shelf import Key
from bridge.tables.soundness import FEW, share_in_doubt
from bridge.tables.sources import is_hidden, language_of, reading_order
from bridge.views.setup.importing import ImportSummary, Section
from bridge.views.setup.tables import TableFacts
from rules_core import Rulebook


def import_tables(rulebook: Rulebook, order: ImportOrder) -> Iterator[ImportSummary]:
    """Yield the progress of an import, and lastly its report."""
    shown = (file for file in order.parcel.files() if not is_hidden(file.parts[1:]))
    files = by_language(sorted(shown, key=reading_order), order.options.texts or order.language)
    name = order.options.name.strip() if len(files) == 1 else ""
    importer = Importer(order.data_dir, order.options.accept_unreadable)
    for count, file in enumerate(files):
        yield ImportSummary(progress=(count, len(files)))
        importer.add(file, name or None)
    outcomes = importer.outcomes()
    saving = order.confirmed or (order.at_once and not names_of(outcomes, "again"))
    try:
        with closing(importer.save()) as steps:
            for count, _ in enumerate(steps if saving else (), 1):
                yield ImportSummary(saving, (count, len(importer.taken)))
    except UserError as error:
        yield ImportSummary(headline=str(error))
    else:
        yield summary_of(outcomes, files, order, saving)


def names_of(outcomes: Sequence[Outcome], effect: str) -> list[str]:
    """Return the tables that come in with this effect: "again", "built_in" or "new"."""
    drafts = (each.draft for each in outcomes if cause_of(each.reason) == f"import.effect.{effect}")
    return [f"{draft.kind}/{draft.name}" for draft in drafts if draft]


def summary_of(
    outcomes: Sequence[Outcome], files: Sequence[UserFile], order: ImportOrder, saving: bool
) -> ImportSummary:
    speaker = WindowSpeaker(order.language, Rulebook.standard())
    report = ImportReport(outcomes, speaker)

    def said(lines: Sequence[str]) -> list[str]:
        return list(map(report.said, lines))

    def listed(effect: str) -> list[str]:
        names = names_of(outcomes, effect)
        return [", ".join(names)] if names else []

    sections = (
        Section("arrivals", said(report.arrivals())),
        Section("replaced", listed("again"), "warning"),
        Section("left_out", said(report.reasons("left out")), "bad"),
        Section("doubts_found", said(report.causes("unreadable")), folded=True),
        Section("warnings", said(report.causes("warning")), folded=len(outcomes) > 1),
        Section("passed_over", said(report.reasons("passed over")), "quiet", folded=bool(report.having("imported"))),
        Section("everything", [line.plain for line in report.every_finding()], folded=True),
        Section("built_in", listed("built_in"), folded=True),
        Section("new", listed("new"), folded=True),
    )
    count, left = len(report.having("imported")), len(report.having("left out"))
    headline = speaker.say("importing.tables.saved" if saving else "importing.tables.read", count=count, left=left)
    languages = sorted({language_of(file) for file in files})
    tables = (each.draft.table for each in outcomes if each.draft and each.draft.table)
    useful = {
        "name": len(files) == 1 and not saving,
        "texts": len(languages) > 1,
        "accept_unreadable": any(share_in_doubt(table) > FEW for table in tables),
    }
    options = [name for name, bears in useful.items() if bears]
    return ImportSummary(saving, (1, 1), count, headline, sections, options, languages)


def survey(rulebook: Rulebook, data_dir: Path, *_: object) -> dict[Key, TableFacts]:
    """Return the source and the doubts of each imported table in play."""
    found = {key: getattr(rulebook.tables, key[0]).get(key[1]) for key in store.stored_keys(data_dir)}
    return {key: TableFacts(table.source, len(open_doubts(table, key[1]))) for key, table in found.items() if table}
