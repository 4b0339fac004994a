"""The GM's corrections to tables, in words."""

from bridge.tables.corrections import Correction
from bridge.text.speaker import Speaker
from rules_core.book.tables import Spot

FAMILIES = {"falls": "effect", "useless": "limb", "part": "body_part", "own_critical": "severity"}


def whereabouts(speaker: Speaker, spot: Spot) -> str:
    place = speaker.say(f"reading.spot.{spot.kind}", table=spot.table, column=spot.column, total=spot.roll)
    return speaker.say("reading.armoured", place=place) if spot.armoured else place


def changes(speaker: Speaker, correction: Correction) -> str:
    def told(field: str, value: object) -> str:
        if isinstance(value, str):
            return speaker.term(FAMILIES[field], value)
        if value is None or isinstance(value, bool):
            return speaker.term("option", "yes" if value else "no").lower()
        return str(value)

    if correction.cell:
        return speaker.say("reading.reads", cell=correction.cell.notation)
    settings = (
        speaker.say("card.setting", field=speaker.term("reading.field", field), value=told(field, value))
        for field, value in correction.effects.items()
    )
    return " · ".join(settings) or speaker.say("reading.confirmed")
