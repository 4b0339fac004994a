"""Puts what the core reports into one table's language and units."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Protocol, Self

from msgspec import Struct
from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.text import locale
from bridge.text.catalogue import Language, catalogue, template
from rules_core.actions.action import Action, Caption
from rules_core.book.rulebook import Rulebook
from rules_core.book.tables import Critical, Words
from rules_core.ledger import Line
from rules_core.outcome import Choice, Event, Option, Question, Refused

FOOT = 0.3048  # metres
DURATIONS = ("penalty_rounds", "bonus_rounds")
PEOPLES = ("Dane ", "Viking ")  # they keep their capital in the name of a weapon
ELIDES = re.compile("[aeiouàâäæéèêëîïôöœùûü]", re.IGNORECASE)


class Unnamed(Struct, frozen=True, forbid_unknown_fields=True):
    """Somebody whom the audience sees and cannot name, such as "Foe 2"."""

    hostile: bool
    number: int


class Audience(Protocol):
    """Whoever a speaker speaks to."""

    def name(self, who: str) -> str | Unnamed | None:
        """Return a fighter's name, "" if it has none, or None if it is not even known to be there."""


class Speaker(Struct, frozen=True):
    """Words messages in one language. All that it returns is plain text, which each output must escape.

    The arguments `who` and `foe` are fighters' ids, `item` a piece of gear's, `skill` a skill's and `roll` a roll's
    name; `metres`, and any that ends in `_metres`, is a distance. With no `audience`, it names no fighter.
    """

    language: Language = "en"
    rulebook: Rulebook | None = None
    feet: bool = False
    audience: Audience | None = None

    def to(self, audience: Audience) -> Self:
        """Return this speaker, naming the fighters that the audience may know."""
        return replace(self, audience=audience)

    def knows(self, key: str) -> bool:
        return key in catalogue(self.language)

    def say(self, key: str, /, **args: object) -> str:
        """The message for a key. A gap in a catalogue shows the key: it must not stop a fight."""
        give_way()  # every window is mostly words and names
        text, gaps = template(self.language, key)
        for name, form, after in gaps:
            text += (self._fill(name, args[name], form) if name in args else f"{{{name}}}") + after
        return text

    def _fill(self, name: str, value: object, form: str | None) -> str:
        if form is None and name in NAMED:
            return NAMED[name](self, str(value))
        if form and form.endswith(".*"):
            return self.term(form[:-2], str(value))
        if isinstance(value, (int, float)):
            if form == "+":
                return self.signed(value)
            if form:
                one, many = form.split("|")
                return (one if locale.singular(value, self.language) else many).replace("#", self.number(value))
            return self.distance(value) if name.endswith("metres") else self.number(value)
        text = NAMED[name](self, str(value)) if name in NAMED else str(value)
        if form == "noun":
            return common_noun(text)
        if form == "de":
            return f"d’{text}" if ELIDES.match(text) else f"de {text}"
        return text

    # Words and numbers

    def term(self, kind: str, word: str) -> str:
        """One of a family, such as `term("condition", "prone")`. A word that a GM made up is shown as it is."""
        return catalogue(self.language).get(f"{kind}.{word}") or spelt_out(word)

    def name(self, who: str) -> str:
        return self.known_as(who, self.audience.name(who) if self.audience else None)

    def known_as(self, who: str, name: str | Unnamed | None) -> str:
        give_way()
        if isinstance(name, Unnamed):
            return self.say("card.unnamed_foe" if name.hostile else "card.unnamed_figure", number=name.number)
        return self.say("card.someone") if name is None else name or spelt_out(who)

    def gear(self, item: str) -> str:
        book = self.rulebook
        found = book and (book.weapons.get(item) or book.shields.get(item))
        return self.words(found.name) if found else spelt_out(item)

    def skill(self, skill: str) -> str:
        if skill.endswith("_off_hand"):
            return self.say("card.off_hand_skill", skill=skill.removesuffix("_off_hand"))
        first, paired, second = skill.partition("_and_")
        if paired and self.knows(f"skill.{first}"):
            return self.listing([self.skill(first), self.skill(second).lower()])
        return self.term("skill", skill)

    def attack(self, name: str) -> str:
        """A natural attack's name."""
        word = self.term("table", name)
        return word[:1].upper() + word[1:]

    def roll(self, name: str) -> str:
        """A roll's name, less the fighter's id that a round's rolls begin with."""
        return self.term("roll", name.rpartition(".")[2])

    def words(self, words: Words) -> str:
        """A table's own text, in another language if it lacks this one."""
        return words.get(self.language) or words.get("en") or next(iter(words.values()), "")

    def number(self, value: float) -> str:
        return locale.number(value, self.language)

    def signed(self, value: float) -> str:
        return locale.signed(value, self.language)

    def distance(self, metres: float) -> str:
        if self.feet:
            # To the half foot: distances come in tenths of a metre, and a fall of 10 ft must not read 9.8.
            return self.say("unit.feet", length=round(2 * metres / FOOT) / 2)
        return self.say("unit.metres", length=round(metres, 2))

    def listing(self, items: Iterable[str]) -> str:
        return locale.listing(list(items), self.language)

    # What the core reports

    def line(self, line: Line) -> str:
        if line.key == "skill":
            return self.skill(line.detail)
        if line.key == "natural_attack":
            return self.say("line.natural_attack", detail=self.attack(line.detail))
        if line.key == "gm" and line.detail:
            return line.detail
        return self.say(f"line.{line.key}", detail=line.detail)

    def event(self, event: Event) -> str:
        return self.say(f"event.{event.key}", **event.args)

    def refusal(self, refused: Refused) -> str:
        return self.say(f"refusal.{refused.key}", **refused.args)

    def remedy(self, refused: Refused) -> str:
        """What would allow the action."""
        return self.say(f"remedy.{refused.key}", **refused.args)

    def question(self, question: Question) -> str:
        asked = self.say(f"question.{question.key}", **question.args)
        suggested = question.kind == "cell" and self.suggested(str(question.suggestion))
        return f"{asked} {suggested}" if suggested else asked

    def suggested(self, reading: str) -> str:
        return self.say("card.setting", field=self.term("option", "suggested"), value=reading)

    def choice(self, choice: Choice) -> str:
        return self.say(f"choice.{choice.key}")

    def option(self, option: Option) -> str:
        """The label of a button that picks this answer."""
        if option.entry:
            told = ", ".join(self.effects(option.entry)) or self.words(option.entry.text)
            return self.suggested(told) if option.key == "suggested" else told
        return self.term("option", option.key or str(option.answer))

    def verb(self, verb: str) -> str:
        return self.term("verb", verb)

    def offer(self, action: Action) -> str:
        """The label of a button that takes this follow-up."""
        return self.caption(action.offer_caption())

    def caption(self, caption: Caption) -> str:
        return self.say(f"caption.{caption.key}", **caption.args)

    def effects(self, entry: Critical, *, after_a_blow: bool = True) -> list[str]:
        """What a critical or a fumble does, a few words each, the gravest first. After a blow, its hits are "more"."""
        say, lasting = self.say, entry.penalty and not entry.penalty_rounds
        effects = (
            entry.dies_in == 0 and say("effect.death"),
            entry.dies_in and say("effect.dies_in", rounds=entry.dies_in),
            entry.unconscious and say("effect.unconscious"),
            entry.useless and say("effect.useless", limb=entry.useless),
            entry.permanent and say("effect.permanent"),
            entry.hits and say("effect.hits" if after_a_blow else "effect.own_hits", hits=entry.hits),
            entry.bleeding and say("effect.bleeding", hits=entry.bleeding),
            entry.stun and say("effect.stun", rounds=entry.stun),
            entry.no_parry and say("effect.no_parry", rounds=entry.no_parry),
            entry.must_parry and say("effect.must_parry", rounds=entry.must_parry),
            lasting and say("effect.penalty", value=-abs(entry.penalty)),
            entry.penalty
            and not lasting
            and say("effect.timed_penalty", value=-abs(entry.penalty), rounds=entry.penalty_rounds),
            entry.falls == "prone" and say("effect.prone"),
            entry.falls == "downed" and say("effect.downed"),
            entry.drops and say("effect.drops"),
            entry.breaks and say("effect.breaks"),
            entry.bonus and say("effect.bonus", value=entry.bonus, rounds=entry.bonus_rounds),
            entry.own_critical and self.own_critical(entry),
            entry.may_die_in == 0 and say("effect.may_die"),
            entry.may_die_in and say("effect.may_die_in", rounds=entry.may_die_in),
            entry.prose and say("effect.prose"),
        )
        return [effect for effect in effects if isinstance(effect, str)]

    def own_critical(self, entry: Critical) -> str:
        if kind := entry.own_critical_type:
            return self.say("effect.own_typed_critical", severity=entry.own_critical, type=kind)
        return self.say("effect.own_critical", severity=entry.own_critical)

    def reading(self, entry: Critical) -> str:
        """Which of an entry's effects were read from its words, and the body part; or that the GM corrected it."""
        part = (
            [self.term("body_part", entry.part)]
            if entry.part and (entry.spot or entry.prose or entry.words_read)
            else []
        )
        if entry.corrected:
            return " · ".join([self.say("reading.corrected"), *part])
        read = {field: getattr(entry, field) for field in entry.from_words}
        effects = self.effects(Critical(**read | {field: getattr(entry, field) for field in DURATIONS}))
        told = " · ".join(filter(None, (", ".join(effects), *part)))
        return self.say("reading.from_words", effects=told) if told else ""


NAMED = {"who": Speaker.name, "foe": Speaker.name, "item": Speaker.gear, "skill": Speaker.skill, "roll": Speaker.roll}


@lru_cache(maxsize=256)
def common_noun(name: str) -> str:
    """Return an item's English name as it stands within a sentence. One that a GM wrote may be proper, and is kept."""
    book = Rulebook.standard()
    built_in = any(name == each.name.get("en") for each in (*book.weapons.values(), *book.shields.values()))
    return name.lower() if built_in and not name.startswith(PEOPLES) else name


def spelt_out(key: str) -> str:
    return key[:1].upper() + key[1:].replace("_", " ")
