"""One moment in words."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bridge.text import Speaker
from bridge.views.chronicle.moments import BLOWS, FALLS, GIVING_UP, Moment
from rules_core.messages import Event

# The events that a story has room for, in their card's words. Bookkeeping and footwork are left to the cards.
RETOLD = frozenset({
    "passes_out", "dies", "paralysed", "stabilised", "comes_round", "charges", "charge_broken", "rides_through",
    "strays", "strikes_the_fallen", "strikes_the_defenceless", "horse_throws", "horse_flees", "falls_from_saddle",
    "falls_from_height", "climbs_over", "woken", "escapes", "grip_reversed", "taken_down", "joint_broken",
    "neck_broken", "cries_out", "binds", "item_taken", "item_breaks", "item_at_feet", "mounts", "dismounts",
    "hazard_named", "hangs_on", "effect_begins", "effect_for_rounds", "effect_for_hours", "resists", "fails_to_resist",
})  # fmt: skip
MISSES = frozenset({"misses", "clean_parry", "grab_fails", "unhurt"})
RESISTING = frozenset({"resists", "fails_to_resist"})
MOST_NAMED = 6


class Narrator:
    """Words moments in order. It turns from one wording to the next, so that a long fight does not drone."""

    def __init__(self, voice: Speaker) -> None:
        self.voice = voice
        self.used = Counter[str]()
        self.quoted: set[str] = set()
        self.last_blow = ("", "")  # who dealt it, and who took it

    def say(self, voice: Speaker, key: str, **args: object) -> str:
        """Return the next of a key's numbered wordings."""
        self.used[key] = self.used[key] + 1 if voice.knows(f"chronicle.{key}.{self.used[key] + 1}") else 1
        return voice.say(f"chronicle.{key}.{self.used[key]}", **args)

    def tell(self, moment: Moment) -> list[str]:
        """Return a moment's sentences. One that is no more than a miss, a flight or a surrender has none."""
        sentences = list(self.sentences(moment))
        if sentences and moment.action.offensive and not moment.subjects(BLOWS):
            voice = self.voice.to(moment)
            sentences += [voice.event(event) for event in moment.events if event.key == "misses"]
        return sentences

    def sentences(self, moment: Moment) -> Iterator[str]:
        voice, events = self.voice.to(moment), moment.events
        folded: list[Event] = []  # the criticals told with their blow, so that a fall comes after their words
        for place, event in enumerate(events):
            if any(event is each for each in folded):
                continue
            if event.key == "takes_hits":
                folded = criticals_of(event, events[place + 1 :])
                yield self.blow(voice, moment, event, folded)
                yield from self.quotes(moment, folded)
            elif event.key == "critical":
                yield self.say(voice, "critical", **event.args)
            elif event.key == "passes_out" and moment.action.starts_round:
                yield self.say(voice, "sinks", **event.args)
            elif event.key == "dies" and moment.action.starts_round:
                yield self.say(voice, "succumbs", **event.args)
            elif event.key in RESISTING and event.args.get("kind"):
                yield self.say(voice, event.key, **event.args)
            elif event.key in RETOLD or (event.key == "unhurt" and events[0].key == "hazard_named"):
                yield voice.event(event)
            elif voice.knows(f"chronicle.event.{event.key}.1"):
                yield self.say(voice, f"event.{event.key}", **event.args)
            yield from self.quotes(moment, [event])

    def quotes(self, moment: Moment, events: Sequence[Event]) -> Iterator[str]:
        """Yield the tables' own words for these events. Words already quoted come again only if they fell somebody."""
        for words in (self.voice.words(event.entry.text) for event in events if event.entry):
            if words and (words not in self.quoted or moment.subjects(FALLS)):
                self.quoted.add(words)
                yield self.voice.say("chronicle.quote", words=words)

    def blow(self, voice: Speaker, moment: Moment, event: Event, criticals: Sequence[Event]) -> str:
        victim, dealer = str(event.args["who"]), str(event.args.get("foe", ""))
        hits = int(event.args["hits"]) + sum(each.entry.hits for each in criticals if each.entry)
        if dealer in ("", victim):
            return voice.say("event.takes_hits", who=victim, hits=hits)
        if not {dealer, victim} <= moment.names.keys():
            manner, self.last_blow = "plain", ("", "")
        else:
            manner = self.manner(moment, dealer, victim, criticals)
            self.last_blow = dealer, victim
        return self.say(voice, f"blow.{manner}", who=dealer, foe=victim, hits=hits)

    def manner(self, moment: Moment, dealer: str, victim: str, criticals: Sequence[Event]) -> str:
        if moment.action.group == "missile":
            return "shot"
        if not criticals:
            return {(victim, dealer): "answer", (dealer, victim): "again"}.get(self.last_blow, "light")
        kind = str(criticals[0].args["type"])
        return kind if self.voice.knows(f"chronicle.blow.{kind}.1") else "plain"

    def misses(self, moments: Sequence[Moment]) -> str:
        """Return one sentence for all of a round's vain attacks."""
        voice, action = self.voice.to(moments[0]), moments[0].action
        names = list(dict.fromkeys(self.voice.to(each).name(each.action.by) for each in moments))
        pairs = {(each.action.by, each.action.target) for each in moments}
        if len(pairs) == 1:
            return self.say(voice, "miss", who=action.by, foe=action.target)
        if pairs == {(action.by, action.target), (action.target, action.by)}:
            return self.say(voice, "both_miss", who=action.by, foe=action.target)
        return self.say(voice, "all_miss", names=self.listing(names), count=len(names))

    def giving_up(self, moments: Sequence[Moment]) -> Iterator[str]:
        """Yield one sentence for those who flee in these moments, and one for those who surrender."""
        for key in sorted(GIVING_UP):
            if names := [each.names[who] for each in moments for who in each.subjects(frozenset({key}))]:
                yield self.say(self.voice, key, names=self.listing(names), count=len(names))

    def listing(self, names: Sequence[str]) -> str:
        if len(names) > MOST_NAMED:
            names = [*names[: MOST_NAMED - 1], self.voice.say("chronicle.others", count=len(names) - MOST_NAMED + 1)]
        return self.voice.listing(names)


def is_a_miss(moment: Moment) -> bool:
    return moment.action.offensive and any(event.key in MISSES for event in moment.events)


def criticals_of(blow: Event, later: Sequence[Event]) -> list[Event]:
    """Return the criticals that came with a blow's hits."""
    end = next((place for place, event in enumerate(later) if event.key == "takes_hits"), len(later))
    return [event for event in later[:end] if event.key == "critical" and event.args["who"] == blow.args["who"]]
