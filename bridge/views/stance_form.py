"""The parry slider, and the rest of a stance. Each change is sent as it is made."""

from collections.abc import Iterator
from typing import Any, cast

from msgspec.structs import replace

from bridge.protocol.description import Box, Button, Datum, Fold, Form, Node, Select, Slider, Text, Values
from bridge.views.chances import trade_chart
from bridge.views.context import WindowContext
from bridge.views.intents import act_on
from bridge.views.options import field_grid, option_field
from rules_core import Entry, Fighter, consider, perceived
from rules_core.actions.stance import TakeStance
from rules_core.chapters.parry import usual_guard
from rules_core.chapters.skills import bonus
from rules_core.menu import at_rest

MOST_FOES = 6


def stance_form(window: WindowContext, fighter: Fighter, target: Fighter | None) -> Iterator[Node]:
    if fighter.out:
        return
    stance = fighter.stance
    aimed_at = target.id if target and target.side != fighter.side else None
    declared = (
        stance.foe
        if window.viewer.knows_of(stance.foe or "") and not window.encounter.fighters[stance.foe or ""].out
        else None
    )
    now = TakeStance(fighter.id, declared or (None if stance.parry else aimed_at), skill=stance.skill)
    usual = usual_guard(at_rest(window.encounter, window.rulebook), fighter, now.target, stance.parry)
    if usual and usual.skill == stance.skill:  # nobody chose it, so it does not cap the slider
        now = replace(now, skill=None)
    entry = consider(window.encounter, replace(now, force=True), window.rulebook)
    if entry.refusal:  # the weapon that it parried with is gone
        now = replace(now, skill=None)
        entry = consider(window.encounter, replace(now, force=True), window.rulebook)
    if "parry" not in entry.options:
        if fighter.mount and bonus(fighter, "mounted_combat") <= 0:
            yield Text(window.voice.say("stance.unskilled_rider"), "quiet", hint="MNT-1")
        yield bearing_form(window, fighter, entry)
        return
    more = (bearing_form(window, fighter, entry),) if window.unfolded("stance") else ()
    yield from parry_form(window, fighter, replace(entry, action=now), aimed_at, more)


def parry_form(
    window: WindowContext, fighter: Fighter, entry: Entry, aimed_at: str | None, more: tuple[Node, ...]
) -> Iterator[Node]:
    """A new parry wipes its foe, split and skill, so the form's intent holds them as they are."""
    voice, most, foe = window.voice, len(entry.options["parry"]) - 1, entry.action.target
    parry = min(fighter.stance.parry, most)
    known = {key: share for key, share in fighter.stance.split.items() if window.viewer.knows_of(key)}
    split = {key: share for key, share in known.items() if not window.encounter.fighters[key].out}
    now = replace(cast(TakeStance, entry.action), parry=parry, split=split)
    locked = replace(now, parry=0 if parry else 1, split={}).why_not(at_rest(window.encounter, window.rulebook))
    frozen = bool(locked) and not window.viewer.gm
    foes = foes_to_parry(window, fighter, [foe, aimed_at, *split])
    named = ((None, voice.say("stance.first_attacker"), ""), *((key, voice.name(key), "") for key in foes))
    weapon = window.rulebook.weapons.get(fighter.kit.weapon or "")
    rest = "" if weapon and weapon.launcher else voice.say("stance.attack")  # an archer parries with another skill
    dial: tuple[Node, ...] = (
        Slider("parry", voice.say("stance.parry"), parry, most, rest, frozen),
        Select("target", voice.say("stance.against"), foe, named, disabled=frozen),
        *(trade_chart(window, now, opponent) if (opponent := foe or aimed_at) else ()),
    )
    notes = [Text(voice.say("stance.split", points=share, foe=key), "quiet") for key, share in split.items()]
    if locked:
        notes.append(Text(voice.refusal(locked), "quiet", hint=locked.rule))
    if more:
        shares = (
            Slider(f"split.{key}", voice.say("stance.share", foe=key), split.get(key, 0), parry, disabled=frozen)
            for key in foes
            if key != foe and parry
        )
        skills = None if frozen else entry.options.get("skill")
        guard = (option_field(window, "skill", skills, fighter.stance.skill),) if skills else ()
        more = (*shares, Box(guard, "fields"), *more)
    children: tuple[Node, ...] = (
        Box(dial, "dial"),
        *notes,
        Fold("stance", voice.say("stance.more_mounted" if fighter.mount else "stance.more"), more),
    )
    intent = act_on(replace(now, force=bool(locked) and window.viewer.gm))
    yield Form("stance", children, intent=intent, sparse=True)
    if wasted := sum(known.values()) - sum(split.values()):
        reclaim = Button("reclaim", voice.say("stance.reclaim"), None if frozen else intent)
        yield Box((Text(voice.say("stance.wasted", points=wasted), "warning"), reclaim), "row")


def fitted_parry(fields: dict[str, Any], moved: Values) -> dict[str, Any]:
    """Return a parry whose shares fit in it: those that were not just `moved` shrink first, in proportion.

    Slid to 0, it forgets its foe, so that the next one is against the user's target.
    """
    parry, split = fields["parry"], fields.get("split", {})
    if not (isinstance(split, dict) and all(type(each) is int and each >= 0 for each in (parry, *split.values()))):
        return fields  # for `read_action` to refuse
    if moved.get("parry") == 0 and "target" not in moved:
        return fields | {"target": None, "split": {}}
    if not moved or not split:
        return fields
    split = {foe: share for foe, share in split.items() if foe != fields.get("target")}
    chosen = shrunk({foe: share for foe, share in split.items() if f"split.{foe}" in moved}, parry)
    others = shrunk({foe: share for foe, share in split.items() if foe not in chosen}, parry - sum(chosen.values()))
    return fields | {"split": {foe: share for foe, share in (others | chosen).items() if share}}


def shrunk(shares: dict[str, int], most: int) -> dict[str, int]:
    total = sum(shares.values())
    return shares if total <= most else {foe: share * most // total for foe, share in shares.items()}


def bearing_form(window: WindowContext, fighter: Fighter, entry: Entry) -> Node:
    """What the blows have fixed, such as a gait, is left out for a player and forced for the GM."""
    fields, force = [], False
    for name, values in entry.options.items():
        if name in ("parry", "skill"):
            continue
        now = declared_as(window, fighter, name)
        change = replace(TakeStance(fighter.id), **{name: next(value for value in values if value != now)})
        fixed = not change.is_allowed(at_rest(window.encounter, window.rulebook))
        force |= fixed and window.viewer.gm
        if window.viewer.gm or not fixed:
            fields.append(option_field(window, name, values, now))
    return Form("bearing", (field_grid(fields),), intent=act_on(TakeStance(fighter.id, force=force)), sparse=True)


def foes_to_parry(window: WindowContext, fighter: Fighter, named: list[str | None]) -> list[str]:
    near = [key for key in perceived(window.encounter, fighter.id, window.rulebook) if window.viewer.knows_of(key)]
    return list(dict.fromkeys(filter(None, (*named, *near[:MOST_FOES]))))


def declared_as(window: WindowContext, fighter: Fighter, name: str) -> Datum:
    if name == "gait":
        return window.encounter.fighters[fighter.mount or fighter.id].gait
    if name == "pair_bonus":
        return fighter.stance.next_pair_bonus or fighter.stance.pair_bonus
    value: Datum = getattr(fighter.stance, name, name in fighter.conditions)
    return value
