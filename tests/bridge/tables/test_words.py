"""The reader of words, on invented sentences."""

import random

import pytest

from bridge.tables.words import read_words
from bridge.tables.words.language import languages
from rules_core.book.tables import Critical


def read(text, kind="critical", **listed):
    return read_words(Critical(text={"en": text}, prose=True, **listed), kind)


def filled(entry):
    return {name: getattr(entry, name) for name in entry.from_words if name != "part"}


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("A thrust under the chin. Foe dies.", 0),
        ("The poor wretch is dead before his hat lands.", 0),
        ("You kill him with the pommel.", 0),
        ("He is killed outright.", 0),
        ("He cannot shout and dies in four rounds.", 4),
        ("He does not notice, but dies 2 rds later.", 2),
        ("He curses you for 5 rounds, then expires.", 5),
        ("Stunned for 2 rounds, he dies in 7.", 7),
        ("Foe will die in 2 minutes.", 12),
        ("He bleeds to death within an hour.", 360),
        ("He dies in 2-5 rounds.", 4),
        ("He sags, and perishes a round later.", 1),
        ("Death follows in 3 rounds.", 3),
        ("FOE DIES IN 3 ROUNDS", 3),
        ("One sweep beheads him.", 0),
        ("The spike goes through his heart. He dies in 2 rounds.", 2),
        ("If he has a visor, he dies in 8 rounds. If not, he dies in 2 rounds.", 8),
        ("La pointe trouve la gorge. Il meurt sur le coup.", 0),
        ("L’adversaire ne crie pas et meurt en trois rounds.", 3),
        ("Vous le tuez net.", 0),
        ("Mort en 6 rounds.", 6),
        ("La victime mourra au bout de 2 minutes.", 12),
        ("Il titube pendant 4 rounds, puis succombe.", 4),
        ("La punta halla la garganta. Muere sin un grito.", 0),
        ("Tu enemigo no grita y morirá en cuatro asaltos.", 4),
        ("Lo matas con el pomo.", 0),
        ("Maldice durante 5 asaltos antes de morir.", 5),
    ],
)
def test_a_certain_death_is_applied(text, rounds):
    entry = read(text)
    assert (entry.dies_in, entry.may_die_in) == (rounds, None)
    assert "dies_in" in entry.from_words


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("If he is drunk, he dies in 3 rounds.", 3),
        ("He dies in 5 rounds unless somebody binds the wound.", 5),
        ("Without a healer he dies in 9 rounds.", 9),
        ("Foe dies in 4 rounds if not treated.", 4),
        ("If he is asleep, the neck snaps. He dies.", 0),
        ("He does not die.", 0),
        ("He doesn’t die, to his surprise.", 0),
        ("He is not dead.", 0),
        ("Nobody dies today.", 0),
        ("He nearly dies of shame.", 0),
        ("He may sicken and die.", 0),
        ("An inch higher would kill him.", 0),
        ("He wishes he was dead.", 0),
        ("He thinks that he is dead.", 0),
        ("He must resist or die.", 0),
        ("There is a 30% chance that he dies.", 0),
        ("Is he dead?", 0),
        ("His horse dies under him.", 0),
        ("His horse stumbles and dies.", 0),
        ("His parrot squawks and dies.", 0),
        ("The lantern dies.", 0),
        ("A bystander is killed.", 0),
        ("You die in 2 rounds.", 2),
        ("His riposte kills you.", 0),
        ("You kill his horse.", 0),
        ("He will die.", 0),
        ("He dies in 3 days.", 1000),
        ("A mortal wound.", 0),
        ("S’il est ivre, il meurt en 3 rounds.", 3),
        ("Il ne meurt pas.", 0),
        ("Il n’est pas mort.", 0),
        ("Il a failli mourir.", 0),
        ("Sans soins, il meurt en 6 rounds.", 6),
        ("Son cheval meurt.", 0),
        ("Vous mourez.", 0),
        ("Il fait le mort.", 0),
        ("Si está borracho, muere en 3 asaltos.", 3),
        ("No muere.", 0),
        ("Casi lo matas.", 0),
        ("Su caballo muere.", 0),
        ("Cree que está muerto.", 0),
        ("Mueres en 2 asaltos.", 2),
    ],
)
def test_any_other_death_is_only_offered(text, rounds):
    entry = read(text)
    assert (entry.dies_in, entry.armoured, entry.may_die_in) == (None, None, rounds)


