"""A fighter as its token shows it. Every player can read all of this."""

from bridge.protocol.outbound import Badge, Status, TokenState
from bridge.systems.adapter import Adapter
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core.chapters.wounds import health_of
from rules_core.state.fighter import CONDITIONS, Fighter

ICONS = {condition: f"estoc-{condition}" for condition in CONDITIONS if condition != "hidden"}


def statuses(speaker: Speaker, adapter: Adapter) -> tuple[Status, ...]:
    return tuple(
        Status(icon, adapter.status_name(speaker.term("condition", condition)), f"modules/estoc/icons/{condition}.svg")
        for condition, icon in ICONS.items()
    )


def token_state(fighter: Fighter, viewer: Viewer, speaker: Speaker) -> TokenState:
    band, hits = health_of(fighter), (fighter.hits, fighter.sheet.hits) if viewer.knows_numbers(fighter.id) else None
    return TokenState(
        fighter.id,
        Badge(band, speaker.term("band", band), hits, fighter.mount, fighter.rider),
        tuple([ICONS[condition] for condition in fighter.all_conditions() if condition in ICONS]),
        fighter.turn.initiative,
        fighter.out and "asleep" not in fighter.conditions,
    )
