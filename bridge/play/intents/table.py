"""Every intent, with its handler and who may send it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bridge.play import practice
from bridge.play.changes import Changes
from bridge.play.context import RequestContext
from bridge.play.intents import (
    act,
    answer,
    correct,
    equip,
    export,
    export_roster,
    imported_tables,
    importing,
    npcs,
    overlay,
    press,
    reread,
    simulate,
    stop_job,
    toolbox,
    tracker,
    undo,
    view,
)
from bridge.play.permission import anyone, gm, sheet_editors
from bridge.play.setup import backups, doctor, house_rules
from bridge.protocol import intents
from bridge.protocol.outbound import Reply


class Route(NamedTuple):
    """How an intent is served. One that is applied `once` uses up its request's id; the others change nothing.

    One that `pauses` gives way to other worlds, for as long as it has made no step.
    """

    handler: Callable[[RequestContext, Changes, Any], Reply]
    may_send: Callable[[RequestContext], bool]
    once: bool = True
    pauses: bool = False


INTENTS: dict[type[intents.Intent], Route] = {
    intents.Sync: Route(lambda context, changes, intent: context.reply(), anyone, once=False),
    intents.Look: Route(view.look, anyone, once=False, pauses=True),
    intents.Overlay: Route(overlay.draw, anyone, once=False),
    intents.Export: Route(export.export, anyone, once=False, pauses=True),
    intents.Act: Route(act.act, anyone),
    intents.Press: Route(press.press, anyone),
    intents.Answer: Route(answer.answer, anyone),
    intents.Cancel: Route(answer.cancel, anyone),
    intents.Equip: Route(equip.equip, sheet_editors),
    intents.Group: Route(act.act_as_group, gm),
    intents.PlayNpcs: Route(npcs.play, gm, pauses=True),
    intents.GiveOrders: Route(npcs.give_orders, gm),
    intents.Undo: Route(undo.undo, gm, pauses=True),
    intents.Redo: Route(undo.redo, gm, pauses=True),
    intents.Correct: Route(correct.correct, gm),
    intents.Reread: Route(reread.reread, gm),
    intents.Forget: Route(reread.forget, gm),
    intents.Simulate: Route(simulate.simulate, gm),
    intents.TurnDial: Route(simulate.turn_dial, gm),
    intents.StopJob: Route(stop_job.stop_job, gm),
    intents.UseTool: Route(toolbox.use, gm),
    intents.SaveTool: Route(toolbox.save, gm),
    intents.DeleteTool: Route(toolbox.delete, gm),
    intents.BeginPractice: Route(practice.begin, gm, once=False),
    intents.EndPractice: Route(practice.end, gm),
    intents.Upload: Route(importing.begin, gm, once=False),
    intents.UploadPiece: Route(importing.receive, gm, once=False),
    intents.ImportStep: Route(importing.take_step, gm),
    intents.RemoveTables: Route(imported_tables.remove, gm),
    intents.SettleDoubt: Route(imported_tables.settle_doubt, gm),
    intents.ExportRoster: Route(export_roster.export_roster, gm, once=False),
    intents.SwitchRules: Route(house_rules.switch, gm, once=False),
    intents.BackUp: Route(backups.back_up, gm, once=False),
    intents.Restore: Route(backups.restore, gm, once=False),
    intents.Examine: Route(doctor.examine, gm, once=False),
    intents.CopyReport: Route(doctor.copy, gm, once=False),
    intents.Tracker: Route(tracker.settle, gm),
}
