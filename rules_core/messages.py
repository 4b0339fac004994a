"""What the rules say while resolving: events, choices, refusals and questions.

Nothing here is in a language. Text is a message key with arguments; the arguments `who` and `foe` are fighters'
ids, `item` is a piece of gear's id, and `metres` a distance.
"""

from typing import Literal

from msgspec.structs import replace

from rules_core.book.tables import Critical, Spot
from rules_core.state.value import Value

Args = dict[str, str | int | float]
Answer = str | int | bool


class Event(Value, frozen=True):
    """Something that happened, told after the roll numbered `after` (from 1; 0 is before any).

    A critical or a fumble brings its `entry`: the table's own words and effects.
    """

    rule: str
    key: str
    args: Args = {}
    after: int = 0
    entry: Critical | None = None
    secret: bool = False


class Option(Value, frozen=True):
    """One possible answer: named by the message `key`, or shown as a table's `entry`."""

    answer: Answer
    key: str = ""
    entry: Critical | None = None


class Choice(Value, frozen=True):
    """A point that the rules settled by default. To amend it, resolve again with the same dice and
    `answers[name]` set to another option. `by` is the fighter whose choice it is, or None for the GM's."""

    rule: str
    name: str
    key: str
    chosen: Answer
    options: tuple[Option, ...]
    by: str | None = None


class Refused(Value, frozen=True):
    """An action that a rule forbids.

    No die was rolled and nothing changed. The GM can override a `forcible` refusal with `force`.
    """

    rule: str
    key: str
    args: Args = {}
    forcible: bool = False


class Question(Value, frozen=True):
    """Resolve again from the start, with the same dice so far and the answer.

    A "die" is one more die of `sides` for the roll `name`, from the fighter `by`. The others are the GM's, and go
    in `answers[name]`: a "choice" among `options`, or a "cell" of an attack table, such as "12BS".
    A die's `args` may hold `earlier_dice`, the number thrown for finished rolls of that name, and for a pair of weapons
    the `blow` (1 or 2) and its `item`.
    One with a `spot` is about a doubtful result there, and its answer is worth remembering.
    """

    kind: Literal["die", "choice", "cell"]
    name: str
    key: str
    args: Args = {}
    options: tuple[Option, ...] = ()
    sides: int = 0
    by: str | None = None
    spot: Spot | None = None

    @property
    def suggestion(self) -> Answer | None:
        """The answer that takes the reading suggested for a doubtful result."""
        if self.kind == "cell":
            return str(self.args.get("suggested", "-"))
        return next((option.answer for option in self.options if option.key == "suggested"), None)


class Interrupted(Exception):
    """Ends a resolution early; `resolve` returns its `outcome`."""

    def __init__(self, outcome: Refused | Question) -> None:
        self.outcome = outcome

    def describe_die(self, args: Args, by: str | None = None) -> None:
        """Add to the arguments of the question, if it asks for a die: anyone's, or only that of the fighter `by`."""
        asked = self.outcome
        if isinstance(asked, Question) and asked.kind == "die" and by in (None, asked.by):
            self.outcome = replace(asked, args=asked.args | args)
