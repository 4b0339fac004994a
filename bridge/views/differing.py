"""A form that stands for several fighters says where they differ."""

from collections.abc import Sequence, Set
from typing import TypeVar

from msgspec.structs import replace

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Check, Fold, Node, Number, Select, Table, Tabs, Values
from bridge.text import Speaker

DIFFERS = ""  # a choice that is never sent, since the form is sparse and starts with it
Marked = TypeVar("Marked", bound=Node)


def differing(each: Sequence[Values]) -> set[str]:
    """Return the names of the fields that do not hold the same for all."""
    first = each[0]
    return {
        name
        for other in giving_way(each)
        if other != first
        for name in first | other
        if first.get(name) != other.get(name)
    }


def marked(voice: Speaker, node: Marked, names: Set[str]) -> Marked | Select:
    """Return the node with "Differs" in place of the value of each field named."""
    if isinstance(node, Box | Fold | Tabs):
        return replace(node, children=tuple(marked(voice, child, names) for child in node.children))
    if isinstance(node, Table):
        return replace(node, rows=tuple(tuple(marked(voice, cell, names) for cell in row) for row in node.rows))
    if not isinstance(node, Number | Check | Select) or node.name not in names:
        return node
    word = voice.say("sheet.differs")
    if isinstance(node, Number):
        return replace(node, value=None, placeholder=word, required=False)
    yes_or_no = (True, voice.say("sheet.yes"), ""), (False, voice.say("sheet.no"), "")
    options = node.options if isinstance(node, Select) else yes_or_no
    return Select(node.name, node.label, DIFFERS, ((DIFFERS, word, ""), *options))
