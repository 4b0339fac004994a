"""Whatever is done by or to a fighter that players do not know of, they receive the same as if it had not been.

The deeds come from `VERBS` and the windows from `WINDOWS`. A verb that is refused at random fails its test until it
is `STAGED`, since a refusal proves nothing.
"""

import json
import random
import re
import zlib
from typing import get_args

import pytest
from msgspec import inspect

from bridge.daemon.rate_limiter import RateLimiter
from bridge.play.dice_source import DiceSource
from bridge.play.intents.view import WINDOWS
from bridge.tactics import Tactic
from bridge.text import Speaker
from bridge.toolbox.tools import FIELDS
from rules_core import VERBS
from rules_core.actions.action import Action
from testkit.client import ANA, SWORDSMAN, Client, done, duel
from testkit.in_process import InProcessDaemon

WALL = {"a": [6, -20], "b": [6, 20]}
NEXT_ROOM = {"hidden": False, "combatant": False}
# Each pair can reach each other, and the hidden ones can reach Aude.
UNKNOWN = {
    "lurker": (1.5, 0, "danes", {"hidden": True}),
    "prowler": (1.5, -1.5, "picts", {"hidden": True, "combatant": False}),
    "warder": (9, 0, "danes", NEXT_ROOM),
    "captive": (9, 1.5, "picts", {"hidden_in_tracker": True}),
    "sniper": (9, 12, "danes", NEXT_ROOM),
    "dobbin": (10, 1, "danes", NEXT_ROOM),
}
ARMED = SWORDSMAN | {"shield": "round_shield", "carried": ["dagger"]}
SHEETS = {"sniper": SWORDSMAN | {"weapon": "light_crossbow"}, "dobbin": {"horse": True, "warhorse": True, "hits": 1000}}
AMONG_THEMSELVES = ("warder", "captive"), ("captive", "warder"), ("lurker", None), ("prowler", None)
ON_THE_KNOWN = ("prowler", "wulf"), ("lurker", "aude"), ("lurker", "prowler")
DRAGS = [[4.5, 0]], [[3, -3]], [[-4.5, 0]], [[0, 6]], [[12, 0]]  # through the hidden, away, at Wulf, at the wall
PUBLIC = {"round", "end_fight", "scene"}  # they befall everyone, and every trial goes through the first two
DEEDS = [verb for verb, kind in VERBS.items() if verb not in PUBLIC and not kind.from_scene]
IDS = re.compile(r"\b[0-9a-f]{16}\b")  # of cards and buttons: they follow from the world's mark


def step(verb, by=None, target=None, **fields):
    return {"do": verb, "by": by, "target": target, "force": True} | fields


CURSE = {"name": "Curse", "ob": -5, "hits": 2, "rounds": 1, "add": ["prone"]}
GRIP = step("adjust", "warder", "captive", close=True, grip="arm")
SADDLE = step("adjust", "warder", mount="dobbin")
INJURY = step("adjust", "warder", hits=5, penalty=-25)
# The verbs that need more than an actor and a target: what leads up to each, and then the deed.
STAGED = {
    steps[-1]["do"]: steps
    for steps in (
        *([GRIP, step(verb, "warder", "captive")] for verb in ("throw", "hold", "release")),
        *([GRIP, step(verb, "warder", "captive")] for verb in ("choke", "break_joint", "take_down")),
        [GRIP, step("escape", "captive", "warder")],
        [step("adjust", "warder", "captive", close=True), step("open", "warder", "captive")],
        [step("move", "warder", to=[20, 1.5]), step("charge", "warder", "captive")],
        [step("move", "warder", to=[12, 0])],
        [step("shoot", "sniper", "captive")],
        [step("shoot", "sniper", "captive"), step("reload", "sniper")],
        [step("mount", "warder", "dobbin")],
        [SADDLE, step("dismount", "warder")],
        [SADDLE, step("unhorse", "captive", "warder")],
        [step("kick", "dobbin", "captive")],
        [step("go_prone", "captive"), step("trample", "dobbin", "captive")],
        [step("go_prone", "warder"), step("stand", "warder")],
        [step("drop", "warder"), step("draw", "warder")],
        [step("drop", "warder"), step("pick_up", "warder")],
        [step("hazard", target="warder", name="Oil", severity="C", critical="heat")],
        [step("effect", "lurker", **CURSE), step("effect", target="warder", name="Ward", hours=1)],
        [step("effect", "lurker", **CURSE), step("end_effect", "lurker", name="Curse")],
        [step("resist", "lurker", level=200, effect=CURSE), step("resist", target="warder", kind="poison")],
        [INJURY, step("treat", "captive", "warder")],
        [INJURY, step("rest", "warder", days=60), step("rest", "lurker", hours=2)],
        [step("drop", "warder"), step("gather", "warder"), step("gather", "lurker")],
        [step("award", points={"lurker": 20, "warder": 30})],
    )
}
AFTER_THE_FIGHT = {"treat", "rest", "gather", "award"}


