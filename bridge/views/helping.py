"""Who lends a hand after the fight, and the buttons with which they do."""

from collections.abc import Callable, Mapping
from heapq import nlargest

from msgspec.structs import replace

from bridge.pausing import give_way, giving_way
from bridge.protocol.description import Button, Form, Node, Select, Text
from bridge.views.chances import percent
from bridge.views.context import WindowContext
from bridge.views.intents import act_on
from bridge.views.words import side_name
from rules_core import Action, Fighter
from rules_core.chapters.rolls import static_manoeuvre
from rules_core.menu import at_rest, entry

REACH = "POS-1"


class Helpers:
    """Those who can help: the one whom the GM has picked, or else the best at first aid on the players' side.

    All its questions go to one fight, so that a row costs the same however many there are. The tokens
    that share one of the `actors` are listed once.
    """

    def __init__(self, window: WindowContext, actors: Mapping[str, str]) -> None:
        self.window, self.fight = window, at_rest(window.encounter, window.rulebook)
        self.walking = at_rest(window.encounter, window.rulebook, force=True)
        characters: dict[str, Fighter] = {}
        for each in giving_way(window.fighters()):
            characters.setdefault(actors.get(each.id, each.id), each)
        fighters = characters.values()
        self.party_sides = {each.side for each in fighters if each.id in window.viewer.players}
        self.fighters = sorted(fighters, key=lambda each: not self.is_of_party(each))
        self.able = [each for each in giving_way(self.fighters) if not (each.out or each.sheet.beast)]
        picked = [each for each in self.able if each.id == window.draft("helper").get("by")]
        in_view = [each for each in self.able if "hidden" not in each.conditions]
        self.best = picked or nlargest(3, [*filter(self.is_of_party, in_view)] or in_view, key=self.skill_of)

    def is_of_party(self, fighter: Fighter) -> bool:
        give_way()  # every list of the window asks this of everybody
        return fighter.side in self.party_sides

    def is_foe(self, fighter: Fighter) -> bool:
        """With no player's fighter on the scene, nobody is."""
        return bool(self.party_sides) and not self.is_of_party(fighter)

    def skill_of(self, fighter: Fighter) -> int:
        give_way()
        return static_manoeuvre(self.fight, fighter, "manoeuvre", "first_aid").modifier

    def picker(self) -> Node:
        voice = self.window.voice
        each_one = ((each.id, voice.name(each.id), side_name(voice, each.side)) for each in self.able)
        options = ((None, voice.say("aftermath.best_helper"), ""), *each_one)
        return Form("helper", (Select("by", voice.say("aftermath.helper"), None, options),), live=True)

    def button(self, key: str, label: str, deed: Callable[[str], Action]) -> Node:
        """Return a button for the deed, done by the helper with the best odds; or else the reason why none can do it.

        A helper who is out of reach walks over: nothing hinders that after a fight.
        """
        voice, refusals, offers = self.window.voice, [], []
        for helper in self.best:
            found = entry(self.fight, deed(helper.id))
            if found.refusal and found.refusal.rule == REACH:
                found = entry(self.walking, replace(found.action, force=True))
            if found.refusal:
                refusals.append(voice.refusal(found.refusal))
            else:
                chance = found.action.odds(self.fight, found.plans).outcomes["success"] if found.plans else None
                offers.append((chance, found.action))
        if not offers:
            return Text(refusals[0] if refusals else voice.say("aftermath.no_helper"), "quiet")
        chance, action = max(offers, key=lambda offer: offer[0] or 0)
        note = ("" if chance is None else f"{percent(voice, chance)} · ") + voice.name(action.by)
        return Button(key, label, act_on(action), note=note)
