import pytest

from bridge.text import Speaker
from bridge.visibility import Viewer
from rules_core.book.tables import Critical
from rules_core.ledger import Line
from rules_core.outcome import Refused
from rules_core.state.encounter import Encounter
from rules_core.state.fighter import Fighter

FIELD = Encounter.of(
    [
        Fighter("wulf", "saxons"),
        Fighter("t1", "franks", "{foe} Odo"),
        Fighter("t2", "franks", "Assassin", conditions=frozenset({"hidden"})),
    ]
)
ENGLISH, FRENCH = Speaker("en").to(Viewer.as_gm(FIELD)), Speaker("fr").to(Viewer.as_gm(FIELD))


def test_a_refusal_gives_its_reason():
    refused = Refused("GRP-3", "no_opening", {"foe": "wulf", "lead": 7, "needed": 15})
    assert ENGLISH.refusal(refused) == "Wulf offers no opening: you lead by 7 and need 15."


def test_a_name_is_not_read_as_a_message():
    refused = Refused("GRP-3", "no_opening", {"foe": "t1", "lead": 7, "needed": 15})
    assert ENGLISH.refusal(refused).startswith("{foe} Odo offers")


def test_players_never_read_a_hidden_name():
    assert ENGLISH.name("t2") == "Assassin"
    assert ENGLISH.to(Viewer(FIELD.fighters)).name("t2") == "Someone"


@pytest.mark.parametrize(
    ("language", "feet", "expected"),
    [("en", False, "1.5 m"), ("fr", False, "1,5 m"), ("en", True, "5 ft"), ("fr", True, "5 pi")],
)
def test_distances_follow_the_scene_and_the_language(language, feet, expected):
    assert Speaker(language, feet=feet).distance(1.5).replace("\N{NO-BREAK SPACE}", " ") == expected


def test_plurals_follow_the_language():
    assert ENGLISH.effects(Critical(hits=1, stun=2)) == ["1 more hit", "stunned 2 rounds"]
    assert ENGLISH.say("effect.stun", rounds=0) == "stunned 0 rounds"
    assert FRENCH.say("effect.stun", rounds=0) == "étourdissement 0 round"


@pytest.mark.parametrize(
    ("line", "label"),
    [
        (Line("SKL-1", "skill", 80, detail="bows"), "Bows"),
        (Line("SKL-1", "skill", 80, detail="long_blades_and_knives"), "Long blades and knives"),
        (Line("SKL-1", "skill", 80, detail="rope_climbing"), "Rope climbing"),
        (Line("DIE-3", "difficulty", -20, detail="very_hard"), "Difficulty: very hard"),
        (Line("GM", "gm", 10, detail="Uphill"), "Uphill"),
    ],
)
def test_a_line_is_labelled_with_its_detail(line, label):
    assert ENGLISH.line(line) == label


def test_whole_feet_stay_whole_after_being_rounded_to_a_tenth_of_a_metre():
    speaker = Speaker("en", feet=True)
    for feet in range(1, 300):
        assert speaker.distance(round(feet * 0.3048, 1)).split() == [str(feet), "ft"]
