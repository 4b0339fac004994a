"""Importing files: each table comes in whole, or is left out with the reason."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from bridge.errors import UserError
from bridge.files.cells import prose, words
from bridge.files.reading import BadFile
from bridge.files.sent import UserFile
from bridge.tables import store
from bridge.tables.band_doubts import mark_wild_figures
from bridge.tables.findings import Draft, Table
from bridge.tables.shelf import Key, keys_of, near_miss
from bridge.tables.soundness import FEW, MOST, share_in_doubt
from bridge.tables.sources import NoTable, drafts_in, language_of
from bridge.text.message import Message
from rules_core.book.rulebook import Rulebook

Status = Literal["imported", "left out", "passed over"]


@dataclass(frozen=True)
class Outcome:
    """What became of one table, or of a file that gave none. Nothing is lost by what is `passed over`."""

    file: UserFile
    sheet: str
    status: Status
    reason: str = ""  # a `Message`: why it did not come in, or what it replaces
    draft: Draft | None = None


def by_language(files: Iterable[UserFile], language: str) -> list[UserFile]:
    """The first file to give a table wins: so those in this language come first, then those in English."""
    return sorted(files, key=lambda file: (language_of(file) != language, language_of(file) != "en"))


def import_files(
    files: Iterable[UserFile], data_dir: Path, *, accept_unreadable: bool = False, name: str | None = None
) -> list[Outcome]:
    importer = Importer(data_dir, accept_unreadable)
    for file in files:
        importer.add(file, name)
    list(importer.save())
    return importer.outcomes()


@dataclass
class Importer:
    """One run of the import. Nothing is stored until `save` has run to its end."""

    data_dir: Path
    accept_unreadable: bool
    taken: dict[Key, tuple[UserFile, Table]] = field(default_factory=dict)
    built_in: list[Key] = field(default_factory=lambda: keys_of(Rulebook.standard()))
    found: list[Outcome] = field(default_factory=list)

    def add(self, file: UserFile, name: str | None = None) -> None:
        self.found += self.read(file, name)

    def save(self) -> Generator[None, None, None]:
        """Store the tables that were taken, yielding after each. Raises `UserError`."""
        if tables := {key: replace(table, source=prose(file.name)) for key, (file, table) in self.taken.items()}:
            yield from store.save_all(self.data_dir, tables)

    def outcomes(self) -> list[Outcome]:
        return list(forgiving_translations(self.found))

    def read(self, file: UserFile, name: str | None) -> Iterator[Outcome]:
        found = list(drafts_in(file, name))
        if name and sum(isinstance(each, Draft) for _, each in found) > 1:
            yield Outcome(file, "", "left out", Message("import.several"))
            return
        for sheet, draft in found:
            if isinstance(draft, BadFile):
                status: Status = "passed over" if isinstance(draft, NoTable) else "left out"
                yield Outcome(file, sheet, status, Message("import.bad_file", fault=str(draft)))
            else:
                mark_wild_figures(draft)
                yield self.take(file, sheet, draft)

    def take(self, file: UserFile, sheet: str, draft: Draft) -> Outcome:
        key, table = (draft.kind, draft.name), draft.table
        if first := self.taken.get(key):
            if table == first[1]:
                return Outcome(file, sheet, "passed over", Message("import.copy"))
            if language_of(file) != language_of(first[0]):
                return Outcome(file, sheet, "passed over", Message("import.translation", language=language_of(file)))
        if table is None or draft.count("error"):
            return Outcome(file, sheet, "left out", Message("import.errors"), draft)
        if objection := self.objection(draft, share_in_doubt(table)):
            return Outcome(file, sheet, "left out", objection, draft)
        if first:
            return Outcome(file, sheet, "left out", Message("import.twice", file=first[0].name), draft)
        again = store.file_of(self.data_dir, *key).exists()
        self.taken[key] = file, table
        if key not in self.built_in and (meant := near_miss(key, self.built_in)):
            draft.note("warning", "", "finding.near_miss", name=draft.name, meant=meant, kind=draft.kind)
        if draft.guessed:
            draft.note("warning", "", "finding.guessed", kind=draft.kind, name=draft.name)
        effect = "again" if again else "built_in" if key in self.built_in else "new"
        return Outcome(file, sheet, "imported", Message(f"import.effect.{effect}"), draft)

    def objection(self, draft: Draft, doubt: float) -> str | None:
        percent = round(100 * doubt)
        if (draft.guessed or doubt >= MOST) and self.has_good((draft.kind, draft.name)):
            return Message("import.guessed") if draft.guessed else Message("import.mostly_unread", percent=percent)
        if doubt > FEW and not self.accept_unreadable:
            return Message("import.many_doubts", percent=percent)
        return None

    def has_good(self, key: Key) -> bool:
        """Whether a table that is worth keeping has this name."""
        if key in self.built_in:
            return True
        try:
            stored = store.lazily(self.data_dir, key[0]).get(key[1])
        except UserError:  # it, or another of its kind, is damaged
            return store.file_of(self.data_dir, *key).exists()
        return stored is not None and share_in_doubt(stored) < MOST


def forgiving_translations(outcomes: list[Outcome]) -> Iterator[Outcome]:
    """Nothing is lost by a faulty file whose twin in another language has come in."""

    def subject(file: UserFile) -> tuple[UserFile, list[str]]:
        language, folder = language_of(file), file.absolute().parent
        name = [word for word in words(file.stem) if word != language]
        return folder.parent if folder.name.lower() == language else folder, name

    imported = [each for each in outcomes if each.status == "imported"]
    for outcome in outcomes:
        twins = (
            each.file
            for each in imported
            if language_of(each.file) != language_of(outcome.file)
            and subject(each.file) == subject(outcome.file)
            and (not outcome.draft or (each.draft and each.draft.name == outcome.draft.name))
        )
        if outcome.status == "left out" and (twin := next(twins, None)):
            reason = Message("import.twin_used", fault=outcome.reason, language=language_of(twin))
            yield Outcome(outcome.file, outcome.sheet, "passed over", reason)
        else:
            yield outcome
