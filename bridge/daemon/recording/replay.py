"""Playing a recording against a daemon of its own, in a scratch folder."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from functools import partial
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import msgspec

from bridge.daemon.conversation import Conversation, Peer
from bridge.daemon.jobs import BackgroundJobs
from bridge.daemon.recording.comparing import differences
from bridge.daemon.recording.frozen_book import thaw
from bridge.daemon.recording.lines import Book, Found, Left, Line, RecordedTable, Said, Start, read_recording
from bridge.daemon.recording.witness import Witness
from bridge.errors import UserError
from bridge.install import package
from bridge.play.state.scene import SceneLog
from bridge.play.state.world import HEAD, Head
from bridge.storage.access import Access
from bridge.storage.journal import Journal, kind_of
from bridge.storage.store import Store, encode
from bridge.storage.versions import decoded, migrated
from rules_core import Rulebook

ORIGIN = "http://replay.invalid"

Answers = list[tuple[int, dict[str, Any]]]


class Stage:
    """A daemon that is set up as a recording says. Whoever holds it carries the messages."""

    def __init__(self, folder: Path) -> None:
        self._journal, self._access, self._jobs = Journal(folder), Access(folder), BackgroundJobs(folder)
        self._token = self._access.redeem(self._access.new_code(), ORIGIN, "")
        self._witness, self._at = Witness(0), 0.0
        self.conversation = self._start()

    def close(self) -> None:
        self._jobs.close()
        self._journal.close()
        self._access.close()

    def cues(self, file: Path) -> Iterator[tuple[int, Start | Said | Left]]:
        """Yield the lines to act on, with the daemon set up for each. After a `Start`, `conversation` is a new one."""
        lines = read_recording(file)
        for index, (number, line) in enumerate(lines):
            try:
                self._set(line, lines[index + 1 :] if isinstance(line, Book) else (), file)
            except (msgspec.DecodeError, LookupError, TypeError, ValueError) as error:
                raise UserError(f"{file}, line {number} is damaged ({error}): record it afresh.") from None
            if isinstance(line, Start | Said | Left):
                yield number, line

    def frame(self, said: Said) -> bytes:
        message = said.message
        if isinstance(message, dict) and message.get("type") == "hello":
            message = message | {"token": self._token, "version": package.version()}
        return encode(message)

    def differences(self, line: Said | Left, answers: Answers) -> list[str]:
        if isinstance(line, Left):
            return differences(line, Left(line.peer, answers))
        return differences(line, Said(line.peer, line.at, None, self._witness.dealt, self._witness.steps, answers))

    def _start(self) -> Conversation:
        rulebook = Rulebook.standard()
        return Conversation(self._journal, self._access, rulebook, self._witness, self._jobs, lambda: self._at)

    def _set(self, line: Line, later: Sequence[tuple[int, Line]], file: Path) -> None:
        match line:
            case Start():
                self.conversation = self._start()
            case Book():
                until_next = takewhile(lambda each: not isinstance(each, Book), (each for _, each in later))
                self.conversation.rulebook = thaw(
                    line, (each for each in until_next if isinstance(each, RecordedTable)), file
                )
            case Found():
                self._restore_world(line, file)
            case Said():
                self._at = line.at
                self._witness.begin(line.dice)

    def _restore_world(self, found: Found, file: Path) -> None:
        """Store the world as it was found, with nothing to undo, unless the recording so far has brought it there."""
        values = {key: migrated(value, kind_of(key), found.version, file) for key, value in found.values.items()}
        store, head = Store(self._journal, found.world), decoded(values[HEAD], Head, file)
        if (store.get(HEAD, Head) or Head()).mark == head.mark:
            return
        store.replace_all(values)
        for key in values:
            if kind_of(key) == "fight":
                log = decoded(values[key], SceneLog, file)
                store.put(key, msgspec.structs.replace(log, top=None, opening=None, undone=[], live={}))
        store.put(HEAD, msgspec.structs.replace(head, entry=self._journal.next_id))
        store.commit(None, head.mark, encode(found.delivery))


class Verdict(NamedTuple):
    """How many messages and actions agreed; then the first line that did not, if any. The rest would follow from it."""

    messages: int
    actions: int
    line: int = 0
    differences: Sequence[str] = ()
    release: str = ""  # the one that recorded that line


def replay(file: Path) -> Verdict:
    answers: Answers = []
    peers: dict[int, Peer] = {}
    messages = actions = 0
    release = ""

    def hear(number: int, frame: bytes) -> None:
        answers.append((number, msgspec.json.decode(frame)))

    with TemporaryDirectory(prefix="estoc-") as folder, closing(Stage(Path(folder))) as stage:
        for number, line in stage.cues(file):
            answers.clear()
            if isinstance(line, Start):
                peers.clear()
                release = line.version[:20]
                continue
            peer = peers.setdefault(line.peer, Peer(ORIGIN, partial(hear, line.peer)))
            if isinstance(line, Left):
                stage.conversation.leave(peer)
            else:
                stage.conversation.receive(peer, stage.frame(line))
            if found := stage.differences(line, answers):
                return Verdict(messages, actions, number, found, release)
            if isinstance(line, Said):
                messages, actions = messages + 1, actions + len(line.steps)
    return Verdict(messages, actions)
