"""What a player is told as a round starts. It never takes the keyboard, and holds nothing up."""

from bridge.views.description import Box, Button, Node, Tag, Text, View
from bridge.views.intents import look
from bridge.views.sight import Sight
from bridge.views.words import bearing_tags, condition_tags, perception, stance_of
from rules_core.state.fighter import Fighter


def reminder(sight: Sight) -> View | None:
    """None if this user has nobody in the fight."""
    mine = [fighter for fighter in sight.fighters() if fighter.id in sight.owned and not fighter.out]
    cards = tuple(card(sight, fighter) for fighter in mine if not fighter.rider)
    if not cards or not sight.encounter.round:
        return None
    return View(sight.voice.say("window.round", round=sight.encounter.round), cards, width=320)


def card(sight: Sight, fighter: Fighter) -> Node:
    voice, initiative = sight.voice, fighter.turn.initiative
    tags = (
        *(() if initiative is None else (Tag(voice.say("window.initiative", score=initiative)),)),
        Tag(stance_of(sight, fighter)),
        *bearing_tags(sight, fighter),
        *condition_tags(voice, fighter),
    )
    foe = fighter.stance.foe if sight.sees(fighter.stance.foe or "") else None
    change = Button(f"panel-{fighter.id}", voice.say("reminder.change"), look("panel", fighter.id, foe), closes=True)
    children = Box(tags, "row"), Text(perception(sight, fighter)), Box((change,), "row")
    return Box(children, title=voice.name(fighter.id))
