"""Several NPCs attack in one go."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from math import dist

from bridge.pausing import give_way
from bridge.protocol.description import Box, Button, Check, Form, Node, Row, Select, Table, Text, Values
from bridge.tactics.orders import NEUTRAL
from bridge.views.context import WindowContext
from bridge.views.intents import act
from bridge.views.paging import page_of_fighters, reach_of_buttons
from rules_core import Action, BadData, Encounter, Fighter, Rulebook
from rules_core.menu import best_blow
from rules_core.state.geometry import Point

MOST_TARGETS = 8


def group_attack(window: WindowContext) -> Iterator[Node]:
    voice, draft = window.voice, window.draft("group")
    standing = [fighter for fighter in window.fighters() if not fighter.out]
    # An NPC on the players' side is their ally, whom the GM plays more carefully.
    allied = {fighter.side for fighter in standing if fighter.id in window.viewer.players}
    targets = [fighter for fighter in window.fighters() if not fighter.defeated]
    rows: list[Row] = []
    count = 0
    finder, sides = FoeFinder(targets), {each.side for each in targets}
    npcs = [each for each in standing if each.id not in window.viewer.players and not each.sheet.mere_mount]
    page = page_of_fighters(window, "group", [npc for npc in npcs if sides - {npc.side}])
    yield from page.controls
    for npc in page.items:
        foes = finder.nearest(npc)
        usual = npc.stance.foe if npc.stance.foe in foes else next(iter(foes))
        target = str(drafted) if (drafted := draft.get(f"target.{npc.id}")) in foes else usual
        blow = best_blow(window.encounter, window.rulebook, npc, target)
        options = tuple((key, f"{voice.name(key)} · {voice.distance(round(foes[key], 1))}", "") for key in foes)
        aim = Select(f"target.{npc.id}", voice.say("gm.column.target"), usual, options)
        if blow.refusal:
            rows.append((Text(voice.name(npc.id), "quiet"), aim, Text(voice.refusal(blow.refusal), "quiet")))
            continue
        lies_in_wait = "hidden" in npc.conditions
        # A neutral is left in peace, and leaves others so, until the GM has named a foe.
        named = target == npc.stance.foe or (drafted == target and npc.side != NEUTRAL)
        at_peace = NEUTRAL in (npc.side, window.encounter.fighters[target].side) and not named
        joins = Check(f"joins.{npc.id}", voice.name(npc.id), not (npc.side in allied or lies_in_wait or at_peace))
        count += bool(draft.get(joins.name, joins.value))
        rows.append((joins, aim, Text(voice.verb(blow.action.verb))))
    if not (rows or page.controls):
        yield Text(voice.say("gm.no_group"), "quiet")
    if not rows:
        return
    head = tuple(voice.term("gm.column", name) for name in ("fighter", "target", "action"))
    go = Button("group", voice.say("gm.resolve", count=count), act(do="group") if count else None, primary=True)
    dice = Text(voice.say("gm.group_dice"), "quiet")
    footer = Box((*reach_of_buttons(window, page), go), "footer")
    yield Form("group", (Table(head, tuple(rows)), dice, footer), live=True, paged=bool(page.controls))


class FoeFinder:
    """Finds the nearest foes, among these `targets`, of one NPC after another."""

    def __init__(self, targets: Sequence[Fighter]) -> None:
        self._targets = targets
        self._foes: dict[str, dict[str, Fighter]] = {}  # by the side that they are foes of
        self._points: dict[str, list[Point]] = {}

    def nearest(self, npc: Fighter) -> dict[str, float]:
        """Their distances: the nearest first, a rider before its horse, and neutrals last. Its declared foe too."""
        give_way()
        if npc.side not in self._foes:
            foes = self._foes[npc.side] = {each.id: each for each in self._targets if each.side != npc.side}
            self._points[npc.side] = [each.place.point for each in foes.values()]
        foes = self._foes[npc.side]
        distances = dict(zip(foes, map(dist, repeat(npc.place.point), self._points[npc.side]), strict=True))
        found: list[str] = []
        hostile = 0
        for key in sorted(foes, key=distances.__getitem__):
            if hostile >= MOST_TARGETS and distances[key] > distances[found[-1]]:
                break
            found.append(key)
            hostile += foes[key].side != NEUTRAL
        found.sort(key=lambda key: (foes[key].side == NEUTRAL, distances[key], foes[key].sheet.horse, key))
        return {key: distances[key] for key in (*found[:MOST_TARGETS], npc.stance.foe or "") if key in foes}


def read_group(values: Values, encounter: Encounter, rulebook: Rulebook) -> list[Action]:
    """The blows of those ticked, in order of initiative."""
    ticked = [name.removeprefix("joins.") for name, on in values.items() if on and name.startswith("joins.")]
    fighters = [encounter.fighters[key] for key in ticked if key in encounter.fighters]
    if not fighters:
        raise BadData("by", "tick at least one attacker")
    fighters.sort(key=lambda fighter: -(fighter.turn.initiative or 0))
    return [best_blow(encounter, rulebook, each, str(values.get(f"target.{each.id}"))).action for each in fighters]
