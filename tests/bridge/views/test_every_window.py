"""What must hold of all the windows, at every moment of fights played at random from the panel."""

import random
import re
from collections import Counter

import pytest
from msgspec.structs import replace

from bridge import views
from bridge.cards import card_of
from bridge.protocol.description import Button, Field, Fold, Form
from bridge.text import LANGUAGES
from bridge.text.catalogue import catalogue
from bridge.text.speaker import Speaker
from rules_core.state.sheet import Skill
from tests.bridge.views.screen import BOOK, Fight, Screen, fighter, token

MEN = [key for key, preset in BOOK.presets.items() if not preset.horse]
KEYS = ("wulf", "odo", "guy", "mare")


def moments(seed, steps=16):
    """The fight, and who acts on whom, before each press of a button that a player would be offered."""
    chance = random.Random(seed)
    fight = Fight(
        fighter("wulf", "friendly", 0, 0, 0, chance.choice(MEN)),
        fighter("odo", "hostile", 0, 1.5, 180, chance.choice(MEN)),
        fighter("guy", "hostile", 1.5, 0, 0, chance.choice(MEN)),
        fighter("mare", "hostile", 2, -1, 0, "courser"),
    )
    for step in range(steps):
        if step % 5 == 1:
            fight.do("round")
        by, target = chance.sample(KEYS, 2)
        if chance.random() < 0.4 and "mare" not in (by, target):
            fight.do("adjust", by, target, close=True, opening=True)
        yield fight, by, target
        buttons = fight.panel(by, target, gm=False, owned=[by]).all(Button)
        if offered := [button for button in buttons if button.intent and not button.confirm]:
            fight.send(chance.choice(offered[:6] if chance.random() < 0.7 else offered).intent)


def windows(fight, by, target, **seen):
    def opened(build, **more):
        return fight.unfolded(lambda unfold: Screen(build(fight.sight(unfold=unfold, **seen, **more))))

    yield opened(lambda sight: views.panel(sight, token(by), token(target)))
    yield opened(lambda sight: views.panel(sight, token(by), None))
    yield opened(lambda sight: views.report(sight, fight.score))
    if views.reminder(fight.sight(**seen)):
        yield opened(views.reminder)
    if seen.get("gm", True):
        yield opened(lambda sight: views.state(sight, by))
        yield opened(lambda sight: views.sheet(sight, [token(by)]))
        yield opened(lambda sight: views.presets(sight, [token(by)]))
        for page in ("fighters", "awareness", "ledgers", "group"):
            window = lambda sight: views.gm_window(sight, fight.history[-3:], [], True, False)  # noqa: E731
            yield opened(window, drafts={"tabs": {"gm": page}})


@pytest.mark.parametrize("seed", range(4))
def test_windows_are_sound_and_wholly_translated(seed, monkeypatch):
    language, term = LANGUAGES[seed % 2], Speaker.term

    def known_term(self, kind, word):
        assert f"{kind}.{word}" in catalogue(language)
        return term(self, kind, word)

    monkeypatch.setattr(Speaker, "term", known_term)
    for fight, by, target in moments(seed):
        for screen in windows(fight, by, target, language=language):
            assert not [text for text in screen.texts if re.search(r"[{}_]|[a-z]\.[a-z]", text)]
            keys = Counter((type(node), node.id) for node in screen.all(Button | Fold | Form))
            assert not [key for key, count in keys.items() if count > 1]
            in_forms = [field for form in screen.all(Form) for field in Screen(form).all(Field)]
            assert all(field in in_forms for field in screen.all(Field))


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_changes_what_a_player_is_sent(seed):
    for fight, _, target in moments(seed):
        aim, real = "odo" if target == "wulf" else target, fight.encounter
        before = [screen.json for screen in windows(fight, "wulf", aim, gm=False)]
        fight.encounter = real.with_fighters({key: with_other_secrets(fight[key]) for key in KEYS[1:]})
        assert [screen.json for screen in windows(fight, "wulf", aim, gm=False)] == before
        fight.encounter = real


def with_other_secrets(npc):
    """As badly hurt, and perceiving as much: those are no secrets."""
    sheet, turn = npc.sheet, npc.turn
    skills = {name: Skill(skill.ranks + 7, skill.bonus + 23) for name, skill in sheet.skills.items()}
    numbers = {"db": sheet.db + 11, "armour": 21 - sheet.armour, "strength": 9, "quickness": 9, "hits": sheet.hits * 2}
    return replace(
        npc,
        sheet=replace(sheet, skills=skills, **numbers),
        wounds=replace(npc.wounds, lost=npc.wounds.lost * 2),
        stance=replace(npc.stance, parry=npc.stance.parry + 13),
        turn=replace(turn, awareness=100 if 76 <= (turn.awareness or 0) <= 110 else turn.awareness),
    )


def test_a_hidden_token_is_never_named_to_a_player():
    fight = Fight(fighter("wulf", "friendly", preset="huscarl"), fighter("lurker", "hostile", 0, 1.5, 180, "wrestler"))
    fight.do("round")
    fight.do("stance", "wulf", "lurker", parry=20)
    fight.do("adjust", "lurker", "wulf", close=True, grip="arm", add=["hidden"])
    for screen in windows(fight, "wulf", "lurker", gm=False):
        assert b"Lurker" not in screen.json
    assert b"Lurker" in fight.panel("wulf", None).json


def lurking(*lurkers):
    """All that Wulf's player is shown of two rounds, with these hidden tokens about."""
    fight = Fight(
        fighter("wulf", "friendly", preset="saxon_spearman"),
        fighter("bowman", "friendly", 20, 20, 270, "english_longbowman"),
        fighter("odo", "hostile", 0, 20, 180, "viking_raider"),
        *(replace(each, conditions=frozenset({"hidden"})) for each in lurkers),
    )
    shown = []
    for step in ("round", "shoot bowman odo", "round", "attack wulf odo"):
        done = fight.do(*step.split(), force=True, dice={"wulf.awareness": [50], "bowman.awareness": [50]})
        sight = fight.sight(gm=False, owned=["wulf", "bowman"])
        shown.append(card_of(fight.history[-1].action, done, sight.viewer, sight.voice))
        for by in ("wulf", "bowman"):
            shown += [screen.texts for screen in windows(fight, by, "odo", gm=False, owned=["wulf", "bowman"])]
    return shown


@pytest.mark.parametrize(
    "lurker",
    [
        pytest.param(("hostile", 0, -1.5, 0, "cutthroat"), id="no longer weapon, nobody to disengage from"),
        pytest.param(("friendly", 0, 21.5, 180, "cutthroat"), id="no shot into a melee"),
        pytest.param(("friendly", 1, 0, 0, "saxon_spearman"), id="no crowding, no shield wall"),
    ],
)
def test_a_hidden_token_changes_nothing_that_a_player_is_shown(lurker):
    assert lurking(fighter("lurker", *lurker)) == lurking()
