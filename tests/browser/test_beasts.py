"""A beast in Foundry."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from tests.browser.test_forms import field_of, open_sheet


def test_a_bear_is_given_a_third_attack_on_its_sheet(play):
    field = Battlefield()
    bear = field.fighter("Bear", (15, 9), "bear")
    gm = play(field).gm
    open_sheet(gm, bear)
    gm.window("sheet").get_by_text("A beast or a monster").click()
    expect(field_of(gm, "sheet", "attacks.1.bonus")).to_have_value("60")
    expect(field_of(gm, "sheet", "attacks.2.bonus")).to_have_count(0)
    field_of(gm, "sheet", "attacks.2.table").select_option(label="Trample")
    field_of(gm, "sheet", "attacks.2.bonus").fill("33")
    gm.button("sheet", "save").click()
    expect(gm.window("sheet")).to_have_count(0)
    open_sheet(gm, bear)
    expect(field_of(gm, "sheet", "attacks.2.bonus")).to_have_value("33")
