"""Reads the critical that a fumble's words deal to the fumbler, in English, French or Spanish."""

import re

from msgspec.structs import replace

from bridge.tables.names import usual_name
from rules_core.book.tables import Critical

# The verb is in the second person, so that what "an ally takes" is left to the GM.
TAKES = r"(?:^|\b(?:and|you|et|vous|y)\s)(?:take|suffer|subissez|prenez|recevez|recibes?|sufres?)\b"
LETTER = r"\W{0,2}\b(?P<severity>(?-i:[A-E]))\b[^\w,]{0,3}"  # in any quotation marks
ORDERS = (
    rf"\ban?\s+{LETTER}\s*(?P<kind>\w+)??\s*crit(?:ical)?\b",
    rf"\b(?:critique|cr[ií]tico)\s+{LETTER}\s*(?:d[e’']\s?(?P<kind>\w+))?",
)
DEALT = [re.compile(rf"{TAKES}.{{0,60}}?{order}", re.IGNORECASE) for order in ORDERS]
UNCERTAIN = re.compile(r"\b(?:if|unless|or|not|chance|may|si|sinon|ou|o|no|ne)\b|%", re.IGNORECASE)


def with_own_critical(entry: Critical) -> Critical:
    """A critical that is conditional or denied is left to the GM."""
    sentences = (each.strip() for text in entry.text.values() for each in re.split(r"[.!?¡;]", text))
    for sentence in sentences if entry.prose else ():
        found = next(filter(None, (pattern.search(sentence) for pattern in DEALT)), None)
        if found and not UNCERTAIN.search(sentence):
            kind = usual_name("critical", found["kind"]) if found["kind"] else None
            fields = {"own_critical": found["severity"], "own_critical_type": kind or ""}
            return replace(entry, **fields, from_words=(*entry.from_words, *fields))
    return entry
