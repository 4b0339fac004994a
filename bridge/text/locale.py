"""Numbers, plurals and lists as a language writes them. Babel loads on first use, to keep start-up quick."""

from collections.abc import Sequence
from functools import lru_cache

from bridge.text.catalogue import Language


@lru_cache(maxsize=4096)
def number(value: float, language: Language) -> str:
    from babel.numbers import format_decimal

    return format_decimal(value, "#,##0.##", locale=language).replace("-", "−")


def signed(value: float, language: Language) -> str:
    return number(value, language) if value < 0 else f"+{number(value, language)}"


@lru_cache(maxsize=1024)
def singular(count: float, language: Language) -> bool:
    from babel import Locale

    return Locale(language).plural_form(count) == "one"


def listing(items: Sequence[str], language: Language) -> str:
    from babel.lists import format_list

    return format_list(items, locale="en_GB" if language == "en" else language)
