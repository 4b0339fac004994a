"""Imported tables, as `estoc play` uses them."""

import json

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
