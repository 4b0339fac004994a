"""A cell typed as the book prints it: a few sentences, then its effects."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from bridge.files.cells import DASHES, plain, prose, quoted
from bridge.tables.armour import alternatives, condition
from bridge.tables.bands import Entry
from bridge.tables.findings import Draft
from rules_core.book.tables import Critical

ROUND = "(?:round|rnd|rd|asalto)s?"
HITS = "hits?|hp|h|pdc|pv|points? de coups?"
# By the fields that each sets. The signs are those of the books.
WORDS = {
    "stun no_parry": "[∑Σ][∏Π]|(?i:stunned and unable to parry)",
    "bleeding": f"∫|(?i:bleed(?:ing|s)?|(?:{HITS}) ?(?:/ ?|p[aeo]r |a ){ROUND}|saignement)",
    "hits": f"(?i:{HITS})",
    "stun": "[∑Σ]|(?i:stun(?:ned)?|étourdi|aturdido)",
    "no_parry": "[∏Π]|(?i:no parry|unable to parry|sans parade|sin parar)",
    "must_parry": "π|(?i:must parry|doit parer|debe parar)",
}
NAMES = "|".join(f"(?:{usual})" for usual in WORDS.values())
ROUNDS = f"(?i: ?{ROUND})?"
FOR = "(?:for |pendant |durante )?"
EFFECT = re.compile(
    r"(?:^|(?<=[ .,;:!(\[]))(?:"
    r"(?P<lasting>[0-9]{1,3})?(?P<guard>π?\(π?) ?(?P<modifier>[-+][0-9]{1,3})\)"
    rf"|\+?(?P<before>[0-9]{{1,3}}){ROUNDS} ?(?P<name>{NAMES})"
    rf"|(?P<named>{NAMES}) {FOR}(?P<after>[0-9]{{1,3}}){ROUNDS}"
    r"|(?P<sign>[∑Σ]?[∏Π]|[∑Σπ∫]))$"
)
MENTION = re.compile(rf"[0-9]{{1,3}}{ROUNDS} ?(?:{NAMES})(?!\w)|(?<!\w)(?:{NAMES}) {FOR}[0-9]+|\([-+][0-9]+\)|[∑Σ∏Ππ∫]")
PROVISO = re.compile(r"\b(?:if|unless|otherwise|si|sinon)\b", re.IGNORECASE)
SENTENCE_END = re.compile("(?<=[.!?]) ")
BETWEEN = " ,;.-[]"
MODIFIERS = ("penalty", "bonus")
SIDE = re.compile(r"(?<!\S)((?:with|without|w/o|w/|avec|sans|con|sin)\s[^.:,]{1,40}):", re.IGNORECASE)


def prose_entry(language: str, value: object, draft: Draft, place: str) -> Entry:
    if draft.kind == "manoeuvre" and (figure := re.fullmatch(r"([0-9]{1,3})(?:[.,]0+)? ?%?", plain(value))):
        return Entry(Critical(), int(figure[1]))
    if re.fullmatch(r"[-+]?[0-9][-0-9.,:e+ ]*", plain(value)):
        remedy = "type 50 for 50%, in cells formatted as text" if draft.kind == "manoeuvre" else 'write "+5 hits"'
        raise ValueError(f"{quoted(value)} is a bare number: {remedy}")
    text, *sides = SIDE.split(prose(value))
    doubt = partial(draft.note, "warning", place)
    common = with_effects(Critical(), text, language, doubt)
    labelled = [(label, side) for label, side in zip(sides[::2], sides[1::2], strict=True) if condition(label)]
    if len(labelled) > 2:
        raise ValueError(f"it has {len(labelled)} outcomes, and nothing says which applies")
    outcomes = [(label, with_effects(common, side, language, doubt)) for label, side in labelled]
    return Entry(alternatives(outcomes, common, draft, place) if outcomes else common)


def with_effects(base: Critical, written: str, language: str, doubt: Callable[[str], None]) -> Critical:
    """Hits and rounds add up. An entry has room for one penalty and one bonus: the first."""
    for sentence in SENTENCE_END.split(" ".join(written.translate(DASHES).split())):
        effects, unread = effects_ending(sentence)
        if left := MENTION.search(unread):
            doubt(f"{quoted(left[0])} is in a sentence, so it is left for the GM to apply")
        for effect in effects:
            fields = fields_of(effect)
            if twice := next((name for name in MODIFIERS if name in fields and getattr(base, name)), None):
                doubt(f"{quoted(effect[0])} is a second {twice}, so it is left for the GM to apply")
            else:
                sums = {name: value + getattr(base, name) for name, value in fields.items() if name in WORDS}
                base = replace(base, **fields | sums)
    text = " ".join(filter(None, (*base.text.values(), written.strip())))
    blank = not text.translate(DASHES).strip("- ")
    return replace(base, text={} if blank else {language: text}, prose=not blank)


def effects_ending(sentence: str) -> tuple[list[re.Match[str]], str]:
    """The effects that end a sentence and stand apart from its words, and those words."""
    rest = unread = sentence.rstrip(BETWEEN)
    found: list[re.Match[str]] = []
    apart = 0
    while effect := EFFECT.search(rest, max(0, len(rest) - 50)):
        found.append(effect)
        before = rest[: effect.start()]
        rest = before.rstrip(BETWEEN)
        if not rest or effect["sign"] or before.rstrip()[-1] in ".!?;:[-" or effect[0][0] == "+":
            apart, unread = len(found), rest
    return ([], sentence) if PROVISO.search(unread) else (found[:apart][::-1], unread)


def fields_of(effect: re.Match[str]) -> dict[str, int]:
    if effect["modifier"]:
        value, rounds = int(effect["modifier"]), int(effect["lasting"] or 0)
        if value >= 0:
            return {"bonus": value, "bonus_rounds": rounds or 1}
        if "π" in effect["guard"]:
            return {"must_parry": rounds or 1, "penalty": value, "penalty_rounds": rounds or 1}
        return {"penalty": value, "penalty_rounds": rounds}
    name = effect["name"] or effect["named"] or effect["sign"]
    fields = next(fields for fields, usual in WORDS.items() if re.fullmatch(usual, name))
    return dict.fromkeys(fields.split(), int(effect["before"] or effect["after"] or 1))
