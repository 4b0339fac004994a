"""Decodes frames into messages, or raises an error that names what is wrong."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any, cast, get_args

import msgspec

from bridge.protocol import PROTOCOL
from bridge.protocol.inbound import Inbound, Request
from bridge.protocol.intents import Intent
from bridge.protocol.outbound import Code

LARGEST_MESSAGE = 4 * 2**20
DEEPEST = 32  # levels of an intent or of a form's values
MOST_VALUES = 50_000  # in either, at any depth
MOST_PLAYER_VALUES = 1000
LONGEST_TEXT = 1000  # characters of a name or a value in either

PLACE = re.compile(r" - at `\$\.?([^`]*)`$")
NAMED = re.compile(r"(?:unknown|required) field `([^`]*)`")
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)

INTENTS = {kind.__struct_config__.tag: kind for kind in get_args(Intent)}

decoder = msgspec.json.Decoder(Inbound)


class ProtocolError(Exception):
    """A message that the daemon cannot serve. It is answered with an `error`."""

    def __init__(self, code: Code, text: str, field: str | None = None) -> None:
        self.code, self.text, self.field = code, text[:500], field and field[:200]


class Outline(msgspec.Struct):
    """What can still be read of a malformed message, or of one in another version of the protocol."""

    type: Any = None
    id: Any = None
    sender: Any = None
    protocol: Any = PROTOCOL
    version: Any = None

    @property
    def user(self) -> object:
        return self.sender.get("id") if isinstance(self.sender, dict) else None


def read_message(frame: str | bytes) -> Inbound:
    """Decode a frame. Raises `ProtocolError`."""
    try:
        message: Inbound = decoder.decode(frame)
    except msgspec.ValidationError as error:
        raise malformed(error) from None
    except RecursionError:
        raise ProtocolError("malformed", "The message is nested too deeply.") from None
    except UNREADABLE as error:
        raise ProtocolError("malformed", f"The message is not JSON: {error}.") from None
    return message


def outline_of(frame: str | bytes) -> Outline:
    with suppress(*UNREADABLE):
        return msgspec.json.decode(frame, type=Outline)
    return Outline()


def read_intent(request: Request) -> Intent:
    """Decode a request's intent. Raises `ProtocolError`."""
    for name, value in (("intent", request.intent), ("values", request.values)):
        if problem := excess(value, MOST_VALUES if request.sender.gm else MOST_PLAYER_VALUES):
            raise ProtocolError("malformed", f"{name} {problem}.", name)
    try:
        # msgspec remembers how to read a struct, but would work out the union each time.
        return cast(Intent, msgspec.convert(request.intent, INTENTS.get(str(request.intent.get("type")), Intent)))
    except msgspec.ValidationError as error:
        raise malformed(error, "intent") from None


def excess(whole: dict[str, Any], most: int) -> str | None:
    """Return the limit that the data is past, in words, if any. It never looks at more than `most` values."""
    level: list[Any] = [whole]
    count = 0
    for _ in range(DEEPEST + 1):
        count += sum(map(len, level))
        if count > most:
            return f"holds more than {most:,} values"
        parts = [part for each in level for part in (chain(each, each.values()) if isinstance(each, dict) else each)]
        if any(isinstance(part, str) and len(part) > LONGEST_TEXT for part in parts):
            return f"holds a text of more than {LONGEST_TEXT:,} characters"
        if not (level := [part for part in parts if isinstance(part, dict | list)]):
            return None
    return f"is nested more than {DEEPEST} deep"


def malformed(error: msgspec.ValidationError, within: str = "") -> ProtocolError:
    words = str(error)
    place, named = PLACE.search(words), NAMED.search(words)
    field = ".".join(filter(None, (within, place and place[1], named and named[1])))
    problem = PLACE.sub("", words)
    return ProtocolError("malformed", f"{field[:200]}: {problem}." if field else f"{problem}.", field or None)
