"""A fighter as its token shows it. Every player can read all of this."""

from functools import cache

from msgspec.structs import replace

from bridge.protocol.facts import Token
from bridge.protocol.outbound import Badge, Status, TokenState
from bridge.systems.adapter import Adapter
from bridge.text import Language, Speaker
from bridge.text.translated import Translated, in_parts
from bridge.visibility import Viewer, as_seen
from rules_core.chapters.wounds import health_of
from rules_core.state.body import LOCAL_CONDITIONS
from rules_core.state.fighter import CONDITIONS, Fighter

ICONS = {condition: f"estoc-{condition}" for condition in CONDITIONS if condition != "hidden"}
# Those that do not go with a character from one token to another.
LOCAL = LOCAL_CONDITIONS | {
    "gripping", "gripped", "held", "immobilised", "silenced", "choked", "mounted", "close", "disengaging", "sheltering",
}  # fmt: skip


def statuses(speaker: Speaker, adapter: Adapter) -> tuple[Status, ...]:
    return tuple(
        Status(
            icon,
            adapter.status_name(speaker.term("condition", condition)),
            f"modules/estoc/icons/{condition}.svg",
            condition in LOCAL,
        )
        for condition, icon in ICONS.items()
    )


@cache
def label_in(language: Language, key: str) -> tuple[str, dict[str, str]]:
    return in_parts(Translated.say(Speaker(language), key))


def token_state(fighter: Fighter, viewer: Viewer, speaker: Speaker, number: int | None) -> TokenState:
    """Return the state of a token that players know of."""
    fighter, token = as_seen(viewer, fighter), viewer.tokens[fighter.id]
    revealed = viewer.knows_numbers(fighter.id) and (bool(token.owners) or token.disposition != "secret")
    band, hits = health_of(fighter), (fighter.hits, fighter.sheet.hits) if revealed else None
    label, translations = label_in(speaker.language, f"band.{band}")
    return TokenState(
        fighter.id,
        Badge(band, label, hits, fighter.mount, fighter.rider, number, translations),
        tuple([ICONS[condition] for condition in fighter.all_conditions() if condition in ICONS]),
        fighter.turn.initiative,
        fighter.out and "asleep" not in fighter.conditions,
    )


def withheld_state(
    due: TokenState, written: TokenState | None, fighter: Fighter, token: Token, speaker: Speaker
) -> TokenState:
    """Return the state of a token that players do not know of: the marks that it last had, if any.

    Its row in the tracker is kept up, for the GM runs the round from it.
    """
    badge = (written and written.badge) or Badge("unhurt", "", None, None, None)
    if "hidden" in fighter.conditions or not badge.label:
        label, translations = label_in(speaker.language, "daemon.unseen")
        badge = replace(badge, label=label, translations=translations, hits=None)
    elif due.badge and due.badge.hits is None:
        badge = replace(badge, hits=None)
    marks = replace(written, badge=badge) if written else TokenState(due.id, badge)
    return replace(marks, initiative=due.initiative, defeated=due.defeated) if token.combatant else marks
