"""Hits, bleeding, stun, parrying, penalties and bonuses: in the books' signs, or in words of any language."""

import re
from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import NamedTuple

from bridge.tables.words.clauses import Phrase, Voice
from bridge.tables.words.language import languages
from bridge.tables.words.passages import TextPassage

MODIFIERS = ("penalty", "bonus")
DIGITS = "[0-9]{1,3}"
DICE = "[0-9]{0,2}d[0-9]{1,3}"
NUMBER = re.compile(r"[-+]?(?P<value>[0-9]+(?:[-.,d][0-9]+)?|[∑∏π∫])(?: ?(?P<unit>[a-z]+))?")


class Figure(NamedTuple):
    """A number that was read, with the fields that it sets and its span in the whole text."""

    fields: dict[str, int]
    span: tuple[int, int]


def in_any_language(name: str) -> str:
    """Typed cells mix their languages: French prose may end in English effects."""
    return f"(?:{'|'.join(language.source(name) for language in languages())})"


@cache
def numerals() -> dict[str, int]:
    return {word: value for language in languages() for word, value in language.numerals.items()}


@cache
def amount_pattern() -> re.Pattern[str]:
    return re.compile(rf"(?<![a-z0-9])(?:({DICE})|({DIGITS})(?:-({DIGITS}))?|({in_any_language('numeral')})\b)")


def amount(text: str, default: int = 1) -> int:
    """The first number of a text. Dice and ranges give their mean, rounded up."""
    if (found := amount_pattern().search(text)) is None:
        return default
    dice, first, last, word = found.groups()
    if dice:
        count, _, sides = dice.partition("d")
        return ceil(int(count or 1) * (int(sides) + 1) / 2)
    return numerals()[word] if word else ceil((int(first) + int(last or first)) / 2)


@cache
def grammar() -> re.Pattern[str]:
    """A group is named for the fields that it sets."""
    say = in_any_language
    count = rf"(?:{DICE}|{DIGITS}|{say('numeral')}\b)"
    rounds, hits, lasting = say("round"), say("numbers.hits"), rf"(?: ?:)?(?: {say('numbers.for')})?"
    alone = rf"(?= ?(?:[-+,.;:!)\]]|$)| {say('clauses.joining')} | [0-9])"

    def counted(name: str, sign: str) -> str:
        return (
            rf"(?:\+?{DIGITS} ?)?{sign}|\+?{count}(?: ?{rounds}(?: {say('numbers.of')})?)? ?{name}\b"
            rf"|{name}{lasting} (?:(?:{count} ?|{say('one')} ){rounds}\b|{count}(?:{alone}|(?= {named})))"
        )

    stun, no_parry, must_parry = (say(f"numbers.{name}") for name in ("stun", "no_parry", "must_parry"))
    bleeds, each_round = say("numbers.bleeding"), rf" ?(?:/ ?|{say('numbers.per')} ){rounds}\b"
    named = f"(?:{stun}|{no_parry}|{must_parry}|{bleeds})"
    groups = {
        "hours": rf"{say('numbers.for')} {DIGITS} ?h\b",
        "signs": rf"(?:{DIGITS})?π?\(π? ?[-+]{DIGITS}\)",
        "stun__no_parry": counted(rf"{stun}(?: {say('numbers.and')}|/|(?= {no_parry})) ?{no_parry}", "∑∏"),
        "bleeding": rf"(?:\+?{DIGITS} ?)?∫|(?:{bleeds}{lasting} )?\+?{count} ?{hits}{each_round}"
        rf"|\+?{DIGITS} ?{bleeds}\b"
        rf"|{bleeds}{lasting} \+?{count}(?:{each_round}| ?{hits}\b|{alone}|(?= {named}))",
        "hits": rf"\+?{count} ?{hits}\b|{hits} ?: ?\+?{DIGITS}\b",
        "stun": counted(stun, "∑"),
        "no_parry": counted(no_parry, "∏"),
        "must_parry": counted(must_parry, "π"),
        "lost": rf"{say('numbers.lose')} (?:{count}|{say('one')}) {rounds}\b(?! {say('numbers.initiative')})",
        "penalty": rf"{say('numbers.penalty')}(?![0-9])|(?:^|(?<=, ))-{DIGITS}(?= ?(?:[,.;!]|$))",
        "bonus": rf"{say('numbers.bonus')}(?![0-9])",
    }
    either = "|".join(f"(?P<{name}>{source})" for name, source in groups.items())
    return re.compile(rf"(?:(?<![a-z0-9])(?<![0-9][.,])|(?=[-+(∑∏π∫]))(?=\S)(?:{either})")


