"""Every verb by name, in the order of the menu. A new one is a class in this folder and a name here."""

from collections.abc import Mapping

from rules_core.actions.action import Action
from rules_core.actions.adjust import Adjust
from rules_core.actions.attack import Attack
from rules_core.actions.award import Award
from rules_core.actions.charge import Charge
from rules_core.actions.disarm import Disarm
from rules_core.actions.disengage import Disengage
from rules_core.actions.escape import Escape
from rules_core.actions.first_aid import FirstAid
from rules_core.actions.gather import Gather
from rules_core.actions.give_way import GiveWay
from rules_core.actions.giving_up import Flee, Surrender
from rules_core.actions.grab import Grab
from rules_core.actions.hazard import Hazard
from rules_core.actions.holds import BreakJoint, Choke, Hold, TakeDown
from rules_core.actions.hooves import Kick, Trample
from rules_core.actions.join import Join
from rules_core.actions.leave import Leave
from rules_core.actions.manoeuvre import Manoeuvre
from rules_core.actions.move import Move
from rules_core.actions.named_effects import EndEffect, PutEffect
from rules_core.actions.posture import Face, GoProne, Stand
from rules_core.actions.prisoners import Bind, Drag, Release
from rules_core.actions.ranging import Close, Open
from rules_core.actions.resist import Resist
from rules_core.actions.rest import Rest
from rules_core.actions.round import EndFight, Round
from rules_core.actions.saddle import Dismount, Mount
from rules_core.actions.shield import FormWall, PlantShield, Shelter, SlingShield
from rules_core.actions.shoot import Reload, Shoot
from rules_core.actions.silent_kill import SilentKill
from rules_core.actions.sneak import Sneak
from rules_core.actions.stance import TakeStance
from rules_core.actions.strike import Shove, Strike
from rules_core.actions.survey import SetScene, Survey
from rules_core.actions.throw import Throw
from rules_core.actions.treat import Treat
from rules_core.actions.unhorse import Unhorse
from rules_core.actions.weapon_options import BreakShield, CutHaft, HookShield
from rules_core.actions.weapons import ChangeWeapon, Draw, Drop, PickUp
from rules_core.book.reading import BadData, convert, unknown

KINDS: tuple[type[Action], ...] = (
    Attack, Charge, Disarm, CutHaft, HookShield, BreakShield,
    Shoot, Reload,
    Strike, Shove, Grab, Throw, Hold, Escape, Release, Choke, BreakJoint, TakeDown, SilentKill,
    Close, Open, Disengage,
    Shelter, PlantShield, SlingShield, FormWall,
    Unhorse, Mount, Dismount, Kick, Trample,
    Draw, Drop, ChangeWeapon, PickUp,
    TakeStance, Face, Move, Stand, GoProne, Sneak, Manoeuvre, FirstAid, Treat, Drag, Bind, Surrender, Flee,
    Round, EndFight, GiveWay, Adjust, Hazard, SetScene, Survey, Join, Leave, Award,
    PutEffect, EndEffect, Resist, Gather, Rest,
)  # fmt: skip
VERBS: Mapping[str, type[Action]] = {kind().verb: kind for kind in KINDS}


def read_action(data: Mapping[str, object]) -> Action:
    """An action from plain data, such as `{"do": "grab", "by": "wulf", "target": "odo"}`. Raises `BadData`."""
    if (verb := data.get("do")) is None:
        raise BadData("", 'missing the key "do"')
    if not isinstance(verb, str) or verb not in VERBS:
        raise unknown("verb", verb, VERBS, "do")
    return convert(dict(data), VERBS[verb])
