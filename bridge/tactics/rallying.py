"""Coming to the help of a friend who is fighting, for one who perceives no foe of its own."""

from bridge.tactics import moving
from bridge.tactics.draft import TurnDraft
from bridge.tactics.ways import length, way_nearby
from rules_core import Fighter
from rules_core.state.geometry import Point

CALL = 40  # metres: how far a call for help carries
AHEAD = 3  # metres before a friend, where its foe is looked for
BESIDE = 2.5  # and how near to it is near enough


def friend_in_a_fight(draft: TurnDraft) -> Fighter | None:
    """Return the nearest friend within call who has named a foe, unless its orders keep it elsewhere."""
    if draft.foes or draft.orders.post or draft.tactic in ("hold", "guard"):
        return None
    place = draft.me.place
    fighting = [each for each in draft.friends() if each.stance.foe and "hidden" not in each.conditions]
    friend = min(fighting, key=lambda each: place.distance(each.place), default=None)
    return friend if friend and place.distance(friend.place) <= CALL else None


def ahead_of(friend: Fighter) -> Point:
    return friend.place.towards(friend.place.facing, AHEAD)


def join_a_friend(draft: TurnDraft) -> bool:
    """Go to that friend, and look where it looks."""
    if not (friend := friend_in_a_fight(draft)):
        return False
    way = way_nearby(draft.picture.scene, draft.me.place, friend.place.point)
    if not way or length(way) <= BESIDE:
        return False
    return moving.go_to_post(draft, friend.place.point, ahead_of(friend)) and draft.because("reason.joins", friend)
