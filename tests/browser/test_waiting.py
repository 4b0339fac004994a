"""Whatever waits is visible, and can be reopened, by the GM and two players who reload, click twice and leave."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1, PLAYER2
from testkit.standin.world import id_of


def test_requests_queue_for_approval(play):
    game = play(field := Skirmish(approval=True))
    gm, ana, ben = game.gm, game.seat(PLAYER1), game.seat(PLAYER2, lang="fr")
    asked = gm.window("question")
    approve = asked.get_by_role("button", name="Approve")

    ana.act(field.wulf, "attack", field.odo)
    expect(ana.panel).to_contain_text("Waiting for the GM.")
    place, key = approve.bounding_box(), approve.get_attribute("data-key")
    ben.act(field.edda, "attack", field.odo)
    expect(asked).to_contain_text("Also waiting: 1")
    assert (approve.bounding_box(), approve.get_attribute("data-key")) == (place, key)

    ana.button("panel", "attack").click()
    expect(ana.panel.locator(".ev-problem")).to_contain_text("still waiting")
    ana.panel.get_by_role("button", name="Withdraw").dblclick()
    expect(ana.panel).not_to_contain_text("waiting", ignore_case=True)
    expect(asked).to_contain_text("withdrawn")
    expect(approve).to_have_count(0)
    asked.get_by_role("button", name="Answer").click()
    expect(asked).to_contain_text("Player 2 asks")

    ana.button("panel", "attack").click()
    expect(asked).to_contain_text("Also waiting: 1")
    asked.get_by_role("button", name="Refuse").dblclick()
    expect(ben.panel.get_by_role("button", name="Retirer la demande")).to_have_count(0)
    expect(asked).to_contain_text("Player 1 asks")

    gm.load()
    expect(asked).to_contain_text("Player 1 asks")
    expect(ana.panel.locator(".ev-problem")).to_be_hidden()
    ana.button("panel", "attack").click()
    expect(ana.panel.locator(".ev-problem")).to_contain_text("still waiting")
    gm.do("adjust", field.wulf, add=["unconscious"])
    approve.click()
    gm.expect_notice("could not be done. Wulf")
    ana.expect_notice("dropped")
    expect(ana.panel).not_to_contain_text("waiting", ignore_case=True)

    ben.button("panel", "attack").click()
    expect(approve).to_be_visible()
    gm.set("approval", False)
    expect(asked).to_have_count(0)
    expect(ben.panel.get_by_role("button", name="Retirer la demande")).to_have_count(0)
    assert ben.do("attack", field.edda, field.odo)["status"] == "done"


def test_a_die_is_asked_for_again_after_any_reload(play):
    game = play(field := Skirmish(realDice=True))
    gm, ana = game.gm, game.seat(PLAYER1)
    asked = ana.window("question")
    ana.set("typeDice", True)
    ana.settle()
    game.daemon.kill()
    game.daemon.start()
    gm.load()
    gm.expect_state("ready")

    assert gm.do("disarm", field.odo, field.wulf, force=True)["status"] == "waiting"
    expect(asked).to_contain_text("roll a d100 for Wulf")
    ana.load()
    expect(asked).to_contain_text("roll a d100 for Wulf")
    ana.close("question")
    ana.open_panel(field.wulf).get_by_role("button", name="Answer").click()
    expect(asked).to_contain_text("roll a d100 for Wulf")
    gm.open_panel(field.odo).get_by_role("button", name="Answer").click()
    gm.type_dice(90)
    expect(asked).to_have_count(0)

    ana.do("attack", field.wulf, field.odo, hand="both")
    expect(asked).to_contain_text("First weapon")
    asked.locator("[name=answer]").fill("8")
    asked.locator("[name=answer]").press("Enter")
    expect(asked).to_contain_text("Second weapon")
    ana.load()
    expect(asked).to_contain_text("Second weapon")
    expect(asked).not_to_contain_text("Already rolled")

    ana.page.close()
    gm.open_panel(field.wulf).get_by_role("button", name="Answer").click()
    gm.type_dice()
    expect(gm.cards).to_have_count(2)


def test_a_question_from_another_scene_waits_its_turn(play):
    field = Skirmish(approval=True)
    ford, field.map = field.map, field.scene("The keep", spaces=(20, 16))
    bero = field.fighter("Bero", (15, 9), owner=PLAYER2)
    game = play(field)
    gm, ana, ben = game.gm, game.seat(PLAYER1), game.seat(PLAYER2)
    gm.view(field.map)
    gm.api("equip", {"tokens": [id_of(bero)], "preset": "huscarl"})
    gm.view(ford)
    ben.view(field.map)
    asked = gm.window("question")

    ana.do("attack", field.wulf, field.odo)
    expect(asked).to_contain_text("Player 1 asks")
    assert ben.do("stance", bero, frenzied=True)["status"] == "waiting"
    gm.expect_notice("another scene")
    expect(asked).to_contain_text("Player 1 asks")
    asked.get_by_role("button", name="Refuse").click()
    expect(asked).to_contain_text("Player 2 asks")
    asked.get_by_role("button", name="Approve").click()
    expect(asked).to_have_count(0)
