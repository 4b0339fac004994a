"""The Setup window."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish


def test_setup_opens_from_the_gms_window_and_from_the_settings(play):
    gm = play(Skirmish()).gm
    gm.tool("estoc-gm")
    gm.button("gm", "setup").click()
    expect(gm.window("setup")).to_contain_text("your own books")
    gm.close("setup", "gm")

    gm.page.locator("#open-settings").click()
    gm.page.get_by_role("button", name="Open Setup").click()
    gm.window("setup").get_by_text("Characters", exact=True).click()
    expect(gm.window("setup")).to_contain_text("becomes a preset")
