import pytest
from msgspec.structs import replace

from rules_core import Fighter, Rulebook
from rules_core.state.entering import entering, with_sheets_injuries
from rules_core.state.sheet import Sheet, Skill
from testkit.client import Client
from testkit.process import Daemon
from tests.bridge.tables.command import FIXTURES, Estoc, soon

PARTY = (FIXTURES / "actors/party.csv").read_text(encoding="utf-8")
ALIENOR = Sheet(
    hits=72, armour=9, db=12, quickness=4, height=1.68, helmet="open", weapon="arming_sword", shield="buckler",
    carried=("dagger", "short_bow"), skills={"long_blades": Skill(11, 68), "bows": Skill(6, 44)},
)  # fmt: skip
FRENCH = """Ma troupe;;

Nom;Points de coup;TA;BD;Rapidité;Taille;Casque;Arme;Bouclier;Carried;Épée large rangs;Épée large bonus;Arcs
Aliénor;72;9;+12;4;1m68;Open;Épée d’armes;Bocle;Dague, Arc court;11;68;6/44
"""
EVERYTHING = """
[fighters.beast]
name = "=Beast, \\"the\\" <b>odd</b>"
left_handed = true
pieces = []
ammunition = 0
saddle = { stirrups = false }
notable = false
size = "large"
attack = { table = "bite", size = "huge", critical = "puncture" }
weapon = "arming_sword"
off_hand = "dagger"
constitution = 6
critical_reduction = 2
immune = ["stun", "bleeding"]
hits_lost = 12
level = 0
move = 112.5
morale = -15
resistances = { poison = 25, "Dragon’s Breath" = -10 }
attacks = [{ name = "Left Paw", table = "claw", bonus = 0 }, { table = "horn", size = "small" }]
injuries = [
  { text = "=Cut; a, b.", text_fr = "Coupé\\u00a0:", part = "leg", penalty = -3, useless = ["leg", "shield_arm"] },
  { bleeding = 2, treated = true, dealer = "Wulf the Red", known = true, age = 1440, worst = -10, tried_at = 0 },
]
own.arming_sword = { bonus = 10, fumble = 4, table = "rapier" }
skills = { natural_attack = [0, -10], long_blades_and_knives = [3, 30], knives_off_hand = [1, 5], blades = [2, 9] }

[fighters.plain]
"""


@pytest.mark.parametrize(
    ("name", "content", "encoding"),
    [
        ("party.csv", PARTY, "utf-8"),
        ("party.csv", FRENCH.replace("\n", "\r\n"), "cp1252"),
        ("party.txt", FRENCH.replace(";", "\t"), "utf-16"),
        ("party.toml", (FIXTURES / "actors/party.toml").read_text(encoding="utf-8"), "utf-8-sig"),
    ],
    ids=["clean", "French Excel", "Unicode text", "TOML"],
)
def test_a_sheet_becomes_a_preset(estoc, name, content, encoding):
    estoc.ok("roster", "import", estoc.write(name, content, encoding))
    preset = estoc.rulebook.presets["alienor"]
    assert (preset.name["fr"], preset.sheet) == ("Aliénor", ALIENOR)


def test_a_sheet_may_start_from_a_preset(estoc):
    estoc.ok("roster", "import", FIXTURES / "actors/party.toml")
    frank = Rulebook.standard().presets["frankish_warrior"].sheet
    assert estoc.rulebook.presets["odo"].sheet == replace(frank, hits=99, shield=None)


@pytest.mark.parametrize("form", ["toml", "csv", "tsv", "xlsx", "ods"])
def test_export_loses_nothing(estoc, form):
    estoc.ok("roster", "import", estoc.write("odd.toml", EVERYTHING))
    estoc.ok("roster", "export", "--presets", estoc.folder / f"all.{form}")
    other = Estoc(estoc.folder / "other")
    assert "not used" not in other.ok("roster", "import", estoc.folder / f"all.{form}")
    built_in = Rulebook.standard().presets
    back = {each.name["en"]: each.sheet for key, each in other.rulebook.presets.items() if key not in built_in}
    assert back == {each.name["en"]: each.sheet for each in estoc.rulebook.presets.values()}


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        (",95,", ",lots,", 'cell B3 (Ragnar, the Red, hits): "lots" is not a whole number'),
        (",95,14,", ",95,21,", "cell C3 (Ragnar, the Red, AT): 21 is not possible: give a number from 1 to 20"),
        ("spatha", "spata", '(Ragnar, the Red, weapon): unknown weapon "spata"; did you mean "spatha"?'),
        (",14,80,", ",14,,", 'row 3: "long_blades" has ranks but no bonus'),
        (",1.9,", ",tall,", 'cell F3 (Ragnar, the Red, height): "tall" is not a height'),
        ("Fauvel", "alienor", "row 4: row 2 is named alienor too"),
        ("Fauvel", "", "row 4: give a name"),
        ("name,", "who,", 'needs a column headed "name"'),
    ],
)
def test_a_fault_is_named_and_nothing_comes_in(estoc, before, after, message):
    assert message in estoc.refused("roster", "import", estoc.write("party.csv", PARTY.replace(before, after)))
    assert "alienor" not in estoc.rulebook.presets


