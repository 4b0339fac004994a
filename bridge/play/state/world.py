"""One Foundry world: its scenes, its mark, and the promise that a request is applied once."""

import hashlib
from collections.abc import Iterator

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from bridge.play.state.arrival import Arrival
from bridge.play.state.characters import Character, Departed
from bridge.play.state.scene import SceneLog, SceneState
from bridge.protocol.inbound import Remedy, Request
from bridge.protocol.outbound import Delivery, Reply
from bridge.storage.journal import Journal, Receipt
from bridge.storage.store import Store, encode
from rules_core.state.fighter import Fighter

HEAD = "head"
CORRECTIONS = "corrections"
REAL_DICE = "real_dice"
TOOLBOX = "toolbox"


class Head(Struct, frozen=True, forbid_unknown_fields=True):
    """The last delivery. No request is served until it is written, so it is the only one that can be missing."""

    seq: int = 0
    mark: str = ""
    follows: str = ""  # the mark that the world had before
    entry: int = 0


in_order = json.Encoder(order="sorted").encode


def digest(request: Request) -> bytes:
    """Return a hash of what is asked. The facts are no part of it: they are measured again each time."""
    body = in_order((request.facts.scene, request.intent, request.values))
    return hashlib.blake2b(body, digest_size=12).digest()


class World:
    """A world's stored state, with the scenes that have been asked about."""

    def __init__(self, journal: Journal, id: str) -> None:
        self.id, self._journal = id, journal
        self.store = Store(journal, id)
        self.head = self.store.get(HEAD, Head) or Head()
        self.uploads: dict[str, Arrival] = {}  # never stored: they go when the writer does
        self._scenes: dict[str, SceneState] = {}

    def scene(self, id: str) -> SceneState:
        if id not in self._scenes:
            self._scenes[id] = SceneState(self.store, id, self._on_character_changed)
        return self._scenes[id]

    def erase_scene(self, id: str) -> None:
        """Drop all that is stored of a scene, with the next commit. Linked actors keep their characters."""
        self.scene(id).erase()
        del self._scenes[id]

    @property
    def corrections(self) -> dict[str, str]:
        """The GM's corrections to how actors' skills and gear are read."""
        return self.store.get(CORRECTIONS, dict[str, str]) or {}

    @property
    def real_dice_users(self) -> frozenset[str]:
        """The players who last said that they throw real dice."""
        return frozenset(self.store.get(REAL_DICE, list[str]) or ())

    def note_dice_of(self, request: Request) -> None:
        """Remember whether a player throws real dice, if its request says."""
        users, sender = self.real_dice_users, request.sender
        if not sender.gm and request.real_dice not in (None, sender.id in users):
            self.store.put(REAL_DICE, sorted(users ^ {sender.id}) or None)

    def roll_back(self) -> None:
        """Go back to what is committed, and wait for full facts."""
        self.store.roll_back()
        self._scenes.clear()

    def fits(self, mark: str) -> bool:
        """Whether a Foundry world with this mark has every delivery, or all but the last."""
        return mark in (self.head.mark, self.head.follows)

    def last_delivery(self) -> Raw:
        return Raw(self._journal.delivery(self.head.entry))

    def receipt(self, user: str, request: str) -> Receipt | None:
        return self._journal.receipt(self.id, user, request)

    def next_mark(self, cause: str) -> tuple[int, str]:
        """Return the number and the mark of the next delivery."""
        seq, source = self.head.seq + 1, f"{self.id}\n{self.head.mark}\n{cause}"
        return seq, f"{seq}.{hashlib.blake2b(source.encode(), digest_size=6).hexdigest()}"

    def commit(self, request: Request, delivery: Delivery | None, reply: Reply | None) -> Raw | None:
        """Journal all that came of a request, and return its delivery's frame. With `reply`, its id is used up."""
        receipt = Receipt(request.sender.id, request.id, digest(request), encode(reply)) if reply else None
        if delivery:
            return self._deliver(delivery, self.head.mark, receipt)
        if self.store.changed:
            self.store.commit(receipt, None, None)
        return None

    def remedies(self, mark: str) -> Iterator[Remedy]:
        """Yield what the GM can do about a world whose mark does not fit, the safest first."""
        if self.head.seq:
            yield "keep"
        if mark and self._journal.knows(mark):
            yield "rewind"
        if self.head.seq:
            yield "update"
        yield "afresh"

    def settle(self, remedy: Remedy, mark: str) -> None:
        """Accept a world whose mark did not fit. This is one more entry: nothing in the journal is lost."""
        self.roll_back()
        store = self.store
        if remedy == "afresh":
            self._end_fights()
        else:
            values = store.values
            if remedy == "rewind":  # characters made since are still wanted
                kinds = ("actor/", CORRECTIONS, REAL_DICE, TOOLBOX)
                lasting = {key: value for key, value in values.items() if key.startswith(kinds)}
                store.replace_all(values := lasting | (self._journal.values_at(mark) or {}))
            for key in [key for key in values if key.startswith("fight/")]:
                log = store.get(key, SceneLog) or SceneLog()
                log.overwrite, log.resumed = remedy == "update", True
                store.put(key, log)
        self._deliver(Delivery(*self.next_mark(f"{remedy}\n{mark}")), mark, None)

    def _end_fights(self) -> None:
        """Forget every scene's rounds and steps. Each character keeps its sheet and wounds, and has its gear again."""
        store = self.store
        for key in list(store.values):
            kind, _, name = key.partition("/")
            if kind == "actor" and (character := store.get(key, Character)):
                store.put(key, replace(character, rest=None))
            departed = store.get(key, Departed) if kind == "departed" else None
            fighter = store.get(key, Fighter) if kind == "fighter" else departed.fighter if departed else None
            if fighter:
                store.put(f"token/{name}", replace(Character.of(fighter), rest=None))
            if kind in ("fight", "ground", "fighter", "departed"):
                store.put(key, None)

    def _deliver(self, delivery: Delivery, follows: str, receipt: Receipt | None) -> Raw:
        head, encoded = Head(delivery.seq, delivery.mark, follows, self._journal.next_id), encode(delivery)
        self.store.put(HEAD, head)
        self.store.commit(receipt, head.mark, encoded)
        self.head = head
        return Raw(encoded)

    def _on_character_changed(self, scene_id: str, actor: str) -> None:
        for scene in self._scenes.values():
            for key in scene.board.linked.get(actor, ()) if scene.id != scene_id else ():
                scene.board.mark_dirty(key)
