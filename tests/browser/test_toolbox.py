"""The GM's toolbox, in a browser."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish


def test_a_tool_is_used_on_a_picked_point_then_on_the_selection(play):
    game = play(field := Skirmish())
    gm, window = game.gm, game.gm.window("toolbox")
    gm.select(field.wulf, field.edda)
    gm.tool("estoc-toolbox")
    gm.button("toolbox", "tool-Burning oil").click()
    expect(gm.button("toolbox", "use")).to_have_text("Use on 2 fighters")
    window.locator("[name=attack_ob]").fill("120")
    window.locator("[name=radius]").fill("1")
    gm.button("toolbox", "pick").click()
    gm.expect_notice("Click the centre")
    gm.token(field.odo).click()
    expect(window.locator("table")).to_contain_text("Odo")
    expect(gm.drawings.locator("polyline").first).to_be_attached()
    gm.button("toolbox", "use").click()
    gm.settle()
    assert [game.health(token) < 200 for token in (field.wulf, field.edda, field.odo)] == [False, False, True]

    gm.button("toolbox", "tool-Blessing").click()
    expect(gm.button("toolbox", "use")).to_have_text("Use on 2 fighters")
    gm.button("toolbox", "use").click()
    expect(window).to_contain_text("Effects in force")


def test_a_macro_opens_a_tool_whose_area_goes_with_the_window(play):
    game = play(field := Skirmish())
    gm = game.gm
    gm.set("overlay", False)
    gm.target(field.odo)
    gm.api("open", "toolbox", {"tool": "Burning oil"})
    expect(gm.button("toolbox", "use")).to_have_text("Use on 3 fighters")
    expect(gm.drawings.locator("polyline").first).to_be_attached()
    gm.close("toolbox")
    expect(gm.drawings.locator("polyline")).to_have_count(0)


def test_an_absurd_level_duration_or_radius_is_refused_by_name(play):
    game = play(field := Skirmish())
    gm, window = game.gm, game.gm.window("toolbox")
    gm.select(field.wulf)
    gm.api("open", "toolbox", {"tool": "Poison"})
    for name, wrong, right, told in (
        ("level", "500", "5", "Attack level: the most is 200."),
        ("rounds", "-1", "1", "Rounds: the least is 0."),
        ("radius", "-1", "0", "Radius (m): the least is 0."),
    ):
        window.locator(f"[name={name}]").fill(wrong)
        gm.button("toolbox", "use").click()
        expect(window).to_contain_text(told)
        window.locator(f"[name={name}]").fill(right)
    assert not game.server.database.all("ChatMessage")
