import pytest

from testkit.browser.field import Skirmish


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_the_gms_panel_at_close_range_needs_no_scrolling_on_a_laptop(play, lang):
    gm = (game := play(field := Skirmish(), lang=lang)).gm
    game.begin()
    gm.do("adjust", field.wulf, field.odo, close=True, initiative=40)
    view = gm.open_panel(field.wulf, field.odo).locator(".estoc-view")
    assert view.locator(".ev-head > .ev-bar").count() >= 5  # blows, each with its odds
    assert view.evaluate("view => view.scrollHeight - view.clientHeight") == 0
