"""The least module that docs/protocol.md allows: one GM's tab, and one scene's documents."""

import copy
import itertools
import json
import uuid

from bridge.install import package

GM = {"id": "gm", "gm": True, "name": "Gisela"}
ANA = {"id": "ana", "name": "Ana"}
BEN = {"id": "ben", "name": "Ben"}


class Client:
    """`tokens` are the scene's facts. `states`, `cards` and `round` are what deliveries wrote."""

    def __init__(self, daemon, world=None, **hello):
        self.daemon, self.world, self.greeting = daemon, world or uuid.uuid4().hex, hello
        self.token, self.socket = daemon.token_for(), None
        self.scene, self.combat, self.round, self.mark, self.settings = "field", None, 0, "", {}
        self.tokens, self.states, self.cards, self.shows = {}, {}, {}, []
        self._changed, self._measured, self.ids = {}, None, itertools.count(1)

    # The connection

    def connect(self):
        """The daemon's answer to hello. Pending deliveries are written."""
        self.close()
        self.socket = self.daemon.connect()
        return self.hello()

    def hello(self, **fields):
        hello = {"protocol": 1, "version": package.version(), "token": self.token, "world": self.world}
        return self._admitted(
            self.say("hello", **hello | {"mark": self.mark, "user": "Gisela"} | self.greeting | fields)
        )

    def settle(self, choice):
        return self._admitted(self.say("settle", choice=choice))

    def _admitted(self, answer):
        self._measured = None
        for _ in range(answer.get("pending", 0)):
            self.write(self.hear())
        return answer

    def close(self):
        if self.socket:
            self.socket.close()

    def hear(self, timeout=10):
        return json.loads(self.socket.recv(timeout))

    def say(self, type, /, **fields):
        self.socket.send(json.dumps({"type": type, **fields}))
        return self.hear()

    # The scene

    def put(self, id, x=None, y=None, facing=None, **fields):
        """Create a token or change it."""
        token = self.tokens.setdefault(id, {"id": id, "name": id.title(), "place": {}, "combatant": True})
        token["place"] |= {name: at for name, at in (("x", x), ("y", y), ("facing", facing)) if at is not None}
        token |= fields
        self._changed[id] = None

    def delete(self, id):
        del self.tokens[id]
        self.states.pop(id, None)
        self._changed[id] = None

    def facts(self):
        full = self._measured != self.scene
        tokens = [dict(self.tokens[id]) for id in (self.tokens if full else self._changed) if id in self.tokens]
        gone = [id for id in self._changed if id not in self.tokens]
        for token in tokens:
            self.tokens[token["id"]].pop("path", None)
        self._changed, self._measured = {}, self.scene
        facts = {"scene": self.scene, "full": full, "tokens": tokens, "gone": gone}
        return facts | {"combat": self.combat, "round": self.round}

    def write(self, delivery):
        for state in (each for each in delivery["tokens"] if each["id"] in self.tokens):
            id = state["id"]
            self.states[id] = {name: state[name] for name in ("badge", "statuses", "initiative", "defeated")}
            if state["place"] is not None:
                self.put(id, place=state["place"])
            if state["hidden"] is not None:
                self.put(id, hidden=state["hidden"])
            for write in state["writes"]:
                if self.tokens[id]["values"][write["path"]] == write["from"]:
                    self.put(id, values={write["path"]: write["to"]})
        if delivery["round"] is not None:
            self.round = delivery["round"]
        for card in delivery["cards"]:
            self.cards.setdefault(card["id"], card | {"struck": False})
        for revision in delivery["revisions"]:
            self.cards.get(revision["id"], {}).update(revision)
        self.mark = delivery["mark"]

    def documents(self):
        """A copy of the world, to compare or to `restore`."""
        names = ("tokens", "states", "cards", "combat", "round", "mark")
        return copy.deepcopy({name: getattr(self, name) for name in names})

    def seen(self):
        """What users see of the documents: no mark and no id."""
        documents = self.documents()
        for card in (cards := list(documents["cards"].values())):
            for each in (card, *card["buttons"]):
                del each["id"]
        return documents | {"cards": cards, "mark": None}

    def restore(self, documents):
        vars(self).update(copy.deepcopy(documents))

    # Requests

    def request(self, intent, sender=GM, **fields):
        request = {"type": "request", "id": f"r{next(self.ids)}", "mark": self.mark, "sender": sender}
        return request | {"settings": self.settings, "facts": self.facts(), "intent": intent} | fields

    def send(self, request):
        """Its reply or error, once any delivery is written."""
        self.socket.send(request if isinstance(request, str | bytes) else json.dumps(request))
        while (message := self.hear())["type"] not in ("reply", "error"):
            self.write(message) if message["type"] == "delivery" else self.shows.append(message)
        if message["type"] == "error":
            self._measured = None
        return message

    def ask(self, type, sender=GM, envelope=None, **fields):
        return self.send(self.request({"type": type, **fields}, sender, **envelope or {}))

    def act(self, do, by=None, target=None, sender=GM, envelope=None, **fields):
        action = {"do": do} | {name: id for name, id in (("by", by), ("target", target)) if id} | fields
        return self.ask("act", sender, envelope, action=action)

    def do(self, *arguments, **fields):
        return done(self.act(*arguments, **fields))

    def sync(self, sender=GM):
        return done(self.ask("sync", sender))

    def view(self, name, sender=GM, **fields):
        return done(self.ask("view", sender, name=name, **fields))["view"]

    def enlist(self, id, x, y, facing, side, sheet, **fields):
        self.put(id, x, y, facing, **fields)
        done(self.ask("equip", tokens=[id], side=side, sheet=sheet))

    def next_round(self):
        self.combat, self.round = self.combat or "combat", self.round + 1
        self.sync()

    def roll(self, reply, dice, sender=GM):
        """Type the dice that an action asks for; the daemon rolls any that it still wants after those."""
        dice = list(dice)
        while reply.get("status") == "waiting" and reply["open"]:
            typed = dice.pop(0) if dice else None
            reply = self.ask("answer", sender, question=reply["open"]["subject"], answer=typed)
        assert not dice, reply
        return reply

    def throw(self, do, by, target, dice, **fields):
        """The GM's action, with these dice."""
        return done(self.roll(self.act(do, by, target, envelope={"real_dice": True}, **fields), dice))

    @property
    def last_card(self):
        return next(reversed(self.cards.values()))

    def hits(self, id):
        return self.states[id]["badge"]["hits"][0]


def done(reply):
    assert reply.get("status") == "done", reply
    return reply


SWORDSMAN = {"hits": 1000, "weapon": "spatha", "skills": {"long_blades": [10, 60], "awareness": [10, 200]}}


def duel(table, **sheet):
    """Ana's Aude faces the GM's Wulf, within reach, as the first round starts."""
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN | sheet, owners=["ana"])
    table.enlist("wulf", 0, 1.5, 180, "danes", SWORDSMAN | sheet)
    table.next_round()
    return table
