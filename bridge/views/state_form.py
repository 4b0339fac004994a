"""The form in which the GM sets any state of a fighter. Only what is changed in it is sent."""

from collections.abc import Iterator
from typing import Any, get_args

from bridge.protocol.description import Box, Button, Check, Fold, Form, Node, Number, Select, Tabs, Text, Values, View
from bridge.views.context import WindowContext
from bridge.views.fields import capitalised, gear_field, mount_field, word_field
from bridge.views.intents import act, look
from bridge.views.words import condition_tags, hits_meter, shots_left
from rules_core import Fighter
from rules_core.actions.adjust import Fate
from rules_core.state.fighter import GAITS, HOLDS, Condition, Cover, Part
from rules_core.state.wounds import Limb

# Hiding a token is done in Foundry.
SWITCHES = tuple(name for name in (*get_args(Condition), *get_args(Fate)) if name != "hidden")
EMPTIED = ("weapon", "off_hand", "shield", "mount")  # by "", since None leaves them as they are
MOST_OTHERS = 20


def state(window: WindowContext, key: str) -> View:
    voice, fighter = window.voice, window.encounter.fighters[key]
    apply = Box((Button("apply", voice.say("state.apply"), act(do="adjust", by=key), primary=True),), "footer")
    tools = (
        hits_meter(voice, fighter, voice.say("field.hits")),
        Button("heal", voice.say("state.heal"), act(do="adjust", by=key, heal=True)),
        Button("sheet", voice.say("panel.sheet"), look("sheet", tokens=[key])),
    )
    pages = (
        Fold("wounds", voice.say("state.wounds"), tuple(wound_fields(window, fighter))),
        Fold("round", voice.say("state.round"), tuple(round_fields(window, fighter))),
        Fold("ties", voice.say("state.ties"), tuple(tie_fields(window, fighter))),
    )
    form = Form("state", (Tabs("state", pages), apply), live=True, sparse=True)
    children = (Box(tools, "row"), Box(tuple(condition_tags(voice, fighter)), "row"), form)
    return View(voice.say("state.title", who=key), children, width=500, focus=True)


def wound_fields(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    voice, wounds = window.voice, fighter.wounds
    numbers = (
        ("hits", fighter.hits, -100_000, fighter.sheet.hits),
        ("bleeding", wounds.bleeding, 0, 1000),
        ("penalty", wounds.penalty + wounds.total_of("penalty"), -1000, 1000),
        ("stun", wounds.rounds_of("stun"), 0, 1000),
        ("no_parry", wounds.rounds_of("no_parry"), 0, 1000),
        ("must_parry", wounds.rounds_of("must_parry"), 0, 1000),
        ("dies_in", wounds.rounds_of("mortal_wound"), 0, 1000),
    )
    yield Box(
        tuple(Number(name, voice.term("field", name), now, low, top) for name, now, low, top in numbers), "fields"
    )
    on = {*fighter.conditions, *(fate for fate in get_args(Fate) if getattr(wounds, fate))}
    switches = tuple(Check(f"is.{name}", voice.term("condition", name), name in on) for name in SWITCHES)
    yield Box(switches, "fields", voice.say("state.conditions"))
    limbs = (
        Check(f"useless.{limb}", capitalised(voice.term("limb", limb)), limb in wounds.useless)
        for limb in get_args(Limb)
    )
    yield Box(tuple(limbs), "fields", voice.say("state.useless"))


def round_fields(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    voice, book, kit, turn = window.voice, window.rulebook, fighter.kit, fighter.turn
    legs = window.encounter.fighters[fighter.mount or fighter.id]
    fields: tuple[Node, ...] = (
        Number("activity", voice.term("field", "activity"), fighter.activity, 0, 200),
        Number("initiative", voice.term("field", "initiative"), turn.initiative, -1000, 1000),
        Number("awareness", voice.term("field", "awareness"), turn.awareness, -1000, 1000),
        word_field(voice, "cover", fighter.cover, get_args(Cover)),
        *(() if fighter.sheet.horse else (mount_field(window, fighter),)),
        *((word_field(voice, "gait", legs.gait, GAITS),) if legs.sheet.horse else ()),
    )
    yield Box(fields, "fields")
    gear: tuple[Node, ...] = (
        gear_field(window, "weapon", kit.weapon, book.weapons),
        gear_field(window, "off_hand", kit.off_hand, book.weapons),
        gear_field(window, "shield", kit.shield, book.shields),
        Number("ammunition", voice.term("field", "ammunition"), shots_left(window, fighter), 0, 1000),
        *((Check("loaded", voice.term("field", "loaded")),) if kit.loading else ()),
    )
    yield Box(gear, "fields", voice.say("state.in_hand"))


def tie_fields(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    """Range, opening and grip, towards one other fighter at a time."""
    voice, fighters = window.voice, window.encounter.fighters
    others = [other for other in fighters.values() if other.id not in (fighter.id, fighter.mount, fighter.rider)]
    others.sort(key=lambda other: (other.side == fighter.side, fighter.place.distance(other.place)))
    if not others:
        yield Text(voice.say("state.alone"), "quiet")
        return
    options = tuple((other.id, voice.name(other.id), "") for other in others[:MOST_OTHERS])
    foe = fighters.get(str(window.draft("state").get("towards")), others[0]).id
    grip = fighter.grip if fighter.grip and fighter.grip.foe == foe else None
    parts = ((None, voice.say("state.no_grip"), ""), *word_field(voice, "part", "", get_args(Part)).options)
    hold = word_field(voice, "hold", grip.hold if grip else HOLDS[0], HOLDS)
    fields: tuple[Node, ...] = (
        Select("towards", voice.say("state.towards"), others[0].id, options),
        Select(f"grip.{foe}", voice.term("field", "grip"), grip.part if grip else None, parts),
        Select(f"hold.{foe}", hold.label, hold.value, hold.options),
        Check(f"close.{foe}", voice.term("field", "close"), foe in fighter.close),
        Check(f"opening.{foe}", voice.term("field", "opening"), foe in fighter.clean_parries),
        *((Check("release", voice.term("field", "release")),) if fighter.in_grip else ()),
    )
    yield Box(fields, "fields")


def state_changes(values: Values, fighter: Fighter) -> dict[str, Any]:
    """The fields of an `adjust`, from those of the form that were changed."""
    changes: dict[str, Any] = {}
    for name, value in values.items():
        field, dotted, part = name.partition(".")
        if field == "is":
            changes.setdefault("add" if value else "remove", []).append(part)
        elif field == "useless":
            limbs = changes.get(field, fighter.wounds.useless)
            changes[field] = limbs | {part} if value else limbs - {part}
        elif dotted:
            changes |= {"target": part, field: value}
        elif name != "towards" and (value is not None or name in EMPTIED):
            changes[name] = "" if value is None else value
    held = fighter.grip if fighter.grip and fighter.grip.foe == changes.get("target") else None
    if held and changes.keys() & {"grip", "hold"}:
        changes = {"grip": held.part, "hold": held.hold} | changes
        return changes if changes["grip"] else changes | {"release": True}
    return changes
