"""EFF-1 and EFF-2."""

import pytest

from rules_core import consider, read_action
from rules_core.book.reading import BadData
from rules_core.odds import odds
from tests.rules_core.fray import SWORD, Fray


def names(fray, key="odo"):
    return [effect.name for effect in fray[key].wounds.of_kind("named")]


def test_eff_1_each_change_is_a_line_under_the_name():
    fray = Fray(SWORD)
    fray.do("effect", name="Bless", ob=5, all=10, initiative=3)
    fray.do("effect", "odo", name="Blur", db=20)
    lines = [(line.detail, line.value) for line in fray.trial("attack").roll().lines if line.rule == "EFF-1"]
    assert sorted(lines) == [("Bless", 5), ("Bless", 10), ("Blur", -20)]
    assert fray.trial("manoeuvre").rule("EFF-1") == 10
    assert fray.trial("hazard", "odo", table="bite").rule("EFF-1") == -20
    assert fray.trial("round").rule("EFF-1", "wulf.initiative") == 3
    assert "affected" in fray.conditions()


def test_eff_1_the_same_name_replaces_and_end_effect_lifts():
    fray = Fray(SWORD)
    fray.do("effect", name="Bless", ob=5, add=["lit"])
    fray.do("effect", name="bless ", ob=15)
    assert (fray.trial("attack").rule("EFF-1"), fray["wulf"].conditions) == (15, set())
    assert fray.do("end_effect", name="BLESS").told == ["effect_ends"]
    assert fray.refusal("end_effect", name="Bless") == "EFF-1"


@pytest.mark.parametrize(("acted", "ends"), [(False, 3), (True, 4)])
def test_eff_1_three_rounds_deal_their_hits_three_times(acted, ends):
    fray = Fray()
    if acted:
        fray.do("manoeuvre", "odo", activity=20)
    fray.do("effect", "odo", name="Fire", rounds=3, hits=4, add=["blinded"])
    for _ in range(ends):
        assert "blinded" in fray.conditions()
        fray.next_round()
    assert (fray["odo"].hits, fray.conditions()) == (88, set())


def test_eff_1_a_condition_outlasts_an_effect_that_is_not_its_only_cause():
    fray = Fray(odo={"conditions": ["lit"]})
    for name in ("Flash", "Sand"):
        fray.do("effect", "odo", name=name, add=["lit", "blinded", "prone"])
    assert fray.do("end_effect", "odo", name="Flash")["odo"].conditions == {"lit", "blinded", "prone"}
    assert fray.do("end_effect", "odo", name="Sand")["odo"].conditions == {"lit", "prone"}


def test_eff_1_the_end_of_a_fight_lifts_rounds_and_rest_lifts_hours():
    fray = Fray()
    fray.do("effect", "odo", name="Flash", rounds=50, add=["blinded"])
    fray.do("effect", "odo", name="Draught", hours=2, add=["hasted"])
    fray.do("effect", "odo", name="Curse")
    fray.do("end_fight")
    fray.do("rest", hours=1, target="odo", by="")
    assert (names(fray), fray["odo"].conditions) == (["Draught", "Curse"], {"hasted"})
    fray.do("rest", "", hours=1)
    assert (names(fray), fray["odo"].conditions) == (["Curse"], set())


@pytest.mark.parametrize("fields", [{}, {"name": " "}, {"name": "Haste", "rounds": 1, "hours": 1}])
def test_eff_1_an_effect_needs_a_name_and_one_duration(fields):
    assert Fray().refusal("effect", **fields) == "EFF-1"


@pytest.mark.parametrize(
    ("verb", "field"),
    [
        ("effect", "rounds"), ("effect", "hours"), ("effect", "hits"), ("resist", "level"),
        ("rest", "hours"), ("rest", "days"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("value", [-1, 10**6, float("nan")])
def test_a_negative_or_absurd_number_is_refused_by_name(verb, field, value):
    with pytest.raises(BadData, match=field):
        read_action({"do": verb, "by": "odo", field: value})


@pytest.mark.parametrize(("die", "margin", "effects"), [(54, -1, ["Venom"]), (55, 0, [])])
def test_eff_2_level_5_against_level_10_needs_65(die, margin, effects):
    fray = Fray(odo={"level": 5, "resistances": {"Poison": 7, "fear": 30}})
    fray.do("effect", "odo", name="Charm", resistance=3)
    venom = {"name": "Venom", "rounds": 2}
    report = fray.do("resist", "odo", level=10, kind="poison", effect=venom, dice={"resistance": die})
    assert (report.roll().needed, report.done.events[1].args["margin"]) == (65, margin)
    assert names(fray) == ["Charm", *effects]


def test_eff_2_the_odds_are_those_of_resisting():
    fray = Fray(odo={"level": 5})
    entry = consider(fray.encounter, read_action({"do": "resist", "by": "odo", "level": 10}), fray.book)
    assert odds(fray.encounter, entry, fray.book).outcomes["success"] == pytest.approx(0.36)
