"""Imported tables, as `estoc play` uses them."""

import json
import re

import pytest
from msgspec.structs import replace

from bridge.tables import store
from bridge.tables.own_criticals import with_own_critical
from rules_core.book.tables import Critical, CriticalTable, Feat, FumbleTable, ManoeuvreTable
from tests.bridge.tables.command import FIXTURES

SS = FIXTURES / "tables/rolemaster-ss"
DUEL = """
[fighters.ada]
side = "west"
at = [0, 0]
facing = 0
{ada}

[fighters.bern]
side = "east"
at = [0, 1.5]
facing = 180
{bern}

[[steps]]
do = "round"

[[steps]]
do = "attack"
by = "ada"
target = "bern"
dice = {dice}
"""
SWORD = 'weapon = "arming_sword"\nskills = { long_blades = [1, 20] }'


def scenario(estoc, dice, ada=SWORD, bern=""):
    return estoc.write("duel.toml", DUEL.format(dice=dice, ada=ada, bern=bern))


def hits_left(estoc, *arguments, **fighters):
    last = estoc.ok("play", "--json", scenario(estoc, *arguments, **fighters)).splitlines()[-1]
    return json.loads(last)["fighters"]["bern"]["hits"]


def test_the_blow_is_read_on_the_imported_tables_and_the_helmet_counts(estoc):
    estoc.ok("tables", "import", SS / "arms/broadsword.json", SS / "critical/en/slash.json")
    dice = "{ attack = [55], critical = [40] }"  # 75 is 8AS; an A of 40 is 4 hits bareheaded, 1 with a helmet
    assert hits_left(estoc, dice) == 100 - 8 - 4
    assert hits_left(estoc, dice, bern='helmet = "open"') == 100 - 8 - 1
    told = estoc.ok("play", scenario(estoc, dice))
    assert all(text in told for text in ("broadsword.json", "slash.json", "The ear stings."))


def test_a_small_creature_is_capped_on_its_attacks_table(estoc):
    estoc.ok("tables", "import", SS / "arms/bite_super_large.json", SS / "critical/en/slash.json")
    dog = 'attack = { table = "bite", size = "small", critical = "slash" }\nskills = { natural_attack = [0, 90] }'
    # 105 is 14C, and a C of 10 is 2 hits.
    assert hits_left(estoc, "{ attack = [90], critical = [10] }", ada=dog) == 100 - 14 - 2


def test_a_large_creatures_critical_is_open_ended(estoc):
    estoc.ok("tables", "import", SS / "arms/broadsword.json", SS / "critical/en/large_melee.json")
    # 115 is 16C, and 97 + 20 in the column "normal" is 3 hits.
    assert hits_left(estoc, "{ attack = [95], critical = [97, 20] }", bern='size = "large"') == 100 - 16 - 3


CASES = FIXTURES / "tables/in-play"
BLOW = CASES / "blow.toml"


def after(estoc, file):
    return json.loads(estoc.ok("play", "--json", file).splitlines()[-1])


def blow(estoc, die, more=""):
    return estoc.write("blow.toml", BLOW.read_text().replace("attack = [90]", f"attack = [{die}]") + more)


