"""The panel's actions: the legal ones with their cost and modifiers, and the others with their reasons."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf
from operator import itemgetter

from msgspec.structs import replace

from bridge.protocol.description import Box, Button, Fold, Form, Node, Text
from bridge.views.chances import chances_of, in_brief, in_full
from bridge.views.context import WindowContext
from bridge.views.intents import act_on
from bridge.views.modifiers import bottom_line, modifiers
from bridge.views.options import as_drafted, option_fields, overruled
from bridge.visibility import without_unknown_target
from rules_core import Action, Entry, Fighter, Refused

ASIDES = frozenset({"shield", "gear", "other"})  # the groups that come after the fighting ones


def action_list(
    window: WindowContext, entries: Sequence[Entry], target: Fighter | None, at_hand: bool
) -> Iterator[Node]:
    """Yield the actions by kind, after the one that has the keyboard. `at_hand`: the target is within reach."""
    say = window.voice.say
    if lead := leading(window, entries, target):
        yield row(window, lead, lead=True)
    blows, moves, barred, asides, idle = (list[Entry]() for _ in range(5))
    for listed in (entry for entry in entries if entry is not lead):
        aside = listed.action.group in ASIDES
        entry = listed if aside else with_deepest_refusal(window, listed)
        if entry.refusal:
            actor = window.encounter.fighters[entry.action.by]
            relevant = entry.refusal.forcible and not aside and (at_hand or entry.action.matters_from_afar_to(actor))
            (barred if relevant else idle).append(entry)
        else:
            (asides if aside else blows if is_blow(entry) else moves).append(entry)
    blows.sort(key=lambda entry: entry.action.rank or inf)
    yield from (row(window, entry) for entry in blows)
    if moves:
        yield Box(tuple(row(window, entry) for entry in moves), "tiles")
    if barred:
        yield Box(tuple(reasons(window, barred)), title=say("panel.not_now"))
    if asides:
        yield Box(tuple(row(window, entry) for entry in asides), "chips", say("panel.other"))
    if idle:
        whys = tuple(reasons(window, idle)) if window.unfolded("idle") else ()
        yield Fold("idle", say("panel.idle", count=len(idle)), whys)


def leading(window: WindowContext, entries: Sequence[Entry], target: Fighter | None) -> Entry | None:
    """Return the best-ranked legal action. It harms no friend or prisoner, and nobody that the user did not pick."""
    fighters = window.encounter.fighters
    ranked = [
        (rank, entry)
        for entry in entries
        if not entry.refusal and (rank := entry.action.menu_rank(fighters[entry.action.by])) is not None
    ]
    for _, entry in sorted(ranked, key=itemgetter(0)):
        action = entry.action
        unpicked = action.takes_the_reins and not (target and target.id == action.target)
        if not (
            unpicked or action.is_rash(entry.plans) or harms_own_side(window, action) or harms_prisoner(window, action)
        ):
            return entry
    return None


def harms_own_side(window: WindowContext, action: Action) -> bool:
    """Whether it attacks a friend, a friend's mount or the players' horse. Whoever grips it is no friend."""
    fighters = window.encounter.fighters
    actor, target = fighters[action.by], fighters.get(action.target or "")
    if not (target and action.offensive) or target.id in actor.gripped_by:
        return False
    players = window.viewer.players
    kept = target.sheet.horse and target.id in players and actor.id in players and not target.rider
    friendly = kept or actor.side in (target.side, fighters[target.rider or target.id].side)
    return friendly and window.viewer.knows_of(target.id)


def harms_prisoner(window: WindowContext, action: Action) -> bool:
    """Whether it attacks someone who is bound, or a beaten foe that its actor has in tow."""
    fighters = window.encounter.fighters
    if not (action.offensive and (target := fighters.get(action.target or "")) and window.viewer.knows_of(target.id)):
        return False
    return "bound" in target.conditions or (fighters[action.by].grips(target) and target.defeated)


def with_deepest_refusal(window: WindowContext, entry: Entry) -> Entry:
    """Return the entry with the refusal that force would not lift: being stunned is not why a man cannot trample."""
    if entry.refusal and entry.refusal.forcible and "foe" not in entry.refusal.args:
        deeper = overruled(window, entry).refusal
        return Entry(entry.action, deeper) if deeper else entry
    return entry


def is_blow(entry: Entry) -> bool:
    return bool(entry.plans and entry.action.target) and entry.action.group not in ASIDES


def row(window: WindowContext, usual: Entry, lead: bool = False) -> Node:
    """A button, and under a fold the options that change what it does.

    A blow has one line of figures in view, its odds or else its modifiers; the lead has both.
    """
    verb = usual.action.verb
    key = f"{verb}-anyway" if usual.refusal else verb
    unfolded = window.unfolded(key) or bool(window.draft(key))
    entry = as_drafted(window, usual, window.draft(key))
    shown = overruled(window, entry) if window.viewer.gm else entry
    blow = is_blow(shown)
    chances = chances_of(window, shown) if unfolded or blow else None
    head: list[Node] = [button(window, key, usual, shown, lead)]
    body: list[Node] = []
    if entry.refusal and entry.refusal != usual.refusal:
        head.append(reason(window, entry.refusal))
    brief = list(in_brief(window, chances)) if blow else []
    head += brief
    if blow and (lead or not brief):
        head += modifiers(window, shown)
    elif unfolded:
        body += modifiers(window, shown)
    if not (shown.options or chances or (shown.plans and (window.viewer.gm or not blow))):
        return Box(tuple(head), "tight") if len(head) > 1 else head[0]
    if unfolded:
        body += [*in_full(window, chances, after_brief=blow), option_fields(window, shown)]
    fold = Fold(key, window.voice.say("panel.options", verb=verb), tuple(body), tuple(head))
    return Form(key, (fold,), live=True, sparse=True)


def button(window: WindowContext, key: str, usual: Entry, shown: Entry, lead: bool) -> Button:
    voice, action = window.voice, shown.action
    label = button_label(window, shown)
    if shown.refusal:
        return Button(key, label)
    # Above a line of odds, a bare percentage would read as one of them.
    cost = voice.say("panel.cost" if is_blow(shown) else "window.percent", value=shown.cost) if shown.cost else ""
    # Against a friend it is another button, which inherits neither the keyboard nor a first press.
    return Button(
        f"{key}-{action.target}" if harms_own_side(window, action) else key,
        voice.say("panel.force", what=label) if action.force else label,
        act_on(without_unknown_target(window.viewer, replace(usual.action, force=action.force))),
        note=" · ".join(filter(None, (bottom_line(window, shown) if is_blow(shown) else "", cost))),
        hint=voice.say("panel.cost_hint", value=shown.cost) if shown.cost else "",
        primary=lead,
        confirm=confirmation(window, action, label),
        focus=lead,
    )


def confirmation(window: WindowContext, action: Action, label: str) -> str:
    """Return the words that ask for a second press, or "" if one is enough."""
    if harms_own_side(window, action):
        return window.voice.say("panel.confirm_friend", foe=action.target)
    return window.voice.say("panel.confirm", what=label) if action.needs_confirming else ""


def button_label(window: WindowContext, entry: Entry) -> str:
    """Return the verb's name, unless the verb has better words for what it would do now."""
    action, free = entry.action, bool(entry.plans) and not entry.cost
    if action.takes_the_reins and not entry.refusal:  # the horse may not be the target
        return window.voice.say("panel.mount", verb=action.verb, foe=action.target)
    caption = action.menu_caption(window.encounter.fighters[action.by], window.rulebook, free)
    return window.voice.caption(caption) if caption else window.voice.verb(action.verb)


def reasons(window: WindowContext, entries: Iterable[Entry]) -> Iterator[Node]:
    """Yield the refused actions, grouped by reason. Unfolded, other options may allow one, or the GM force it."""
    alike: dict[tuple[object, ...], tuple[Refused, list[Entry]]] = {}
    for entry in entries:
        if refusal := entry.refusal:
            alike.setdefault((refusal.key, *refusal.args.values()), (refusal, []))[1].append(entry)
    for refusal, group in alike.values():
        greyed = (Button(entry.action.verb, button_label(window, entry)) for entry in group)
        head = (Box((*greyed, reason(window, refusal)), "run"),)
        if not (refusal.forcible and (window.viewer.gm or any(entry.options for entry in group))):
            yield head[0]
            continue
        rows = (
            tuple(row(window, entry) for entry in group)
            if window.unfolded(key := f"why-{group[0].action.verb}")
            else ()
        )
        yield Fold(key, window.voice.say("panel.force_or_vary" if window.viewer.gm else "panel.vary"), rows, head)


def reason(window: WindowContext, refusal: Refused) -> Text:
    return Text(f"{window.voice.refusal(refusal)} {window.voice.remedy(refusal)}", "quiet", hint=refusal.rule)
