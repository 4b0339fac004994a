"""What a player is told as a round starts. It never takes the keyboard, and holds nothing up."""

from bridge.protocol.description import Box, Button, Node, Tag, Text, View
from bridge.views.context import WindowContext
from bridge.views.intents import look
from bridge.views.words import bearing_tags, condition_tags, disengagement, mount_tags, perception, stance_of
from rules_core.state.fighter import Fighter


def reminder(window: WindowContext) -> View | None:
    """Build the window that opens a round. None if this user has nobody in the fight."""
    mine = [fighter for fighter in window.fighters() if fighter.id in window.viewer.owned and not fighter.out]
    mine.sort(key=lambda fighter: fighter.sheet.horse)
    cards = tuple(card(window, fighter) for fighter in mine if not fighter.rider)
    if not cards or not window.encounter.round:
        return None
    return View(window.voice.say("window.round", round=window.encounter.round), cards, width=320)


def card(window: WindowContext, fighter: Fighter) -> Node:
    voice, initiative = window.voice, fighter.turn.initiative
    tags = (
        *(() if initiative is None else (Tag(voice.say("window.initiative", score=initiative)),)),
        Tag(stance_of(window, fighter)),
        *bearing_tags(window, fighter),
        *condition_tags(voice, fighter),
        *mount_tags(window, fighter),
    )
    change = Button(f"panel-{fighter.id}", voice.say("reminder.change"), look("panel", fighter.id), closes=True)
    children: tuple[Node, ...] = (
        Box(tags, "row"),
        *disengagement(voice, fighter),
        Text(perception(window, fighter)),
        Box((change,), "row"),
    )
    return Box(children, title=voice.name(fighter.id))