def worded(estoc, kind, name, *texts):
    """A table with these words and no listed effect, in bands of equal width."""
    bands = tuple(Critical(100 * n // len(texts), {"en": text}, prose=True) for n, text in enumerate(texts, 1))
    table = FumbleTable(name, bands) if kind == "fumble" else CriticalTable(name, dict.fromkeys("ABCDE", bands))
    store.save(estoc.data, kind, name, replace(table, source="mine.csv"))


@pytest.mark.parametrize("case", ["prose", "shift"])
def test_a_death_is_applied_and_expertise_keeps_it(estoc, case):
    estoc.ok("tables", "import", CASES / case)
    assert "dead" in after(estoc, BLOW)["fighters"]["b"]["conditions"]
    assert json.loads(estoc.ok("odds", "--json", BLOW))["outcomes"]["kill"] > 0.05


def test_the_card_and_the_table_say_what_was_read(estoc):
    worded(estoc, "critical", "slash", "A cut to the neck. Foe dies in 3 rounds.")
    assert "From the words: death in 3 rounds · neck" in estoc.ok("play", BLOW)
    assert "mort dans 3 rounds · cou" in estoc.ok("play", "--lang", "fr", BLOW)
    assert "[death in 3 rounds] (From the words: death in 3 rounds · neck)" in estoc.ok("tables", "show", "slash")


def test_what_was_read_is_read_again_from_an_export(estoc):
    worded(estoc, "critical", "slash", "A nick.", "A cut to the neck. Foe dies in 3 rounds.")
    estoc.ok("tables", "import", CASES / "doubled")
    for name, kind in (("slash", "critical"), ("broadsword", "attack")):
        before = getattr(estoc.rulebook.tables, kind)[name].columns
        estoc.ok("tables", "export", name, estoc.folder / f"{name}.csv")
        estoc.ok("tables", "import", estoc.folder / f"{name}.csv")
        assert getattr(estoc.rulebook.tables, kind)[name].columns == before


def test_an_uncertain_death_is_offered_and_not_applied(estoc):
    worded(estoc, "critical", "slash", "If foe has no prayer left, he dies.")
    assert "dead" not in after(estoc, BLOW)["fighters"]["b"]["conditions"]
    told = estoc.ok("play", BLOW)
    assert "death, if the GM so rules" in told
    assert re.findall(r"B: (Dead|Unconscious|Prone)", told) == ["Dead"]


def test_a_subduing_blow_steps_back_from_a_kill_to_a_knock_out(estoc):
    worded(estoc, "critical", "subdual", *["A bruise."] * 18, "Foe is knocked unconscious.", "Foe dies instantly.")
    file = estoc.write("blow.toml", BLOW.read_text().replace("[88]", "[97]") + "subdue = true\n")
    conditions = after(estoc, file)["fighters"]["b"]["conditions"]
    assert "unconscious" in conditions
    assert "dead" not in conditions
    assert json.loads(estoc.ok("odds", "--json", file))["outcomes"]["kill"] == 0


def test_a_total_on_an_f_row_is_a_miss(estoc):
    estoc.ok("tables", "import", CASES / "fcell/broadsword.csv")
    assert [roll["name"] for roll in after(estoc, CASES / "fcell/fight.toml")["rolls"]] == ["attack"]
    # The sword fumbles on a 1 to 3, less one for twelve ranks.
    assert json.loads(estoc.ok("odds", "--json", CASES / "fcell/fight.toml"))["outcomes"]["fumble"] == pytest.approx(
        0.02
    )


def test_a_doubled_digit_is_asked_about_and_the_odds_take_the_suggestion(estoc):
    estoc.ok("tables", "import", CASES / "doubled")
    line = 'answers = { "cell.1" = "11C" }'
    assert line in estoc.refused("play", blow(estoc, 35))
    assert "takes 11 hits" in estoc.ok("play", blow(estoc, 35, line))
    assert "11C?" in estoc.ok("tables", "show", "broadsword")
    # Dice of 31 to 40 give the totals 111 to 120.
    outcomes = json.loads(estoc.ok("odds", "--json", BLOW))["outcomes"]
    assert (outcomes["doubtful"], outcomes["severity_c"]) == pytest.approx((0.1, 0.1))


def test_one_bad_cell_leaves_the_others_in_play(estoc):
    estoc.ok("tables", "import", CASES / "onecell")
    assert "takes 14 hits" in estoc.ok("play", BLOW)


FUMBLE = "{ attack = [1], fumble = [50] }"
RIDER = f'{SWORD}\nmount = "bay"\n[fighters.bay]\npreset = "destrier"\nside = "west"'


@pytest.mark.parametrize(
    ("text", "field", "value"),
    [
        ("You drop your weapon in the mud.", "weapon", None),
        ("Your weapon breaks on a stone.", "weapon", None),
        ("You are stunned for 2 rounds.", "conditions", ["stunned"]),
        ("You trip and fall down.", "conditions", ["prone"]),
        ("You cut your own thumb and take 4 hits.", "hits", 96),
    ],
)
def test_a_fumble_does_what_its_words_say(estoc, text, field, value):
    worded(estoc, "fumble", "one_handed", text)
    assert after(estoc, scenario(estoc, FUMBLE))["fighters"]["ada"][field] == value


def test_a_riders_fumble_can_unseat_her(estoc):
    worded(estoc, "fumble", "mounted", "You fall from your mount.")
    assert "mounted" not in (
        conditions := after(estoc, scenario(estoc, FUMBLE, RIDER))["fighters"]["ada"]["conditions"]
    )
    assert "prone" in conditions


@pytest.mark.parametrize(
    ("text", "severity", "kind"),
    [
        ("Your pommel finds your chin and you take a 'B' critical for it.", "B", ""),
        ("You skid and take 3 hits and an “A” crush critical.", "A", "krush"),
        ("Vous subissez un critique C de taille.", "C", "slash"),
        ("Resbalas y recibes un crítico 'E' de tajo.", "E", "slash"),
        ("Your squire takes a 'B' critical.", None, ""),
        ("Tu escudero recibe un crítico 'B'.", None, ""),
        ("If you are barefoot, you take a 'B' critical.", None, ""),
        ("Take a critical look at your stance.", None, ""),
    ],
)
def test_the_critical_that_a_fumble_deals_is_read(text, severity, kind):
    entry = with_own_critical(Critical(text={"en": text}, prose=True))
    assert (entry.own_critical, entry.own_critical_type) == (severity, kind)


def test_a_fumblers_own_critical_is_rolled_and_stands_for_a_riders_fall(estoc):
    worded(estoc, "critical", "slash", "Foe takes 7 hits.")
    worded(estoc, "critical", "krush", "Foe takes 9 hits.")
    worded(estoc, "fumble", "one_handed", "Your own edge bites. Suffer a 'C' critical.")
    worded(estoc, "fumble", "mounted", "You fall from your mount. Suffer a 'C' krush critical.")
    assert after(estoc, scenario(estoc, FUMBLE))["fighters"]["ada"]["hits"] == 93
    played = after(estoc, scenario(estoc, FUMBLE, RIDER))
    assert [roll["name"] for roll in played["rolls"]] == ["attack", "fumble", "critical"]
    assert (played["fighters"]["ada"]["hits"], played["fighters"]["ada"]["conditions"]) == (91, ["prone"])


def test_a_doubtful_manoeuvre_result_is_asked_about(estoc):
    table = ManoeuvreTable({"medium": (Feat(100, 0, Critical(unreadable="You fall down. §§")),)}, "mine.csv")
    store.save(estoc.data, "manoeuvre", "moving", table)
    leap = '[fighters.ada]\nside = "west"\n[[steps]]\ndo = "manoeuvre"\nby = "ada"\nskill = "stealth"\nmoving = true\n'
    line = 'answers = { "band.1" = "suggested" }'
    assert line in estoc.refused("play", estoc.write("leap.toml", leap))
    assert after(estoc, estoc.write("leap.toml", leap + line))["fighters"]["ada"]["conditions"] == ["prone"]
