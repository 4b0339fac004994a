"""How much of its OB a fighter parries with, and against whom."""

from functools import lru_cache

from bridge.tactics.draft import TurnDraft
from bridge.tactics.foes import faces_a_friend, is_shooter, striking_distance
from bridge.tactics.worth import Swing, usual_swing
from rules_core import Fighter
from rules_core.chapters.hands import armed
from rules_core.chapters.morale import SHAKEN
from rules_core.chapters.parry import PAIR_DEFENCE, guard_bonus, most_against, usual_guard
from rules_core.chapters.position import engaged
from rules_core.chapters.two_weapons import pair_ranks

IMPATIENCE = 0.08  # a round's cost, as a share of its own life: without it, the stronger would never stop parrying
HELP = 0.5  # how much it counts on each friend by whom its side outnumbers the foe
STEPS = 4  # the shares of its OB that it tries
MOST_FOES = 3
DISTRACTED = 0.3  # the chance that a foe who faces a friend strikes at this fighter instead
HURRIED, CHARGING = -15, 20  # OB: a foe that has to come on foot, or on horseback

Threat = tuple[Swing, float, int]  # a foe's blow, the chance that it comes, and the most that a parry counts against it


def parry_against(draft: TurnDraft, foe: Fighter) -> tuple[int, dict[str, int]]:
    """Return its whole parry, and the shares of it that go to other foes than this one."""
    picture, me = draft.picture, draft.me
    guard = usual_guard(picture, me, foe.id)
    most = guard_bonus(me, guard) if guard else 0
    if not guard or not most or (is_shooter(picture, foe) and not engaged(picture, me, foe)):
        return 0, {}
    others = [each for each in draft.foes[:MOST_FOES] if each is not foe and engaged(picture, me, each)]
    foes = [each for each in (foe, *others) if not (each.stunned or each.helpless)]
    bare = not (armed(picture, me) or me.kit.shield or me.kit.carried or me.sheet.natural_attacks or me.close)
    if me.stunned or SHAKEN in me.turn.done:
        parry = most
    elif draft.orders.parry_share is not None:
        parry = most * draft.orders.parry_share // 100
    elif me.sheet.beast or not foes:
        parry = 0
    elif bare and armed(picture, foe):
        parry = most  # bare hands can do nothing until a clean parry lets them in
    else:
        threats = {}
        for each in foes:
            weapon = picture.weapon(each) or picture.rules.natural["hands"]
            if threat := threat_of(draft, each, most_against(picture, me, guard, weapon, each.id in me.close)):
                threats[each.id] = threat
        if not threats:
            return 0, {}
        mine = usual_swing(picture, me, foe)
        helpers = max(0, len(draft.friends_on(foe)) - len(others))
        doubled = min(PAIR_DEFENCE, pair_ranks(picture, me, "defence"))
        shares = dict(zip(threats, best_shares(mine, helpers, tuple(threats.values()), most, doubled), strict=True))
        return sum(shares.values()), {key: share for key, share in shares.items() if share and key != foe.id}
    return parry, {each.id: parry // len(foes) for each in foes if each is not foe and parry}


def threat_of(draft: TurnDraft, foe: Fighter, counts: int) -> Threat | None:
    """Return the blow that it must expect from a foe in this round, if any."""
    picture, me = draft.picture, draft.me
    chance = DISTRACTED if faces_a_friend(draft, foe) else 1
    blow = usual_swing(picture, foe, me)
    if engaged(picture, me, foe):
        return blow, chance, counts
    if me.place.distance(foe.place) > striking_distance(picture, foe, me):
        return None
    return blow.plus(CHARGING if foe.mount else HURRIED), chance, counts


@lru_cache(maxsize=4096)
def best_shares(mine: Swing, helpers: int, threats: tuple[Threat, ...], most: int, doubled: int) -> tuple[int, ...]:
    """Return the parry against each threat that gives the best ratio of harm dealt, friends' included, to harm taken.

    Each step of its OB goes against whichever blow it then takes most from. The first points are `doubled` by a pair.
    """

    def taken(shares: tuple[int, ...]) -> float:
        pairs = zip(threats, shares, strict=True)
        return sum(
            chance * blow.worth(-min(share, counts) - min(share, doubled)) for (blow, chance, counts), share in pairs
        )

    def ratio(shares: tuple[int, ...]) -> float:
        return (mine.worth(-sum(shares)) + HELP * helpers * mine.worth()) / (taken(shares) + IMPATIENCE * len(threats))

    tried = [(0,) * len(threats)]
    for whole in sorted({min(doubled, most), *(most * step // STEPS for step in range(1, STEPS + 1))}):
        last = tried[-1]
        more = whole - sum(last)
        tried.append(min(((*last[:at], last[at] + more, *last[at + 1 :]) for at in range(len(last))), key=taken))
    return max(tried, key=ratio)