@pytest.mark.parametrize(
    "text",
    [
        "A deadly flourish, and nothing more.",
        "He is dead tired.",
        "You nearly pierce his heart.",
        "You pierce his heart-shaped locket.",
        "You crush the feather on his head.",
        "You crush his hopes and his head aches.",
        "Your point goes through his arm.",
        "His arm is dead.",
        "Il est mort de peur.",
        "Está muerto de miedo.",
        "Aplastas la pluma de su cabeza.",
    ],
)
def test_no_death_is_invented(text):
    assert read(text).dies_in is None


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("You knock him out with the hilt.", {"unconscious": True}),
        ("He sleeps in a coma until spring.", {"unconscious": True}),
        ("He is paralysed for life.", {"unconscious": True, "falls": "prone"}),
        ("He is paralysed below the waist.", {"falls": "prone", "useless": "leg"}),
        ("He passes out after 5 rounds.", {}),
        ("You knock out a tooth.", {}),
        ("He trips on a root and falls.", {"falls": "prone"}),
        ("He sinks to one knee.", {"falls": "downed"}),
        ("He nearly falls.", {}),
        ("He falls back a pace.", {}),
        ("His hat falls.", {}),
        ("You fall over.", {}),
        ("He falls, but springs up again.", {}),
        ("He falls and cannot get up.", {"falls": "prone"}),
        ("He yelps and drops his sword.", {"drops": True}),
        ("He drops his guard.", {}),
        ("You drop your weapon.", {}),
        ("His blade snaps at the hilt.", {"breaks": True}),
        ("Your blade snaps at the hilt.", {}),
        ("A cut to the sword arm. The arm hangs useless.", {"useless": "weapon_arm"}),
        ("His left hand is useless.", {"useless": "shield_arm"}),
        ("A cut behind the knee. The leg is useless.", {"useless": "leg"}),
        ("His arm is not useless.", {}),
        ("His arm is almost useless.", {}),
        ("He is stunned for two rounds and bleeds 3 hits per round.", {"stun": 2, "bleeding": 3}),
        ("You deal five extra hits. He must parry next round.", {"hits": 5, "must_parry": 1}),
        ("You take 4 hits.", {}),
        ("The swing hits 2 candles.", {}),
        ("He fights at -15.", {"penalty": -15}),
        ("Add +10 to your next swing.", {"bonus": 10}),
        ("Vous l’assommez.", {"unconscious": True}),
        ("Il lâche son arme et tombe à genoux.", {"drops": True, "falls": "downed"}),
        ("Le bras droit est inutilisable. Il s’effondre.", {"useless": "weapon_arm", "falls": "prone"}),
        ("Il ne tombe pas. Il est sonné pendant deux rounds.", {"stun": 2}),
        ("Il dort pendant 4 h.", {}),
        ("Lo derribas y suelta el arma.", {"falls": "prone", "drops": True}),
        ("La pierna queda inútil. Queda aturdido durante tres asaltos.", {"useless": "leg", "stun": 3}),
        ("Casi cae. Quedas aturdido 2 asaltos.", {}),
    ],
)
def test_a_critical_harms_the_foe(text, effects):
    assert filled(read(text)) == effects


@pytest.mark.parametrize("kind", ["fumble", "manoeuvre"])
@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("You tread on your cloak and fall. Take 2d6 hits.", {"falls": "prone", "hits": 7}),
        ("A wasp! You lose three rounds swatting it.", {"must_parry": 3}),
        ("You drop your weapon. Spend 2 rounds retrieving it.", {"drops": True}),
        ("You drop your sword, but catch it.", {}),
        ("Your axe shatters on a post.", {"breaks": True}),
        ("You break your neck and die.", {"dies_in": 0}),
        ("You sneeze. Your foe dies laughing.", {}),
        ("You bump a friend, who falls. Your ally takes 3 hits.", {}),
        ("He steps on a rake and is stunned 2 rounds.", {"stun": 2}),
        ("Vous glissez et tombez. Vous perdez deux rounds.", {"falls": "prone", "must_parry": 2}),
        ("L’arme vous tombe des mains.", {"drops": True}),
        ("Pisas tu capa y te caes. Recibes 4 de daño.", {"falls": "prone", "hits": 4}),
        ("Una hoja te cae en la nariz.", {}),
    ],
)
def test_a_fumble_or_a_manoeuvre_harms_you(text, effects, kind):
    assert filled(read(text, kind)) == effects


