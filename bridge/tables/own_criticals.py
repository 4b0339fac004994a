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
SADDLE = re.compile(r"\b(?:saddle|selle|silla)\b", re.IGNORECASE)
PARTING = re.compile(r"\b(?:leave|part company|quittez|abandonas?|abandonáis)\b", re.IGNORECASE)


def with_own_critical(entry: Critical) -> Critical:
    """A critical that is conditional or denied is left to the GM. One taken on leaving the saddle is a fall."""
    sentences = (each.strip() for text in entry.text.values() for each in re.split(r"[.!?¡;]", text))
    certain = [sentence for sentence in sentences if entry.prose and not UNCERTAIN.search(sentence)]
    for sentence in certain:
        if found := next(filter(None, (pattern.search(sentence) for pattern in DEALT)), None):
            kind = usual_name("critical", found["kind"]) if found["kind"] else None
            fields = {"own_critical": found["severity"], "own_critical_type": kind or ""}
            if not entry.falls and any(SADDLE.search(each) and PARTING.search(each) for each in certain):
                fields["falls"] = "prone"
            return replace(entry, **fields, from_words=(*entry.from_words, *fields))
    return entry
