"""A sentence made before the language of its reader is known."""

from collections.abc import Mapping
from typing import Self

from bridge.text.speaker import Speaker

ENGLISH = Speaker("en")


class Message(str):
    """A catalogue's sentence in English, which remembers its key and arguments so that `spoken` can translate it.

    An argument may be a message itself. One survives as an exception's text: `str(ValueError(message))` is `message`.
    """

    key: str
    args: Mapping[str, object]

    def __new__(cls, key: str, /, **args: object) -> Self:
        message = super().__new__(cls, ENGLISH.say(key, **args))
        message.key, message.args = key, args
        return message

    def __str__(self) -> str:
        return self


def spoken(text: str, speaker: Speaker) -> str:
    """A message in the speaker's language. Any other text is the user's own, and stays as it is."""
    if not isinstance(text, Message):
        return text
    args = {name: spoken(value, speaker) if isinstance(value, str) else value for name, value in text.args.items()}
    return speaker.say(text.key, **args)
