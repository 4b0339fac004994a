"""What people type in a cell, made plain."""

import re
import unicodedata
from collections.abc import Sequence

from bridge.text.controls import printable
from bridge.text.message import Message

Rows = Sequence[Sequence[str | float]]

DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212", "-") | {"\u200b": "", "\ufeff": ""})
YES = ("yes", "y", "true", "x", "1", "oui", "vrai", "si", "verdadero")
NO = ("", "no", "n", "false", "0", "non", "faux", "falso")


def prose(value: object) -> str:
    """On one line, its typography kept. A workbook's 12.0 is 12."""
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e9:
        value = int(value)
    text = "" if value is None else unicodedata.normalize("NFC", str(value))
    return re.sub(" +", " ", printable(text).replace("\uffff", "").replace("\ufffe", "")).strip()


def plain(value: object) -> str:
    """In lower case, with one kind of dash and of space."""
    if isinstance(value, str) and value.isascii() and value.isprintable():  # nearly all, and many times quicker
        return " ".join(value.lower().split())
    return " ".join(unicodedata.normalize("NFKC", prose(value)).translate(DASHES).lower().split())


def words(value: object) -> list[str]:
    """Without case, accents or punctuation."""
    letters = unicodedata.normalize("NFKD", plain(value).replace("œ", "oe"))
    bare = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.findall(r"[^\W_]+", bare)


def slug(value: object) -> str:
    return "_".join(words(value))


def quoted(value: object) -> str:
    text = prose(value)
    return f'"{text[:60]}…"' if len(text) > 60 else f'"{text}"'


def whole(value: object) -> int:
    """An empty cell is 0. Raises `ValueError`."""
    if found := re.fullmatch(r"([-+]?[0-9]{1,6})(?:[.,]0{1,2})?|-?", plain(value).replace(" ", "")):
        return int(found[1] or 0)
    raise ValueError(Message("cell.not_whole", text=quoted(value)))


def yes_or_no(value: object) -> bool:
    """Raises `ValueError`."""
    if slug(value) not in YES + NO:
        raise ValueError(Message("cell.not_yes_or_no", text=quoted(value)))
    return slug(value) in YES


def metres(value: object) -> float | None:
    """A height as it is typed: 1.80, 1m80, 180 cm, 5'11"."""
    text = plain(value)
    if feet := re.fullmatch(r"([1-9][0-9]?) ?(?:'|’|ft\.?|feet) ?(?:([0-9]{1,2}) ?(?:\"|”|''|in\.?)?)?", text):
        return round(int(feet[1]) * 0.3048 + int(feet[2] or 0) * 0.0254, 2)
    if metric := re.fullmatch(r"([0-9])(?:[.,]| ?m ?)([0-9]{1,2}) ?m?|([1-9][0-9]{2}) ?(?:cm)?", text):
        return (float(f"{metric[1]}.{metric[2]}") if metric[1] else int(metric[3]) / 100) or None
    return None
