"""What the rules stop to ask: a die thrown on the table, a ruling, or a table's unreadable cell."""

from bridge.protocol import intents
from bridge.views.description import Box, Button, Entry, Form, Node, Number, Text, Values, View
from bridge.views.intents import carry
from bridge.views.sight import Sight
from rules_core import BadData
from rules_core.outcome import Answer, Question


def question(sight: Sight, request_id: str, question: Question) -> View:
    voice = sight.voice
    answer = carry(intents.Answer(request_id))
    confirm = Button("answer", voice.say("asking.confirm"), answer, primary=True)
    others: list[Node] = []
    asked: tuple[Node, ...]
    if question.kind == "die":
        die = Number("answer", voice.say("asking.die", sides=question.sides), None, 1, question.sides, focus=True)
        asked = (Form("question", (Box((die, confirm), "row"),)),)
        if question.sides == 100:
            asked += (Text(voice.say("asking.hundred"), "quiet"),)
        others.append(Button("roll", voice.say("asking.roll"), answer))
    elif question.kind == "cell":
        asked = (Form("question", (Box((Entry("answer", voice.say("asking.cell"), focus=True), confirm), "row"),)),)
    else:
        asked = tuple(
            Button(
                f"option-{option.answer}",
                voice.option(option),
                carry(intents.Answer(request_id, option.answer)),
                hint=voice.words(option.entry.text) if option.entry else "",
                primary=True,
            )
            for option in question.options
        )
    if sight.gm:
        others.append(Button("cancel", voice.say("asking.cancel"), carry(intents.Cancel(request_id))))
    title = voice.say("asking.die_title" if question.kind == "die" else "asking.ruling_title")
    return View(title, (Text(voice.question(question), "strong"), Box(asked), Box(tuple(others), "row")), width=360)


def read_answer(values: Values) -> Answer | None:
    """What was typed, or None if the field was left empty."""
    answer = values.get("answer")
    if answer is not None and not isinstance(answer, str | int):
        raise BadData("answer", "it must be a whole number or a table's cell")
    return answer.strip() or None if isinstance(answer, str) else answer
