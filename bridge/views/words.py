"""Short descriptions that several windows share."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Meter, Row, Tag, Text, Tone, View
from bridge.text import Speaker
from bridge.views.context import TokenLabel, WindowContext
from bridge.views.fields import capitalised
from rules_core import Action, Fighter, perceived
from rules_core.chapters.awareness import hindrance
from rules_core.chapters.missiles import ammunition
from rules_core.menu import at_rest

MOST_NAMES = 8
HARMLESS = frozenset(
    {"mounted", "close", "gripping", "disengaging", "sheltering", "hidden", "hasted", "frenzied", "affected"}
)


def notice(voice: Speaker, key: str) -> View:
    return View("Estoc", (Text(voice.say(key)),))


def some_of(voice: Speaker, names: Sequence[str], most: int = MOST_NAMES) -> str:
    if len(names) <= most + 1:
        return voice.listing(names)
    return voice.listing([*names[:most], voice.say("window.others", count=len(names) - most)])


def names_of(voice: Speaker, tokens: Sequence[TokenLabel]) -> str:
    return some_of(voice, [token.name for token in tokens], most=2)


def round_name(voice: Speaker, number: int) -> str:
    return voice.say("window.round", round=number) if number else voice.say("window.before_fight")


def side_name(voice: Speaker, side: str) -> str:
    return voice.term("side", side)


def by_side(voice: Speaker, fighters: Sequence[Fighter], row: Callable[[Fighter], Row]) -> tuple[Row, ...]:
    """A table's rows, under a heading for each side. The fighters are already in order of side."""
    rows: list[Row] = []
    for side, members in groupby(fighters, key=lambda fighter: fighter.side):
        rows += [(Box((), title=side_name(voice, side)),), *map(row, members)]
    return tuple(rows)


def headline(voice: Speaker, action: Action) -> str:
    if action.by and action.target:
        return voice.say("window.deed_against", who=action.by, verb=action.verb, foe=action.target)
    return voice.say("window.deed", who=action.by, verb=action.verb) if action.by else voice.verb(action.verb)


def hits_meter(voice: Speaker, fighter: Fighter, label: str = "") -> Meter:
    left, most = fighter.hits, fighter.sheet.hits
    tone: Tone = "bad" if left * 4 < most else "warning" if left * 4 < most * 3 else "good"
    return Meter(label, left, most, f"{voice.number(left)} / {voice.number(most)}", tone)


def condition_tags(voice: Speaker, fighter: Fighter, without: frozenset[str] = frozenset()) -> Iterator[Tag]:
    """Its conditions, and what its wounds cost it. For the GM and its owner."""
    wounds = fighter.wounds
    for condition in fighter.all_conditions():
        if condition in without or condition == "affected":
            continue
        text = voice.term("condition", condition)
        if condition == "bleeding":
            text = voice.say("window.bleeding", hits=wounds.bleeding)
        elif rounds := wounds.rounds_left(condition):
            text = voice.say("window.lasting", what=text, rounds=rounds)
        yield Tag(text, "plain" if condition in HARMLESS else "bad")
    for effect in wounds.of_kind("named"):
        if not effect.secret:
            yield Tag(
                voice.say("window.lasting", what=effect.name, rounds=effect.rounds) if effect.rounds else effect.name
            )
    if penalty := abs(wounds.penalty):
        yield Tag(voice.say("window.penalty", value=-penalty), "bad")
    for limb in sorted(wounds.useless):
        yield Tag(capitalised(voice.say("effect.useless", limb=limb)), "bad")


def mount_tags(window: WindowContext, rider: Fighter) -> Iterator[Tag]:
    """What ails its horse: with figures if the viewer may read them, and else as the horse's token shows it."""
    if not window.viewer.knows_of(rider.mount):
        return
    voice, horse = window.voice, window.encounter.fighters[rider.mount or ""]
    if window.viewer.knows_numbers(horse.id):
        ills = [tag.text for tag in condition_tags(voice, horse, without=HARMLESS)]
    else:
        ills = [voice.term("condition", each) for each in horse.all_conditions() if each not in HARMLESS]
    yield from (Tag(voice.say("window.of_mount", who=horse.id, what=ill), "bad") for ill in ills)


def disengagement(voice: Speaker, fighter: Fighter) -> Iterator[Text]:
    """How its disengaging stands (AWR-3). None of this depends on the secret roll."""
    turn = fighter.turn
    if fighter.out:
        return
    if cause := hindrance(fighter):
        yield Text(voice.say("disengaging.failing", cause=cause), "bad")
    elif turn.disengaging is not None:
        yield Text(voice.say("disengaging.hold"), "warning")
    elif turn.disengaged:
        yield Text(voice.say("disengaging.clear"), "good")
    elif turn.held_back:
        yield Text(voice.say("disengaging.failed", cause=turn.held_back), "bad")


def gear_in_hand(voice: Speaker, fighter: Fighter) -> str:
    kit = fighter.kit
    held = [voice.gear(item) for item in (kit.weapon, kit.off_hand, kit.shield) if item]
    if kit.shield and kit.shield_on != "arm":
        held[-1] += f" ({voice.term('value', kit.shield_on)})"
    if not held and (attacks := fighter.sheet.natural_attacks):
        return " · ".join(map(voice.attack, attacks))
    return " · ".join(held) or ("" if fighter.sheet.horse else voice.say("window.bare_hands"))


def shots_left(window: WindowContext, fighter: Fighter) -> int:
    return ammunition(at_rest(window.encounter, window.rulebook), fighter)


def foes_perceived(window: WindowContext, fighter: Fighter) -> str:
    """Their names, the nearest first, or "" for nobody."""
    foes = perceived(window.encounter, fighter.id, window.rulebook, giving_way)
    return some_of(window.voice, [window.voice.name(foe) for foe in foes if window.viewer.knows_of(foe)])


def perception(window: WindowContext, fighter: Fighter) -> str:
    names = foes_perceived(window, fighter)
    return window.voice.say("window.perceives", names=names) if names else window.voice.say("window.perceives_nobody")


def bearing_tags(window: WindowContext, fighter: Fighter) -> Iterator[Tag]:
    """What it has declared besides a parry, and its cover."""
    voice, stance = window.voice, fighter.stance
    legs = window.encounter.fighters[fighter.mount or fighter.id]
    speed = legs.gait if legs.sheet.horse else stance.pace
    for word in (speed, stance.formation, fighter.cover):
        if word not in ("still", "none"):
            yield Tag(capitalised(voice.term("value", word)))
    yield from (Tag(voice.term("field", name)) for name in ("zigzag", "braced") if getattr(stance, name))


def stance_of(window: WindowContext, fighter: Fighter) -> str:
    stance, voice = fighter.stance, window.voice
    if not stance.parry:
        return voice.say("window.no_parry")
    if window.viewer.knows_of(stance.foe):
        return voice.say("window.parry_against", parry=stance.parry, foe=stance.foe)
    return voice.say("window.parry", parry=stance.parry)
