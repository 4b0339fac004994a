"""The dial's findings, as the terminal and the GM's window both put them."""

from collections.abc import Iterator

from bridge.simulator import words
from bridge.simulator.dial import MOST_BONUS, Findings, Trial
from bridge.simulator.forecast import interval
from bridge.simulator.muster import Opposition, Troop
from bridge.text import Speaker


def troop_name(voice: Speaker, troop: Troop) -> str:
    """Return the name that its members share, such as "Bandit" for "Bandit 2"; else their preset's, or the first's."""
    first, names = troop.members[0], [voice.name(each.id) for each in troop.members]
    stems = {name.rstrip("0123456789 ()#_-") for name in names}
    presets = voice.rulebook.presets.values() if voice.rulebook else ()
    name = names[0]
    if not troop.leader and len(stems) == 1 and len(stem := stems.pop()) > 1:
        name = stem
    elif not troop.leader:
        name = next((voice.words(each.name) for each in presets if each.sheet == first.sheet), name)
    return voice.say("dial.mounted", name=name) if first.mount else name


def troops(voice: Speaker, found: Findings, foes: int) -> str:
    numbers = sorted(found.numbers[foes], key=lambda each: not each[0].leader)
    return voice.listing(
        troop_name(voice, troop) if troop.leader else f"{count} × {troop_name(voice, troop)}"
        for troop, count in numbers
    )


def skill(voice: Speaker, bonus: int) -> str:
    return voice.say("dial.at_bonus", bonus=bonus) if bonus else voice.say("dial.own_skill")


def opposition(voice: Speaker, found: Findings, foes: Opposition) -> str:
    return f"{troops(voice, found, foes.foes)}, {skill(voice, foes.bonus)}"


def chance(voice: Speaker, count: int, fights: int) -> str:
    """Return a chance with its interval."""
    return f"{words.percent(voice, count / fights)} ({words.span(voice, *interval(count, fights))})"


def figures(voice: Speaker, trial: Trial) -> dict[str, object]:
    death, wins = (chance(voice, count, trial.fights) for count in (trial.deaths, trial.wins))
    return {"death": death, "wins": wins, "fights": trial.fights}


def verdict(voice: Speaker, found: Findings) -> str:
    risk, side = words.percent(voice, found.risk), voice.term("side", found.party)
    if found.answer:
        return voice.say("dial.answer", risk=risk, side=side, foes=opposition(voice, found, found.answer.opposition))
    return voice.say("dial.none" if found.settled else "dial.no_answer_yet", risk=risk, side=side)


def grounds(voice: Speaker, found: Findings) -> Iterator[str]:
    """Yield what the verdict rests on, and how to act on it."""
    if answer := found.answer:
        yield voice.say("dial.checked", **figures(voice, answer))
        if answer.opposition.bonus:
            yield voice.say("dial.apply_bonus", bonus=answer.opposition.bonus)
        if answer.opposition == (found.most, MOST_BONUS):
            yield voice.say("dial.at_its_end")
        if answer.ruled:
            yield voice.say("simulator.gm_ruling", share=words.percent(voice, answer.ruled / answer.fights))
    elif found.settled and not found.checks:
        weakest = found.trials[min(found.trials)]
        yield voice.say("dial.weakest", foes=opposition(voice, found, weakest.opposition), **figures(voice, weakest))
    for check in found.failed_checks:
        yield voice.say("dial.failed", foes=opposition(voice, found, check.opposition), **figures(voice, check))
    if given := found.trials.get(Opposition(found.given, 0)):
        yield voice.say("dial.as_it_stands", foes=troops(voice, found, found.given), **figures(voice, given))


def progress(voice: Speaker, found: Findings) -> str:
    return f"{voice.term('dial.stage', found.stage)} {voice.say('dial.so_far', fights=found.fights)}"