@cache
def hint() -> re.Pattern[str]:
    """What every figure holds. Most sentences do not, and are spared the grammar."""
    return re.compile(rf"[0-9∑∏π∫]|\b(?:{in_any_language('round')}|{in_any_language('numeral')})\b")


def figures(passage: TextPassage, voice: Voice) -> Iterator[Figure]:
    """Those that the passage affirms of the victim, and the attacker's bonus."""
    if not hint().search(passage.text):
        return
    indent = len(passage.text) - len(passage.text.lstrip())
    passage = passage._replace(text=passage.text[indent:], start=passage.start + indent)
    for match in grammar().finditer(passage.text):
        phrase = Phrase(passage, match)
        listed = match[0][0] == "+" or not phrase.clause.strip()
        if (fields := fields_of(phrase, voice)) and (listed or phrase.affirmed) and not anothers(phrase, voice, fields):
            yield Figure(fields, (passage.start + match.start(), passage.start + match.end()))


def anothers(phrase: Phrase, voice: Voice, fields: dict[str, int]) -> bool:
    pattern = phrase.passage.language.pattern
    words = phrase.clause + phrase.match[0]
    if voice.addresses_victim:
        named = list(pattern("people.other", "people.foe", "people.you").finditer(words))
        return bool(named) and named[-1].lastgroup != "you" and not pattern("people.suffering").search(words)
    return bool(
        pattern("people.other").search(words) or ("bonus" not in fields and pattern("people.suffering").search(words))
    )


def fields_of(phrase: Phrase, voice: Voice) -> dict[str, int]:
    name, text = phrase.match.lastgroup or "", phrase.match[0]
    if name == "signs":
        lasting, _, modifier = text.partition("(")
        value, rounds = int(modifier.strip("π )")), amount(lasting, 0)
        if value >= 0:
            return {"bonus": value, "bonus_rounds": rounds or 1}
        if "π" in text:
            return {"must_parry": rounds or 1, "penalty": value, "penalty_rounds": rounds or 1}
        return {"penalty": value, "penalty_rounds": rounds}
    if name in MODIFIERS:
        pattern = phrase.passage.language.pattern
        duration = pattern("time.lasting").search(re.split("[,.]", phrase.after)[0])
        rounds = amount(duration[0]) if duration else int(bool(pattern("time.next").search(text + phrase.after[:30])))
        value = amount(re.sub("[^0-9]", " ", text))
        return (
            {"penalty": -value, "penalty_rounds": rounds}
            if name == "penalty"
            else {"bonus": value, "bonus_rounds": rounds or 1}
        )
    if name == "lost":  # rounds without an attack, unless they are those of picking the weapon up
        spent_fetching = phrase.passage.language.pattern("numbers.fetching").search(phrase.after)
        return {"must_parry": amount(text)} if voice.addresses_victim and not spent_fetching else {}
    return {} if name == "hours" else dict.fromkeys(name.split("__"), amount(text))


def unread(passages: list[TextPassage], found: list[Figure]) -> Iterator[tuple[int, int]]:
    """The spans of the numbers and signs that no figure holds, less distances and times that bear on no fight."""
    taken = {index for figure in found for index in range(*figure.span)}
    for passage in passages:
        pattern = passage.language.pattern
        dying = pattern("dies.done", "dies.does").search(passage.text)
        timed = pattern("time.delay").finditer(passage.text) if dying else ()
        taken.update(passage.start + index for time in timed for index in range(*time.span()))
        for number in NUMBER.finditer(passage.text):
            measured = number["unit"] and pattern("measure").fullmatch(number["unit"])
            if passage.start + number.start("value") not in taken and not measured:
                yield passage.start + number.start(), passage.start + number.end()


def summed(found: list[Figure]) -> tuple[dict[str, int], list[Figure]]:
    """Hits and rounds add up. An entry has room for one penalty and one bonus: the others are given back."""
    total: dict[str, int] = {}
    spare = []
    for figure in found:
        if any(name in total and name in figure.fields for name in MODIFIERS):
            spare.append(figure)
        else:
            total |= {name: total.get(name, 0) + value for name, value in figure.fields.items()}
    return total, spare
