"""The intents of the GM's toolbox: to use, save or delete a tool. A world remembers its tools."""

from bridge.play.changes import Changes
from bridge.play.context import Declined, RequestContext
from bridge.play.intents.act import request_all
from bridge.play.state.world import TOOLBOX
from bridge.protocol.intents import DeleteTool, Look, SaveTool, UseTool
from bridge.protocol.outbound import Reply
from bridge.toolbox.aiming import Aim, actions_of, victims_of
from bridge.toolbox.tools import MOST_TOOLS, Tool, ready_made
from bridge.views.tool_form import read_tool
from rules_core.menu import at_rest


def tools_of(context: RequestContext) -> list[Tool]:
    saved = context.scene.store.get(TOOLBOX, list[Tool])
    return ready_made(context.voice) if saved is None else saved


def use(context: RequestContext, changes: Changes, intent: UseTool) -> Reply:
    """Use the form's tool on those whom the window showed, or not at all if it would now touch any other set."""
    tool, fight = read_tool(context.request.values, context.voice), at_rest(context.encounter, context.rulebook)
    aim = Aim(intent.shown, intent.at, intent.around)
    victims = victims_of(fight, tool, aim)
    if set(victims) != set(intent.shown):
        raise Declined("toolbox.moved")
    return request_all(context, changes, actions_of(fight, tool, aim, victims))


def save(context: RequestContext, changes: Changes, intent: SaveTool) -> Reply:
    """Keep the form's tool, in place of any of that name."""
    tool = read_tool(context.request.values, context.voice)
    if not tool.name:
        raise Declined("toolbox.unnamed")
    tools = {each.name: each for each in (*tools_of(context), tool)}
    if len(tools) > MOST_TOOLS:
        raise Declined("toolbox.full", most=MOST_TOOLS)
    keep(context, changes, list(tools.values()))
    saved = context.voice.say("toolbox.saved", name=tool.name)
    return context.reply(text=saved, open=Look("toolbox", subject=tool.name, at=intent.at))


def delete(context: RequestContext, changes: Changes, intent: DeleteTool) -> Reply:
    keep(context, changes, [tool for tool in tools_of(context) if tool.name != intent.name])
    return context.reply()


def keep(context: RequestContext, changes: Changes, tools: list[Tool]) -> None:
    context.scene.store.put(TOOLBOX, tools)
    changes.refresh_windows = True
