"""A second import changes only what it gives, and no sheet is lost to a preset or for want of a token."""

import tomllib

import pytest
from msgspec.structs import replace

from rules_core.state.sheet import CreatureAttack, Sheet, Skill
from testkit.client import Client
from testkit.in_process import InProcessDaemon
from tests.bridge.roster.test_roster import ALIENOR, PARTY


@pytest.fixture
def party(estoc):
    estoc.ok("roster", "import", estoc.write("party.csv", PARTY))
    return estoc


def again(estoc, text, *flags, name="again.csv"):
    return estoc.ok("roster", "import", *flags, estoc.write(name, text))


def blades(ranks, bonus):
    return {"skills": ALIENOR.skills | {"long_blades": Skill(ranks, bonus)}}


@pytest.mark.parametrize(
    ("text", "changed", "said"),
    [
        ("name,hits\nAliénor,80", {"hits": 80}, "(preset alienor): hits 72 → 80."),
        ("name,hits,AT,weapon\nAliénor,,10,", {"armour": 10}, ": armour 9 → 10."),
        ("name,db\nAliénor,0\nFauvel,5", {"db": 0}, ": db 12 → 0."),
        ("name,shield\nAliénor,none", {"shield": None}, ": shield buckler → –."),
        ("name,current hits\nAliénor,60", {"hits_lost": 12}, ": hits_lost 0 → 12."),
        ("name,long_blades bonus\nAliénor,90", blades(11, 90), ": long_blades bonus 68 → 90."),
        ("name,long_blades ranks\nAliénor,12", blades(12, 68), ": long_blades ranks 11 → 12."),
        ("name,OB\nAliénor,90", blades(11, 90), ": long_blades bonus 68 → 90."),
        ("name,carried\nAliénor,mace", {"carried": ("mace",)}, "carried dagger, short_bow → mace"),
        ("name,weapon\nAliénor,mace/spear", {"weapon": "mace", "carried": ("dagger", "short_bow", "spear")}, "→ mace"),
        ("name,hits\nAliénor,72", {}, "Nothing changes for Aliénor"),
        ("[fighters.alienor]\nname = 'Aliénor'\nhits = 80", {"hits": 80}, ": hits 72 → 80."),
    ],
)
def test_only_what_is_given_changes(party, text, changed, said):
    report = again(party, text, name="again.toml" if text.startswith("[") else "again.csv")
    assert party.rulebook.presets["alienor"].sheet == replace(ALIENOR, **changed)
    assert said in report
    assert "assumed" not in report


def test_current_hits_leave_the_default_maximum(estoc):
    again(estoc, "name,hits\nOdo,100")
    again(estoc, "name,current hits\nOdo,60")
    assert estoc.rulebook.presets["odo"].sheet == Sheet(hits=100, hits_lost=40)


def test_another_natural_attack_keeps_nothing_of_the_first(estoc):
    again(estoc, "name,attack table,attack size,attack critical\nBear,mace,huge,slash")
    again(estoc, "name,weapon\nBear,Bite\nCub,Bite")
    bear, cub = (estoc.rulebook.presets[key].attack for key in ("bear_own", "cub"))
    assert bear == cub != CreatureAttack("mace", "huge", "slash")


def test_a_preset_cell_starts_the_sheet_afresh(party):
    assert "hits 72 → 99" in again(party, "name,preset,hits\nAliénor,frankish_warrior,99")
    presets = party.rulebook.presets
    assert presets["alienor"].sheet == replace(presets["frankish_warrior"].sheet, hits=99)


def test_replace_starts_afresh_names_the_dropped_and_spares_a_faulty_row(party):
    horse = party.rulebook.presets["fauvel"]
    report = again(party, "name,hits\nAliénor,80\nFauvel,lots", "--replace", "--skip-faulty")
    assert (party.rulebook.presets["alienor"].sheet, party.rulebook.presets["fauvel"]) == (Sheet(hits=80), horse)
    assert "Dropped: Ragnar, the Red." in report


def test_a_house_preset_and_a_sheet_of_one_id_are_both_offered(party):
    party.write("data/house-rules.toml", '[presets.alienor]\nname = "Queen"\nhits = 30')
    presets = party.rulebook.presets
    assert (presets["alienor"].sheet, presets["alienor_own"].sheet) == (Sheet(hits=30), ALIENOR)
    for report in (party.ok("rules", "check"), party("doctor").text, again(party, "name,hits\nAliénor,80")):
        assert "is offered beside it, as “alienor_own”" in report
    assert tomllib.loads(party.ok("roster", "export"))["fighters"]["alienor"]["hits"] == 80


def test_a_nameless_house_preset_is_a_variant_of_the_sheet(party):
    party.write("data/house-rules.toml", "presets.alienor.hits = 30")
    presets = party.rulebook.presets
    assert (presets["alienor"].sheet, presets["alienor_own"].sheet) == (replace(ALIENOR, hits=30), ALIENOR)
    assert presets["alienor_own"].name["en"] == "Aliénor (imported)"
    assert "[presets.alienor]" in party.refused(
        "roster", "import", "--replace", party.write("a.csv", "name,hits\nOdo,9")
    )
    assert party.rulebook.presets == presets


def test_a_character_with_no_token_is_exported(estoc):
    with InProcessDaemon(estoc.folder) as daemon:
        table = Client(daemon)
        table.connect()
        for at, name in enumerate(("aude", "twin")):
            table.enlist(name, 3 * at, 0, 0, "franks", {"hits": 61}, actor=f"Actor.{at}", linked=True)
        table.delete("aude")
        table.sync()
        exported = tomllib.loads(estoc.ok("roster", "export"))["fighters"]
    assert sorted((each["name"], each["hits"]) for each in exported.values()) == [("Aude", 61), ("Twin", 61)]