def test_a_key_too_long_to_read_is_refused(estoc):
    file = estoc.write("party.toml", "\n" + "a." * 100_000 + "a = 1")
    assert "line 2: a key has more than 32 parts" in estoc.refused("roster", "import", file)


def test_an_unknown_column_is_reported(estoc):
    text = estoc.ok("roster", "import", estoc.write("party.csv", PARTY.replace("quickness", "quicknes")))
    assert 'may be misspelt: "quicknes" → "quickness"' in text


def test_a_sheet_as_an_official_one_is_laid_out(estoc):
    header = "Name,Age,Level,Concussion hits,Defensive bonus,St,Height,Broadsword,Scimitar ranks,Scimitar bonus"
    text = estoc.ok("roster", "import", estoc.write("party.csv", f"{header}\nOdo,31,5,80,20,95,180,10/70,3,30\n"))
    assert estoc.rulebook.presets["odo"].sheet == Sheet(
        level=5, hits=80, db=20, strength=95, height=1.8, skills={"long_blades": Skill(10, 70)}
    )
    assert 'Headings that are not used: "Age".\n' in text
    assert "Taken as a bonus; if it is the stat, give its bonus: Odo (Strength" in text


def test_imports_add_up_unless_told_to_replace(estoc):
    estoc.ok("roster", "import", FIXTURES / "actors/party.csv")
    assert "Nothing changes for Aliénor" in estoc.ok("roster", "import", FIXTURES / "actors/party.toml")
    assert {"fauvel", "odo"} <= estoc.rulebook.presets.keys()
    estoc.ok("roster", "import", "--replace", FIXTURES / "actors/party.toml")
    assert "fauvel" not in estoc.rulebook.presets


def test_sheets_reach_a_running_daemon_and_come_back_from_it(estoc):
    with Daemon(estoc.folder) as daemon:
        estoc.data, table = daemon.data, Client(daemon)
        table.connect()
        table.enlist("wulf", 0, 0, 0, "danes", {"hits": 61})
        estoc.ok("roster", "import", FIXTURES / "actors/party.csv")
        table.put("ally", 3, 0, name="Aliénor", owners=["ana"])
        soon(lambda: table.ask("equip", tokens=["ally"], preset="alienor").get("status") == "done")
        assert table.hits("ally") == 72
        exported = estoc.ok("roster", "export")
        table.close()
    assert '[fighters.wulf]\nname = "Wulf"\nhits = 61\n' in exported
    assert exported.count("Aliénor") == 1


def test_a_wounded_sheet_starts_wounded_in_the_daemon(estoc):
    with Daemon(estoc.folder) as daemon:
        estoc.data, table = daemon.data, Client(daemon)
        table.connect()
        table.enlist("wulf", 0, 0, 0, "danes", {"hits": 61}, owners=["ana"])
        estoc.ok("roster", "import", estoc.write("party.csv", "Name,Hits\nBerthe,60/72"))
        table.put("ally", 3, 0, name="Berthe", owners=["ana"])
        soon(lambda: table.ask("equip", tokens=["ally", "wulf"], preset="berthe").get("status") == "done")
        assert (table.hits("ally"), table.hits("wulf")) == (60, 60)
        assert estoc.ok("roster", "export").count("Berthe") == 1
        table.close()


def test_injuries_go_out_with_a_fighter_and_come_back_once(estoc):
    hurt = {"hits": 61, "hits_lost": 9, "injuries": [{"text": "A broken rib.", "penalty": -20, "treated": True}]}
    with Daemon(estoc.folder) as daemon:
        estoc.data, table = daemon.data, Client(daemon)
        table.connect()
        table.enlist("wulf", 0, 0, 0, "danes", hurt)
        estoc.ok("roster", "export", estoc.folder / "out.csv")
    other = Estoc(estoc.folder / "other")
    other.ok("roster", "import", estoc.folder / "out.csv")
    sheet = other.rulebook.presets["wulf"].sheet
    wulf = entering(Fighter("wulf", "danes", sheet=sheet))
    assert (wulf.hits, wulf.wounds.penalty, wulf.sheet) == (52, -20, Sheet(hits=61))
    assert [(each.origin.text, each.healing.treated) for each in wulf.wounds.injuries] == [
        ({"en": "A broken rib."}, True)
    ]
    assert with_sheets_injuries(replace(wulf, sheet=sheet)) == replace(wulf, sheet=Sheet(hits=61, hits_lost=9))


@pytest.mark.parametrize("form", ["toml", "csv"])
def test_the_export_of_a_healed_fighter_clears_the_wounds_of_an_earlier_import(estoc, form):
    estoc.ok("roster", "import", estoc.write("well.csv", "name,hits\nWulf,61"))
    estoc.ok("roster", "export", estoc.folder / f"healed.{form}")
    estoc.ok("roster", "import", estoc.write("hurt.csv", "name,hits,injuries\nWulf,50/61,Rib -20"))
    estoc.ok("roster", "import", estoc.folder / f"healed.{form}")
    assert estoc.rulebook.presets["wulf"].sheet == Sheet(hits=61)
