"""Carrying out a batch, action by action, until it ends or must wait for somebody."""

from msgspec.structs import replace

from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.npcs.due_turns import round_is_played
from bridge.play.npcs.minds import NpcMinds
from bridge.play.npcs.planning import live_offers
from bridge.play.requesting import typed_by_target
from bridge.play.running import Result, run_action
from bridge.play.state.batch import Batch, NpcTurn, Resolution
from bridge.play.state.pending import PendingAction
from bridge.play.state.steps import TrackerTurn
from bridge.play.steps import advance, make_latest
from bridge.protocol.intents import Look
from bridge.tactics import Intention
from bridge.text import Speaker
from bridge.text.translated import Translated
from bridge.views.npcs.plan import Remark
from bridge.visibility import Viewer
from rules_core import Action, Encounter, Refused

MOST_IN_NOTICE = 4


def resolved_on(intention: Intention, encounter: Encounter, *, untried: bool = False) -> Resolution:
    target = encounter.fighters.get(intention.target or "")
    return Resolution(list(intention.actions), target.id if target and not target.defeated else None, untried)


def free_attacks_awaited(context: RequestContext, batch: Batch) -> list[str]:
    return [key for key in batch.awaited if key in context.log.live]


def must_wait(context: RequestContext, batch: Batch) -> bool:
    return bool(context.log.waiting or free_attacks_awaited(context, batch))


class BatchPlayer:
    """Plays a batch as far as it can go in one request, which may be a player's answer."""

    def __init__(self, context: RequestContext, changes: Changes, batch: Batch) -> None:
        self.context, self.changes, self.batch = context, changes, batch
        self.minds = NpcMinds(context)
        self.departures: list[Remark] = []  # from what the GM was shown

    def play(self) -> None:
        context, batch = self.context, self.batch
        start = context.log.top
        context.log.batch = batch
        while not context.log.waiting:
            if self.weigh_an_offer():
                continue
            if must_wait(context, batch):
                self.changes.notify(gms=True, open=Look("npcs"))
                break
            if not batch.turns:
                context.log.batch = None
                break
            self.go_on_with(batch.turns[0])
        self.move_tracker(acted=context.log.top != start)
        self.tell_departures()
        self.changes.refresh_windows = True

    def weigh_an_offer(self) -> bool:
        """Have an NPC take or leave the next offer, or wait for it if it is a player's blow. False if there is none."""
        context, batch = self.context, self.batch
        unweighed = (each for each in live_offers(context).items() if each[0] not in batch.weighed)
        for key, offer in unweighed:
            batch.weighed.append(key)
            if offer.is_attack and context.scene.step(context.log.live[key]).button(key).users:
                batch.awaited.append(key)
            elif action := self.minds.take(context.encounter, offer):
                if key not in batch.shown and not self.take_as_planned(action):
                    self.departures.append(Remark.of_offer(action))
                self.run(action, key)
            return True
        return False

    def take_as_planned(self, action: Action) -> bool:
        """Whether this is the very next thing that was resolved on, which is then taken as done."""
        resolutions = self.batch.turns[0].resolutions if self.batch.turns else []
        if planned := bool(resolutions and resolutions[0].actions == [action]):
            del resolutions[0]
        return planned

    def go_on_with(self, turn: NpcTurn) -> None:
        """Do the NPC's next action, or have it think, or end its turn."""
        encounter = self.context.encounter
        fighter = encounter.fighters.get(turn.who)
        if fighter is None or fighter.out or turn.who in self.context.scene.board.players:
            del self.batch.turns[0]
        elif turn.resolutions:
            self.carry_out(turn, turn.resolutions[0])
        elif turn.thoughts:
            intention = self.minds.intend(encounter, turn.who)
            turn.thoughts = turn.thoughts - 1 if intention and intention.actions else 0
            if intention and intention.actions:
                turn.resolutions.append(resolved_on(intention, encounter, untried=True))
                self.departures.append(Remark(turn.who, intention.reason, intention.args))
        else:
            del self.batch.turns[0]

    def carry_out(self, turn: NpcTurn, resolution: Resolution) -> None:
        """Do a resolution's next action. If it no longer fits, or the rules refuse it, the NPC drops its plans."""
        foe = self.context.encounter.fighters.get(resolution.foe or "")
        if resolution.foe and (foe is None or foe.defeated):
            turn.resolutions.clear()
            self.departures.append(Remark(turn.who, "npcs.moot", {"foe": resolution.foe}))
            return
        if self.minds.overshoots(self.context.encounter, resolution.actions[0]):
            turn.resolutions.clear()
            self.departures.append(Remark(turn.who, "npcs.no_room"))
            return
        result = self.run(resolution.actions.pop(0))
        if isinstance(result, Refused):
            turn.resolutions.clear()
            turn.thoughts = 0 if resolution.untried else turn.thoughts
            self.departures.append(Remark.of_refusal(turn.who, result))
        elif not resolution.actions:
            del turn.resolutions[0]
        resolution.untried = False

    def run(self, action: Action, pressed: str | None = None) -> Result:
        typed = typed_by_target(self.context, action)
        run = PendingAction(action, self.batch.initiator, typed=typed, pressed=pressed)
        return run_action(self.context, self.changes, run)

    def move_tracker(self, *, acted: bool) -> None:
        """Give the turn to the NPC that waits, or to whoever is next, as a step that is undone with the batch."""
        context, batch, log = self.context, self.batch, self.context.log
        before = TrackerTurn(context.request.facts.turn, log.turn_left.round, round_is_played(context))
        if batch.end is None:
            before = after = replace(log.turn_left, token=None)
        elif log.batch is None:
            after = TrackerTurn(batch.end, context.scene.round_id(), batch.over)
        else:
            turn = next((each.who for each in batch.turns if each.thoughts), before.token)
            after = TrackerTurn(turn, context.scene.round_id())
        if acted or log.batch or (before.token, before.over) != (after.token, after.over):
            step = advance(context, self.changes, context.encounter, ())
            step = replace(step, joined=batch.top is not None and batch.top == log.top, turns=(before, after))
            context.scene.add_step(step)
            make_latest(context, self.changes, step)
            batch.top = step.id
        log.turn_left = after

    def tell_departures(self) -> None:
        """Keep for the GM's window what was not in the preview, and say so at once if there was one."""
        context, departures = self.context, self.departures
        context.log.remarks = [*context.log.remarks, *departures]

        def words(voice: Speaker) -> str:
            lines = [each.said(voice) for each in departures[:MOST_IN_NOTICE]]
            if more := len(departures[MOST_IN_NOTICE:]):
                lines.append(voice.say("daemon.more_offers", count=more))
            return voice.say("npcs.departures_notice", what=" · ".join(lines))

        if departures and self.batch.previewed:
            self.changes.notify(gms=True, text=Translated(context.speaker(Viewer.as_gm(context.encounter)), words))