class DiceByName:
    """The same roll gives the same die, however many others were rolled before."""

    def roll(self, name, sides, by):
        return 1 + zlib.crc32(name.encode()) % sides if sides < 100 else 20 + zlib.crc32(name.encode()) % 60


class Table(Client):
    """Notes all that Ana's browser would be sent."""

    def __init__(self, daemon):
        super().__init__(daemon)
        self.received = []
        self.connect()

    def facts(self):
        facts = super().facts()
        return facts | {"walls": [WALL]} if facts["full"] else facts

    def hear(self, timeout=10):
        message = super().hear(timeout)
        if message["type"] == "delivery":
            tokens = [state for state in message["tokens"] if not self.only_follows_foundry(state)]
            self.received += [*tokens, *message["cards"], *message["revisions"]]
        elif message["type"] == "show" and "ana" in message["users"]:
            self.received.append(message)
        return message

    def only_follows_foundry(self, state):
        """The GM needs an unknown token's place and its row in the tracker, which are Foundry's to hide."""
        held = self.states.get(state["id"])
        return state["id"] in UNKNOWN and held and all(state[name] == held[name] for name in ("badge", "statuses"))

    def as_ana(self, type, **fields):
        self.received.append(self.ask(type, ANA, **fields) | {"id": None})


@pytest.fixture(scope="module")
def daemon(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, InProcessDaemon(tmp_path_factory.mktemp("unknown")) as daemon:
        patch.setattr(DiceSource, "dice", lambda self, throw: DiceByName())
        patch.setattr(RateLimiter, "allows", lambda *_: True)
        yield daemon


def set_table(daemon, generous):
    table = Table(daemon)
    table.settings = dict.fromkeys(("reveal", "player_odds", "player_sheets"), generous)
    duel(table)
    for key, (x, y, side, fields) in UNKNOWN.items():
        table.enlist(key, x, y, 270, side, SHEETS.get(key, ARMED), **fields)
    table.do("adjust", "lurker", "aude", opening=True)
    table.do("adjust", "prowler", "wulf", opening=True)
    table.received.clear()
    return table


def open_every_window(table):
    """She asks for the GM's chronicle too."""
    for name in WINDOWS:
        table.as_ana("view", name=name, token="aude", target="wulf", state={"chronicle": {"whole": True}})
        assert table.received[-1]["type"] == "reply", name
    for whole in (False, True):
        table.as_ana("export", to="file", whole=whole)


def all_that_ana_gets(table, afterwards=()):
    """She opens every window, names every secret, fights on, and walks off. Once it is over, she looks again."""
    open_every_window(table)
    table.as_ana("overlay", token="aude", target="wulf")
    for path in DRAGS:
        table.as_ana("overlay", token="aude", path=path)
    folds = dict.fromkeys([*VERBS, "idle", "stance"], True)
    table.as_ana("view", name="panel", token="aude", state={"folds": folds})
    for key in UNKNOWN:
        table.as_ana("act", action={"do": "stance", "by": "aude", "parry": 10, "split": {key: 5}})
    table.as_ana("act", action={"do": "attack", "by": "aude", "target": "wulf"})
    table.next_round()
    table.put("aude", -1, 0, path=[[-1, 0]])
    table.as_ana("sync")
    table.do("adjust", "aude", penalty=-10, useless=["leg"])
    table.end_combat()
    for each in afterwards:
        table.do(**each)
    table.do("award", points={"aude": 10, "lurker": 20, "warder": 30})
    table.do("gather")
    open_every_window(table)
    table.close()
    return [IDS.sub("id", json.dumps(each)) for each in table.received]


@pytest.mark.parametrize("seed", range(3))
def test_what_the_npcs_intend_and_are_told_reaches_no_player(daemon, seed):
    """The GM gives orders at random, and looks at previews."""
    chance, generous = random.Random(seed), bool(seed % 2)
    tables = quiet, busy = set_table(daemon, generous), set_table(daemon, generous)
    for key in ("wulf", "warder", "lurker"):
        orders = {"tactic": chance.choice(get_args(Tactic)), "foe": "aude", "parry_share": chance.randrange(100)}
        done(busy.ask("give_orders", tokens=[key], orders=orders))
        busy.turn = chance.randrange(len(busy.turns))
        done(busy.ask("view", name="npcs"))
        assert busy.ask("play_npcs")["open"]
    for table in tables:
        table.turn = 0
        table.as_ana("play_npcs", preview=False)
    assert all_that_ana_gets(busy) == all_that_ana_gets(quiet)


@pytest.mark.parametrize("seed", range(3))
def test_no_reason_for_an_npcs_turn_reaches_a_player(daemon, seed, monkeypatch):
    """Wulf's turn is played with every reason, and every word of the GM's window, replaced by a telltale."""
    say = Speaker.say
    secret = ("reason.", "npcs.")
    monkeypatch.setattr(
        Speaker, "say", lambda self, key, /, **args: "TELLTALE" if key.startswith(secret) else say(self, key, **args)
    )
    table = set_table(daemon, generous=bool(seed % 2))
    done(table.ask("give_orders", tokens=["wulf"], orders={"tactic": random.Random(seed).choice(get_args(Tactic))}))
    table.turn = table.turns.index("wulf")
    assert "TELLTALE" in table.ask("play_npcs", preview=False)["text"]
    assert table.received
    assert "TELLTALE" not in "".join(all_that_ana_gets(table))


def some_value(kind, chance):
    match kind:
        case inspect.UnionType():
            return some_value(chance.choice(kind.types), chance)
        case inspect.LiteralType():
            return chance.choice(kind.values)
        case inspect.BoolType():
            return chance.random() < 0.5
        case inspect.IntType() | inspect.FloatType():
            return chance.choice((1, 20, 50))
    return None


def some_fields(verb, chance):
    """Values for a few of the verb's own fields."""
    own = inspect.type_info(VERBS[verb]).fields[len(Action.__struct_fields__) :]
    given = {field.name: some_value(field.type, chance) for field in own if chance.random() < 0.4}
    return {name: value for name, value in given.items() if value is not None}


def is_shown(table):
    """Whether an unknown fighter has come out of hiding, laid hold of somebody known, or left something to pick up."""
    encounter = table.daemon.conversation.world(table.world).scene(table.scene).encounter
    unhidden = any("hidden" not in encounter.fighters[key].conditions for key in ("lurker", "prowler"))
    held = any(encounter.fighters[key].in_grip for key in ("aude", "wulf"))
    return unhidden or held or any(item.at[0] < WALL["a"][0] for item in encounter.ground)


@pytest.fixture(scope="module")
def undisturbed(daemon):
    return {generous: all_that_ana_gets(set_table(daemon, generous)) for generous in (False, True)}


@pytest.mark.parametrize("verb", STAGED)
def test_what_is_staged_among_unknown_fighters_changes_nothing_that_a_player_receives(daemon, undisturbed, verb):
    table, later = set_table(daemon, True), [each for each in STAGED[verb] if each["do"] in AFTER_THE_FIGHT]
    for each in STAGED[verb]:
        if each not in later:
            table.do(**each)
    assert all_that_ana_gets(table, later) == undisturbed[True]


@pytest.mark.parametrize("verb", [verb for verb in DEEDS if verb not in STAGED])
def test_what_unknown_fighters_do_changes_nothing_that_a_player_receives(daemon, undisturbed, verb):
    chance = random.Random(verb)
    generous = chance.random() < 0.5
    deeds = [(*pair, True) for pair in AMONG_THEMSELVES] + [(*pair, False) for pair in ON_THE_KNOWN]
    deeds = [(by, target, some_fields(verb, chance) | {"force": force}) for by, target, force in deeds]
    if getattr(VERBS[verb], "offensive", False):
        deeds = deeds[:2]  # whoever attacks from hiding shows itself
    table = set_table(daemon, generous)
    while True:
        statuses = []
        for deed in deeds:
            by, target, fields = deed
            statuses.append(table.act(verb, by, target, **fields).get("status"))
            if is_shown(table):
                break
        else:
            break
        deeds.remove(deed)
        table.close()
        table = set_table(daemon, generous)
    assert "done" in statuses, f"{verb} was never done: add it to STAGED"
    assert all_that_ana_gets(table) == undisturbed[generous]


HAZARDS = {"table": "mace", "ob": 90, "critical": "heat"}, {"severity": "A", "critical": "heat"}, {"fall": 3}


@pytest.mark.parametrize("hazard", HAZARDS)
@pytest.mark.parametrize("whom", [{"target": "prowler"}, {"victims": ["warder"]}, {"at": [9, 1], "radius": 2}])
def test_a_hazard_on_unknown_fighters_changes_nothing_that_a_player_receives(daemon, undisturbed, hazard, whom):
    table = set_table(daemon, True)
    table.do("hazard", name="Oil", **hazard, **whom)
    assert all_that_ana_gets(table) == undisturbed[True]


@pytest.mark.parametrize("generous", [False, True])
@pytest.mark.parametrize("hazard", HAZARDS)
def test_an_area_reads_the_same_with_hidden_victims_as_without(daemon, hazard, generous):
    def received(**where):
        table = set_table(daemon, generous)
        table.do("hazard", radius=2.5, **hazard, **where)
        assert "Wulf" in table.last_card["html"]
        return all_that_ana_gets(table)

    assert received(target="lurker") == received(at=[1.5, 0], victims=["aude", "wulf"])


@pytest.mark.parametrize("kind", FIELDS)
def test_the_toolbox_on_unknown_fighters_changes_nothing_that_a_player_receives(daemon, undisturbed, kind):
    table, tool = set_table(daemon, True), {"values": {"name": "Curse", "kind": kind, "level": 50, "ob": -5}}
    done(table.ask("save_tool", envelope=tool))
    done(table.ask("use_tool", envelope=tool, shown=["prowler", "warder"]))
    assert all_that_ana_gets(table) == undisturbed[True]


@pytest.mark.parametrize("generous", [False, True])
@pytest.mark.parametrize("bearer", ["aude", "wulf"])
def test_a_secret_effect_changes_nothing_that_a_player_receives(daemon, undisturbed, bearer, generous):
    table = set_table(daemon, generous)
    table.do("effect", bearer, name="Curse", resistance=-30, rounds=1, secret=True)
    table.do("effect", bearer, name="Doom", resistance=-5, secret=True)
    assert all_that_ana_gets(table) == undisturbed[generous]


def test_what_a_player_receives_names_nobody_unknown(undisturbed):
    for received in undisturbed.values():
        assert "Wulf" in str(received)
        assert not re.search("|".join(UNKNOWN), str(received), re.IGNORECASE)


def test_the_same_deed_in_plain_sight_is_noticed(daemon, undisturbed):
    table = set_table(daemon, False)
    table.do("go_prone", "wulf")
    assert all_that_ana_gets(table) != undisturbed[False]


def guesses(key):
    """Yield an intent and a form's values for each place in which a player can write an id."""
    for verb, kind in VERBS.items():
        for field in kind.fighter_fields:
            action = {"do": verb, "by": "aude"}
            yield {"type": "act", "action": action | {field: key}}, {}
            yield {"type": "act", "action": action | {field: key}}, {"hits": "many"}
            yield {"type": "act", "action": action}, {f"{field}.{key}": 5}
    yield {"type": "act", "action": {"do": "group"}}, {f"joins.{key}": True, f"target.{key}": "aude"}
    yield {"type": "act", "action": {"do": "group"}}, {"joins.aude": True, "target.aude": key}
    yield {"type": "group", "actions": [{"do": "attack", "by": "aude", "target": key}]}, {}
    yield {"type": "equip", "tokens": [key]}, {}
    yield {"type": "equip", "tokens": ["aude"]}, {"mount": key}
    yield {"type": "overlay", "token": key}, {}
    yield {"type": "overlay", "token": key, "path": [[3, 3]]}, {}
    yield {"type": "overlay", "token": "aude", "target": key}, {}
    for name in WINDOWS:
        yield {"type": "view", "name": name, "token": key, "tokens": [key], "subject": key}, {}
        yield {"type": "view", "name": name, "token": "aude", "target": key}, {}


@pytest.mark.parametrize("key", ["lurker", "warder"])
def test_a_guessed_id_is_answered_as_one_that_is_not_there(daemon, key):
    table = set_table(daemon, True)

    def answers(id):
        replies = (table.send(table.request(intent, ANA, values=values)) for intent, values in guesses(id))
        return [json.dumps(reply | {"id": None}).replace(id, "?") for reply in replies]

    real, invented = answers(key), answers("nobody_at_all")
    table.close()
    assert real == invented
    assert "not on the scene" in real[3] + real[4] + real[5]
