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
        self._urged: dict[str, tuple[Token, object]] = {}
        self.measured = False  # it has had full facts
        self.fresh = False  # and has not been compared since

    def absorb(self, facts: Facts) -> None:
        gone = self.tokens.keys() - {token.id for token in facts.tokens} if facts.full else facts.gone
        for key in gone:
            self._lift(key)
        for token in facts.tokens:
            self._lift(token.id)
            self.tokens[token.id] = token
            if token.path:
                self._urged.pop(token.id, None)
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

    def urge(self, token: Token, corrections: object) -> bool:
        """Whether to send these corrections. Not if they just had no effect, as when a system stops hits at 0: each
        delivery refreshes the windows, whose requests would bring another."""
        last = self._urged.pop(token.id, None)
        if not corrections:
            return False
        self._urged[token.id] = token, corrections
        if last == (token, corrections):
            return False
        self.doubt(token.id)  # if the module cannot write them, its facts will not change
        return True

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
