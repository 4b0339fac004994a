"""The chronicle: what it tells, to whom, and how it is kept."""

import pytest

from testkit.client import ANA, GM, SWORDSMAN, done, duel

MISS = {"modifier": -300, "force": True}


def markdown(table, sender=GM, language="en", **fields):
    return done(table.ask("export", sender, {"language": language}, to="file", **fields))["keepsake"]["text"]


def wound(table, by, target):
    """A blow of a few hits, which fells whoever has only one."""
    table.throw("attack", by, target, [30], force=True)


def miss(table, by, target):
    table.throw("attack", by, target, [30], **MISS)


@pytest.fixture
def ford(table):
    """Aude and Bera against Wulf and three levies, of whom the first hit fells any."""
    duel(table, armour=20)
    table.enlist("bera", 1, 0, 0, "franks", SWORDSMAN | {"hits": 1, "armour": 20}, owners=["ben"])
    for x, name in enumerate(("odo", "pons", "raoul"), -1):
        table.enlist(name, x / 2, 1, 180, "danes", SWORDSMAN | {"hits": 1, "armour": 20})
    return table


def paragraph(text, lead):
    (found,) = (line for line in text.splitlines() if line.startswith(f"**{lead}"))
    return found


def test_the_turning_points(ford):
    wound(ford, "aude", "odo")  # a quarter of the Danes
    wound(ford, "wulf", "bera")  # half the Franks
    ford.next_round()
    wound(ford, "aude", "pons")  # half the Danes: even
    ford.next_round()
    wound(ford, "aude", "raoul")
    assert "decides" not in markdown(ford)
    ford.do("end_fight")
    text = markdown(ford, ANA)
    assert "Aude and Bera against Odo, Wulf, Pons and Raoul: 3 rounds of fighting." in text
    assert "Odo falls unconscious" in paragraph(text, "First blood.")
    assert "Raoul falls unconscious" in paragraph(text, "The blow that decides it.")
    assert "Odo, Bera, Pons and Raoul lie senseless. Nobody has felled more than Aude, with 3." in text
    assert "rout" not in text
    assert "holds the field" not in text


def test_a_rout_and_the_blow_that_led_to_it(ford):
    wound(ford, "wulf", "aude")
    wound(ford, "aude", "odo")
    ford.next_round()
    for who, verb in (("pons", "flee"), ("raoul", "flee"), ("wulf", "surrender")):
        ford.do(verb, who)
    ford.do("end_fight")
    text = markdown(ford)
    assert paragraph(text, "The rout.") == "**The rout.** Pons and Raoul turn and run. Wulf surrenders."
    assert "Odo" in paragraph(text, "The blow that decides it.")
    assert "Aude holds the field." in text
    assert "**La déroute.** Pons et Raoul tournent les talons. Wulf se rend." in markdown(ford, language="fr")


def test_rounds_of_nothing_but_misses_are_told_as_one(table):
    duel(table)
    for _ in range(3):
        miss(table, "aude", "wulf")
        miss(table, "wulf", "aude")
        table.next_round()
    assert "## Rounds 1 to 3\n\nNeither side gives anything away: 6 attacks, and not one tells." in markdown(table)


def test_what_was_undone_is_not_told(ford):
    wound(ford, "aude", "odo")
    done(ford.ask("undo"))
    assert "Nothing has happened yet" in markdown(ford, whole=True)


def test_what_players_did_not_see_stays_untold_once_they_see_the_fighters(ford):
    ford.put("odo", hidden=True)
    ford.put("pons", hidden=True)
    wound(ford, "aude", "odo")
    ford.do("flee", "pons")
    ford.put("odo", hidden=False)
    ford.put("pons", hidden=False)
    wound(ford, "wulf", "aude")
    for text in (
        markdown(ford, ANA),
        markdown(ford),
        str(ford.ask("export", to="journal")),
        str(ford.view("chronicle")),
    ):
        assert "Someone falls unconscious" in text
        assert "Odo" not in text
        assert "Pons" not in text
    assert "Odo falls unconscious" in markdown(ford, whole=True)
    assert "Odo falls unconscious" in str(ford.view("chronicle", state={"chronicle": {"whole": True}}))
    assert "Odo" not in str(ford.view("chronicle", ANA, state={"chronicle": {"whole": True}}))


def test_players_keep_the_names_that_they_read_at_the_time(ford):
    ford.put("wulf", name_shown=False)
    wound(ford, "wulf", "aude")
    wound(ford, "aude", "odo")
    before = markdown(ford, ANA)
    ford.put("wulf", name="The Duke", name_shown=True)
    ford.put("odo", name="The Duke’s spy", hidden=True)
    ford.delete("pons")
    assert markdown(ford, ANA) == before
    assert "Wulf" not in before
    assert "The Duke" in markdown(ford, whole=True)


def test_namesakes_are_numbered(ford):
    for who in ("odo", "pons"):
        ford.put(who, name="Levy")
        wound(ford, "aude", who)
        ford.next_round()
    assert "Levy 1 and Levy 2 lie senseless." in markdown(ford)


@pytest.mark.parametrize(
    ("sender", "fields"),
    [(ANA, {"to": "file", "whole": True}), (ANA, {"to": "journal"}), (GM, {"to": "journal", "whole": True})],
)
def test_the_whole_story_goes_only_to_a_gms_file(ford, sender, fields):
    reply = ford.ask("export", sender, **fields)
    assert (reply["status"], reply["keepsake"]) == ("refused", None)


def test_a_name_stays_text(ford):
    ford.put("aude", name="1. <b>*A*</b> [[/r 1d6]] @UUID[x] http://a.b\n# B")
    wound(ford, "aude", "odo")
    page = done(ford.ask("export", to="journal"))["keepsake"]["text"]
    assert [markup for markup in ("<b>", "[[", "@UUID", "://") if markup in page] == []
    assert "\n" + r"1\. \<b\>\*A\*\</b\> \[\[/r 1d6\]\] \@UUID\[x\] http\://a.b \# B against Odo" in markdown(ford)


def test_a_hazard_is_named_and_a_secret_effect_is_the_gms_alone(ford):
    ford.do("hazard", None, "wulf", name="Burning oil", severity="A", critical="heat")
    ford.do("effect", "aude", name="Slow poison", rounds=3, secret=True)
    assert "Burning oil. Wulf is struck." in markdown(ford, ANA)
    assert "Slow poison" not in markdown(ford, ANA)
    assert "Slow poison" in markdown(ford, whole=True)


def test_a_hazard_that_harms_nobody_says_so_and_a_resistance_roll_says_what_it_was_against(ford):
    ford.do("hazard", None, "wulf", name="Dropped stone", table="mace", ob=-1000)
    ford.do("resist", "aude", kind="poison", modifier=1000)
    ford.do("resist", "aude", kind="fear", modifier=-1000)
    ford.do("resist", "aude", modifier=-1000)
    told = (
        "Dropped stone. Wulf is unhurt. Aude resists the poison. Aude fails to resist the fear. Aude fails to resist."
    )
    assert told in markdown(ford, ANA)
    assert "Aude ne résiste pas (peur)." in markdown(ford, ANA, "fr")
