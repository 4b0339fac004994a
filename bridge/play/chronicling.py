"""A fight's chronicle from the journal: as the players witnessed it, or whole for the GM."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from bridge.play.context import RequestContext
from bridge.play.reporting import absentee, reported_fight
from bridge.play.state.steps import Step
from bridge.protocol.description import View
from bridge.protocol.intents import Look
from bridge.text.speaker import Unnamed
from bridge.views import WindowContext
from bridge.views.chronicle import window as chronicle_window
from bridge.views.chronicle.moments import Moment, told_apart
from bridge.views.chronicle.story import Story, story_of
from rules_core.messages import Event


def chronicle(context: RequestContext, window: WindowContext, look: Look) -> View:
    told = story(context, look.subject, whole=chronicle_window.shows_secrets(window))
    return chronicle_window.chronicle(window, told, look.subject)


def story(context: RequestContext, subject: str | None, *, whole: bool) -> Story:
    """Tell the fight that the report is about. The players' version is the same whoever asks for it."""
    voice, reader = context.voice, JournalReader(context)
    fight, _ = reported_fight(context, subject)
    moments, unrecorded = list[Moment](), False
    for step in context.scene.fights.latest_first(fight) if fight else ():  # none is kept: there may be thousands
        moments += reversed(list(reader.whole(step) if whole else reader.witnessed(step)))
        unrecorded |= not whole and bool(step.card and not step.witnessed)
    moments.reverse()
    title = voice.say("chronicle.title_whole" if whole else "chronicle.title")
    return story_of(voice, told_apart(voice, moments), title, voice.say("chronicle.unrecorded") if unrecorded else "")


class JournalReader:
    """Turns steps into moments."""

    def __init__(self, context: RequestContext) -> None:
        self.context, self.voice = context, context.voice

    def witnessed(self, step: Step) -> Iterator[Moment]:
        if seen := step.witnessed:
            yield from self.moments(step, [step.events[place] for place in seen.events], seen.names)

    def whole(self, step: Step) -> Iterator[Moment]:
        if action := step.action:
            named = [str(event.args.get(role, "")) for event in step.events for role in ("who", "foe")]
            keys = filter(None, (action.by, action.target, *named))
            yield from self.moments(step, step.events, {key: self.true_name(key) for key in keys})

    def true_name(self, key: str) -> str:
        gone = None if key in self.context.encounter.fighters else absentee(self.context, key)
        return (gone.fighter.name if gone else "") or self.voice.name(key)

    def moments(self, step: Step, events: Sequence[Event], known: Mapping[str, str | Unnamed]) -> Iterator[Moment]:
        """Yield a step's moment. A new round has two: the end of the last, and the nerves that fail as it starts."""
        if not (action := step.action):
            return
        if action.by and action.by not in known:
            action = replace(action, by="")
        elif action.public_fields is None:  # as on its card, which opens with a hazard's name
            events = (*action.without(action.secret_fields).narration(tuple(events), ()), *events)
        names = {key: self.voice.known_as(key, name) for key, name in known.items()}
        sides = {key: side for key in names if (side := self.side(step, key)) is not None}
        before, after = ({key: each.fighters.get(key) for key in names} for each in (step.before, step.after))
        moment = Moment(step.before.round, action, tuple(events), names, sides, before, after)
        opening = tuple(event for event in moment.events if action.starts_round and event.rule == "MOR-1")
        yield replace(moment, events=tuple(event for event in moment.events if event not in opening))
        if action.starts_round:
            yield Moment(step.after.round, action, opening, names, sides)

    def side(self, step: Step, key: str) -> str | None:
        fighter = step.after.fighters.get(key) or self.context.encounter.fighters.get(key)
        return found.side if (found := fighter or self.context.scene.absent(key)) else None
