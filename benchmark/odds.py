"""The rows that stand against icepool: the odds of one attack, and the whole action panel."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import msgspec

from benchmark.battle import PRESETS
from benchmark.measure import Row, Timings, computed, medians, ms
from bridge import views
from bridge.text import Speaker
from bridge.views.overlay import overlay
from bridge.visibility import Viewer
from bridge.visibility.in_view import FightInView
from rules_core import Done, Encounter, Fighter, Place, Rulebook, SeededDice, consider, read_action, resolve
from rules_core.chapters.wounds import pieces
from rules_core.menu import at_rest
from rules_core.odds import odds
from rules_core.plans import Blow
from testkit import oracle

MODIFIERS = range(-40, 111)  # net, each used once
ATTACK = {"do": "attack", "by": "franks", "target": "danes"}


def duel(rules: Rulebook) -> Encounter:
    """In the first round, both parrying; the target is wounded, so that hits alone may put it out."""
    sheets = {side: rules.presets[preset].sheet for side, preset in PRESETS.items()}
    places = {"franks": Place(0, 0), "danes": Place(0, 1.5, facing=180)}
    encounter = Encounter.of(Fighter.of(key, key, sheet, places[key]) for key, sheet in sheets.items())
    for step in (
        {"do": "stance", "by": "franks", "target": "danes", "parry": 20},
        {"do": "stance", "by": "danes", "target": "franks", "parry": 20},
        {"do": "adjust", "by": "danes", "hits": 30},
        {"do": "round"},
    ):
        outcome = resolve(encounter, read_action(step), SeededDice(0), rules)
        assert isinstance(outcome, Done)
        encounter = outcome.encounter
    return encounter


def rows(folder: Path) -> Iterator[Row]:
    rules = Rulebook.standard()
    encounter = duel(rules)
    target = encounter.fighters["danes"]
    usual = consider(encounter, read_action(ATTACK), rules).plans[0].modifier
    attacks = (read_action(ATTACK | {"modifier": net - usual}) for net in MODIFIERS)
    warm_up, *entries = (consider(encounter, attack, rules) for attack in attacks)
    blow = warm_up.plans[0]
    assert isinstance(blow, Blow)
    # One more die already reaches the cap from any of these modifiers, so a deeper die would only slow icepool.
    attack = oracle.ExactAttack(rules, blow, pieces(at_rest(encounter, rules), target), depth=1)

    def with_icepool(modifier: int) -> dict[str, float]:
        return oracle.figures(attack.wounds(modifier), target.hits)

    def panel() -> bytes:
        viewer = Viewer.as_gm(encounter)
        window = views.WindowContext(encounter, rules, viewer, Speaker("en", rules).to(viewer))
        view = views.panel(window, views.TokenLabel("franks", ""), views.TokenLabel("danes", ""))
        shapes = overlay(FightInView(encounter, rules, viewer, "franks"), window.voice, "danes")
        return msgspec.json.encode((view, shapes))

    found = odds(encounter, warm_up, rules)
    assert found is not None
    assert found.hits is not None
    for name, figure in with_icepool(blow.modifier).items():
        assert math.isclose(figure, (found.outcomes | {"hits": found.hits})[name], abs_tol=1e-9), name
    assert b'"node":"chart"' in panel()

    ours: Timings = (computed(partial(odds, encounter, entry, rules)) for entry in entries)
    theirs: Timings = (computed(partial(with_icepool, entry.plans[0].modifier)) for entry in entries)
    one, query, whole = medians(len(entries), ours, theirs, (computed(panel) for _ in entries), turn=10)
    yield Row("Odds of an attack", ms(one), f"icepool, {ms(query)}", query / one, "at least", 20, "× faster")
    yield Row(
        "The action panel, with odds, chart and overlay",
        ms(whole),
        f"icepool, {ms(query)}",
        whole / query,
        "at most",
        2,
    )
