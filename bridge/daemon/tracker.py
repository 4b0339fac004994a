"""The combat tracker is the fight's clock."""

from msgspec.structs import replace

from bridge.daemon import history
from bridge.daemon.exchange import Exchange
from bridge.daemon.stepping import bare_step, play, push
from bridge.protocol.intents import Look, Tracker, TrackerChoice
from bridge.protocol.outbound import Reply
from rules_core.actions.round import EndFight, Round
from rules_core.state.fighter import Fighter

MOST_ROUNDS_AT_ONCE = 20


def keep_time(exchange: Exchange) -> None:
    """With nobody in the fight there is no round to play: those who join find the tracker's in progress."""
    fight, facts = exchange.fight, exchange.request.facts
    if not fight.encounter.fighters:
        fight.encounter, fight.books.combat = replace(fight.encounter, round=facts.round), facts.combat


def follow(exchange: Exchange) -> None:
    fight, facts = exchange.fight, exchange.request.facts
    books = fight.books
    if books.combat not in (None, facts.combat) and fight.encounter.round and not books.overwrite:
        play(exchange, EndFight())
    books.combat = facts.combat
    if books.overwrite:
        exchange.set_tracker = True
    elif facts.combat and facts.round == fight.encounter.round + 1:
        play(exchange, Round())
    if books.overwrite or not astray(exchange):
        fight.queried_round = None
    elif fight.queried_round != facts.round:
        fight.queried_round = facts.round
        exchange.set_tracker = False
        exchange.show(gms=True, open=Look("tracker"))


def astray(exchange: Exchange) -> bool:
    facts = exchange.request.facts
    return facts.combat is not None and facts.round != exchange.encounter.round


def choices(exchange: Exchange) -> list[TrackerChoice]:
    ahead = exchange.request.facts.round - exchange.encounter.round
    if ahead < 0:
        return ["rewind", "restore", "renumber"]
    return ["advance", "restore", "renumber"] if ahead <= MOST_ROUNDS_AT_ONCE else ["restore", "renumber"]


def settle(exchange: Exchange, intent: Tracker) -> Reply:
    exchange.require_gm()
    if not astray(exchange) or intent.choice not in choices(exchange):
        raise exchange.decline("daemon.settled")
    fight, wanted = exchange.fight, exchange.request.facts.round
    if intent.choice == "rewind":
        while fight.encounter.round > wanted and fight.books.top:
            history.take_back(exchange)
    elif intent.choice == "advance":
        for _ in range(wanted - fight.encounter.round):
            play(exchange, Round())
    elif intent.choice == "renumber":
        renumber(exchange, wanted)
    exchange.set_tracker = exchange.eventful = True
    return exchange.reply()


def renumber(exchange: Exchange, round: int) -> None:
    """The same moment under another number: what fighters remember by round moves with it."""
    encounter = exchange.encounter
    shift = round - encounter.round

    def shifted(fighter: Fighter) -> Fighter:
        return replace(
            fighter,
            clean_parries={foe: last + shift for foe, last in fighter.clean_parries.items()},
            attacked_by={foe: last + shift for foe, last in fighter.attacked_by.items()},
        )

    changes = {key: shifted(each) for key, each in encounter.fighters.items() if each.clean_parries or each.attacked_by}
    step = bare_step(exchange, replace(encounter.with_fighters(changes), round=round), tuple(changes))
    exchange.fight.add_step(step)
    push(exchange, step)
