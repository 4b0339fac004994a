"""An import as the Setup window shows it: the buttons that choose files, the progress, the findings and the options."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from bridge.files.sent import MOST_BYTES
from bridge.protocol.description import Box, Button, Check, Fold, Form, Meter, Node, Select, Text, TextField, Tone
from bridge.protocol.intents import Importable, ImportStep, Upload
from bridge.text import Speaker
from bridge.views.intents import carry
from rules_core.state.value import Value

MOST_LINES = 200  # of a section

Source = Literal["file", "files", "folder", "system"]


class ImportOptions(Value, frozen=True):
    """The command line's options. The first three are for tables, and the others for a roster."""

    accept_unreadable: bool = False
    texts: str = ""
    name: str = ""
    skip_faulty: bool = False
    replace: bool = False


class Section(NamedTuple):
    """Some lines of a report. Their title is the message `importing.section.NAME`."""

    name: str
    lines: Sequence[str]
    tone: Tone = "plain"
    folded: bool = False


class ImportSummary(NamedTuple):
    """How an import is going, or how it went: `taken` tables or sheets would come in, or have if it was `saving`.

    `options` are those that bear on these files, and `languages` the ones that their texts come in.
    """

    saving: bool = False
    progress: tuple[int, int] = (0, 1)  # files read or tables saved, and out of how many
    taken: int = 0
    headline: str = ""
    sections: Sequence[Section] = ()
    options: Sequence[str] = ()
    languages: Sequence[str] = ()


def choosers(voice: Speaker, what: Importable, sources: Sequence[Source], suffixes: tuple[str, ...]) -> Node:
    """Return a button for each way to bring files. The first is the one advised."""

    def button(source: Source) -> Button:
        intent = carry(Upload(what, source, suffixes, MOST_BYTES))
        return Button(f"choose-{source}", voice.term("importing.choose", source), intent, primary=source == sources[0])

    return Box(tuple(map(button, sources)), "row")


def progress(voice: Speaker, what: Importable, id: str, stage: str, done: int, most: int) -> Node:
    share = voice.say("window.percent", value=100 * done // max(most, 1))
    stop = Button("stop", voice.say("job.stop"), carry(ImportStep(what, id, "drop")))
    return Box((Box((Meter(voice.term("importing.stage", stage), done, max(most, 1), share), stop), "row"),), "card")


def findings(voice: Speaker, what: Importable, id: str, summary: ImportSummary, options: ImportOptions) -> Node:
    """Return what was found, with the choices that are left."""
    confirm = carry(ImportStep(what, id, "import")) if summary.taken else None
    drop = carry(ImportStep(what, id, "drop"))
    if summary.saving:
        buttons: tuple[Node, ...] = (Button("drop", voice.say("importing.close"), drop),)
    else:
        label = voice.say(f"importing.{what}.confirm", count=summary.taken) if confirm else voice.say("importing.none")
        buttons = Button("import", label, confirm, primary=True), Button("drop", voice.say("importing.cancel"), drop)
    tone: Tone = "bad" if not summary.taken else "good" if summary.saving else "strong"
    fields = tuple(option_field(voice, name, options, summary.languages) for name in summary.options)
    form = Form(f"{what}-options", (Box(fields, "row"),), intent=carry(ImportStep(what, id, "read")))
    report = (section(voice, each) for each in summary.sections if each.lines)
    return Box((Text(summary.headline, tone), *([form] if fields else []), Box(buttons, "row"), *report), "card")


def option_field(voice: Speaker, name: str, options: ImportOptions, languages: Sequence[str]) -> Node:
    label = voice.term("importing.option", name)
    if name == "texts":
        choices = tuple((each, voice.term("import.language", each).capitalize(), "") for each in languages)
        chosen = next((each for each in (options.texts, voice.language, "en") if each in languages), languages[0])
        return Select(name, label, chosen, choices)
    return TextField(name, label, options.name) if name == "name" else Check(name, label, getattr(options, name))


def section(voice: Speaker, each: Section) -> Node:
    def lines() -> Iterator[Node]:
        yield from (Text(line, each.tone) for line in each.lines[:MOST_LINES])
        if len(each.lines) > MOST_LINES:
            yield Text(voice.say("importing.more", count=len(each.lines) - MOST_LINES), "quiet")

    title = voice.term("importing.section", each.name)
    return Fold(each.name, title, tuple(lines())) if each.folded else Box(tuple(lines()), "tight", title)
