"""A sentence for several readers, each of whom has a language of their own."""

from collections.abc import Callable
from typing import Self

from msgspec.structs import replace

from bridge.text.catalogue import LANGUAGES
from bridge.text.speaker import Speaker


class Translated(str):
    """What `words` makes of the speaker, with what it makes in each other language."""

    translations: dict[str, str]

    def __new__(cls, speaker: Speaker, words: Callable[[Speaker], str]) -> Self:
        text = super().__new__(cls, words(speaker))
        others = (language for language in LANGUAGES if language != speaker.language)
        text.translations = {language: words(replace(speaker, language=language)) for language in others}
        return text

    @classmethod
    def say(cls, speaker: Speaker, key: str, /, **args: object) -> Self:
        return cls(speaker, lambda voice: voice.say(key, **args))


def in_parts(text: str) -> tuple[str, dict[str, str]]:
    """Return the plain text and its translations, if it has any, as the protocol carries them."""
    return str(text), text.translations if isinstance(text, Translated) else {}
