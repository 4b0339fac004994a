"""A battle on a real daemon: pairs of warriors, who fight on for ever because the GM heals those who cannot."""

import json
import time
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from benchmark.measure import Timings
from rules_core import Rulebook
from testkit.client import GM, Client, done
from testkit.json_types import JsonObject
from testkit.process import Daemon

PRESETS = {"franks": "frankish_warrior", "danes": "viking_raider"}
PLAYERS = 4
FILES = 10  # pairs abreast, 3 m apart; their ranks are 8 m apart
PATIENCE = 600  # seconds


def in_ranks(number: int, fighters: int) -> tuple[float, float]:
    pair, back = divmod(number, 2)
    return 3 * (pair % FILES), 8 * (pair // FILES) + 1.5 * back


def hear_reply(table: Client) -> tuple[JsonObject, float]:
    """Return the reply, and when its last byte came. Only then is anything decoded, and any delivery written."""
    frames = []
    while not (frame := str(table.socket.recv(PATIENCE))).startswith(('{"type":"reply"', '{"type":"error"')):
        frames.append(frame)
    end = time.perf_counter()
    for message in map(json.loads, frames):
        if message["type"] == "delivery":
            table.write(message)
    return json.loads(frame), end


class Battle:
    """So many fighters in pairs, on a real daemon. With `tables`, each fighter's weapon is read on one of them."""

    def __init__(self, daemon: Daemon, fighters: int, tables: Sequence[str] = ()) -> None:
        self.table, self.actions, self.last_request = Client(daemon), 0, ""
        self.table.connect()
        self.sheets: dict[str, dict[str, Any]] = {}
        self.foes: dict[str, str] = {}
        for number in range(fighters):
            (pair, back), key = divmod(number, 2), f"fighter{number:09}"  # as long as Foundry's ids
            side = list(PRESETS)[back]
            self.foes[key] = f"fighter{number ^ 1:09}"
            self.sheets[key] = sheet = msgspec.to_builtins(Rulebook.standard().presets[PRESETS[side]].sheet)
            if tables:
                sheet["own"] = {sheet["weapon"]: {"table": tables[number % len(tables)]}}
            owners = [f"player{pair}"] if not back and pair < PLAYERS else []
            self.table.enlist(key, *in_ranks(number, fighters), 180 * back, side, sheet, owners=owners)
        for key, foe in self.foes.items():
            self.table.do("stance", key, foe, parry=20)

    def ask(self, intent: dict[str, Any], sender: dict[str, Any] = GM) -> tuple[dict[str, Any], float]:
        """Return the reply, and the time from sending the request to holding the reply's last byte."""
        self.last_request = json.dumps(self.table.request(intent, sender))
        start = time.perf_counter()
        self.table.socket.send(self.last_request)
        reply, end = hear_reply(self.table)
        self.table.cards.clear()
        self.actions += 1
        return reply, end - start

    def next_round(self) -> float:
        self.table.combat, self.table.round = "combat", self.table.round + 1
        reply, seconds = self.ask({"type": "sync"})
        done(reply)
        return seconds

    def blows(self) -> Iterator[float]:
        """Everyone attacks once. An attack that is refused is not timed."""
        for key, foe in self.foes.items():
            reply, seconds = self.ask({"type": "act", "action": {"do": "attack", "by": key, "target": foe}})
            if reply["status"] == "done":
                yield seconds
            else:
                self.actions -= 1
                self.restore(key)

    def restore(self, key: str) -> None:
        sheet = self.sheets[key]
        whole = {"heal": True, "remove": ["prone", "downed"], "weapon": sheet["weapon"], "shield": sheet["shield"]}
        done(self.ask({"type": "act", "action": {"do": "adjust", "by": key, **whole}})[0])

    def attacks(self) -> Timings:
        while True:
            self.next_round()
            yield from self.blows()

    def rounds(self) -> Timings:
        while True:
            yield self.next_round()
            list(self.blows())
