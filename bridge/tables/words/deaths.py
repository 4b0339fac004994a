"""Whether a text kills, and when."""

import re
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from bridge.tables.armour import Condition
from bridge.tables.words.clauses import Phrase, Voice
from bridge.tables.words.harms import affirmed
from bridge.tables.words.numbers import amount
from bridge.tables.words.passages import TextPassage

SECONDS = {"second": 1, "round": 10, "minute": 60, "hour": 3600, "day": 86_400}
LONGEST = 1000  # rounds that a mortal wound can be given; a slower death is the GM's to tell


class Death(NamedTuple):
    """`rounds` is None where the text gives no time."""

    passage: TextPassage
    rounds: int | None
    certain: bool


def death_fields(passages: list[TextPassage], outcome: Condition | None, voice: Voice) -> dict[str, int]:
    """`dies_in` for a death that is certain, and `may_die_in` for any other."""
    passages = [each for each in passages if not (outcome and each.condition == (not outcome.worn, outcome.piece))]
    stated = [death for each in passages for death in deaths(each, voice)]
    if not stated and (wounds := [each for each in passages if any(affirmed(each, "fatal", voice))]):
        stated = [Death(each, None, True) for each in wounds]
    certain = [death for death in stated if death.certain]
    sure = [death for death in certain if death.passage.holds(outcome)]
    sure = [death for death in sure if death.passage.condition or not death.passage.follows_condition]
    if sure:
        sure = [death for death in sure if death.passage.condition] or sure
        return {"dies_in": soonest(sure)}
    either_way = [
        [each for each in certain if each.passage.condition and each.passage.condition.worn == worn]
        for worn in (True, False)
    ]
    if all(either_way):
        return {"dies_in": max(map(soonest, either_way))}
    if stated:
        return {"may_die_in": min(soonest(stated), LONGEST)}
    spoken = [Phrase(each, found) for each in passages if (found := each.language.pattern("death").search(each.text))]
    return {"may_die_in": min(delay(spoken[0]) or 0, LONGEST)} if spoken else {}


def soonest(found: list[Death]) -> int:
    """A death with a time says when one without it comes."""
    return min((death.rounds for death in found if death.rounds is not None), default=0)


def deaths(passage: TextPassage, voice: Voice) -> Iterator[Death]:
    pattern = passage.language.pattern
    for match in pattern("dies.done", "dies.does").finditer(passage.text):
        phrase = Phrase(passage, match)
        own = phrase.object_is(voice) if match.lastgroup == "done" else phrase.subject_is(voice, of_things=False)
        rounds = delay(phrase)
        timely = rounds <= LONGEST if rounds is not None else not someday(phrase)
        yield Death(passage, rounds, own and timely and phrase.affirmed)


def someday(phrase: Phrase) -> bool:
    """Whether a death with no count of rounds is put off: "he will die", "he dies in a few hours"."""
    pattern = phrase.passage.language.pattern
    if pattern("time.now").search(phrase.after):
        return False
    return bool(pattern("time.someday").search(phrase.clause + phrase.match[0] + re.split("[,.]", phrase.after)[0]))


def delay(phrase: Phrase) -> int | None:
    """The rounds until it happens: a time that follows it, else one that the sentence has let pass."""
    pattern = phrase.passage.language.pattern
    if pattern("time.now").match(phrase.after.lstrip()):
        return 0
    passed = list(pattern("time.span").finditer(phrase.before))[-1:]
    for found in filter(None, [pattern("time.delay").search(phrase.after), *passed]):
        unit = pattern(*SECONDS).search(re.sub("[0-9]", " ", found[0]))
        return ceil(amount(found[0]) * SECONDS[unit.lastgroup or "" if unit else "round"] / SECONDS["round"])
    return None
