"""The bridge knows verbs by their traits alone."""

import ast
from pathlib import Path

import pytest

from bridge.cards import card_of
from bridge.protocol.description import Button
from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core import VERBS, Action, Rulebook, consider, menu, read_action
from rules_core.actions.action import Aimed
from rules_core.chances.plans import Odds, reaches_total
from rules_core.effects.rolling import roll
from rules_core.ledger import Line
from rules_core.odds import odds
from rules_core.plans import Plan
from tests.bridge.views.screen import duel

ROOT = Path(__file__).parents[2]
CLASSES = {base.__name__ for kind in VERBS.values() for base in kind.__mro__ if Action in base.__mro__[1:]}


def is_verb(node):
    return ast.unparse(node).endswith(("verb", ".get('do')", "['do']"))


def picks_verbs(node):
    """Whether it spells a verb out, or is a constant that might list some."""
    return any(
        (isinstance(part, ast.Constant) and part.value in VERBS)
        or (isinstance(part, ast.Name) and part.id.isupper() and part.id != "VERBS")
        for part in ast.walk(node)
    )


def is_verb_class(node):
    if isinstance(node, ast.Tuple):
        return any(map(is_verb_class, node.elts))
    if isinstance(node, ast.BinOp):
        return is_verb_class(node.left) or is_verb_class(node.right)
    return isinstance(node, (ast.Name, ast.Attribute)) and ast.unparse(node).rpartition(".")[2] in CLASSES


def branches_on_a_verb(node):
    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
            return any(map(is_verb_class, sides)) or (any(map(is_verb, sides)) and any(map(picks_verbs, sides)))
        case ast.Call(func=ast.Name(id="isinstance" | "issubclass"), args=[_, kinds]) | ast.MatchClass(cls=kinds):
            return is_verb_class(kinds)
        case ast.Call(func=ast.Name(id="getattr" | "hasattr"), args=[owner, ast.Constant(), *_]):
            return ast.unparse(owner).endswith(("action", "offer"))
        case ast.Call(func=ast.Attribute(value=table, attr="get"), args=[key, *_]) | ast.Subscript(table, key):
            return is_verb(key) and picks_verbs(table)
        case ast.Match(subject=subject):
            return is_verb(subject)
    return False


def branches(source):
    return [node.lineno for node in ast.walk(ast.parse(source)) if branches_on_a_verb(node)]


def test_the_bridge_branches_on_no_verb():
    found = {str(file): branches(file.read_text(encoding="utf-8")) for file in (ROOT / "bridge").rglob("*.py")}
    assert found
    assert {file: lines for file, lines in found.items() if lines} == {}


@pytest.mark.parametrize(
    "source",
    [
        "action.verb == 'round'",
        "verb in ('attack', 'strike')",
        "action.verb in GRAVE",
        "FIRST.get(action.verb, 9)",
        "FIRST[action.verb]",
        "step.get('do') == 'adjust'",
        "isinstance(offer, Assault)",
        "isinstance(offer, Attack | Strike)",
        "type(action) is Move",
        "getattr(action, 'to', None)",
        "match action:\n case Adjust(): pass",
        "match action.verb:\n case 'join': pass",
    ],
)
def test_the_scan_sees_each_way_to_branch(source):
    assert branches(source)


@pytest.mark.parametrize("kind", VERBS.values())
def test_a_trait_names_only_fields_that_its_verb_has(kind):
    named = {*kind.fighter_fields, *kind.gm_fields, *kind.map_fields, *kind.secret_fields, *(kind.public_fields or ())}
    assert named | {kind.newcomer_field or "by"} <= set(kind.__struct_fields__)


@pytest.mark.parametrize(
    ("fields", "more"),
    [
        ({"do": "stance", "target": "odo", "split": {"bo": 5}}, [("target", "odo"), ("split", "bo")]),
        ({"do": "adjust", "mount": "bay"}, [("mount", "bay")]),
        ({"do": "adjust", "mount": ""}, []),
        ({"do": "survey", "hidden": {"odo": True}, "names": {"bo": "Bo"}}, [("hidden", "odo"), ("names", "bo")]),
    ],
)
def test_an_action_tells_every_fighter_that_it_names(fields, more):
    assert list(read_action({"by": "wulf"} | fields).fighters_named()) == [("by", "wulf"), *more]


class Jeer(Aimed[Plan], frozen=True):
    """A verb that the bridge has never met, and that does not say how its roll reads."""

    group = "melee"

    def plan(self, fight, found):
        return Plan("jeer", self.by, (Line("GM-1", "gm", 30, detail="Sharp tongue"),))

    def apply(self, fight, found, plan):
        if roll(fight, plan) >= 101:
            fight.tell("RND-6", "flees", who=self.target)


class Taunt(Jeer, frozen=True):
    rank = 1

    def odds(self, fight, plans):
        return Odds({"success": reaches_total(plans[0], 101)})


@pytest.fixture
def fight(monkeypatch):
    monkeypatch.setattr(menu, "MENU", (*menu.MENU, Jeer, Taunt))
    for kind in (Jeer, Taunt):
        monkeypatch.setitem(VERBS, kind().verb, kind)
    return duel()


def test_a_new_verb_gets_its_button_its_odds_and_its_card(fight):
    panel = fight.panel()
    assert [button.label for button in panel.all(Button) if button.focus] == ["Taunt"]
    assert panel.form("taunt").figures["Success"] == "30%"  # the faces from 71 to 100
    (done,) = fight.send(panel.button("taunt").intent, dice={"jeer": [71]})
    card = card_of(Taunt("wulf", "odo"), done, Viewer.as_gm(done.encounter), Speaker())
    assert (done.rolls[0].total, card.what, len(card.ledgers)) == (101, "Taunt", 1)
    assert [passage.rule for passage in card.passages] == ["RND-6"]


def test_no_odds_are_claimed_for_a_roll_that_its_verb_does_not_explain(fight):
    entry = consider(fight.encounter, Jeer("wulf", "odo"), Rulebook.standard())
    assert odds(fight.encounter, entry, Rulebook.standard()) == Odds({})
    assert "Success" not in fight.panel().form("jeer").figures