@pytest.mark.parametrize(
    ("text", "lasting"), [("He is at -20 for 3 rounds.", 3), ("He is at -20 next round.", 1), ("He is at -20.", 0)]
)
def test_a_penalty_lasts_as_long_as_it_says(text, lasting):
    entry = read(text)
    assert (entry.penalty, entry.penalty_rounds) == (-20, lasting)


@pytest.mark.parametrize(
    "text",
    [
        "A rap on the crown. If he has no helmet he dies in 2 rounds. Otherwise he passes out.",
        "He passes out if he wears a helm, and if not, he dies in 2 rounds.",
        "With helmet: A dent. He passes out. Without helmet: A crack. He dies in 2 rounds.",
        "Sans casque, il meurt en 2 rounds ; sinon, il s’évanouit.",
        "Si lleva casco, se desmaya. Si no, muere en 2 asaltos.",
    ],
)
def test_armour_that_sheets_know_gives_two_outcomes(text):
    entry = read(text)
    assert (entry.piece, filled(entry), filled(entry.armoured)) == ("helmet", {"dies_in": 2}, {"unconscious": True})
    assert entry.armoured.may_die_in is None


def test_listed_outcomes_each_read_their_own_clause():
    text = "A cut at the shin. He falls. If he has no greaves, the leg is useless"
    armoured = Critical(text={"en": f"{text} (With leg armor)"}, prose=True, hits=1)
    entry = read(f"{text} (Without leg armor)", piece="greaves", armoured=armoured)
    assert filled(entry) == {"falls": "prone", "useless": "leg"}
    assert (filled(entry.armoured), entry.armoured.hits) == ({"falls": "prone"}, 1)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("You miss his head and nick his thigh.", "leg"),
        ("Your knee meets his belly.", "abdomen"),
        ("He steps back.", None),
        ("Une entaille au poignet.", "hand"),
        ("Un tajo en la garganta.", "neck"),
    ],
)
def test_the_part_is_the_first_that_is_struck(text, part):
    assert read(text).part == part


def test_what_is_listed_is_neither_doubled_nor_overridden():
    listed = {"hits": 2, "penalty": -5, "penalty_rounds": 0, "dies_in": 9}
    entry = read("+7 hits, 3(-30), stunned 1 round. He dies.", **listed)
    assert {name: getattr(entry, name) for name in listed} == listed
    assert filled(entry) == {"stun": 1}


def test_an_entry_that_is_not_prose_is_left_alone():
    entry = Critical(text={"en": "He dies."})
    assert read_words(entry, "critical") == entry


def test_the_translation_that_is_understood_is_read():
    entry = Critical(text={"de": "Er stirbt sofort.", "en": "Il meurt sur le coup."}, prose=True)
    assert read_words(entry, "critical").dies_in == 0


def test_every_language_has_the_same_lists():
    english, *others = ({name for name in each.lists if not name.startswith("any.")} for each in languages())
    assert others == [english, english]


def test_any_jumble_is_read_once_and_for_all():
    dice = random.Random(1)
    pieces = (
        "if he has no helm|with shield|otherwise|unless|si no|sans casque|he dies|muere|il tombe|you|in 3 rounds|"
        "+4 hits|(-10)|2∑|drops his weapon|arm is useless|not|and|but|,|.|:|(|)|?|İ|ß|0d0|\u0301"
    )
    for _ in range(1500):
        text, kind = (
            " ".join(dice.choices(pieces.split("|"), k=dice.randrange(12))),
            dice.choice(["critical", "fumble"]),
        )
        entry = read(text, kind)
        assert read_words(entry, kind) == entry, text
        assert entry.text == {"en": text}


@pytest.mark.parametrize(
    ("text", "permanent"),
    [
        ("The foe's leg is severed at the ankle.", True), ("You lop off his arm like a twig.", True),
        ("The foe's leg is useless for a month.", False), ("Le coup tranche son bras comme une brindille.", True),
    ],
)  # fmt: skip
def test_a_severed_limb_is_lost_for_good(text, permanent):
    entry = read_words(Critical(text={"en": text}, prose=True), "critical")
    assert (bool(entry.useless), entry.permanent) == (True, permanent)
