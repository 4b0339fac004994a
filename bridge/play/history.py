"""Taking steps back and putting them back, from their stored states: no rule is run again.

Only a step's own share is taken back or put back: whatever else has happened since stays, here or in another scene.
"""

from collections.abc import Iterable
from itertools import takewhile

from msgspec.structs import replace

from bridge.pausing import give_way
from bridge.play.buttons import close_buttons
from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.crediting import owe_experience
from bridge.play.pending import drop_batch, withdraw_all
from bridge.play.state.characters import Character, with_twins_alike
from bridge.play.state.shares import Overtaken, merged, with_share
from bridge.play.state.steps import StateDelta, Step, StepId
from bridge.play.state.ties import with_ties_mended
from bridge.play.steps import make_latest
from rules_core import Encounter, Fighter


class Restoration:
    """The fight as it would be with some steps undone or redone. Nothing changes until `apply`."""

    def __init__(self, context: RequestContext) -> None:
        self.context, self.scene, self.encounter = context, context.scene, context.encounter
        self.changed: list[str] = []
        self.absent: dict[str, Fighter | None] = {}  # those changed whose tokens are deleted

    def go(self, start: StateDelta, end: StateDelta) -> None:
        """Make the change from one side of a step to the other. Raises `Declined` if it no longer has a meaning."""
        give_way()
        scene, present = self.scene, self.encounter.fighters
        keys = [key for each in end.fighters for key in scene.twins(each) if key not in present]
        absent = {key: self.absent[key] if key in self.absent else scene.absent(key) for key in keys}
        before = self.encounter.with_fighters(absent)
        try:
            shares = self._shares(before, start, end)
        except Overtaken as overtaken:
            raise Declined(overtaken.key, name=overtaken.fighter.name) from None
        after, changed = with_twins_alike(before, before.with_fighters(shares), shares, scene.links)
        away = [key for key in changed if key not in scene.board.tokens]
        self.absent |= {key: after.fighters.get(key) for key in away}
        after = after.with_fighters(dict.fromkeys([*away, *(key for key in absent if key not in changed)]))
        after, changed = with_ties_mended(self.encounter, after, changed)
        surroundings = end.scene.with_map_of(after.scene) if end.scene else after.scene
        ground = merged(after.ground, start.ground, end.ground, "summed")
        self.encounter = replace(after, round=end.round, scene=surroundings, ground=ground)
        self.changed += [key for key in changed if key not in away]

    def apply(self, changes: Changes) -> None:
        """Make this the fight, and go on from there. The log must already be as it will be: it tells the round."""
        changes.set_encounter(self.encounter, self.changed)
        for key in self.changed:
            if key not in self.encounter.fighters:
                self.scene.forget(key)
        for key, fighter in self.absent.items():
            self.scene.set_absent(key, fighter) if fighter else self.scene.forget(key)
        self.encounter, self.changed, self.absent = self.context.encounter, [], {}

    def _shares(self, encounter: Encounter, start: StateDelta, end: StateDelta) -> dict[str, Fighter | None]:
        shares: dict[str, Fighter | None] = {}
        for key, wanted in end.fighters.items():
            was, now = start.fighters[key], encounter.fighters.get(key)
            if was and now and wanted:
                shares[key] = with_share(now, was, wanted)
            elif was and now:
                if key in self.scene.links and (self.scene.is_elsewhere(key) or Character.of(now) != Character.of(was)):
                    raise Overtaken(now, "daemon.character_in_use")
                shares |= dict.fromkeys(self.scene.twins(key))
            elif wanted and not was and not now:
                if (character := self.scene.linked_character(key)) and character != Character.of(wanted):
                    wanted = character.on(wanted)  # it has been given another sheet since, elsewhere
                token = self.scene.board.tokens.get(key)
                shares[key] = replace(wanted, place=token.place) if token else wanted
                self.scene.board.mark_dirty(key)  # it may have been hidden or renamed meanwhile
        return shares


