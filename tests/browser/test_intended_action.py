"""The panel acts as its user means, on whom it means."""

from playwright.sync_api import expect

from testkit.browser.field import Skirmish
from testkit.standin import PLAYER1
from testkit.standin.world import id_of


def test_the_reminder_keeps_the_target_a_friend_needs_two_presses_and_enter_follows_the_slider(play):
    field = Skirmish()
    guy = field.fighter("Guy", (14, 8), "peasant_levy")
    game = play(field)
    player = game.seat(PLAYER1)
    player.do("stance", field.wulf, field.odo, parry=20)
    player.target(guy)
    game.begin()
    player.button("reminder", f"panel-{id_of(field.wulf)}").click()
    expect(player.panel.locator(".window-title")).to_have_text("Wulf → Guy")
    cards, attack = player.cards.count(), player.button("panel", "attack")

    player.target(field.edda)
    expect(player.panel.locator(".window-title")).to_have_text("Wulf → Edda")
    expect(player.panel.locator("[data-focus]")).to_have_count(0)
    betrayal = player.button("panel", f"attack-{id_of(field.edda)}")
    betrayal.click()
    expect(betrayal).to_contain_text("Edda is on your side")

    player.target(field.odo)
    expect(player.panel.locator(".window-title")).to_have_text("Wulf → Odo")
    expect(attack).to_contain_text("Attack")
    slider = player.panel.locator('[data-key="stance/parry"]')
    slider.click()
    expect(attack).to_be_focused()
    for parry in "65", "10":
        slider.fill(parry)
        expect(player.panel.locator('[data-form="attack"]')).to_contain_text(f"OB moved to parry −{parry}")
    expect(player.cards).to_have_count(cards)
    slider.press("Enter")
    expect(player.cards).to_have_count(cards + 1)
    expect(player.cards.last).to_contain_text("Odo")
    expect(slider).to_be_disabled()


def test_a_player_disengages_leaves_safely_stands_up_and_mounts(play):
    field = Skirmish()
    bay = field.horse("Bay", (16, 11), "destrier", owner=PLAYER1)
    game = play(field)
    player = game.seat(PLAYER1)
    game.begin()
    player.act(field.wulf, "disengage", field.odo)
    for place in player.panel, player.cards.last:
        expect(place).to_contain_text("stay put until the round ends")
    game.gm.next_round()
    for place in player.panel, player.window("reminder"):
        expect(place).to_contain_text("Clear: you can leave safely")
    player.drag(field.wulf, 0, 2)
    player.settle()
    expect(game.gm.cards.filter(has_text="may make a free attack")).to_have_count(0)

    game.gm.do("adjust", field.wulf, add=["prone"], activity=100)
    player.open_panel(field.wulf)
    expect(player.button("panel", "stand")).to_be_focused()
    player.page.keyboard.press("Enter")
    expect(player.button("panel", "mount")).to_contain_text("Mount: Bay")
    player.button("panel", "mount").click()
    player.settle()
    game.gm.do("adjust", bay, stun=2)
    expect(player.panel).to_contain_text("Bay: Stunned, 2 rounds")


def test_a_spent_free_attack_greys_and_a_group_spares_the_bystander(play):
    field = Skirmish()
    monk = field.fighter("Monk", (14, 8), "peasant_levy", disposition=0)
    game = play(field)
    gm = game.gm
    game.begin()
    gm.do("adjust", field.odo, awareness=200)
    gm.drag(field.wulf, 0, 3)
    offer = gm.chat.get_by_role("button", name="Odo → Wulf")
    expect(offer).to_be_enabled()
    gm.act(field.odo, "attack", field.wulf)
    expect(offer).to_be_disabled()

    gm.page.evaluate("async () => (await import('/modules/estoc/module/ui/windows.mjs')).openOnSelection('gm')")
    gm.window("gm").locator('[data-page="group"]').click()
    expect(gm.window("gm").locator(f'[name="target.{id_of(field.odo)}"] option:checked')).to_contain_text("Edda")
    expect(gm.window("gm").locator(f'[name="joins.{id_of(monk)}"]:checked')).to_have_count(0)
