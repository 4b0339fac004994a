"""Knock-outs, falls, lost weapons, useless limbs, and the part of the body that is struck."""

from collections.abc import Iterator
from typing import get_args

from bridge.tables.words.clauses import Phrase, Voice
from bridge.tables.words.passages import TextPassage
from rules_core.state.wounds import BodyPart, Limb

PARTS = tuple(f"parts.{name}" for name in ("none", *get_args(BodyPart)))
LIMBS: dict[str | None, str] = {"arm": "arm", "hand": "arm", "leg": "leg", "foot": "leg", "hip": "leg"}


def affirmed(passage: TextPassage, harm: str, voice: Voice) -> Iterator[Phrase]:
    """The phrases that say that this harm befalls the victim."""
    for match in passage.language.pattern(f"{harm}.done", f"{harm}.does").finditer(passage.text):
        phrase = Phrase(passage, match)
        if phrase.affirmed and (phrase.object_is(voice) if match.lastgroup == "done" else phrase.subject_is(voice)):
            yield phrase


def harm_fields(passages: list[TextPassage], voice: Voice) -> dict[str, object]:
    """`passages` are those that hold."""

    def last(harm: str) -> Phrase | None:
        return next(
            (phrase for each in reversed(passages) for phrase in reversed(list(affirmed(each, harm, voice)))), None
        )

    def lasts(harm: str, remedy: str) -> bool:
        if (suffered := last(harm)) is None:
            return False
        return (mended := last(remedy)) is None or position(mended) < position(suffered)

    paralysed, lamed = last("paralysed"), last("lamed")
    fainting = last("unconscious")
    if fainting and fainting.passage.language.pattern("time.later").match(fainting.after.lstrip()):
        fainting = None  # an entry cannot hold a knock-out that is yet to come
    prone = paralysed or lamed or lasts("prone", "rises")
    breaks = bool(last("breaks"))
    drops = not breaks and lasts("drops", "catches")
    crippling = last("useless")
    return {
        "unconscious": bool(fainting or (paralysed and not lamed)),
        "falls": "prone" if prone else "downed" if lasts("downed", "rises") else None,
        "breaks": breaks,
        "drops": drops,
        "useless": "leg" if lamed else crippling and limb(crippling, passages, drops),
        "permanent": bool(
            crippling and crippling.passage.language.pattern("useless.for_good").search(crippling.match[0])
        ),
    }


def position(phrase: Phrase) -> int:
    return phrase.passage.start + phrase.match.start()


def limb(phrase: Phrase, passages: list[TextPassage], drops: bool) -> Limb | None:
    """The limb last named. An arm of no stated side is the one that drops the weapon, else the shield arm."""
    pattern = phrase.passage.language.pattern
    told = " ".join(each.text for each in passages if each.start < phrase.passage.start)
    told += " " + phrase.passage.text[: phrase.match.end()]
    named = [LIMBS[part.lastgroup] for part in pattern(*PARTS).finditer(told) if part.lastgroup in LIMBS]
    if not named or named[-1] == "leg":
        return "leg" if named else None
    sides = [side.lastgroup for side in pattern("sides.weapon", "sides.shield").finditer(told + phrase.after[:12])]
    return "weapon_arm" if (sides[-1] == "weapon" if sides else drops) else "shield_arm"


def part_struck(passages: list[TextPassage]) -> str | None:
    """The first part that is named, and is neither missed nor the attacker's."""
    for passage in passages:
        for match in passage.language.pattern(*PARTS).finditer(passage.text):
            if match.lastgroup != "none" and not passage.language.pattern("parts.missed").search(
                Phrase(passage, match).clause
            ):
                return match.lastgroup
    return None
