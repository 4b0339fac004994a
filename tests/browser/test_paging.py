import re

from playwright.sync_api import expect

from testkit.browser.field import Battlefield


def test_a_long_list_is_paged_and_searched_and_keeps_its_ticks(play):
    field = Battlefield()
    for number in range(54):
        pair, back = divmod(number, 2)
        place, facing = (2 + 2 * (pair % 9), 3 + 4 * (pair // 9) + back), ("south", "north")[back]
        field.fighter(f"Man {number:02}", place, "peasant_levy", disposition=(1, -1)[back], facing=facing)
    gm = play(field).gm
    gm.tool("estoc-gm")
    window = gm.window("gm")
    expect(window.get_by_role("button", name="Edit")).to_have_count(50)
    window.get_by_label("Showing").select_option(index=1)
    expect(window.get_by_role("button", name="Edit")).to_have_count(4)

    window.locator("[data-page=group]").click()
    expect(gm.button("gm", "group")).to_be_visible()
    find = window.get_by_label("Find")
    find.press_sequentially("man 53")
    expect(window.locator("tbody tr")).to_have_count(1)
    expect(find).to_be_focused()
    window.get_by_label("Man 53", exact=True).uncheck()
    find.fill("man 00")
    expect(gm.button("gm", "group")).to_contain_text("1")
    gm.button("gm", "group").click()
    expect(gm.button("gm", "undo")).to_have_attribute("title", re.compile("Man 00"))
    find.fill("man 53")
    expect(window.get_by_label("Man 53", exact=True)).not_to_be_checked()

    gm.button("gm", "simulate").click()
    window = gm.window("simulation")
    window.get_by_label("Man 00", exact=True).uncheck()
    parry = window.get_by_role("spinbutton").first
    parry.fill("4o")
    window.get_by_label("Showing").select_option(index=1)
    expect(window.get_by_role("alert")).to_contain_text("whole number")
    expect(window.get_by_label("Showing")).to_have_value("0")
    parry.fill("40")
    window.get_by_label("Showing").select_option(index=1)
    window.get_by_label("Man 53", exact=True).uncheck()
    gm.button("simulation", "simulate").click()
    expect(gm.button("simulation", "simulate")).to_contain_text("Fighting it out")
    window.get_by_label("Showing").select_option(index=0)
    expect(window.get_by_label("Man 00", exact=True)).not_to_be_checked()
    expect(window.get_by_label("Man 02", exact=True)).to_be_checked()
    gm.button("simulation", "stop").click()
