"""All that comes of a request, gathered until it is delivered."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field

from msgspec.structs import replace

from bridge.play.state.scene import SceneState
from bridge.play.state.steps import StepId
from bridge.protocol.inbound import Request
from bridge.protocol.intents import Look
from bridge.protocol.outbound import ChatMessage, Show
from bridge.tables.corrections import Correction
from bridge.text.translated import in_parts
from rules_core import Encounter
from rules_core.book.rulings import Rulings


@dataclass(slots=True)
class Changes:
    """What one request has changed in its scene, and so what Foundry and its users must be told."""

    request: Request
    scene: SceneState

    tokens: dict[str, None] = field(default_factory=dict)  # those that may need writing, in order
    cards: list[ChatMessage] = field(default_factory=list)
    revised: dict[StepId, bool] = field(default_factory=dict)  # earlier cards, and whether each is struck
    notices: list[Show] = field(default_factory=list)
    table_corrections: list[Correction] = field(default_factory=list)
    rulings: Rulings | None = None  # as it has just saved them in the house rules
    refresh_windows: bool = False
    set_tracker: bool = False
    turn: str | None = None  # the token that the tracker is to give the turn to
    erased_scene: str | None = None  # one of which nothing is to stay stored
    _ids_made: dict[str, int] = field(default_factory=dict)  # by kind

    def set_encounter(self, encounter: Encounter, changed: Iterable[str]) -> None:
        """Make this the scene's encounter. `changed` are the fighters that differ or are gone."""
        self.set_tracker |= encounter.round != self.scene.encounter.round
        self.touch(*self.scene.set_encounter(encounter, dict.fromkeys(changed)))

    def touch(self, *tokens: str | None) -> None:
        """Have these tokens compared with their fighters when the request is delivered."""
        self.tokens |= dict.fromkeys(filter(None, tokens))

    def hide_in_tracker(self, token: str, hidden: bool) -> None:
        """Have this token's combatant hidden or shown. The request's cards, which come after, take it as done."""
        board = self.scene.board
        if token in board.tokens:
            board.tokens[token] = replace(board.tokens[token], hidden_in_tracker=hidden)
            board.put_back(token, hidden_in_tracker=hidden)
            self.touch(token)

    def notify(self, users: Iterable[str] = (), *, gms: bool = False, text: str = "", open: Look | None = None) -> None:
        """Show these users a notice, or open a window for them. Each reads a `Translated` text in its language."""
        text, translations = in_parts(text)
        self.notices.append(Show(self.scene.id, tuple(users), gms, text, open, translations))

    def new_id(self, kind: str) -> str:
        """Return sixteen letters and digits, as Foundry wants. The same requests always give the same ids.

        Each kind is counted apart, so that no public id tells how many secret ones were made.
        """
        request = self.request
        self._ids_made[kind] = count = self._ids_made.get(kind, 0) + 1
        source = f"{request.mark}\n{request.sender.id}\n{request.id}\n{kind}\n{count}"
        return hashlib.blake2b(source.encode(), digest_size=8).hexdigest()
