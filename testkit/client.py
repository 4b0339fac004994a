"""The least module that docs/protocol.md allows: one GM's tab, and one scene's documents."""

import copy
import itertools
import json
import uuid
from collections.abc import Iterable
from typing import Any

from bridge.install import package
from testkit.json_types import JsonObject
from testkit.transport import Connection, Transport

GM: JsonObject = {"id": "gm", "gm": True, "name": "Gisela"}
ANA: JsonObject = {"id": "ana", "name": "Ana"}
BEN: JsonObject = {"id": "ben", "name": "Ben"}
ASPECTS = {"x": "position", "y": "position", "path": "position", "values": "hits", "items": "sheet"}
ASPECTS |= {"actor": "link", "linked": "link", "level": "elevation"}


class Client:
    """A GM's tab, connected to a daemon in this process or in its own.

    `tokens` are the scene's facts. `states`, `cards` and `round` are what deliveries wrote.
    """

    socket: Connection  # from `connect` on

    def __init__(self, daemon: Transport, world: str | None = None, **hello: object) -> None:
        self.daemon, self.world, self.greeting = daemon, world or uuid.uuid4().hex, hello
        self.token = daemon.token_for()
        self.scene, self.round, self.mark, self.ids = "field", 0, "", itertools.count(1)
        self.combat: str | None = None
        self.turn = 0  # in `turns`
        self.round_author: JsonObject | None = None
        self.settings: JsonObject = {}
        self.tokens: dict[str, JsonObject] = {}
        self.states: dict[str, JsonObject] = {}
        self.cards: dict[str, JsonObject] = {}
        self.shows: list[JsonObject] = []
        self._changed: dict[str, None] = {}  # token ids, in order
        self._turns_told: list[str] = []
        self._measured: str | None = None  # the scene whose full facts the daemon has

    # The connection

    def connect(self) -> JsonObject:
        """Connect afresh, write any pending deliveries, and return the daemon's answer to hello."""
        self.close()
        self.socket = self.daemon.connect()
        return self.hello()

    def hello(self, **fields: object) -> JsonObject:
        hello = {"protocol": 1, "version": package.version(), "token": self.token, "world": self.world}
        return self._admitted(
            self.say("hello", **hello | {"mark": self.mark, "user": "Gisela"} | self.greeting | fields)
        )

    def settle(self, choice: str) -> JsonObject:
        return self._admitted(self.say("settle", choice=choice))

    def _admitted(self, answer: JsonObject) -> JsonObject:
        self._measured = None
        for _ in range(answer.get("pending", 0)):
            self.write(self.hear())
        return answer

    def close(self) -> None:
        if hasattr(self, "socket"):
            self.socket.close()

    def hear(self, timeout: float = 10) -> JsonObject:
        """Wait for the daemon's next message."""
        message: JsonObject = json.loads(self.socket.recv(timeout))
        return message

    def say(self, type: str, /, **fields: object) -> JsonObject:
        """Send a message, and return the next one heard."""
        self.socket.send(json.dumps({"type": type, **fields}))
        return self.hear()

    # The scene

    def put(
        self, id: str, x: float | None = None, y: float | None = None, facing: float | None = None, **fields: object
    ) -> None:
        """Create a token or change it. Until it has had an `edit`, its facts name no authors."""
        token = self.tokens.setdefault(id, {"id": id, "name": id.title(), "place": {}, "combatant": True})
        token["place"] |= {name: at for name, at in (("x", x), ("y", y), ("facing", facing)) if at is not None}
        token |= fields
        self._changed[id] = None

    def edit(self, user: JsonObject | None, id: str, **fields: Any) -> None:
        """Change a token, or these fields of its place, as a user. With None, no GM's tab saw who."""
        token = self.tokens[id]
        authors = dict(token.get("authors", {}))
        for aspect in {ASPECTS.get(field, field) for field in fields}:
            authors.pop(aspect, None)
            if user:
                authors[aspect] = user | {"change": next(self.ids)}
        place = {
            field: fields.pop(field) for field in ("x", "y", "facing", "elevation", "size", "level") if field in fields
        }
        self.put(id, place=token["place"] | place, authors=authors, **fields)

    def delete(self, id: str) -> None:
        del self.tokens[id]
        self.states.pop(id, None)
        self._changed[id] = None

    def facts(self) -> JsonObject:
        """Return what has changed in the scene since it was last measured."""
        full = self._measured != self.scene
        tokens = [dict(self.tokens[id]) for id in (self.tokens if full else self._changed) if id in self.tokens]
        gone = [id for id in self._changed if id not in self.tokens]
        for token in tokens:
            self.tokens[token["id"]].pop("path", None)
        self._changed, self._measured = {}, self.scene
        facts = {"scene": self.scene, "full": full, "tokens": tokens, "gone": gone}
        order, self._turns_told = self._turns_told, self.turns
        turns = {"turn": self.whose_turn, "turns": self._turns_told if full or order != self._turns_told else None}
        return facts | {"combat": self.combat, "round": self.round, "round_author": self.round_author} | turns

    @property
    def turns(self) -> list[str]:
        """The tracker's tokens, by initiative."""
        combatants = sorted(id for id, token in self.tokens.items() if self.combat and token.get("combatant"))
        return sorted(combatants, key=lambda id: -(self.states.get(id, {}).get("initiative") or -1000))

    @property
    def whose_turn(self) -> str | None:
        return next(iter(self.turns[self.turn :]), None)

    def write(self, delivery: JsonObject) -> None:
        """Apply a delivery to the documents."""
        for state in (each for each in delivery["tokens"] if each["id"] in self.tokens):
            id = state["id"]
            self.states[id] = {name: state[name] for name in ("badge", "statuses", "initiative", "defeated")}
            fields = {name: state[name] for name in ("place", "hidden", "disposition") if state.get(name) is not None}
            if state["hidden"] is not None:
                self.put(id, hidden_in_tracker=state["hidden"])
            if state["hidden_in_tracker"] is not None:
                self.put(id, hidden_in_tracker=state["hidden_in_tracker"])
            fields |= state["link"] or {}
            for write in state["writes"]:
                if self.tokens[id]["values"][write["path"]] == write["from"]:
                    fields["values"] = self.tokens[id]["values"] | {write["path"]: write["to"]}
            if "authors" in self.tokens[id]:
                self.edit(GM, id, **{name: value for name, value in fields.items() if name != "place"})
            if fields:
                self.put(id, **fields)
        if delivery["round"] is not None:
            self.round, self.turn = delivery["round"], 0
        if delivery["turn"] in self.tokens:
            self.turn = self.turns.index(delivery["turn"])
        for card in delivery["cards"]:
            self.cards.setdefault(card["id"], card | {"struck": False})
        for revision in delivery["revisions"]:
            self.cards.get(revision["id"], {}).update(revision)
        self.mark = delivery["mark"]

    def documents(self) -> JsonObject:
        """Return a copy of the world, to compare or to `restore`."""
        names = ("tokens", "states", "cards", "combat", "round", "mark")
        return copy.deepcopy({name: getattr(self, name) for name in names})

    def seen(self) -> JsonObject:
        """Return what users see of the documents: no mark and no id."""
        documents = self.documents()
        for card in (cards := list(documents["cards"].values())):
            for each in (card, *card["buttons"]):
                del each["id"]
        return documents | {"cards": cards, "mark": None}

    def restore(self, documents: JsonObject) -> None:
        vars(self).update(copy.deepcopy(documents))

    # Requests

    def request(self, intent: JsonObject, sender: JsonObject = GM, **fields: object) -> JsonObject:
        """Build a request, with the scene's latest facts."""
        request = {"type": "request", "id": f"r{next(self.ids)}", "mark": self.mark, "sender": sender}
        return request | {"settings": self.settings, "facts": self.facts(), "intent": intent} | fields

    def send(self, request: JsonObject | str | bytes) -> JsonObject:
        """Send a request, write any delivery, and return the reply or error."""
        self.socket.send(request if isinstance(request, str | bytes) else json.dumps(request))
        while (message := self.hear())["type"] not in ("reply", "error"):
            self.write(message) if message["type"] == "delivery" else self.shows.append(message)
        if message["type"] == "error":
            self._measured = None
        return message

    def ask(
        self, type: str, sender: JsonObject = GM, envelope: JsonObject | None = None, **fields: object
    ) -> JsonObject:
        """Send an intent with these fields. `envelope` adds fields to the request around it."""
        return self.send(self.request({"type": type, **fields}, sender, **envelope or {}))

    def act(
        self,
        do: str,
        by: str | None = None,
        target: str | None = None,
        sender: JsonObject = GM,
        envelope: JsonObject | None = None,
        **fields: object,
    ) -> JsonObject:
        action = {"do": do} | {name: id for name, id in (("by", by), ("target", target)) if id} | fields
        return self.ask("act", sender, envelope, action=action)

    def do(self, *arguments: Any, **fields: Any) -> JsonObject:
        """Call `act`, and fail unless the action is done."""
        return done(self.act(*arguments, **fields))

    def sync(self, sender: JsonObject = GM) -> JsonObject:
        return done(self.ask("sync", sender))

    def view(self, name: str, sender: JsonObject = GM, **fields: Any) -> JsonObject:
        view: JsonObject = done(self.ask("view", sender, name=name, **fields))["view"]
        return view

    def enlist(
        self, id: str, x: float, y: float, facing: float, side: str, sheet: JsonObject, **fields: object
    ) -> None:
        """Create a token, and give it a side and a sheet."""
        self.put(id, x, y, facing, **fields)
        done(self.ask("equip", tokens=[id], side=side, sheet=sheet))

    def next_round(self, user: JsonObject | None = None) -> None:
        self.combat, self.round, self.round_author = self.combat or "combat", self.round + 1, user
        self.turn = 0
        self.sync()

    def end_combat(self) -> None:
        self.combat, self.round = None, 0
        self.sync()

    def roll(self, reply: JsonObject, dice: Iterable[int], sender: JsonObject = GM) -> JsonObject:
        """Type the dice that an action asks for; the daemon rolls any that it still wants after those."""
        dice = list(dice)
        while reply.get("status") == "waiting" and reply["open"]:
            typed = dice.pop(0) if dice else None
            reply = self.ask("answer", sender, question=reply["open"]["subject"], answer=typed)
        assert not dice, reply
        return reply

    def throw(self, do: str, by: str, target: str | None, dice: Iterable[int], **fields: Any) -> JsonObject:
        """Do an action as the GM, with these dice."""
        return done(self.roll(self.act(do, by, target, envelope={"real_dice": True}, **fields), dice))

    @property
    def last_card(self) -> JsonObject:
        return next(reversed(self.cards.values()))

    def hits(self, id: str) -> int:
        hits: int = self.states[id]["badge"]["hits"][0]
        return hits


def done(reply: JsonObject) -> JsonObject:
    """Return the reply, or fail unless its status is "done"."""
    assert reply.get("status") == "done", reply
    return reply


SWORDSMAN: JsonObject = {"hits": 1000, "weapon": "spatha", "skills": {"long_blades": [10, 60], "awareness": [10, 200]}}


def duel(table: Client, **sheet: object) -> Client:
    """Start a first round in which Ana's Aude faces the GM's Wulf, within reach."""
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | sheet, owners=["ana"])
    table.enlist("wulf", 0, 1.5, 180, "danes", SWORDSMAN | sheet)
    table.next_round()
    return table
