"""A battle of any size on a daemon, and the requests that open each of its windows."""

import hashlib
import json
import math
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from benchmark.battle import PLAYERS, PRESETS, hear_reply, in_ranks
from benchmark.measure import Timings
from bridge.daemon.request_checks import PLAYER_REQUESTS
from bridge.play.intents.view import WINDOWS
from bridge.protocol.intents import MOST_IN_GROUP
from bridge.tables import store
from rules_core import Rulebook
from testkit.client import GM, Client, done
from testkit.json_types import JsonObject
from testkit.setup_window import nodes
from testkit.transport import Transport

PLAYER: JsonObject = {"id": "player0", "name": "Player"}
SHEETS = [Rulebook.standard().presets[key].sheet for key in PRESETS.values()]
CROWD = 20  # metres: the side of the square that holds a crowd, however many it is
TRIES = 100  # attacks, for one whose card has a certain button
ON_ALL = ("panel", "presets", "sheet", "toolbox")  # the windows that open on the selection

Spot = Callable[[int, int], tuple[float, float]]


def token_id(number: int) -> str:
    """As Foundry's: sixteen characters, in no order."""
    return hashlib.blake2b(str(number).encode(), digest_size=8).hexdigest()


def in_a_crowd(number: int, fighters: int) -> tuple[float, float]:
    abreast = math.ceil(math.sqrt(fighters))
    return CROWD * (number % abreast) / abreast, CROWD * (number // abreast) / abreast


def import_a_critical_table(data: Path) -> None:
    """Only an imported table's entries can be corrected."""
    store.save(data, "critical", "slash", replace(Rulebook.standard().tables.critical["slash"], source="benchmark.csv"))


class Host:
    """So many tokens in a world of their own, in pairs of a Frank and a Dane. The players' Franks act last."""

    def __init__(self, daemon: Transport, fighters: int, spot: Spot = in_ranks) -> None:
        self.table, self.keys = Client(daemon), [token_id(number) for number in range(fighters)]
        self.table.connect()
        self.party = self.keys[: 2 * PLAYERS : 2]
        for number, key in enumerate(self.keys):
            owners = [f"player{number // 2}"] if key in self.party else []
            self.table.put(
                key, *spot(number, fighters), 180 * (number % 2), owners=owners, name=f"Warrior {number + 1}"
            )
        self.ask({"type": "sync"})

    def send(self, intent: JsonObject, sender: JsonObject = GM, **fields: object) -> float:
        """Send a request, and return when."""
        if sender is not GM:
            time.sleep(1 / PLAYER_REQUESTS)
        frame = json.dumps(self.table.request(intent, sender, **fields))
        start = time.perf_counter()
        self.table.socket.send(frame)
        return start

    def hear(self) -> tuple[JsonObject, float]:
        """Return the reply, which must be no refusal, and when its last byte came."""
        reply, end = hear_reply(self.table)
        assert reply.get("status") in ("done", "waiting"), reply
        return reply, end

    def ask(self, intent: JsonObject, sender: JsonObject = GM, **fields: object) -> tuple[JsonObject, float]:
        """Return the reply, and the seconds that it took."""
        start = self.send(intent, sender, **fields)
        reply, end = self.hear()
        return reply, end - start

    def repeating(self, intent: JsonObject, sender: JsonObject = GM) -> Timings:
        while True:
            yield self.ask(intent, sender)[1]

    def arm(self) -> None:
        self.ask({"type": "equip", "tokens": self.keys[::2], "side": "franks", "preset": PRESETS["franks"]})
        self.ask({"type": "equip", "tokens": self.keys[1::2], "side": "danes", "preset": PRESETS["danes"]})
        self.ask({"type": "equip", "tokens": self.party, "sheet": {"quickness": -50, "hits": 1000}})

    def next_round(self) -> float:
        self.table.combat, self.table.round, self.table.turn = "combat", self.table.round + 1, 0
        seconds = self.ask({"type": "sync"})[1]
        self.ask({"type": "sync"})  # the tracker's new order
        return seconds

    def trade_blows(self, **fields: object) -> None:
        """Everyone who can attacks the other of its pair."""
        blows = ({"do": "attack", "by": key, "target": self.keys[at ^ 1]} | fields for at, key in enumerate(self.keys))
        while group := list(islice(blows, MOST_IN_GROUP)):
            done(self.ask({"type": "group", "actions": group})[0])

    def heal(self) -> None:
        whole = {"do": "adjust", "heal": True, "remove": ["prone", "downed"]}
        gear = ({"weapon": sheet.weapon, "shield": sheet.shield} for sheet in cycle(SHEETS))
        self.ask({"type": "group", "actions": [whole | {"by": key} | next(gear) for key in self.keys]})

    def end_fight(self) -> None:
        self.ask({"type": "act", "action": {"do": "end_fight"}})

    def look(self, name: str, **fields: object) -> JsonObject:
        """Return the request for a window, on the first fighter and its foe, with every token selected."""
        selected = {"tokens": self.keys} if name in ON_ALL else {}
        return {"type": "view", "name": name, "token": self.keys[0], "target": self.keys[1]} | selected | fields

    def tabs(self, name: str, sender: JsonObject = GM, **fields: object) -> Iterator[tuple[str, JsonObject]]:
        """Yield a label and the request for each tab of a window, if it has anything to show."""
        if view := self.ask(look := self.look(name, **fields), sender)[0]["view"]:
            tabs = [(node["id"], tab["id"]) for node in nodes(view, "tabs") for tab in node["children"]]
            yield from ((f"{name}, {tab}", look | {"state": {"tabs": {id: tab}}}) for id, tab in tabs)
            if not tabs:
                yield name, look

    def windows(self) -> Iterator[tuple[str, JsonObject, JsonObject]]:
        """Fight a battle, and yield a label, a request and its sender for each window, when it has most to show.

        It fails if one of the daemon's windows never had anything.
        """
        unseen = set(WINDOWS)

        def opened(
            name: str, sender: JsonObject = GM, **fields: object
        ) -> Iterator[tuple[str, JsonObject, JsonObject]]:
            for label, look in self.tabs(name, sender, **fields):
                unseen.discard(name)
                yield label + ("" if sender is GM else ", a player's"), look, sender

        self.arm()
        self.next_round()
        yield from opened("npcs")
        yield from opened("reminder", PLAYER)
        self.trade_blows()
        for name, subject in self.subjects():
            yield from opened(name, subject=subject)
        self.next_round()
        for name in (name for name in WINDOWS if name != "npcs"):
            yield from opened(name)
        for name in ("panel", "report", "chronicle"):
            yield from opened(name, PLAYER, tokens=self.keys[:1])
        self.table.round += 5
        yield from opened("tracker")
        self.table.round -= 5
        self.end_fight()
        yield from opened("aftermath")
        assert not unseen, f"The benchmark does not open: {sorted(unseen)}"

    def subjects(self) -> Iterator[tuple[str, str]]:
        """Yield the windows that are about a question or a card's button, each with one."""
        attack = {"do": "attack", "by": self.keys[0], "target": self.keys[1], "force": True}
        for name in ("options", "reading"):
            buttons = (key for _ in range(TRIES) for key in self.buttons_after(attack))
            yield name, next(key for key in buttons if self.ask(self.look(name, subject=key))[0]["view"])
        question = self.ask({"type": "act", "action": attack}, real_dice=True)[0]["open"]["subject"]
        yield "question", question
        self.ask({"type": "cancel", "question": question})

    def buttons_after(self, action: JsonObject) -> list[str]:
        """Do an action, and return the buttons of the latest cards."""
        self.ask({"type": "act", "action": action})
        ledgers = self.ask(self.look("gm", state={"tabs": {"gm": "ledgers"}}))[0]["view"]
        return [key for each in nodes(ledgers, "button") if (key := each.get("intent", {}).get("button"))]
