"""Messages from the module."""

from typing import Any, Literal

from bridge.protocol.facts import Facts, Id, Sender, Settings, Text
from rules_core.state.value import Value

Remedy = Literal["keep", "rewind", "update", "afresh"]


class BaseInbound(Value, frozen=True, tag_field="type", tag=str.lower):
    pass


class Pair(BaseInbound, frozen=True):
    code: Text
    label: Text = ""


class Hello(BaseInbound, frozen=True):
    protocol: int
    version: Id
    token: Text
    world: Id
    mark: Text = ""
    language: Text = "en"
    system: Text = ""
    system_version: Text = ""
    hits_path: Text = ""
    user: Text = ""


class TakeOver(BaseInbound, frozen=True, tag="take_over"):
    pass


class Settle(BaseInbound, frozen=True):
    choice: Remedy


class Request(BaseInbound, frozen=True):
    id: Id
    sender: Sender
    mark: Text
    facts: Facts
    intent: dict[str, Any]
    values: dict[str, Any] = {}
    settings: Settings = Settings()
    language: Text = ""  # of the sender's windows, if not the world's
    real_dice: bool | None = None  # whether the sender would type its own; None if the writer speaks for it


class Recall(BaseInbound, frozen=True):
    id: Id
    user: Id


Inbound = Pair | Hello | TakeOver | Settle | Request | Recall
