"""What the NPCs intend, as the GM is shown it. None of it is for a player's eyes."""

import hashlib
from typing import Literal, Self

import msgspec
from msgspec import Struct

from bridge.tactics import Intention
from bridge.text import Speaker
from rules_core import Action, Refused
from rules_core.messages import Args
from rules_core.state.geometry import Point

Excuse = Literal["skip", "by_hand"]  # why an NPC is not played in a round


class Remark(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A line about an NPC, as a message key with its arguments."""

    who: str
    key: str
    args: Args = {}

    @classmethod
    def of_refusal(cls, who: str, refused: Refused) -> Self:
        return cls(who, f"refusal.{refused.key}", refused.args)

    @classmethod
    def of_offer(cls, taken: Action) -> Self:
        if taken.is_attack and taken.target:
            return cls(taken.by, "npcs.takes_blow", {"foe": taken.target})
        return cls(taken.by, "npcs.takes_offer", {"verb": taken.verb})

    def text(self, voice: Speaker) -> str:
        return voice.say(self.key, **self.args)

    def said(self, voice: Speaker) -> str:
        """Return the line with the NPC's name before it, unless it begins so."""
        text = self.text(voice).removesuffix(".")
        return text if text.startswith(voice.name(self.who)) else voice.say("npcs.remark", who=self.who, what=text)


class PlannedTurn(Struct, frozen=True):
    """An NPC's turn: its intentions, and why it or its weapon is `idle`. One that is passed over has no `route`.

    The route starts where it stands. Each of its `blows` goes from where it will be to where its target will be.
    """

    who: str
    intentions: tuple[Intention, ...] = ()
    route: tuple[Point, ...] = ()
    blows: tuple[tuple[Point, Point], ...] = ()
    idle: Remark | None = None

    @property
    def chief(self) -> Intention:
        """The first of its intentions that does a foe harm, or else the first of all."""
        harmful = (each for each in self.intentions if any(action.offensive for action in each.actions))
        return next(harmful, self.intentions[0])

    def deeds(self, voice: Speaker) -> str:
        """Return the names of all its actions, in order."""
        return " · ".join(voice.verb(action.verb) for each in self.intentions for action in each.actions)

    def reasons(self, voice: Speaker) -> list[str]:
        return list(dict.fromkeys(each.said(voice) for each in self.intentions))


class BatchPlan(Struct, frozen=True):
    """All that one press would do, in order, from the tracker's turn at `start` to that of `stop`.

    `offers` are by button. With no stop, the round is then over. The turns of those `finished` are ended first.
    """

    offers: dict[str, Action]
    stances: tuple[Intention, ...]
    turns: tuple[PlannedTurn, ...]
    stop: str | None
    finished: tuple[str, ...]
    start: str | None
    cut_short: bool = False  # the stop is an NPC, which the next press plays

    @property
    def is_empty(self) -> bool:
        return not (self.offers or self.stances or self.turns) and self.stop in (None, self.start)

    def digest(self) -> str:
        """Return what tells this plan from any other, so that only the one that the GM saw is played."""
        return hashlib.blake2b(msgspec.json.encode(self, order="deterministic"), digest_size=8).hexdigest()
