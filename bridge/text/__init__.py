"""Message keys into sentences, in English or French."""

from bridge.text.catalogue import LANGUAGES, Language, language_of
from bridge.text.speaker import Speaker

__all__ = ["LANGUAGES", "Language", "Speaker", "language_of"]
