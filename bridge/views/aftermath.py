"""The GM's window "After the fight": from the last blow to the next morning. Only the page in view is built."""

from collections.abc import Iterator, Mapping

from bridge.protocol.description import Box, Button, Fold, Node, Tabs, Tag, View
from bridge.protocol.intents import Redo, Undo
from bridge.views.context import WindowContext
from bridge.views.experience import Claim, award_form, listed
from bridge.views.helping import Helpers
from bridge.views.intents import carry, look
from bridge.views.spoils import gear_page, losses, prisoners, prisoners_page
from bridge.views.tending import casualties, count_treatable, first_aid_page, rest_page, treatment_page
from bridge.views.words import headline
from rules_core import Action, Fighter
from rules_core.chapters.prognosis import rounds_until_death


def aftermath_window(
    window: WindowContext, actors: Mapping[str, str], claims: list[Claim], last: Action | None, can_redo: bool
) -> View:
    """`last` is the action that an undo would take back. Each page's title counts what is still to do on it."""
    voice, helpers = window.voice, Helpers(window, actors)
    patients, taken, lost = casualties(helpers), prisoners(helpers), losses(helpers)
    pages: dict[str, tuple[int, Iterator[Node]]] = {
        "first_aid": (len(patients), first_aid_page(helpers, patients)),
        "treatment": (count_treatable(helpers), treatment_page(helpers)),
        "prisoners": (sum("bound" not in each.conditions for each in taken), prisoners_page(helpers, taken)),
        "gear": (len(lost), gear_page(helpers, lost)),
        "experience": (sum(bool(each.earned.total) for each in listed(window, claims)), award_form(window, claims)),
        "rest": (0, rest_page(helpers)),
    }
    chosen = window.draft("tabs").get("aftermath")
    shown = chosen if chosen in pages else "first_aid"
    tabs = (
        Fold(
            name,
            voice.term("aftermath.page", name) + (f" ({count})" if count else ""),
            tuple(page) if name == shown else (),
        )
        for name, (count, page) in pages.items()
    )
    undone = headline(voice, last) if last else ""
    tools = (
        Button("undo", voice.say("gm.undo"), carry(Undo()) if last else None, hint=undone),
        Button("redo", voice.say("gm.redo"), carry(Redo()) if can_redo else None),
        Button("report", voice.say("report.title"), look("report")),
        *alarm(helpers, patients),
    )
    return View(voice.say("aftermath.title"), (Box(tools, "row"), Tabs("aftermath", tuple(tabs))), width=780)


def alarm(helpers: Helpers, patients: list[Fighter]) -> Iterator[Node]:
    """Keep in view, on every page, the one of the party who will die first."""
    for patient in filter(lambda each: not helpers.is_foe(each), patients[:1]):
        if rounds := rounds_until_death(helpers.fight, patient):
            yield Tag(helpers.window.voice.say("aftermath.dies_in", who=patient.id, count=rounds), "bad")
