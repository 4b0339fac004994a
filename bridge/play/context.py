"""All that a request may look at while it is served."""

from collections.abc import Callable, Set
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple, Protocol

from msgspec.structs import replace

from bridge.play.dice_source import DiceSource
from bridge.play.state.arrival import Arrival
from bridge.play.state.scene import SceneLog, SceneState
from bridge.play.unnamed import number_of
from bridge.protocol.description import View
from bridge.protocol.facts import Sender, Settings
from bridge.protocol.inbound import Request
from bridge.protocol.intents import Look
from bridge.protocol.outbound import Reply
from bridge.systems.adapter import Adapter
from bridge.text import Language, Speaker, language_of
from bridge.views.job_status import JobState
from bridge.visibility import Viewer
from bridge.visibility.sight import Sight
from rules_core import Encounter, Rulebook


class JobKey(NamedTuple):
    """Whose a job is. Its news refreshes the `window` of that name, for that world's GMs alone."""

    world: str
    scene: str
    window: str


@dataclass(frozen=True)
class Job:
    """A long computation as it stands: what it was given, and its `result` so far, which is None until it reports."""

    args: tuple[object, ...] = ()
    state: JobState = "running"
    result: object = None

    @property
    def running(self) -> bool:
        return self.state == "running"


class Jobs(Protocol):
    """Runs long computations elsewhere, so that play never waits for them."""

    def start(self, key: JobKey, work: Callable[..., object], *args: object) -> None:
        """Run `work(rulebook, *args)`, in place of the key's last job. A generator yields its result so far."""

    def of(self, key: JobKey) -> Job | None:
        """Return the key's latest job as it stands, or None if it has had none."""

    def stop(self, key: JobKey) -> None:
        """Stop the key's job, if it is running. It keeps the result that it last reported."""

    def forget(self, key: JobKey) -> None:
        """Stop the key's job, and let go of what it was given and of its result."""


class Declined(Exception):
    """Ends an intent with a refusal, by its message key. Raise it only before the intent has changed anything."""

    def __init__(self, key: str, *, open: Look | None = None, **words: object) -> None:
        self.key, self.open, self.words = key, open, words


@dataclass(frozen=True, slots=True)
class RequestContext:
    """A request, the scene that it is about, and the rules and services in force. `language` is the world's."""

    request: Request
    scene: SceneState
    rulebook: Rulebook
    adapter: Adapter
    dice: DiceSource
    jobs: Jobs
    language: Language
    real_dice_users: Set[str]
    data_dir: Path
    doctor: Callable[[Rulebook], object]  # the work of a job that yields `estoc doctor`'s findings
    uploads: dict[str, Arrival]  # the world's, by what they are for

    @property
    def sender(self) -> Sender:
        return self.request.sender

    @property
    def settings(self) -> Settings:
        return self.request.settings

    @property
    def encounter(self) -> Encounter:
        return self.scene.encounter

    @property
    def log(self) -> SceneLog:
        return self.scene.log

    @property
    def public(self) -> Viewer:
        """The viewer of cards and tokens, which every player can read."""
        board = self.scene.board
        return Viewer(
            self.encounter.fighters,
            board.tokens,
            board.players,
            reveal=self.settings.reveal,
            sight=Sight(board.map, self.rulebook.rulings.position),
            number_of=partial(number_of, self.scene),
        )

    @property
    def viewer(self) -> Viewer:
        """The request's sender, as the viewer of its reply."""
        owned = self.scene.board.owned_by(self.sender.id)
        return replace(self.public, owned=owned, gm=self.sender.gm, player_odds=self.settings.player_odds)

    def job_key(self, window: str) -> JobKey:
        """Return the key of the job that this window shows on this scene."""
        return JobKey(*self.scene.key, window)

    def speaker(self, viewer: Viewer | None = None, language: Language | None = None) -> Speaker:
        """Return a speaker in the scene's units: to every player, and in the world's language, unless told."""
        feet = self.request.facts.units == "ft"
        return Speaker(language or self.language, self.rulebook, feet, viewer or self.public)

    @property
    def voice(self) -> Speaker:
        """The speaker of the reply: to the sender, in its own language."""
        return self.speaker(self.viewer, language_of(self.request.language or self.language))

    def reply(
        self,
        status: Literal["done", "refused", "waiting"] = "done",
        text: str = "",
        rule: str = "",
        view: View | None = None,
        open: Look | None = None,
    ) -> Reply:
        return Reply(self.request.id, self.sender.id, status, text, rule, view, open)
