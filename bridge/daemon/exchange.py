"""One request while it is served: what it may look at, and all that comes of it."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from bridge.cards import Secrets
from bridge.daemon.adapter import Adapter
from bridge.daemon.badges import state_of
from bridge.daemon.dealer import Dealer
from bridge.daemon.errands import Errands
from bridge.daemon.fight import Fight
from bridge.daemon.steps import Step, StepId
from bridge.protocol import outbound
from bridge.protocol.facts import Token
from bridge.protocol.inbound import Request
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Card, Delivery, Reply, Revision, Show, TokenState
from bridge.tables.corrections import Correction
from bridge.text import Language, Speaker
from bridge.views.description import View
from rules_core import Rulebook
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter
from rules_core.state.geometry import Place

# Foundry rounds positions to a pixel, and angles to a degree.
NEAR = 0.05  # metres
ALIGNED = 1  # degrees


class Declined(Exception):
    """Ends a request's intent with a refusal. Raise it only before the intent has changed anything."""

    def __init__(self, text: str, open: Look | None = None) -> None:
        self.text, self.open = text, open


def language_of(tag: str) -> Language:
    return "fr" if tag.lower().startswith("fr") else "en"


def same_place(one: Place, other: Place) -> bool:
    return one == other or (
        one.distance(other) <= NEAR and abs((one.facing - other.facing + 180) % 360 - 180) <= ALIGNED
    )


@dataclass(slots=True)
class Exchange:
    request: Request
    fight: Fight
    rulebook: Rulebook
    adapter: Adapter
    dealer: Dealer
    errands: Errands
    language: Language
    typists: set[str]  # the users who type their own dice
    data_dir: Path

    touched: dict[str, None] = field(default_factory=dict)  # tokens that may need writing, in order
    cards: list[Card] = field(default_factory=list)
    revised: dict[StepId, bool] = field(default_factory=dict)  # earlier cards, and whether each is struck
    shows: list[Show] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)  # to tables, for the next request to play by
    eventful: bool = False  # something happened that windows may show
    set_tracker: bool = False
    ids_made: dict[str, int] = field(default_factory=dict)  # by kind

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter

    @property
    def key(self) -> tuple[str, str]:
        """Names this fight among those of all worlds."""
        return self.fight.store.world, self.fight.scene

    @property
    def secrets(self) -> Secrets:
        return Secrets(self.fight.board.players, self.request.settings.reveal)

    def speaker(self, encounter: Encounter | None = None, language: Language | None = None) -> Speaker:
        """In the world's language unless told. It names hidden tokens."""
        feet = self.request.facts.units == "ft"
        return Speaker(language or self.language, self.rulebook, (encounter or self.encounter).fighters, feet)

    @property
    def voice(self) -> Speaker:
        """For the sender's eyes."""
        speaker = self.speaker(language=language_of(self.request.language or self.language))
        return speaker if self.request.sender.gm else speaker.for_players()

    def decline(self, key: str, **args: object) -> Declined:
        return Declined(self.voice.say(key, **args))

    def require_gm(self) -> None:
        if not self.request.sender.gm:
            raise self.decline("daemon.gm_only")

    def commands(self, token: str | None) -> bool:
        sender = self.request.sender
        return sender.gm or sender.id in self.fight.board.owners(token)

    def sees(self, key: str | None) -> Token | None:
        """To a player, a hidden token is one that does not exist."""
        token = self.fight.board.tokens.get(key or "")
        return token if token and (not token.hidden or self.commands(key)) else None

    def new_id(self, kind: str) -> str:
        """Sixteen letters and digits, as Foundry wants. The same requests always give the same ids.

        Each kind is counted apart, so that no public id tells how many secret ones were made.
        """
        request = self.request
        self.ids_made[kind] = count = self.ids_made.get(kind, 0) + 1
        source = f"{request.mark}\n{request.sender.id}\n{request.id}\n{kind}\n{count}"
        return hashlib.blake2b(source.encode(), digest_size=8).hexdigest()

    def become(self, encounter: Encounter, changed: Iterable[str]) -> None:
        changed = dict.fromkeys(changed)
        self.set_tracker |= encounter.round != self.encounter.round
        self.fight.become(encounter, changed)
        self.touched |= changed

    def show(self, users: Iterable[str] = (), *, gms: bool = False, text: str = "", open: Look | None = None) -> None:
        self.shows.append(Show(self.fight.scene, tuple(users), gms, text, open))

    def reply(
        self,
        status: Literal["done", "refused", "waiting"] = "done",
        text: str = "",
        rule: str = "",
        view: View | None = None,
        open: Look | None = None,
    ) -> Reply:
        return Reply(self.request.id, self.request.sender.id, status, text, rule, view, open)

    def buttons(self, step: Step) -> tuple[outbound.Button, ...]:
        live = self.fight.books.live
        return tuple(
            outbound.Button(button.id, button.label, button.users, button.id not in live)
            for button in step.buttons
            if button.public
        )

    def delivery(self, seq: int, mark: str) -> Delivery | None:
        """What Foundry must now write, if anything."""
        fight, round = self.fight, self.encounter.round
        speaker, secrets = self.speaker(), self.secrets
        tokens = tuple([state for key in self.touched if (state := self._news_of(key, speaker, secrets))])
        tracker = round if self.set_tracker and round != self.request.facts.round else None
        if not (tokens or self.cards or self.revised or self.eventful or tracker is not None):
            return None
        steps = ((fight.step(id), struck) for id, struck in self.revised.items())
        revisions = tuple([Revision(step.card, struck, self.buttons(step)) for step, struck in steps if step.card])
        return Delivery(seq, mark, fight.scene, tokens, tracker, tuple(self.cards), revisions)

    def _news_of(self, key: str, speaker: Speaker, secrets: Secrets) -> TokenState | None:
        fight = self.fight
        token, fighter = fight.board.tokens.get(key), self.encounter.fighters.get(key)
        if token is None or fighter is None:
            fight.shown.pop(key, None)
            return TokenState(key, None) if token else None
        state = state_of(fighter, speaker, secret=secrets.guards(key))
        shown, fight.shown[key] = fight.shown.get(key), state
        if fight.board.urge(token, corrections := self._corrections(token, fighter)):
            return replace(state, **corrections)
        return None if state == shown else state

    def _corrections(self, token: Token, fighter: Fighter) -> dict[str, object]:
        corrections: dict[str, object] = {}
        if not same_place(token.place, fighter.place):
            corrections["place"] = fighter.place
        if token.hidden != ("hidden" in fighter.conditions):
            corrections["hidden"] = not token.hidden
        if writes := self.adapter.writes(token, fighter):
            corrections["writes"] = writes
        return corrections
