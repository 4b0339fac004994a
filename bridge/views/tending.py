"""The pages of "After the fight" that see to the wounded: first aid, treatment and rest."""

from collections.abc import Iterator, Sequence
from math import ceil

from bridge.pausing import giving_way
from bridge.protocol.description import Box, Button, Check, Form, Node, Number, Row, Table, Text
from bridge.views.helping import Helpers
from bridge.views.injury_words import duration, harm_tags, outlook, title_of
from bridge.views.intents import act, act_on_all
from bridge.views.paging import page_of_fighters, reach_of_buttons
from bridge.views.words import condition_tags, hits_meter, some_of
from bridge.views.wound_chart import fitness
from rules_core import Fighter
from rules_core.actions.first_aid import FirstAid, needs_aid
from rules_core.actions.treat import Treat
from rules_core.chapters.healing import can_be_treated, cannot_rest, minutes_until_fit
from rules_core.chapters.prognosis import rounds_until_death
from rules_core.state.wounds import DAY, HOUR, Effect

NIGHT = 8  # hours
URGENT = 12  # rounds
BESIDE_THE_POINT = frozenset({"mounted", "close", "gripping", "prone", "downed", "dying", "affected", "lit"})


def casualties(helpers: Helpers) -> list[Fighter]:
    """Return those who need help now: the party first, and of them whoever has least time."""
    found = [each for each in giving_way(helpers.fighters) if needs_aid(each) or cannot_rest(each.wounds)]
    return sorted(
        found, key=lambda each: (not helpers.is_of_party(each), rounds_until_death(helpers.fight, each) or 1e9)
    )


def first_aid_page(helpers: Helpers, patients: Sequence[Fighter]) -> Iterator[Node]:
    voice = helpers.window.voice
    if not patients:
        yield Text(voice.say("aftermath.nobody_bleeds"), "good")
        return
    yield helpers.picker()
    page = page_of_fighters(helpers.window, "first_aid", patients)
    yield from page.controls
    head = (voice.term("aftermath.column", name) for name in ("fighter", "hits", "time_left"))
    yield Table((*head, "", ""), tuple(casualty_row(helpers, patient) for patient in page.items))
    yield Text(voice.say("aftermath.aid_note"), "quiet")
    foes = [each for each in page.items if helpers.is_foe(each) and is_failing(each) and not each.captive]
    if len(foes) > 1:
        names = some_of(voice, [voice.name(each.id) for each in foes], most=3)
        spare = Button("spare-foes", voice.say("aftermath.spare_foes", count=len(foes)), act_on_all(map(spared, foes)))
        label, sure = voice.say("aftermath.leave_foes", count=len(foes)), voice.say("aftermath.will_die", names=names)
        leave = Button("leave-foes", label, act_on_all(map(left_to_die, foes)), confirm=sure)
        yield Box((spare, leave, *reach_of_buttons(helpers.window, page)), "row")


def is_failing(fighter: Fighter) -> bool:
    return bool(fighter.wounds.bleeding or fighter.wounds.rounds_left("dying"))


def spared(fighter: Fighter) -> dict[str, object]:
    """Return the GM's change that takes it out of danger, as a herb or a spell would."""
    ills = {"bleeding": fighter.wounds.bleeding, "dies_in": fighter.wounds.rounds_left("dying")}
    return {"do": "adjust", "by": fighter.id} | {field: 0 for field, ails in ills.items() if ails}


def left_to_die(fighter: Fighter) -> dict[str, object]:
    return {"do": "adjust", "by": fighter.id, "add": ["dead"]}


def casualty_row(helpers: Helpers, patient: Fighter) -> Row:
    voice, key = helpers.window.voice, patient.id
    tags = Box(tuple(condition_tags(voice, patient, BESIDE_THE_POINT)), "row")
    rounds = rounds_until_death(helpers.fight, patient)
    left = Text("–", "quiet")
    if rounds:
        left = Text(voice.say("time.rounds", count=rounds), "bad" if rounds <= URGENT else "plain")
    doomed = (Text(voice.say("aftermath.doomed"), "quiet"),) if patient.wounds.rounds_of("mortal_wound") else ()
    aid: Node = Text("")
    if needs_aid(patient):
        aid = helpers.button(f"aid-{key}", voice.say("aftermath.aid"), lambda by: FirstAid(by, key))
    return (
        Box((Text(voice.name(key), "strong"), tags), "tight"),
        hits_meter(voice, patient),
        Box((left, *doomed), "tight"),
        aid,
        Box(tuple(fates(helpers, patient)), "chips"),
    )


