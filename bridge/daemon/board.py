"""A scene as the module last measured it."""

from bridge.protocol.facts import Facts, Token
from rules_core.state.geometry import Wall


class Board:
    """`unread` holds the tokens that the fight has yet to be compared with, each as it was before."""

    def __init__(self) -> None:
        self.tokens: dict[str, Token] = {}
        self.walls: tuple[Wall, ...] = ()
        self.players: set[str] = set()  # the tokens that a player owns
        self.linked: dict[str, set[str]] = {}  # by actor
        self.unread: dict[str, Token | None] = {}
        self.read_under: object = None  # the corrections and rulebook with which its actors were read
        self.measured = False  # it has had full facts
        self.fresh = False  # and has not been compared since

    def absorb(self, facts: Facts) -> None:
        gone = self.tokens.keys() - {token.id for token in facts.tokens} if facts.full else facts.gone
        for key in gone:
            self._lift(key)
        for token in facts.tokens:
            self._lift(token.id)
            self.tokens[token.id] = token
            if token.owners:
                self.players.add(token.id)
            if token.linked and token.actor:
                self.linked.setdefault(token.actor, set()).add(token.id)
        if facts.full or facts.walls is not None:
            self.walls = facts.walls or ()
        if facts.full:
            self.measured = self.fresh = True

    def doubt(self, key: str) -> None:
        """Compare this token again, even if the module reports no change."""
        self.unread.setdefault(key, self.tokens.get(key))

    def owners(self, key: str | None) -> tuple[str, ...]:
        token = self.tokens.get(key or "")
        return token.owners if token else ()

    def owned_by(self, user: str) -> frozenset[str]:
        return frozenset(key for key in self.players if user in self.tokens[key].owners)

    def _lift(self, key: str) -> None:
        self.doubt(key)
        self.players.discard(key)
        if (token := self.tokens.pop(key, None)) and token.actor in self.linked:
            self.linked[token.actor].discard(key)
