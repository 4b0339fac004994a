"""What the GM gives the dial: a risk and a party."""

import re

from bridge.errors import UserError
from bridge.simulator.muster import foes_of, members_of
from bridge.simulator.running import sides_of
from bridge.text import Speaker
from rules_core import Encounter

USUAL_RISK = "10"
LEAST_RISK, MOST_RISK = 1, 99  # per cent


def read_risk(text: str, voice: Speaker) -> float:
    """Return a percentage such as "5", "5 %" or "2,5" as a share of 1. Raises `UserError`."""
    match = re.fullmatch(r"\s*([0-9]{1,3}(?:[.,][0-9]{1,6})?|[.,][0-9]{1,6})\s*(%?)\s*", text)
    percent = float(match[1].replace(",", ".")) if match else 0
    if LEAST_RISK <= percent <= MOST_RISK:
        return round(percent / 100, 8)
    if match and not match[2] and LEAST_RISK <= (meant := round(100 * percent, 4)) <= MOST_RISK:
        raise UserError(voice.say("dial.fraction", given=match[1], meant=meant))
    raise UserError(voice.say("dial.bad_risk", given=text.strip()[:20], least=LEAST_RISK, most=MOST_RISK))


def read_party(name: str, encounter: Encounter, cast: Encounter, voice: Speaker) -> str:
    """Return the side of this name, in any case, if it can fight and has foes to vary. Raises `UserError`."""
    sides = sides_of(cast)
    party = name if name in sides else next((each for each in sides if each.casefold() == name.casefold()), None)
    if party is None:
        raise UserError(voice.say("dial.unknown_side", given=name[:60], sides=voice.listing(sides)))
    if all(each.defeated for each in members_of(party, cast)):
        raise UserError(voice.say("dial.party_is_out", side=voice.term("side", party)))
    if not foes_of(party, encounter, cast):
        raise UserError(voice.say("dial.no_foes", side=voice.term("side", party)))
    return party
