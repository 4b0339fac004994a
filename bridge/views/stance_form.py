"""The parry slider, and the rest of a stance. Each change is sent as it is made."""

from collections.abc import Iterator

from msgspec.structs import replace

from bridge.views.description import Box, Datum, Fold, Form, Node, Select, Slider, Text
from bridge.views.intents import act_on
from bridge.views.options import option_field
from bridge.views.sight import Sight
from rules_core import Fighter, consider, perceived
from rules_core.actions.stance import Stance

MOST_FOES = 6


def stance_form(sight: Sight, fighter: Fighter, target: Fighter | None) -> Iterator[Node]:
    if fighter.out:
        return
    voice, stance = sight.voice, fighter.stance
    declared = sight.encounter.fighters.get(stance.foe or "")
    aimed_at = target.id if target and target.side != fighter.side and not stance.parry else None
    foe = declared.id if declared and not declared.out and sight.sees(declared.id) else aimed_at
    options = dict(
        consider(sight.encounter, Stance(fighter.id, foe, force=True, skill=stance.skill), sight.rulebook).options
    )
    skill = stance.skill
    if not options:  # the weapon that it parried with is gone
        options, skill = dict(consider(sight.encounter, Stance(fighter.id, foe, True), sight.rulebook).options), None
    points, skills = options.pop("parry", None), options.pop("skill", None)

    more: list[Node] = []
    if points:
        most = len(points) - 1
        split = {key: share for key, share in stance.split.items() if sight.sees(key)}
        now = Stance(fighter.id, foe, parry=min(stance.parry, most), split=split, skill=skill)
        locked = consider(
            sight.encounter, replace(now, parry=0 if stance.parry else 1, split={}), sight.rulebook
        ).refusal
        intent = act_on(replace(now, force=bool(locked and sight.gm)))
        frozen = bool(locked) and not sight.gm
        foes = foes_to_parry(
            sight, fighter, [foe, target.id if target and target.side != fighter.side else None, *split]
        )
        slider = Slider("parry", voice.say("stance.parry"), now.parry or 0, most, voice.say("stance.attack"), frozen)
        named = ((None, voice.say("stance.first_attacker"), ""), *((key, voice.name(key), "") for key in foes))
        against = Select("target", voice.say("stance.against"), foe, named, disabled=frozen)
        notes = (Text(voice.refusal(locked), "quiet", hint=locked.rule),) if locked else ()
        shares = (
            Slider(f"split.{key}", voice.say("stance.share", foe=key), split.get(key, 0), stance.parry, disabled=frozen)
            for key in foes
            if key != foe and stance.parry and (key in split or sight.unfolded("stance"))
        )
        yield Form("stance", (Box((slider, against), "row"), *notes, *shares), intent=intent, sparse=True)
        if skills and not frozen:
            more.append(
                Form("guard", (option_field(sight, "skill", tuple(skills), skill),), intent=intent, sparse=True)
            )

    fields = tuple(
        option_field(sight, name, values, declared_as(sight, fighter, name)) for name, values in options.items()
    )
    more.append(Form("bearing", (Box(fields, "fields"),), intent=act_on(Stance(fighter.id)), sparse=True))
    yield Fold("stance", voice.say("stance.more"), tuple(more) if sight.unfolded("stance") else ())


def foes_to_parry(sight: Sight, fighter: Fighter, named: list[str | None]) -> list[str]:
    near = [key for key in perceived(sight.encounter, fighter.id, sight.rulebook) if sight.sees(key)]
    return list(dict.fromkeys(filter(None, (*named, *near[:MOST_FOES]))))


def declared_as(sight: Sight, fighter: Fighter, name: str) -> Datum:
    if name == "gait":
        return sight.encounter.fighters[fighter.mount or fighter.id].gait
    if name == "pair_bonus":
        return fighter.stance.next_pair_bonus or fighter.stance.pair_bonus
    value: Datum = getattr(fighter.stance, name, name in fighter.conditions)
    return value
