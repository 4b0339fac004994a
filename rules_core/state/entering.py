"""A fighter as it enters a fight, and the sheet with which it would enter the next."""

from msgspec.structs import replace

from rules_core.state.fighter import Fighter
from rules_core.state.sheet import LONGEST_TEXT, OldInjury, Sheet
from rules_core.state.wounds import Effect, Healing, Origin, Wounds


def entering(fighter: Fighter) -> Fighter:
    """The hits and injuries that its sheet lists become wounds, once: they leave the sheet."""
    fighter = with_sheets_injuries(fighter)
    if not (lost := fighter.sheet.hits_lost):
        return fighter
    wounds = replace(fighter.wounds, lost=fighter.wounds.lost + lost)
    return replace(fighter, sheet=replace(fighter.sheet, hits_lost=0), wounds=wounds)


def with_sheets_injuries(fighter: Fighter) -> Fighter:
    """One that it bears already, however far it has healed since, is not taken twice."""
    if not fighter.sheet.injuries:
        return fighter
    borne = [identity(written(each)) for each in fighter.wounds.injuries]
    new = tuple(as_effect(each) for each in fighter.sheet.injuries if identity(written(as_effect(each))) not in borne)
    wounds = replace(fighter.wounds, effects=fighter.wounds.effects + new)
    return replace(fighter, sheet=replace(fighter.sheet, injuries=()), wounds=wounds)


def identity(injury: OldInjury) -> tuple[object, ...]:
    return injury.text.split(), injury.part, injury.dealer, injury.round


def with_wounds_written(sheet: Sheet, wounds: Wounds) -> Sheet:
    """Return the sheet with these wounds on it, as `entering` reads them."""
    return replace(sheet, hits_lost=min(wounds.lost, 100_000), injuries=tuple(map(written, wounds.injuries)))


def as_effect(injury: OldInjury) -> Effect:
    text = {language: words for language, words in (("en", injury.text), ("fr", injury.text_fr)) if words}
    origin = Origin(text, injury.part, injury.round, None, injury.dealer, injury.known, injury.permanent, injury.mortal)
    return Effect(
        "injury",
        value=injury.penalty,
        bleeding=injury.bleeding,
        useless=injury.useless,
        origin=None if origin == Origin() else origin,
        healing=Healing(injury.age, injury.mended, injury.worst, injury.treated, injury.tried_at),
    )


def written(injury: Effect) -> OldInjury:
    origin, healing = injury.origin or Origin(), injury.healing
    return OldInjury(
        text=next((words for language, words in origin.text.items() if language != "fr"), "")[:LONGEST_TEXT],
        text_fr=origin.text.get("fr", "")[:LONGEST_TEXT],
        part=origin.part,
        penalty=injury.value,
        bleeding=injury.bleeding,
        useless=injury.useless,
        permanent=origin.permanent,
        mortal=origin.mortal,
        treated=healing.treated,
        dealer=origin.name,
        known=origin.known,
        round=origin.round,
        age=healing.age,
        mended=healing.mended,
        worst=healing.worst,
        tried_at=healing.tried_at,
    )
