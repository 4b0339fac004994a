"""From the names that players type on their sheets to Estoc's skills and gear."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from bridge.files.cells import slug, words
from bridge.text.catalogue import LANGUAGES, catalogue
from rules_core.book.gear import CATEGORIES, CATEGORY_OF, Weapon
from rules_core.book.rulebook import Rulebook

Phrase = tuple[str, ...]

ABOLISHED, TWO_WEAPONS = "abolished", "two_weapons"
THROWN = {"knives": "thrown_knives", "axes": "thrown_axes", "spears": "javelins"}
SMALL_WORDS = re.compile("the|of|in|and|de[sl]?|du|[dl]|l[ae]s?|en|et|a|y|con")
FIGURES = {"one": "1", "une": "1", "una": "1", "two": "2", "deux": "2", "dos": "2"}
# A degree of martial arts, and the "manoeuvring in" of armour.
QUALIFIER = re.compile("degree|degre|grado|rank|rang|rango|tier|[1-4]|i{1,3}|iv|mano?euv(?:re|er|e?ring)|maniobra")
WEAPON = re.compile("weapon|arm[ae]")
PARTS = re.compile(r"[:()\[\]•·,;/&+]| [-–—] ")


@lru_cache(maxsize=4096)
def phrase(name: str) -> Phrase:
    """In the singular, with figures for numbers."""
    telling = (word for word in words(name[:200]) if not SMALL_WORDS.fullmatch(word))
    return tuple(FIGURES.get(word) or word.removesuffix("s") or word for word in telling)


@cache
def listed() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def phrases(names: str) -> frozenset[Phrase]:
    return frozenset(filter(None, map(phrase, names.split(","))))


def mentions(name: str, topic: str) -> bool:
    """Whether the name holds one of the words that `names.toml` lists for the topic."""
    return any((word,) in phrases(listed()[topic]) for word in phrase(name))


def own_names(skills: Iterable[str]) -> dict[Phrase, str]:
    spoken = ((catalogue(language).get(f"skill.{skill}", skill), skill) for language in LANGUAGES for skill in skills)
    return {phrase(name): skill for name, skill in (*spoken, *zip(skills, skills, strict=True))}


def gear_names(gear: Mapping[str, Weapon], usual: Mapping[str, str]) -> dict[Phrase, list[str]]:
    """A name may fit several: "lance" is a spear in French."""
    found: dict[Phrase, list[str]] = {}
    for key, item in gear.items():
        for name in {phrase(key), *map(phrase, item.name.values()), *phrases(usual.get(key, ""))}:
            found.setdefault(name, []).insert(0 if name == phrase(key) else len(gear), key)
    return found


class Vocabulary:
    """It knows a rulebook's own gear too, that of the house rules included."""

    def __init__(self, rulebook: Rulebook) -> None:
        self.rulebook, usual = rulebook, listed()
        self._weapons = gear_names(rulebook.weapons, usual["weapons"])
        self._shields = gear_names(rulebook.shields, usual["shields"])
        self._stand_ins = {name: [key] for key, names in usual["stand_ins"].items() for name in phrases(names)}
        self._categories = {bare(name): category for name, category in own_names(CATEGORIES).items()} | {
            bare(name): category for category, names in usual["categories"].items() for name in phrases(names)
        }
        gear = {**rulebook.weapons, **rulebook.shields}
        self._skills = {
            **{name: gear[keys[0]].family for name, keys in (self._shields | self._weapons).items()},
            **{name: "javelins" for name, keys in self._weapons.items() if gear[keys[0]].thrown == "javelins"},
            **own_names([skill for skill in rulebook.skills if skill not in CATEGORIES]),
            **{name: skill for skill, names in usual["skills"].items() for name in phrases(names)},
            **{name: topic for topic in (ABOLISHED, TWO_WEAPONS) for name in phrases(usual[topic])},
        }

    def skill(self, name: str, category: str = "") -> str | None:
        """A house skill, `ABOLISHED`, or `TWO_WEAPONS` for a pair that does not name its weapons.

        The whole name must be known, or one side of a colon: "Sword lore" is no sword skill.
        """
        if self.rulebook.knows_skill(name):
            return name
        first, *others = [part for part in PARTS.split(name) if phrase(part)] or [""]
        head = self._exactly(first)
        rest = [skill for part in others if (skill := self._exactly(part))]
        if head == TWO_WEAPONS:
            pair = [skill for skill in rest if skill in CATEGORY_OF]
            return "_and_".join(pair) if len(pair) == 2 else TWO_WEAPONS
        # Situational awareness is a skill for each situation, and only combat's counts.
        skill = self._exactly(name) or (None if head == "awareness" and others else head)
        if skill is None and rest and (mentions(first, "martial") or self.category(first)):
            skill = rest[-1]
        context = f"{name} {category}"
        if skill in THROWN and mentions(context, "thrown"):
            return THROWN[skill]
        return "spears" if skill == "javelins" and mentions(context, "melee") else skill

    def likely_skill(self, name: str, category: str) -> str | None:
        """For a name that is not known, what its category suggests: "Long scimitar", among edged weapons."""
        if mentions(category, "armour"):
            return "armour"
        named = self.weapons(name) if self.category(category) else []
        return self.skill(named[0], category) if named else None

    def _exactly(self, name: str) -> str | None:
        whole, thrown = phrase(name), phrases(listed()["thrown"])
        core = tuple(word for word in whole if not QUALIFIER.fullmatch(word) and (word,) not in thrown)
        return self._skills.get(whole) or self._skills.get(core)

    def category(self, name: str) -> str | None:
        return self._categories.get(bare(phrase(name)))

    def weapons(self, name: str) -> list[str]:
        return longest_in(phrase(name), self._weapons)

    def stand_ins(self, name: str) -> list[str]:
        """For a weapon that the rulebook lacks."""
        return longest_in(phrase(name), self._stand_ins)

    def gear(self, name: str, *, shield: bool) -> str:
        """The id of the gear with just this name, else the name made into one."""
        return (self._shields if shield else self._weapons).get(phrase(name), [slug(name)])[0]

    def shields(self, name: str) -> list[str]:
        return longest_in(phrase(name), self._shields)


def bare(name: Phrase) -> Phrase:
    """A category's name, however it is spelt: "Weapon • 1-H Edged" or "weapon-1h-edged"."""
    return ("".join(word for word in name if not WEAPON.fullmatch(word)),)


def longest_in(name: Phrase, known: Mapping[Phrase, list[str]]) -> list[str]:
    """Gear has free names, such as "My father's broadsword +10"."""
    for length in range(min(len(name), 5), 0, -1):
        for start in range(len(name) - length + 1):
            if keys := known.get(name[start : start + length]):
                return keys
    return []


LATEST: list[Vocabulary] = []


def vocabulary_of(rulebook: Rulebook) -> Vocabulary:
    """Built again only when the rulebook changes."""
    if not LATEST or LATEST[0].rulebook is not rulebook:
        LATEST[:] = [Vocabulary(rulebook)]
    return LATEST[0]