def fates(helpers: Helpers, patient: Fighter) -> Iterator[Button]:
    """Yield what the GM can decree for a casualty."""
    voice, key = helpers.window.voice, patient.id
    for name in (effect.name for effect in patient.wounds.effects if effect.hits):
        label = voice.say("aftermath.end", name=name)
        yield Button(f"end-{key}-{name}", label, act(do="end_effect", by=key, name=name))
    if is_failing(patient):
        hint, sure = voice.say("aftermath.spare_hint"), voice.say("aftermath.really")
        yield Button(f"spare-{key}", voice.say("aftermath.spare"), act(**spared(patient)), hint=hint)
        yield Button(f"leave-{key}", voice.say("aftermath.leave"), act(**left_to_die(patient)), confirm=sure)


def in_care(helpers: Helpers) -> list[Fighter]:
    """Return the living whom the party looks after: its own and its prisoners, or everyone if the GM asks."""
    everyone = helpers.window.draft("care").get("everyone")
    living = (each for each in helpers.fighters if not each.wounds.dead)
    return [each for each in living if everyone or each.captive or not helpers.is_foe(each)]


def everyone_box(helpers: Helpers) -> Node:
    return Form("care", (Check("everyone", helpers.window.voice.say("aftermath.everyone")),), live=True)


def count_treatable(helpers: Helpers) -> int:
    return sum(can_be_treated(injury) for each in giving_way(in_care(helpers)) for injury in each.wounds.injuries)


def treatment_page(helpers: Helpers) -> Iterator[Node]:
    voice, rows = helpers.window.voice, list[Row]()
    page = page_of_fighters(helpers.window, "treatment", [each for each in in_care(helpers) if each.wounds.injuries])
    for patient in page.items:
        rows.append((Box((), title=voice.name(patient.id)),))
        rows += [injury_row(helpers, patient, *each) for each in enumerate(patient.wounds.injuries, 1)]
    yield Box((helpers.picker(), everyone_box(helpers)), "columns")
    yield from page.controls
    if rows:
        yield Table((), tuple(rows))
        yield Text(voice.say("aftermath.treat_note"), "quiet")
    elif not page.controls:
        yield Text(voice.say("aftermath.nobody_injured"), "good")


def injury_row(helpers: Helpers, patient: Fighter, number: int, injury: Effect) -> Row:
    window, voice, key = helpers.window, helpers.window.voice, patient.id
    care: Node = Text("" if injury.healing.treated else voice.say("aftermath.tried_today"), "quiet")
    if can_be_treated(injury):
        care = helpers.button(
            f"treat-{key}-{number}", voice.say("aftermath.treat"), lambda by: Treat(by, key, injury=number)
        )
    title = Text(title_of(window, injury), hint=voice.words(injury.origin.text) if injury.origin else "")
    return title, Box(tuple(harm_tags(voice, injury)), "row"), outlook(window, injury), care


def rest_page(helpers: Helpers) -> Iterator[Node]:
    window, voice = helpers.window, helpers.window.voice
    active, resting = bool(window.draft("pace").get("active")), in_care(helpers)
    waits = [minutes_until_fit(window.rulebook.rulings.recovery, each, active) or 0 for each in giving_way(resting)]
    if ailing := [voice.name(each.id) for each in giving_way(helpers.fighters) if cannot_rest(each.wounds)]:
        yield Text(voice.say("aftermath.cannot_rest", names=some_of(voice, ailing)), "bad")

    def button(key: str, label: str, note: str = "", **length: int) -> Button:
        intent = None if ailing or 0 in length.values() else act(do="rest", active=active, **length)
        return Button(key, label, intent, note, primary=key == "night")

    longest = max(waits, default=0)
    until_fit = {"hours": ceil(longest / HOUR)} if longest < 2 * DAY else {"days": ceil(longest / DAY)}
    usual = (
        button("night", voice.say("aftermath.night"), duration(voice, NIGHT * HOUR), hours=NIGHT),
        button("day", voice.say("aftermath.day"), days=1),
        button("until-fit", voice.say("aftermath.until_fit"), duration(voice, longest) if longest else "", **until_fit),
    )
    lengths = (
        Number("days", voice.say("aftermath.days"), None, 1, 3650),
        Number("hours", voice.say("aftermath.hours"), None, 1, 1000),
    )
    yield Box(usual, "tiles")
    yield Form("rest", (Box((*lengths, button("rest", voice.say("aftermath.rest_so_long"))), "row"),))
    pace = Form("pace", (Check("active", voice.say("aftermath.active")),), live=True)
    yield Box((pace, everyone_box(helpers)), "columns")
    page = page_of_fighters(window, "rest", resting)
    yield from page.controls
    rows = tuple(
        (
            Text(voice.name(each.id), "strong"),
            hits_meter(voice, each),
            Box(tuple(condition_tags(voice, each, BESIDE_THE_POINT)), "row"),
            fitness(window, each, active),
        )
        for each in page.items
    )
    yield Table(tuple(voice.term("aftermath.column", name) for name in ("fighter", "hits", "state", "fit")), rows)
