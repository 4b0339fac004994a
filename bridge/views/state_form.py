"""The form in which the GM sets any state of a fighter. Only what is changed in it is sent."""

from collections.abc import Iterator
from typing import Any, get_args

from bridge.pausing import giving_way
from bridge.protocol.description import (
    Box,
    Button,
    Check,
    Field,
    Fold,
    Form,
    Node,
    Number,
    Select,
    Table,
    Tabs,
    Text,
    Values,
    View,
)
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
# What an emptied field is sent as, since None leaves it as it is.
EMPTIED = {"weapon": "", "off_hand": "", "shield": "", "mount": "", "dies_in": 0}
PARTS: tuple[Part, ...] = get_args(Part)
MOST_OTHERS = 20
GRIP = ("grip_on", "grip", "hold")


def state(window: WindowContext, key: str) -> View:
    voice, fighter = window.voice, window.encounter.fighters[key]
    apply = Box((Button("apply", voice.say("state.apply"), act(do="adjust", by=key), primary=True),), "footer")
    wounds = tuple(wound_fields(window, fighter))
    healed = tuple(("state", field.name) for box in wounds for field in box.children if isinstance(field, Field))
    tools = (
        hits_meter(voice, fighter, voice.say("field.hits")),
        Button("heal", voice.say("state.heal"), act(do="adjust", by=key, heal=True), resets=healed),
        Button("sheet", voice.say("panel.sheet"), look("sheet", tokens=[key])),
    )
    pages = (
        Fold("wounds", voice.say("state.wounds"), wounds),
        Fold("round", voice.say("state.round"), tuple(round_fields(window, fighter))),
        Fold("ties", voice.say("state.ties"), tuple(tie_fields(window, fighter))),
    )
    form = Form("state", (Tabs("state", pages), apply), live=True, sparse=True, guarded=True)
    children = (Box(tools, "row"), Box(tuple(condition_tags(voice, fighter)), "row"), form)
    return View(voice.say("state.title", who=key), children, width=500, focus=True)


def wound_fields(window: WindowContext, fighter: Fighter) -> Iterator[Box]:
    voice, wounds = window.voice, fighter.wounds
    numbers = (
        ("hits", fighter.hits, -100_000, fighter.sheet.hits),
        ("bleeding", wounds.bleeding, 0, 1000),
        ("penalty", wounds.penalty, -1000, 1000),
        ("stun", wounds.rounds_of("stun"), 0, 1000),
        ("no_parry", wounds.rounds_of("no_parry"), 0, 1000),
        ("must_parry", wounds.rounds_of("must_parry"), 0, 1000),
    )
    fields = [Number(name, voice.term("field", name), now, low, top, required=True) for name, now, low, top in numbers]
    left, never = wounds.rounds_left("dying") or None, voice.say("state.not_dying")
    yield Box((*fields, Number("dies_in", voice.term("field", "dies_in"), left, 0, 1000, 1, never)), "fields")
    on = {*fighter.all_conditions(), *(fate for fate in get_args(Fate) if getattr(wounds, fate))}
    hits = window.draft("state").get("hits")
    senseless = not wounds.dead and (hits if isinstance(hits, int) else fighter.hits) <= 0
    switches = {name: Check(f"is.{name}", voice.term("condition", name), name in on) for name in SWITCHES}
    # With no hits left, only more of them wake it.
    label = voice.say("state.out_of_hits") if senseless else switches["unconscious"].label
    switches["unconscious"] = Check("is.unconscious", label, senseless or wounds.unconscious, disabled=senseless)
    yield Box(tuple(switches.values()), "fields", voice.say("state.conditions"))
    limbs = (
        Check(f"useless.{limb}", capitalised(voice.term("limb", limb)), limb in wounds.useless)
        for limb in get_args(Limb)
    )
    yield Box(tuple(limbs), "fields", voice.say("state.useless"))


def round_fields(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    voice, book, kit, turn = window.voice, window.rulebook, fighter.kit, fighter.turn
    legs = window.encounter.fighters[fighter.mount or fighter.id]
    fields: tuple[Node, ...] = (
        Number("activity", voice.term("field", "activity"), fighter.activity, 0, 200, required=True),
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
        Number("ammunition", voice.term("field", "ammunition"), shots_left(window, fighter), 0, 1000, required=True),
        *((Check("loaded", voice.term("field", "loaded")),) if kit.loading else ()),
    )
    yield Box(gear, "fields", voice.say("state.in_hand"))


def tie_fields(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    """Its one grip; then its range and opening towards each of those that it is tied to, and of the nearest."""
    voice, fighters, grip = window.voice, window.encounter.fighters, fighter.grip
    tied = {*fighter.close, *fighter.clean_parries, grip.foe if grip else None}
    others = [other for other in fighters.values() if other.id not in (fighter.id, fighter.mount, fighter.rider)]
    ranks = {
        other.id: (other.side == fighter.side, fighter.place.distance(other.place)) for other in giving_way(others)
    }
    others.sort(key=lambda other: ranks[other.id])
    shown = [other.id for rank, other in enumerate(others) if rank < MOST_OTHERS or other.id in tied]
    if not shown:
        yield Text(voice.say("state.alone"), "quiet")
        return
    foes = ((None, voice.say("state.no_grip"), ""), *((key, voice.name(key), "") for key in shown))
    fields: list[Node] = [Select("grip_on", voice.say("state.grip_on"), grip.foe if grip else None, foes)]
    if window.draft("state").get("grip_on", grip):
        part = word_field(voice, "part", grip.part if grip else PARTS[0], PARTS)
        fields.append(Select("grip", voice.term("field", "grip"), part.value, part.options))
        fields.append(word_field(voice, "hold", grip.hold if grip else HOLDS[0], HOLDS))
    if fighter.in_grip:
        fields.append(Check("release", voice.term("field", "release")))
    yield Box(tuple(fields), "fields")
    rows = (
        (
            Text(voice.name(key)),
            Check(f"close.{key}", voice.term("field", "close"), key in fighter.close),
            Check(f"opening.{key}", voice.term("field", "opening"), key in fighter.clean_parries),
        )
        for key in shown
    )
    yield Table((voice.say("state.towards"), "", ""), tuple(rows))


def state_changes(values: Values, fighter: Fighter) -> list[dict[str, Any]]:
    """The fields of each `adjust` that the form's changed fields ask for: one has one target, so one for each foe."""
    changes: dict[str, Any] = {}
    towards: dict[str, dict[str, Any]] = {}
    for name, value in values.items():
        field, dotted, part = name.partition(".")
        if field == "is":
            changes.setdefault("add" if value else "remove", []).append(part)
        elif field == "useless":
            limbs = changes.get(field, fighter.wounds.useless)
            changes[field] = limbs | {part} if value else limbs - {part}
        elif dotted:
            towards.setdefault(part, {})[field] = value
        elif name not in GRIP and (value is not None or name in EMPTIED):
            changes[name] = EMPTIED[name] if value is None else value
    if values.keys() & GRIP:
        held = fighter.grip
        now = (held.foe, held.part, held.hold) if held else (None, PARTS[0], HOLDS[0])
        foe, limb, hold = (values.get(name, value) for name, value in zip(GRIP, now, strict=True))
        if foe:
            towards.setdefault(str(foe), {}).update(grip=limb, hold=hold)
        elif held:
            changes["let_go"] = True
    first, *rest = [{"target": key} | ties for key, ties in towards.items()] or [{}]
    return [changes | first, *rest]
