"""A played step as the GM sees it: a card, or the public JSON of `estoc play --json`."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from bridge.cards import Card, card_of, refusal_card
from bridge.cards.card import Passage
from bridge.scenario.runner import Played
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import Action
from rules_core.ledger import Lines, Roll
from rules_core.outcome import Done, Event, Refused
from rules_core.state.fighter import Fighter
from rules_core.state.wounds import Effect

Json = dict[str, Any]


def as_card(played: Played, speaker: Speaker) -> Card:
    viewer = Viewer.as_gm(played.after, played.before)
    action, outcome, speaker = played.step.action, played.outcome, speaker.to(viewer)
    if isinstance(outcome, Refused):
        return refusal_card(action, outcome, speaker)
    if isinstance(action, str):
        told = speaker.say("card.undone" if action == "undo" else "card.redone", step=played.moved)
        card = Card(speaker.verb(action), passages=(Passage("", told),))
    else:
        card = card_of(action, outcome, viewer, speaker)
    return replace(card, passages=(*card.passages, *aftermath(played, outcome, speaker)))


def aftermath(played: Played, done: Done, speaker: Speaker) -> Iterator[Passage]:
    """What Foundry would show on the tokens and as buttons."""
    places = isinstance(action := played.step.action, Action) and action.places_fighters
    for key in done.changed:
        was, now = played.before.fighters.get(key), done.encounter.fighters.get(key)
        if now is None:
            yield Passage("", speaker.say("card.gone", who=key))
            continue
        if was is None or (places and now.place != was.place and not now.rider):
            x, y, facing = now.place.x, now.place.y, round(now.place.facing) % 360
            yield Passage("", speaker.say("card.place", who=key, east_metres=x, north_metres=y, facing=facing))
        if was and (now.hits, now.all_conditions()) != (was.hits, was.all_conditions()):
            hits = speaker.say("card.state", who=key, hits=now.hits, most=now.sheet.hits)
            yield Passage("", " · ".join([hits, *(speaker.term("condition", each) for each in now.all_conditions())]))
    if played.unneeded:
        yield Passage("", speaker.say("card.unneeded_critical"))
    if done.offers:
        yield Passage("", speaker.say("card.offers"), effects=tuple(map(speaker.offer, done.offers)))


def as_json(played: Played, speaker: Speaker) -> Json:
    outcome, speaker = played.outcome, speaker.to(Viewer.as_gm(played.after, played.before))
    if isinstance(outcome, Refused):
        return {
            "do": played.step.verb,
            "status": "refused",
            "rule": outcome.rule,
            "message": speaker.refusal(outcome),
            "remedy": speaker.remedy(outcome),
        }
    was, now = played.before.fighters, outcome.encounter.fighters
    states = (
        (key, fighter_json(was.get(key), speaker), fighter_json(now.get(key), speaker)) for key in outcome.changed
    )
    return {
        "do": played.step.verb,
        "status": "done",
        "round": outcome.encounter.round,
        "rolls": [roll_json(roll, speaker) for roll in outcome.rolls],
        "events": [event_json(event, speaker) for event in outcome.events],
        "fighters": {key: after for key, before, after in states if after != before},
    } | ({"unneeded": {"critical": played.unneeded}} if played.unneeded else {})


def roll_json(roll: Roll, speaker: Speaker) -> Json:
    fields = {
        "name": roll.name,
        "by": roll.by,
        "dice": roll.dice,
        "table": roll.table,
        "lines": lines_json(roll.lines, speaker),
        "total": roll.total,
        "needed": roll.needed,
        "against": lines_json(roll.against, speaker) or None,
        "shift": roll.shift,
    }
    return {key: value for key, value in fields.items() if value is not None}


def lines_json(lines: Lines, speaker: Speaker) -> list[Json]:
    return [{"rule": line.rule, "label": speaker.line(line), "value": line.value} for line in lines]


def event_json(event: Event, speaker: Speaker) -> Json:
    fields: Json = {"rule": event.rule, "text": speaker.event(event)}
    if event.entry:
        fields |= {"quote": speaker.words(event.entry.text), "effects": speaker.effects(event.entry)}
        if reading := speaker.reading(event.entry):
            fields["reading"] = reading
    return fields


def injury_json(injury: Effect, speaker: Speaker) -> Json:
    origin = injury.origin
    return {
        "text": speaker.words(origin.text) if origin else speaker.say("injury.old_wounds"),
        "part": origin and origin.part,
        "round": origin and origin.round,
        "by": origin and origin.by,
        "penalty": injury.value,
        "bleeding": injury.bleeding,
        "useless": sorted(injury.useless),
        "treated": injury.healing.treated,
    }


def fighter_json(fighter: Fighter | None, speaker: Speaker) -> Json | None:
    if fighter is None:
        return None
    return {
        "hits": fighter.hits,
        "conditions": fighter.all_conditions(),
        "weapon": fighter.kit.weapon,
        "off_hand": fighter.kit.off_hand,
        "shield": fighter.kit.shield,
        "bleeding": fighter.wounds.bleeding,
        "injuries": [injury_json(injury, speaker) for injury in fighter.wounds.injuries],
        "experience": fighter.experience,
        "initiative": fighter.turn.initiative,
        "activity": fighter.activity,
        "parry": fighter.stance.parry,
        "gait": fighter.gait if fighter.sheet.horse else None,
        "at": [round(metres, 2) for metres in fighter.place.point],
        "facing": round(fighter.place.facing, 1) % 360,
    }
