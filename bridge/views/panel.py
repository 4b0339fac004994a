"""The action panel: what can I do now?"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Button, Meter, Node, Tag, Text, View
from bridge.views.action_list import action_list
from bridge.views.context import TokenLabel, WindowContext
from bridge.views.intents import look
from bridge.views.preset_picker import presets
from bridge.views.stance_form import stance_form
from bridge.views.words import (
    bearing_tags,
    condition_tags,
    disengagement,
    gear_in_hand,
    hits_meter,
    mount_tags,
    perception,
    shots_left,
)
from rules_core import Entry, consider, legal_actions, situation
from rules_core.chapters.awareness import held_front
from rules_core.menu import Situation, at_rest
from rules_core.state.fighter import Fighter

TIES = frozenset({"gripping", "gripped", "close"})  # conditions that the panel tells more fully


def panel(
    window: WindowContext, token: TokenLabel, target: TokenLabel | None, selected: Sequence[TokenLabel] = ()
) -> View:
    """A token with no sheet is offered the presets instead, for itself and the others selected that have none."""
    voice, encounter = window.voice, window.encounter
    fighter = encounter.fighters.get(token.id)
    if fighter is None:
        others = (each for each in selected if each.id != token.id and each.id not in encounter.fighters)
        return presets(window, [token, *others], closes=False)
    if target and target.id == token.id:
        target = None
    foe = encounter.fighters[target.id] if target and window.viewer.knows_of(target.id) else None
    entries = legal_actions(
        encounter, fighter.id, foe.id if foe else None, window.rulebook, forms=False, pace=giving_way
    )
    found = situation(encounter, fighter.id, foe.id, window.rulebook) if foe else None
    actions = [with_free_horse(window, entry) if entry.action.takes_the_reins else entry for entry in entries]
    children = (
        own_state(window, fighter),
        *disengagement(voice, fighter),
        against(window, foe, found) if foe and found else no_foe(window, fighter, target),
        *stance_form(window, fighter, foe),
        *action_list(window, actions, foe, at_hand=bool(found and found.in_reach)),
    )
    return View(
        f"{voice.name(fighter.id)} → {voice.name(foe.id)}" if foe else voice.name(fighter.id), children, 480, focus=True
    )


def with_free_horse(window: WindowContext, entry: Entry) -> Entry:
    """Aim mounting at a free horse at hand, unless one is targeted: the user's own first, never another player's."""
    action, viewer, fighters = entry.action, window.viewer, window.encounter.fighters
    if action.target and fighters[action.target].sheet.horse:
        return entry
    rider = fighters[action.by]
    horses = [
        each
        for each in giving_way(fighters.values())
        if each.sheet.horse and not each.rider and viewer.knows_of(each.id)
        if viewer.commands(each.id) or each.id not in viewer.players
    ]
    horses.sort(
        key=lambda each: (not viewer.commands(each.id), each.side != rider.side, rider.place.distance(each.place))
    )
    tries = (consider(window.encounter, replace(action, target=horse.id), window.rulebook) for horse in horses)
    return next((tried for tried in tries if not tried.refusal), entry)


def own_state(window: WindowContext, fighter: Fighter) -> Node:
    voice, initiative, left = window.voice, fighter.turn.initiative, fighter.activity
    weapon = window.rulebook.weapons.get(fighter.kit.weapon or "")
    activity = Meter(voice.say("panel.activity"), left, max(left, 100), voice.say("window.percent", value=left))
    tags = (
        *(() if initiative is None else (Tag(voice.say("window.initiative", score=initiative)),)),
        *condition_tags(voice, fighter, without=TIES),
        *mount_tags(window, fighter),
        *bearing_tags(window, fighter),
        *grips(window, fighter),
        *constraints(window, fighter),
        Text(gear_in_hand(voice, fighter), "quiet"),
        *((Tag(voice.say("panel.shots", count=shots_left(window, fighter))),) if weapon and weapon.launcher else ()),
        *tools(window, fighter),
    )
    return Box((Box((hits_meter(voice, fighter, voice.say("field.hits")), activity), "row"), Box(tags, "row")))


def constraints(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    """The light (SGT-1) and a locked facing (POS-7), which no icon shows."""
    say, light = window.voice.say, window.encounter.scene.light
    if light != "day":
        yield Tag(say(f"panel.{light}"), "warning")
    if front := held_front(at_rest(window.encounter, window.rulebook), fighter):
        turned = front.facing != fighter.place.facing
        yield Tag(say("panel.turned_too_late"), "warning") if turned else Tag(say("panel.front_locked"))


def grips(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    say = window.voice.say
    if grip := fighter.grip:
        yield Tag(
            say(
                "panel.grips" if grip.hold == "gripped" else "panel.holds", foe=grip.foe, part=grip.part, hold=grip.hold
            ),
            "good",
        )
    for holder, grip in fighter.gripped_by.items():
        yield Tag(say("panel.gripped_by", foe=holder, part=grip.part), "bad")


def against(window: WindowContext, foe: Fighter, found: Situation) -> Node:
    voice = window.voice
    span = "close" if found.close else "melee" if found.in_reach else "far"
    facts: list[Node] = [
        Text(voice.name(foe.id), "strong"),
        Tag(voice.say(f"panel.range.{span}", metres=round(found.distance, 1))),
    ]
    if found.arc != "front":
        facts.append(Tag(voice.term("panel.arc", found.arc), "good"))
    if found.facing != "front":
        facts.append(Tag(voice.term("panel.facing", found.facing), "warning"))
    if window.viewer.commands(foe.id):
        facts += [Tag(f"{voice.say('field.hits')} {hits_meter(voice, foe).text}"), *condition_tags(voice, foe, TIES)]
    openings = (Tag(voice.say(f"panel.opening.{each}", lead=found.lead or 0), "good") for each in found.openings)
    held = Box((Text(voice.say("panel.openings" if found.openings else "panel.no_opening"), "quiet"), *openings), "row")
    return Box((Box((*facts, held), "row"),), "card")


def no_foe(window: WindowContext, fighter: Fighter, target: TokenLabel | None) -> Node:
    voice = window.voice
    if target is None or target.id in window.encounter.fighters:
        return Box((Text(voice.say("panel.no_target")), Text(perception(window, fighter), "quiet")), "card")
    give = Button("target-preset", voice.say("panel.give_preset"), look("presets", tokens=[target.id]))
    text = Text(voice.say("daemon.no_sheet", who=target.id))
    return Box((text, Box((give,), "row")) if window.viewer.gm else (text,), "card")


def tools(window: WindowContext, fighter: Fighter) -> Iterator[Node]:
    voice = window.voice
    if window.edits(fighter.id):
        sheet = Button("sheet", voice.say("panel.sheet"), look("sheet", tokens=[fighter.id]))
        state = (Button("state", voice.say("panel.state"), look("state", fighter.id)),) if window.viewer.gm else ()
        yield Box((sheet, *state), "chips")
