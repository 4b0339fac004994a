"""The toolbox's window: the saved tools, the one in hand with whom it would touch, and its area on the map."""

from collections.abc import Iterator, Sequence

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Button, Form, Node, Row, Table, Tag, Text, View
from bridge.protocol.intents import DeleteTool, Look, SaveTool, UseTool
from bridge.protocol.shapes import MapMark, MapRing, Shape
from bridge.toolbox.aiming import Aim, actions_of, centre_of, victims_of
from bridge.toolbox.tools import FIELDS, Tool
from bridge.views.chances import figures, headline_outcomes, percent
from bridge.views.context import WindowContext
from bridge.views.effects_in_force import effects_in_force
from bridge.views.intents import carry
from bridge.views.tool_form import read_tool, tool_fields, values_of
from bridge.views.words import some_of
from rules_core import Action, BadData, Entry, menu
from rules_core.chapters.hazards import within
from rules_core.menu import at_rest

FORM = "tool"


class Toolbox:
    """The toolbox as the GM has it open. `saved` is the tool picked, and `tool` what the form has made of it."""

    def __init__(self, window: WindowContext, tools: Sequence[Tool], look: Look) -> None:
        self.window, self.voice, self.tools, self.look = window, window.voice, tools, look
        self.fight = at_rest(window.encounter, window.rulebook)
        self.saved = next((tool for tool in tools if tool.name == look.subject), Tool())
        self.aim, self.problem = Aim(look.tokens, look.at, look.target), ""
        self.actions: list[Action] = []
        draft = window.draft(FORM)
        self.kind = next((kind for kind in FIELDS if kind == draft.get("kind")), self.saved.kind)
        try:
            self.tool = read_tool(values_of(self.saved, self.voice) | draft, self.voice)
            self.victims = victims_of(self.fight, self.tool, self.aim)
            self.actions = actions_of(self.fight, self.tool, self.aim, self.victims)
        except BadData as error:
            self.tool, self.victims, self.problem = Tool(), [], str(error)
        self.centre = centre_of(self.fight, self.tool, self.aim)

    def view(self) -> View:
        entries = [menu.entry(self.fight, action) for action in giving_way(self.actions)]
        refusals = (each.refusal for each in entries if each.refusal)
        problem = self.problem or next((self.voice.refusal(each) for each in refusals), "")
        form = (
            *tool_fields(self.window, self.saved, self.kind),
            Box(tuple(self.buttons(usable=bool(entries) and not problem)), "row"),
            *([Text(problem, "bad")] if problem else self.forecast(entries)),
        )
        children = (self.rack(), self.where(), Form(FORM, form, live=True), *effects_in_force(self.window))
        return View(self.voice.say("toolbox.title"), children, width=520)

    def shapes(self) -> Iterator[Shape]:
        """Yield its area, and a mark on each of those in it whom it would touch."""
        if self.centre:
            yield MapRing(self.centre.point, self.tool.radius, self.tool.radius, tone="bad", stroke="dashed")
            for key in self.victims:
                place = self.fight[key].place
                yield MapMark(place.point, place.size / 2, "diamond", tone="bad", tokens=(key,))

    def rack(self) -> Node:
        """A button for each tool. The module adds the selection to a request for this window."""
        named = [(f"tool-{tool.name}", tool.name, tool.name) for tool in self.tools]
        buttons = (
            Button(key, label, carry(Look("toolbox", subject=name, at=self.look.at)), primary=name == self.subject)
            for key, label, name in (*named, ("new", self.voice.say("toolbox.new"), None))
        )
        return Box(tuple(buttons), "chips")

    @property
    def subject(self) -> str | None:
        return self.saved.name or None

    def where(self) -> Node:
        say, radius, at = self.voice.say, self.tool.radius, self.look.at
        if self.centre:
            text = say("toolbox.around_point" if at else "toolbox.around", metres=radius, who=self.aim.around)
        else:
            text = say("toolbox.no_centre" if radius else "toolbox.on_selection")
        pick = Button("pick", say("toolbox.pick"), carry(Look("toolbox", subject=self.subject, picks_point=True)))
        drop = Button("drop-point", say("toolbox.drop_point"), carry(Look("toolbox", subject=self.subject)))
        buttons = () if not radius else (pick, drop) if at else (pick,)
        return Box((Text(text, "strong"), *buttons), "row")

    def buttons(self, usable: bool) -> Iterator[Node]:
        say, name, aim = self.voice.say, self.tool.name, self.aim
        use = UseTool(tuple(self.victims), *((aim.at, aim.around) if self.centre else ()))
        label = say("toolbox.use", count=len(self.victims)) if usable else say("toolbox.use_idle")
        renamed = name != self.saved.name
        replaces = renamed and any(tool.name == name for tool in self.tools)
        confirm = say("toolbox.replace", name=name) if replaces else ""
        using = Button("use", label, carry(use) if usable else None, primary=True)
        saving = Button("save", say("toolbox.save"), carry(SaveTool(aim.at)), confirm=confirm)
        # Enter presses the first, and whoever has just typed a name does not mean to burn anybody.
        yield from (saving, using) if renamed else (using, saving)
        if self.subject:
            delete = carry(DeleteTool(self.subject))
            yield Button("delete", say("toolbox.delete"), delete, confirm=say("toolbox.delete_it", name=self.subject))

    def forecast(self, entries: list[Entry]) -> Iterator[Node]:
        """Yield whom it would touch, with the odds, and whom the GM might have expected it to."""
        voice, rows = self.voice, tuple(row for entry in entries for row in self.rows(entry))
        yield Table((), rows) if rows else Text(voice.say("toolbox.nobody"), "warning")
        if self.centre:
            key, meant = "toolbox.sheltered", [each.id for each in within(self.fight, self.centre, self.tool.radius)]
        else:
            key, meant = "toolbox.left_out", list(self.aim.tokens)
        victims = set(self.victims)
        if spared := [voice.name(who) for who in meant if who not in victims]:
            yield Text(voice.say(key, names=some_of(voice, spared)), "quiet")

    def rows(self, entry: Entry) -> Iterator[Row]:
        voice = self.voice
        if not entry.plans:
            yield (self.victim(entry.action.by),)
        for plan in entry.plans:
            odds = entry.action.odds(self.fight, (plan,))
            if self.tool.is_hazard:
                yield self.victim(plan.by), figures(voice, odds, headline_outcomes(odds))
            else:
                chance = percent(voice, odds.outcomes["success"])
                yield self.victim(plan.by), Text(voice.say("toolbox.resists", chance=chance))

    def victim(self, key: str) -> Node:
        hidden = [Tag(self.voice.term("condition", "hidden"))] if "hidden" in self.fight[key].conditions else []
        return Box((Text(self.voice.name(key), "strong"), *hidden), "row")
