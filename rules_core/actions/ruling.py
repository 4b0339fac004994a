"""GM-1: what the GM's own actions share."""

from functools import partial

from rules_core.actions.action import Action, Ready
from rules_core.book.reading import BadData
from rules_core.fight import Fight, refusal
from rules_core.state.sheet import Sheet


class Ruling(Action, frozen=True):
    """An action of the GM's. It costs nothing, and no fighter's state forbids it."""

    gm_only = True
    needs_actor = False
    shown_as = None

    def check(self, fight: Fight) -> None:
        """Refuses it if it means nothing."""

    def apply(self, fight: Fight) -> None:
        raise NotImplementedError

    def prepare(self, fight: Fight) -> Ready:
        self.check(fight)
        return Ready(partial(self.apply, fight))


def require_known_gear(fight: Fight, sheet: Sheet) -> None:
    try:
        fight.rules.check(sheet)
    except BadData as error:
        raise refusal("GM-1", "bad_sheet", text=str(error)) from None
