"""The action panel: what can I do now?"""

from collections.abc import Iterator, Sequence

from bridge.views.action_list import action_list
from bridge.views.description import Box, Button, Meter, Node, Tag, Text, View
from bridge.views.intents import look
from bridge.views.preset_picker import presets
from bridge.views.sight import Sight, Token
from bridge.views.stance_form import stance_form
from bridge.views.words import bearing_tags, condition_tags, gear_in_hand, hits_meter, perception, roughly, shots_left
from rules_core import legal_actions, situation
from rules_core.menu import Situation
from rules_core.state.fighter import Fighter

TIES = frozenset({"gripping", "gripped", "close"})  # conditions that the panel tells more fully


def panel(sight: Sight, token: Token, target: Token | None, selected: Sequence[Token] = ()) -> View:
    """A token with no sheet is offered the presets instead, for itself and the others selected that have none."""
    voice, encounter = sight.voice, sight.encounter
    fighter = encounter.fighters.get(token.id)
    if fighter is None:
        others = (each for each in selected if each.id != token.id and each.id not in encounter.fighters)
        return presets(sight, [token, *others], closes=False)
    if target and target.id == token.id:
        target = None
    foe = encounter.fighters[target.id] if target and sight.sees(target.id) else None
    entries = legal_actions(encounter, fighter.id, foe.id if foe else None, sight.rulebook)
    found = situation(encounter, fighter.id, foe.id, sight.rulebook) if foe else None
    actions = [entry for entry in entries if entry.action.verb != "stance"]
    children = (
        own_state(sight, fighter),
        against(sight, foe, found) if foe and found else no_foe(sight, fighter, target),
        *stance_form(sight, fighter, foe),
        *action_list(sight, actions, at_hand=bool(found and found.in_reach)),
    )
    return View(
        f"{voice.name(fighter.id)} → {voice.name(foe.id)}" if foe else voice.name(fighter.id), children, 480, focus=True
    )


def own_state(sight: Sight, fighter: Fighter) -> Node:
    voice, initiative, left = sight.voice, fighter.turn.initiative, fighter.activity
    weapon = sight.rulebook.weapons.get(fighter.kit.weapon or "")
    activity = Meter(voice.say("panel.activity"), left, max(left, 100), voice.say("window.percent", value=left))
    tags = (
        *(() if initiative is None else (Tag(voice.say("window.initiative", score=initiative)),)),
        *condition_tags(voice, fighter, without=TIES),
        *bearing_tags(sight, fighter),
        *grips(sight, fighter),
        Text(gear_in_hand(voice, fighter), "quiet"),
        *((Tag(voice.say("panel.shots", count=shots_left(sight, fighter))),) if weapon and weapon.launcher else ()),
        *tools(sight, fighter),
    )
    return Box((Box((hits_meter(voice, fighter, voice.say("field.hits")), activity), "row"), Box(tags, "row")))


def grips(sight: Sight, fighter: Fighter) -> Iterator[Node]:
    say = sight.voice.say
    if grip := fighter.grip:
        yield Tag(
            say(
                "panel.grips" if grip.hold == "gripped" else "panel.holds", foe=grip.foe, part=grip.part, hold=grip.hold
            ),
            "good",
        )
    for holder, grip in fighter.gripped_by.items():
        yield Tag(say("panel.gripped_by", foe=holder, part=grip.part), "bad")


def against(sight: Sight, foe: Fighter, found: Situation) -> Node:
    voice = sight.voice
    span = "close" if found.close else "melee" if found.in_reach else "far"
    facts: list[Node] = [
        Text(voice.name(foe.id), "strong"),
        Tag(voice.say(f"panel.range.{span}", metres=roughly(voice, found.distance))),
    ]
    if found.arc != "front":
        facts.append(Tag(voice.term("panel.arc", found.arc), "good"))
    if found.facing != "front":
        facts.append(Tag(voice.term("panel.facing", found.facing), "warning"))
    if sight.commands(foe.id):
        facts += [Tag(f"{voice.say('field.hits')} {hits_meter(voice, foe).text}"), *condition_tags(voice, foe, TIES)]
    openings = (Tag(voice.say(f"panel.opening.{each}", lead=found.lead or 0), "good") for each in found.openings)
    held = Box((Text(voice.say("panel.openings" if found.openings else "panel.no_opening"), "quiet"), *openings), "row")
    return Box((Box((*facts, held), "row"),), "card")


def no_foe(sight: Sight, fighter: Fighter, target: Token | None) -> Node:
    voice = sight.voice
    if target is None or target.id in sight.encounter.fighters:
        return Box((Text(voice.say("panel.no_target")), Text(perception(sight, fighter), "quiet")), "card")
    give = Button("target-preset", voice.say("panel.give_preset"), look("presets", tokens=[target.id]))
    text = Text(voice.say("daemon.no_sheet", name=target.name))
    return Box((text, Box((give,), "row")) if sight.gm else (text,), "card")


def tools(sight: Sight, fighter: Fighter) -> Iterator[Node]:
    voice = sight.voice
    if sight.edits(fighter.id):
        sheet = Button("sheet", voice.say("panel.sheet"), look("sheet", tokens=[fighter.id]))
        state = (Button("state", voice.say("panel.state"), look("state", fighter.id)),) if sight.gm else ()
        yield Box((sheet, *state), "chips")
