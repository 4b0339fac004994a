"""The page of "After the fight" for prisoners, and for the gear that lies about."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bridge.protocol.description import Box, Button, Node, Row, Table, Text
from bridge.text import Speaker
from bridge.views.helping import Helpers
from bridge.views.intents import act_on_all
from bridge.views.paging import page_of, page_of_fighters, reach_of_buttons
from bridge.views.tending import BESIDE_THE_POINT
from bridge.views.words import condition_tags, hits_meter
from rules_core import Fighter
from rules_core.actions.prisoners import Bind, Release


def prisoners(helpers: Helpers) -> list[Fighter]:
    """Return the captives, and the foes who lie beaten. One who merely sleeps is not taken yet."""
    there = (each for each in helpers.fighters if not (each.wounds.dead or each.sheet.horse))
    return [each for each in there if each.captive or (helpers.is_foe(each) and each.defeated and each.helpless)]


def prisoners_page(helpers: Helpers, taken: list[Fighter]) -> Iterator[Node]:
    voice = helpers.window.voice
    if not taken:
        yield Text(voice.say("aftermath.no_prisoner"), "quiet")
        return
    yield helpers.picker()
    page = page_of_fighters(helpers.window, "prisoners", taken)
    yield from page.controls
    head = (voice.term("aftermath.column", name) for name in ("fighter", "hits", "state"))
    yield Table((*head, ""), tuple(prisoner_row(helpers, each) for each in page.items))


def prisoner_row(helpers: Helpers, prisoner: Fighter) -> Row:
    voice, key = helpers.window.voice, prisoner.id
    if "bound" in prisoner.conditions:
        button = helpers.button(f"release-{key}", voice.say("aftermath.untie"), lambda by: Release(by, key))
    else:
        button = helpers.button(f"bind-{key}", voice.verb("bind"), lambda by: Bind(by, key))
    tags = Box(tuple(condition_tags(voice, prisoner, BESIDE_THE_POINT)), "row")
    return Text(voice.name(key), "strong"), hits_meter(voice, prisoner), tags, button


def losses(helpers: Helpers) -> dict[str, list[str]]:
    """Return in words, for each of the party who has any, the gear that gathering may bring back."""
    window, voice = helpers.window, helpers.window.voice
    dropped: dict[str | None, list[str]] = {}
    for lying in window.encounter.ground:
        dropped.setdefault(lying.owner, []).append(lying.item)
    found = {}
    for each in helpers.fighters:
        if not (helpers.is_foe(each) or each.wounds.dead or each.captive):
            found[each.id] = counted(voice, dropped.get(each.id, ()))
            if (shots := each.kit.shots - each.kit.shots_lost) > 0:
                found[each.id].append(voice.say("aftermath.shots", count=shots))
    return {key: lost for key, lost in found.items() if lost}


def gear_page(helpers: Helpers, lost: dict[str, list[str]]) -> Iterator[Node]:
    voice = helpers.window.voice
    page = page_of(helpers.window, "gear", list(lost), voice.name)
    yield from page.controls
    if page.items:
        rows = tuple((Text(voice.name(key), "strong"), Text(voice.listing(lost[key]))) for key in page.items)
        gather = act_on_all({"do": "gather", "by": key} for key in page.items)
        yield Table((), rows)
        button = Button("gather", voice.verb("gather"), gather, primary=True)
        yield Box((button, *reach_of_buttons(helpers.window, page)), "row")
    elif not lost:
        yield Text(voice.say("aftermath.nothing_lost"), "good")
    kits = (each.kit for each in helpers.fighters if each.wounds.dead or each.captive)
    on_the_beaten = [item for kit in kits for item in (kit.weapon, kit.off_hand, kit.shield, *kit.carried) if item]
    left_lying = [lying.item for lying in helpers.window.encounter.ground if lying.owner not in lost]
    if spoils := counted(voice, (*on_the_beaten, *left_lying)):
        told = Text(voice.listing(spoils)), Text(voice.say("aftermath.spoils_note"), "quiet")
        yield Box(told, title=voice.say("aftermath.spoils"))


def counted(voice: Speaker, items: Iterable[str]) -> list[str]:
    return [voice.gear(item) + (f" ×{count}" if count > 1 else "") for item, count in Counter(items).most_common()]
