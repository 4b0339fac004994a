"""What the rules stop to ask: a die thrown on the table, a ruling, or a table's unreadable cell."""

from collections.abc import Sequence

from bridge.protocol import intents
from bridge.protocol.description import Box, Button, Form, Node, Number, Text, TextField, Values, View
from bridge.views.context import WindowContext
from bridge.views.intents import carry
from bridge.views.waiting import withdraw_button
from bridge.views.words import headline
from rules_core import Action, BadData
from rules_core.outcome import Answer, Question


def question(
    window: WindowContext,
    request_id: str,
    question: Question,
    action: Action,
    thrown: Sequence[int] = (),
    *,
    may_withdraw: bool = False,
    may_type: bool = True,
) -> View:
    """Build the window that asks a question.

    `thrown` are the earlier dice of the roll that is asked for: an open-ended one asks again in the same words.
    """
    voice = window.voice
    answer = carry(intents.Answer(request_id))
    confirm = Button("answer", voice.say("asking.confirm"), answer, primary=True)
    form = f"question-{request_id}"  # its own, so that what was typed for one question never answers the next
    others: list[Node] = []
    asked: tuple[Node, ...]
    if question.kind == "die":
        label = voice.say("asking.die", sides=question.sides)
        die = Number("answer", label, None, 1, question.sides, focus=True, required=True)
        asked = (Form(form, (Box((die, confirm), "row"),)),)
        if thrown:
            asked = (Text(voice.say("asking.so_far", dice=voice.listing(map(voice.number, thrown))), "good"), *asked)
        if blow := question.args.get("blow"):
            weapon = "asking.first_weapon" if blow == 1 else "asking.second_weapon"
            asked = (Text(voice.say(weapon, item=question.args["item"]), "strong"), *asked)
        if question.sides == 100:
            asked += (Text(voice.say("asking.hundred"), "quiet"),)
        if not may_type:
            asked = (Text(voice.say("daemon.no_real_dice"), "warning"),)
        others.append(Button("roll", voice.say("asking.roll"), answer))
    elif question.kind == "cell":
        cell = TextField("answer", voice.say("asking.cell"), str(question.suggestion), focus=True, required=True)
        asked = (Form(form, (Box((cell, confirm), "row"),)),)
    else:
        options = tuple(
            Button(
                f"option-{option.answer}",
                voice.option(option),
                carry(intents.Answer(request_id, option.answer)),
                note=voice.words(option.entry.text) if option.entry else "",
                primary=option.answer == question.suggestion,
            )
            for option in question.options
        )
        asked = (Box(options, "gallery"),)
    if question.spot:
        asked += (Text(voice.say("reading.remembered"), "quiet"),)
    if window.viewer.gm or may_withdraw:
        others.append(withdraw_button(window, request_id, "cancel"))
    title = voice.say("asking.die_title" if question.kind == "die" else "asking.ruling_title")
    top = Text(headline(voice, action), "quiet"), Text(voice.question(question), "strong")
    return View(title, (*top, Box(asked), Box(tuple(others), "row")), width=360)


def read_answer(values: Values) -> Answer | None:
    """What was typed, or None if the field was left empty."""
    answer = values.get("answer")
    if answer is not None and not isinstance(answer, str | int):
        raise BadData("answer", "it must be a whole number or a table's cell")
    return answer.strip() or None if isinstance(answer, str) else answer
