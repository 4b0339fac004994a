"""One Foundry world: its fights, its mark, and the promise that a request is applied once."""

import hashlib
from collections.abc import Iterator

from msgspec import Raw, Struct, json

from bridge.daemon.exchange import Exchange
from bridge.daemon.fight import Books, Fight
from bridge.daemon.journal import Journal, Receipt
from bridge.daemon.store import Store, encode
from bridge.protocol.facts import Token
from bridge.protocol.inbound import Remedy, Request
from bridge.protocol.outbound import Delivery, Reply

HEAD = "head"


class Head(Struct, frozen=True):
    """The last delivery. No request is served until it is written, so it is the only one that can be missing."""

    seq: int = 0
    mark: str = ""
    follows: str = ""  # the mark that the world had before
    entry: int = 0


in_order = json.Encoder(order="sorted").encode


def digest(request: Request) -> bytes:
    """Of what is asked. The facts are no part of it: they are measured again each time."""
    body = in_order((request.facts.scene, request.intent, request.values))
    return hashlib.blake2b(body, digest_size=12).digest()


class World:
    def __init__(self, journal: Journal, id: str) -> None:
        self.id, self._journal = id, journal
        self.store = Store(journal, id)
        self.head = self.store.get(HEAD, Head) or Head()
        self.typists: set[str] = set()
        self._fights: dict[str, Fight] = {}

    def fight(self, scene: str) -> Fight:
        if scene not in self._fights:
            self._fights[scene] = Fight(self.store, scene, self._actor_changed)
        return self._fights[scene]

    def forget(self) -> None:
        """Go back to what is committed, and wait for full facts."""
        self.store.roll_back()
        self._fights.clear()

    def fits(self, mark: str) -> bool:
        return mark in (self.head.mark, self.head.follows)

    def last_delivery(self) -> Raw:
        return Raw(self._journal.delivery(self.head.entry))

    def receipt(self, user: str, request: str) -> Receipt | None:
        return self._journal.receipt(self.id, user, request)

    def commit(self, exchange: Exchange, reply: Reply | None) -> Raw | None:
        """Journal all that came of a request, and give its delivery. With `reply`, its id is used up."""
        request = exchange.request
        seq, mark = self._next_mark(f"{request.sender.id}\n{request.id}")
        delivery = exchange.delivery(seq, mark)
        exchange.fight.save_books()
        receipt = Receipt(request.sender.id, request.id, digest(request), encode(reply)) if reply else None
        if delivery:
            return self._deliver(delivery, self.head.mark, receipt)
        if self.store.changed:
            self.store.commit(receipt, None, None)
        return None

    def remedies(self, mark: str) -> Iterator[Remedy]:
        if mark and self._journal.knows(mark):
            yield "rewind"
        if self.head.seq:
            yield "update"
        yield "afresh"

    def settle(self, remedy: Remedy, mark: str) -> None:
        """Accept a world whose mark did not fit. This is one more entry: nothing in the journal is lost."""
        self.forget()
        store = self.store
        if remedy == "update":
            for key in store.under("fight/"):
                books = store.get(key, Books) or Books()
                books.overwrite = True
                store.put(key, books)
        else:
            store.become((self._journal.values_at(mark) or {}) if remedy == "rewind" else {})
        self._deliver(Delivery(*self._next_mark(f"{remedy}\n{mark}")), mark, None)

    def _next_mark(self, cause: str) -> tuple[int, str]:
        seq, source = self.head.seq + 1, f"{self.id}\n{self.head.mark}\n{cause}"
        return seq, f"{seq}.{hashlib.blake2b(source.encode(), digest_size=6).hexdigest()}"

    def _deliver(self, delivery: Delivery, follows: str, receipt: Receipt | None) -> Raw:
        head, encoded = Head(delivery.seq, delivery.mark, follows, self._journal.next_id), encode(delivery)
        self.store.put(HEAD, head)
        self.store.commit(receipt, head.mark, encoded)
        self.head = head
        return Raw(encoded)

    def _actor_changed(self, scene: str, token: Token) -> None:
        for fight in self._fights.values():
            for key in fight.board.linked.get(token.actor or "", ()):
                if (fight.scene, key) != (scene, token.id):
                    fight.board.doubt(key)
