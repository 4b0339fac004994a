"""Importing a roster under the house rules: what it would change, and then changing it."""

from pathlib import Path

from bridge.errors import UserError
from bridge.files.reading import BadFile
from bridge.files.sent import UserFile
from bridge.house_rules.dependents import shared_ids
from bridge.house_rules.library import RulebookLoader, variants
from bridge.roster import store
from bridge.roster.changes import changes
from bridge.roster.reading import Roster, key_of
from bridge.roster.writing import plain_sheet
from bridge.text import LANGUAGES, Speaker
from bridge.text.message import spoken


class RosterImport:
    """A file, read against the earlier sheets. Nothing changes until `save`. Raises `UserError` if it is no roster.

    With `replace`, each sheet starts afresh, and those that the file does not name are `dropped`.
    """

    def __init__(self, file: UserFile, data_dir: Path, speaker: Speaker, *, replace: bool = False) -> None:
        self._file, self._data_dir, self.loader = file, data_dir, RulebookLoader(data_dir)
        rulebook = self.loader.rulebook()  # even with a problem in the library: this import may be what mends it
        self._speaker = speaker = type(speaker)(speaker.language, rulebook)
        try:
            self._before = store.roster_sheets(data_dir)
        except UserError:
            if not replace:
                raise
            self._before = {}
        earlier = {} if replace else {key: each.sheet for key, each in self._before.items()}
        try:
            found = Roster(file, rulebook, speaker, earlier)
        except BadFile as error:
            raise UserError(f"{file} {spoken(error.args[0], speaker)}.") from None
        self.sheets, self.notes, self.problems = found.sheets, found.remarks.notes, found.remarks.problems
        # A faulty row leaves its sheet as it was.
        self.dropped = {
            key: speaker.words(each.name) for key, each in self._before.items() if replace and key not in found.keys
        }

    @property
    def has_earlier(self) -> bool:
        return bool(self._before)

    def objections(self, *, skip_faulty: bool) -> list[str]:
        """Return why nothing may be saved, if so: the last sentence is the refusal, and any other explains it."""
        say, loader = self._speaker.say, self.loader
        if self.problems and not (skip_faulty and self.sheets):
            refusal = say("roster.refused", file=str(self._file), count=len(self.problems))
            if self.sheets:
                refusal += f" {say('roster.or_skip', count=len(self.sheets))}"
            # The gear that seems unknown may be in house rules that were not read.
            return [loader.problem, refusal] if loader.refused and loader.problem else [refusal]
        needed = [key for key in variants(loader.overrides) if key in self.dropped]
        return [say("roster.needed", preset=needed[0], file=str(loader.file))] if needed else []

    def changes_to(self, name: str) -> list[str] | None:
        """Return what changes in the sheet of this name, or None if it is new."""
        earlier = self._before.get(key_of(name))
        return changes(earlier.sheet, self.sheets[name]) if earlier else None

    def save(self) -> list[str]:
        """Store the sheets, and return a sentence for each whose id a house preset has too. Raises `UserError`."""
        stored = store.roster_presets(self._data_dir) if self._before else {}
        presets = {key: each for key, each in stored.items() if key not in self.dropped}
        for name, sheet in self.sheets.items():
            presets[key_of(name)] = {"name": dict.fromkeys(LANGUAGES, name)} | plain_sheet(sheet)
        store.save(self._data_dir, presets)
        self.loader = RulebookLoader(self._data_dir)
        self.loader.rulebook()
        return shared_ids(self.loader, self._speaker)
