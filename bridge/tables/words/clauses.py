"""Whether the words around a phrase affirm it, and of whom they say it."""

import re
from typing import NamedTuple

from bridge.tables.words.passages import TextPassage

REACH = 160  # letters looked at on either side of a phrase: what keeps the reading linear
QUOTE = re.compile('["“”«»]')
PEOPLE = ("people.other", "people.foe", "people.you", "people.he")


class Voice(NamedTuple):
    """Whom a text calls its victim."""

    victim: frozenset[str]

    @property
    def addresses_victim(self) -> bool:
        return "you" in self.victim


def voice_of(passages: list[TextPassage], kind: str) -> Voice:
    """A critical is told to the attacker. A fumble is told to its victim, or else of him."""
    if kind == "critical":
        return Voice(frozenset({"foe", "he", "his"}))
    told = any(each.language.pattern("people.you", "people.your").search(each.text) for each in passages)
    return Voice(frozenset({"you", "your"} if told else {"you", "your", "he", "his"}))


class Phrase(NamedTuple):
    """A match in a passage."""

    passage: TextPassage
    match: re.Match[str]

    @property
    def before(self) -> str:
        return self.passage.text[max(0, self.match.start() - REACH) : self.match.start()]

    @property
    def after(self) -> str:
        return self.passage.text[self.match.end() : self.match.end() + REACH]

    def clauses_before(self, *breaks: str) -> list[str]:
        """The last is the start of the phrase's own."""
        marked = self.passage.language.pattern(*breaks).sub(",", self.before)
        return re.split(r"[,:]| - ", marked)

    @property
    def clause(self) -> str:
        return self.clauses_before("clauses.joining", "clauses.turning")[-1]

    @property
    def affirmed(self) -> bool:
        """A denial ends with its clause. A doubt reaches past an "and". What is quoted is only said."""
        pattern = self.passage.language.pattern
        return not (
            pattern("clauses.denying").search(self.clause)
            or pattern("clauses.doubting").search(self.clauses_before("clauses.turning")[-1])
            or len(QUOTE.findall(self.before)) % 2
            or pattern("clauses.undoing").match(self.after.lstrip(" ,"))
        )

    def object_is(self, voice: Voice) -> bool:
        """Whether what is done is done to the victim: it is, unless the phrase itself names another."""
        named = self.passage.language.pattern(*PEOPLE, "people.your", "people.his").finditer(self.match[0])
        return all(each.lastgroup in voice.victim for each in list(named)[-1:])

    def subject_is(self, voice: Voice, *, of_things: bool = True) -> bool:
        """Whether the victim is who does it. `of_things` is false for what only the living do."""
        pattern = self.passage.language.pattern
        if pattern("people.you", "people.your").search(self.match[0]):
            return voice.addresses_victim
        *earlier, own = self.clauses_before("clauses.joining", "clauses.turning")
        if pattern("people.anybody").match(own.lstrip()):
            return False
        things = ("people.thing", "people.blow") if of_things else ()
        if named := list(pattern(*PEOPLE, *things).finditer(own)):
            return named[-1].lastgroup in voice.victim
        if pattern("people.article").match(own.lstrip()):
            return False
        third_person = pattern("people.third_person").match((own + self.match[0]).lstrip())
        for clause in reversed(earlier):
            names = [each.lastgroup for each in pattern(*PEOPLE, *things[:1]).finditer(clause)]
            names = [name for name in names if not (name == "you" and third_person)]
            if names:
                return names[0] in voice.victim or (names[0] == "thing" and names[-1] in voice.victim)
            if pattern("people.article").match(clause.lstrip()) and not pattern("part", *PEOPLE, "people.blow").search(
                clause
            ):
                return False  # something unknown is the subject
        return True
