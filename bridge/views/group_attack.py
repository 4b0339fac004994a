"""Several NPCs attack in one go."""

from collections.abc import Iterator

from bridge.views.description import Box, Button, Check, Form, Node, Select, Table, Text, Values
from bridge.views.intents import act
from bridge.views.sight import Sight
from rules_core import BadData, Rulebook, consider, read_action
from rules_core.actions.action import Action
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter

MOST_TARGETS = 8


def group_attack(sight: Sight) -> Iterator[Node]:
    voice, draft = sight.voice, sight.draft("group")
    standing = [fighter for fighter in sight.fighters() if not fighter.out]
    rows: list[tuple[Node, ...]] = []
    count = 0
    for npc in standing:
        if npc.id in sight.players or npc.sheet.horse or not (foes := nearest_foes(npc, standing)):
            continue
        usual = npc.stance.foe if npc.stance.foe in foes else next(iter(foes))
        target = str(drafted) if (drafted := draft.get(f"target.{npc.id}")) in foes else usual
        action = best_blow(sight.encounter, sight.rulebook, npc.id, target)
        refusal = consider(sight.encounter, action, sight.rulebook).refusal
        options = tuple((key, f"{voice.name(key)} · {voice.distance(round(foes[key], 1))}", "") for key in foes)
        aim = Select(f"target.{npc.id}", voice.say("gm.column.target"), usual, options)
        if refusal:
            rows.append((Text(voice.name(npc.id), "quiet"), aim, Text(voice.refusal(refusal), "quiet")))
            continue
        # An NPC on the players' side is their ally, whom the GM plays more carefully.
        joins = not any(each.side == npc.side for each in standing if each.id in sight.players)
        count += bool(draft.get(f"joins.{npc.id}", joins))
        rows.append((Check(f"joins.{npc.id}", voice.name(npc.id), joins), aim, Text(voice.verb(action.verb))))
    if not rows:
        yield Text(voice.say("gm.no_group"), "quiet")
        return
    head = tuple(voice.term("gm.column", name) for name in ("fighter", "target", "action"))
    go = Button("group", voice.say("gm.resolve", count=count), act(do="group") if count else None, primary=True)
    yield Form("group", (Table(head, tuple(rows)), Box((go,), "footer")), live=True)


def nearest_foes(npc: Fighter, standing: list[Fighter]) -> dict[str, float]:
    """Their distances, the nearest first, and a rider before its horse."""
    foes = sorted((npc.place.distance(foe.place), foe.sheet.horse, foe.id) for foe in standing if foe.side != npc.side)
    return {key: metres for rank, (metres, _, key) in enumerate(foes) if rank < MOST_TARGETS or key == npc.stance.foe}


def best_blow(encounter: Encounter, rulebook: Rulebook, by: str, target: str) -> Action:
    """The first of these that the rules allow; or else the one whose refusal says most."""
    fighter = encounter.fighters.get(by)
    weapon = rulebook.weapons.get(fighter.kit.weapon or "") if fighter else None
    verbs = ("shoot", "reload") if weapon and weapon.launcher else ("attack", "strike")
    actions = [read_action({"do": verb, "by": by} | ({} if verb == "reload" else {"target": target})) for verb in verbs]
    return next((action for action in actions if not consider(encounter, action, rulebook).refusal), actions[0])


def read_group(values: Values, encounter: Encounter, rulebook: Rulebook) -> list[Action]:
    """The blows of those ticked, in order of initiative."""
    ticked = [name.removeprefix("joins.") for name, on in values.items() if on and name.startswith("joins.")]
    fighters = [encounter.fighters[key] for key in ticked if key in encounter.fighters]
    if not fighters:
        raise BadData("by", "tick at least one attacker")
    fighters.sort(key=lambda fighter: -(fighter.turn.initiative or 0))
    return [best_blow(encounter, rulebook, each.id, str(values.get(f"target.{each.id}"))) for each in fighters]