def undoing(context: RequestContext, steps: Iterable[Step]) -> Restoration:
    """Return the fight without these steps, the latest first. Raises `Declined`."""
    restoration = Restoration(context)
    for step in steps:
        restoration.go(step.after, step.before)
    return restoration


def redoing(context: RequestContext, steps: Iterable[Step]) -> Restoration:
    """Return the fight with these steps again. Raises `Declined`."""
    restoration = Restoration(context)
    for step in steps:
        restoration.go(step.before, step.after)
    return restoration


def before(context: RequestContext, step: Step) -> tuple[Encounter, list[str]]:
    """Return the encounter as it would be without a step, and the fighters that would change."""
    restoration = undoing(context, [step])
    return restoration.encounter, restoration.changed


def take_back_all(context: RequestContext, changes: Changes, steps: list[Step]) -> None:
    """Undo these latest steps, or raise `Declined` and undo none."""
    undoing(context, steps)
    drop_batch(context, changes)
    restoration = Restoration(context)
    for _ in steps:
        take_back(context, changes, restoration)


def take_back(context: RequestContext, changes: Changes, restoration: Restoration) -> Step:
    """Undo the latest step, and return it."""
    log = context.log
    step = next(context.scene.past())
    restoration.go(step.after, step.before)
    log.top, log.opening = step.parent, step.opening
    restoration.apply(changes)
    owe_experience(context, changes, step.after, step.before)
    close_buttons(context, changes, {button.id: step.id for button in step.buttons})
    if step.shown:
        changes.hide_in_tracker(step.shown, True)
    if step.turns:
        log.turn_left, changes.turn, log.remarks = step.turns[0], step.turns[0].token, []
    log.live |= step.closed
    changes.revised |= dict.fromkeys(step.closed.values(), False) | {step.id: True}
    log.undone.append(step.id)
    changes.refresh_windows = True
    if step.changes_round:
        withdraw_all(context, changes)
    return step


def take_out(context: RequestContext, changes: Changes, id: StepId) -> bool:
    """Undo one step, and keep those that came after. Return whether what replaces it is joined to the latest."""
    later = lift_to(context, id)
    step = take_back(context, changes, Restoration(context))
    if later:
        later[0] = replace(later[0], joined=later[0].joined and step.joined)
    set_down(context, later, gone=id)
    return step.joined and not later


def lift_to(context: RequestContext, id: StepId | None) -> list[Step]:
    """Take the steps after this one out of the history, though not out of the fight. Return them in order."""
    later = list(takewhile(lambda step: step.id != id, context.scene.past()))
    context.log.top = id
    return later[::-1]


def set_down(context: RequestContext, steps: list[Step], gone: StepId | None = None) -> None:
    """Make lifted steps the latest. A stored step never changes, so these are copies, which take over the buttons."""
    log, scene, round = context.log, context.scene, context.encounter.round
    copies: dict[StepId, StepId] = {}
    for step in steps:
        copies[step.id] = scene.store.next_step_id()
        copy = replace(
            step,
            id=copies[step.id],
            parent=log.top,
            opening=log.opening,
            before=replace(step.before, round=round),
            after=replace(step.after, round=round),
            closed={key: copies.get(its, its) for key, its in step.closed.items() if its != gone},
        )
        scene.add_step(copy)
        log.top = copy.id
    log.live = {key: copies.get(its, its) for key, its in log.live.items()}


def put_back_all(context: RequestContext, changes: Changes, steps: list[Step]) -> None:
    """Redo these steps, which were the last undone, or raise `Declined` and redo none."""
    redoing(context, steps)
    strolls: list[Step] = []  # those taken since the undo, which a later one must still find
    restoration = Restoration(context)
    with context.scene.many_joining():
        for step in steps:
            strolls += lift_to(context, step.parent)
            restoration.go(step.before, step.after)
            context.log.undone.pop()
            make_latest(context, changes, step)
            restoration.apply(changes)
            changes.revised[step.id] = False
            if step.shown:
                changes.hide_in_tracker(step.shown, False)
            if step.changes_round:
                withdraw_all(context, changes)
    set_down(context, strolls)
