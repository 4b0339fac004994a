"""A changed secret changes nothing that players receive, so long as the outcome is the same."""

import pytest

from bridge.cards import card_of, chat_card, to_html
from bridge.visibility import Viewer, report_for
from rules_core.outcome import Done

FIELD = """
[fighters.wulf]
side = "saxons"
weapon = "langseax"
db = 200
skills = {{ short_blades = [10, 0], armed_wrestling = [10, 300] }}

[fighters.odo]
side = "franks"
at = [0, 1.5]
facing = 180
weapon = "{weapon}"
db = {db}
armour = {armour}
skills.long_blades = [{ranks}, {ob}]
skills.bows = [{ranks}, {ob}]
skills.riding = [5, {riding}]
skills.awareness = [{dodge}, {awareness}]
skills.armed_wrestling = [{ranks}, {ob}]
skills.stealth = [5, {stealth}]
{more}

[fighters.lurker]
side = "franks"
name = "{name}"
at = [9, 9]
conditions = ["hidden"]

[[steps]]
do = "round"

[steps.dice]
wulf.initiative = [10, 10]
odo.initiative = [1, 1]
lurker.initiative = [{lurker}, 1]
wulf.awareness = {own_roll}
odo.awareness = {roll}
"""
USUAL = {
    "db": 0, "ranks": 4, "ob": 40, "riding": 10, "dodge": 0, "awareness": 20, "stealth": 0, "name": "Assassin",
    "lurker": 2, "own_roll": 50, "roll": 50, "armour": 1, "parry": 0,
}  # fmt: skip
OTHER = {
    "db": 7, "ranks": 9, "ob": 33, "riding": 40, "dodge": 6, "awareness": 31, "stealth": 45, "name": "Spy",
    "lurker": 9, "own_roll": 90, "roll": 71, "armour": 2, "parry": 12,
}  # fmt: skip
RIDING = {"weapon": "short_bow", "more": 'mount = "cob"\n[fighters.cob]\nside = "franks"'}
STEPS = {
    "a blow at an NPC": ["stance odo wulf parry={parry}", "attack wulf odo dice.attack=20"],
    "an NPC's blow": ["stance odo wulf parry={parry}", "attack odo wulf dice.attack=60"],
    "a grab at an NPC": ["close wulf odo", "grab wulf odo dice.resistance=20", "hold wulf odo dice.hold=50"],
    "an NPC's disarm": ["disarm odo wulf force=true dice.resistance=60"],
    "an NPC's shot from the saddle": ["shoot odo wulf dice.riding=30 dice.attack=50"],
    "an NPC's manoeuvre": ['manoeuvre odo skill="awareness" dice.manoeuvre=30'],
    "an NPC that sneaks": ["sneak odo wulf force=true dice.perception=95"],
    "an NPC that disengages": ["disengage odo dice.disengage={roll}", "attack wulf odo dice.attack=20"],
    "a player who disengages": ["disengage wulf dice.disengage={own_roll}", "attack odo wulf dice.attack=60"],
    "a hidden token's doings": ["go_prone lurker", "manoeuvre lurker", "adjust lurker hits=3"],
    "a secret effect on a player": [
        'effect wulf name="{name}" ob={ranks} db={ranks} resistance={ranks} secret=true',
        "attack wulf odo dice.attack=20",
        "resist wulf dice.resistance=90",
    ],
    "an NPC's resistance": ['effect odo name="Ward" resistance={ranks}', "resist odo dice.resistance=90"],
    "an NPC's rest": ["adjust odo hits={ob}", "end_fight", "rest days=9"],
    "the GM's changes": ["adjust odo penalty={parry} awareness={roll}", "adjust wulf awareness={own_roll}"],
}


def scenario(case, **changes):
    text = FIELD
    for line in STEPS[case]:
        words = line.split()
        named = [
            f'{key} = "{word}"' for key, word in zip(("do", "by", "target"), words, strict=False) if "=" not in word
        ]
        text += "\n".join(["\n[[steps]]", *named, *(word for word in words if "=" in word)])
    gear = RIDING if "saddle" in case else {"weapon": "arming_sword", "more": ""}
    return text.format(**USUAL | gear | changes)


def for_players(steps, reveal=False):
    """The projection and the card of each step."""
    assert all(isinstance(done, Done) for _, done, *_ in steps)
    shown = []
    for action, done, gm, speaker in steps:
        viewer = Viewer(gm.fighters, players={"wulf"}, reveal=reveal)
        report = report_for(viewer, action, done)
        shown.append((report, chat_card(report, viewer, speaker)))
    return shown


@pytest.mark.parametrize("case", STEPS)
def test_a_changed_secret_changes_nothing_public(played, case):
    usual = played(scenario(case))
    for secret, value in OTHER.items():
        assert for_players(played(scenario(case, **{secret: value}))) == for_players(usual), secret
    assert card_of(*played(scenario(case, **OTHER))[0]) != card_of(*usual[0])


def test_a_player_reads_its_own_lines_and_the_die(played):
    (ledger,) = for_players(played(scenario("a blow at an NPC", db=7)))[-1][1].ledgers
    assert [(row.label, row.value) for row in ledger.rows] == [
        ("d100", "20"),
        ("Short blades", "+0"),
        ("Secret modifiers", "?"),
    ]
    assert ledger.total is None


def test_the_setting_reveals_numbers_but_no_awareness_roll_or_hidden_name(played):
    shown = for_players(played(scenario("a blow at an NPC", db=7)), reveal=True)
    assert shown[-1][1].ledgers[0].total.value == "13"
    assert {roll.kind for roll in shown[0][0].rolls} == {"initiative"}
    assert "Assassin" not in to_html(shown[0][1])


def test_a_hidden_token_has_no_card(played):
    assert [card for _, card in for_players(played(scenario("a hidden token's doings")))[1:]] == [None] * 3


def test_a_blow_at_a_hidden_token_tells_its_result_and_not_its_name(played):
    blow = '\n[[steps]]\ndo = "attack"\nby = "wulf"\ntarget = "lurker"\nforce = true\nmodifier = 60\ndice.attack = 90'
    card = for_players(played(scenario("an NPC's manoeuvre") + blow))[-1][1]
    assert card.passages[0].text.startswith("Someone takes")
    assert "Assassin" not in to_html(card)


def test_an_npcs_forced_sneak_brings_the_players_no_card(played):
    assert for_players(played(scenario("an NPC that sneaks")))[-1][1] is None
