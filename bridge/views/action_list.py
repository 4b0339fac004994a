"""The panel's actions: the legal ones with their cost and modifiers, and the others with their reasons."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from bridge.views.description import Box, Button, Fold, Form, Node, Text
from bridge.views.intents import act_on
from bridge.views.modifiers import bottom_line, modifiers
from bridge.views.options import as_drafted, option_fields
from bridge.views.sight import Sight
from rules_core import Entry, Refused

ASIDES = frozenset({"shield", "gear", "other"})  # the groups that come after the fighting ones
GRAVE = frozenset({"surrender", "flee"})


def action_list(sight: Sight, entries: Sequence[Entry]) -> Iterator[Node]:
    say = sight.voice.say
    legal = [entry for entry in entries if not entry.refusal]
    fighting = [entry for entry in legal if entry.action.group not in ASIDES]
    blows = [entry for entry in fighting if is_blow(entry)]
    rows = [row(sight, entry, lead=entry is blows[0]) for entry in blows]
    if moves := tuple(row(sight, entry) for entry in fighting if not is_blow(entry)):
        rows.append(Box(moves, "tiles"))
    if rows:
        yield Box(tuple(rows))
    if barred := [entry for entry in entries if entry.refusal and entry.refusal.forcible]:
        yield Box(tuple(reasons(sight, barred)), title=say("panel.not_now"))
    if asides := tuple(row(sight, entry) for entry in legal if entry.action.group in ASIDES):
        yield Box(asides, "tiles", say("panel.other"))
    if idle := [entry for entry in entries if entry.refusal and not entry.refusal.forcible]:
        yield Fold(
            "idle", say("panel.idle", count=len(idle)), tuple(reasons(sight, idle)) if sight.unfolded("idle") else ()
        )


def is_blow(entry: Entry) -> bool:
    return bool(entry.plans and entry.action.target) and entry.action.group not in ASIDES


def row(sight: Sight, usual: Entry, lead: bool = False) -> Node:
    """A button, and under a fold the options that change what it does."""
    verb = usual.action.verb
    key = f"{verb}-anyway" if usual.refusal else verb
    entry, forced = as_drafted(sight, usual, sight.draft(key))
    shown = forced if sight.gm or not entry.refusal else entry
    details = tuple(modifiers(sight, shown))
    in_view, folded = (details, ()) if is_blow(forced) else ((), details)
    if entry.refusal and entry.refusal != usual.refusal:
        in_view = (reason(sight, entry.refusal), *in_view)
    head = (button(sight, key, usual, shown, lead), *in_view)
    if not (forced.options or folded or (sight.gm and forced.plans)):
        return Box(head) if in_view else head[0]
    fields = (*folded, option_fields(sight, forced)) if sight.unfolded(key) or sight.draft(key) else ()
    return Form(key, (Fold(key, sight.voice.say("panel.options", verb=verb), fields, head),), live=True, sparse=True)


def button(sight: Sight, key: str, usual: Entry, shown: Entry, lead: bool) -> Button:
    voice, action = sight.voice, shown.action
    label = voice.verb(action.verb)
    if item := getattr(action, "item", None):
        label = voice.say("panel.with_item", verb=action.verb, item=item)
    if shown.refusal:
        return Button(key, label)
    cost = voice.say("window.percent", value=shown.cost) if shown.cost else ""
    return Button(
        key,
        voice.say("panel.force", what=label) if action.force else label,
        act_on(replace(usual.action, force=action.force)),
        note=" · ".join(filter(None, (bottom_line(sight, shown) if is_blow(shown) else "", cost))),
        primary=lead,
        confirm=voice.say("panel.confirm", what=label) if action.verb in GRAVE else "",
        focus=lead,
    )


def reasons(sight: Sight, entries: Iterable[Entry]) -> Iterator[Node]:
    """Those refused for one reason stand together. Unfolded, other options may allow one, or the GM force it."""
    alike: dict[tuple[object, ...], tuple[Refused, list[Entry]]] = {}
    for entry in entries:
        if refusal := entry.refusal:
            alike.setdefault((refusal.key, *refusal.args.values()), (refusal, []))[1].append(entry)
    for refusal, group in alike.values():
        verbs = [entry.action.verb for entry in group]
        greyed = Box(tuple(Button(verb, sight.voice.verb(verb)) for verb in verbs), "row")
        head = (greyed, reason(sight, refusal))
        if not refusal.forcible:
            yield Box(head, "tight")
            continue
        rows = tuple(row(sight, entry) for entry in group) if sight.unfolded(key := f"why-{verbs[0]}") else ()
        yield Fold(key, sight.voice.say("panel.force_or_vary" if sight.gm else "panel.vary"), rows, head)


def reason(sight: Sight, refusal: Refused) -> Text:
    return Text(f"{sight.voice.refusal(refusal)} {sight.voice.remedy(refusal)}", "quiet", hint=refusal.rule)
