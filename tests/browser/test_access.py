"""Pairing, players who overreach, and names that must stay text."""

import json
from contextlib import closing

from playwright.sync_api import expect

from bridge.storage.access import Access
from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import Battlefield, Skirmish
from testkit.standin import GM, PLAYER1, PLAYER2
from testkit.standin.world import id_of

# What a player could type in the browser's console.
LETTER = """([kind, body]) => new Promise((answered) => {
  game.socket.on("module.estoc", letter => letter.body?.ticket === body.id && answered(letter.body.reply));
  const users = kind === "request" ? [game.users.activeGM.id] : undefined;
  const envelope = { ticket: body.id, scene: canvas.scene.id, expires: Date.now() + 9000 };
  game.socket.emit("module.estoc", { kind, from: "console", users, body: { ...envelope, ...body } });
  if (kind !== "request") answered();
})"""
HOSTILE = '<img src=x onerror="alert(1)"> {{x}} [[1d6]] @UUID[Actor.a]{b}'


def test_the_gm_pairs_by_typing_the_code_and_the_token_stays_in_the_browser(lay, generation):
    game = lay(Skirmish())
    gm, player = game.join(GM), game.join(PLAYER1)
    gm.expect_state("unpaired")
    player.expect_state("noDaemon")
    settings = gm.open_settings()
    settings.locator('[name="estoc.port"]').fill(str(game.daemon.port))
    settings.get_by_role("button", name="Save Changes").click()

    code = gm.window("connection").locator("[name=code]")
    code.fill("AAAA-AAAA")
    code.press("Enter")
    expect(gm.window("connection")).to_contain_text("That pairing code is wrong")
    code.fill(f" {game.daemon.new_code().lower()} ")
    code.press("Enter")
    player.expect_state("ready")

    gm.load()
    gm.expect_state("ready")
    expect(gm.window("connection")).to_have_count(0)
    token = gm.page.evaluate("game.settings.get('estoc', 'token')")
    assert len(token) > 20
    assert token not in json.dumps([game.server.sent, game.server.database.settings, game.daemon.log])


def test_the_advice_fits_the_page_and_the_browser(lay):
    advise = """async cases => {
      const { connectionTips } = await import("/modules/estoc/module/ui/connection-tips.mjs");
      return cases.map(([url, browser]) => connectionTips(new URL(url), browser).at(-1));
    }"""
    chrome, safari = "Chrome/150.0 Safari/537.36", "Version/19.0 Safari/605.1.15"
    cases = {
        ("http://localhost:30000", safari): "another port",
        ("https://game.example", chrome): "local network access",
        ("https://game.example", safari): "Safari does not let",
        ("http://game.example:30000", chrome): "plain http",
    }
    tips = lay(Battlefield()).join(PLAYER1).page.evaluate(advise, [list(case) for case in cases])
    for tip, words in zip(tips, cases.values(), strict=True):
        assert words in tip


def test_a_player_gets_no_further_by_writing_its_own_letters(play):
    game = play(field := Skirmish())
    gm, player, other = game.gm, game.seat(PLAYER1), game.seat(PLAYER2)
    game.begin()
    wulf, edda, odo = map(id_of, (field.wulf, field.edda, field.odo))
    attack = {"do": "attack", "by": wulf, "target": odo}
    as_gm = {"sender": {"id": GM, "gm": True}, "user": GM, "settings": {"reveal": True, "player_sheets": True}}
    gm_only, not_yours = "Only the GM can do that.", "That token is not yours."
    tries = [
        ({"type": "act", "action": attack | {"by": edda}}, not_yours),
        ({"type": "act", "action": attack | {"by": odo, "target": wulf}}, not_yours),
        ({"type": "act", "action": attack | {"modifier": 100}}, gm_only),
        ({"type": "act", "action": attack | {"force": True}}, gm_only),
        ({"type": "act", "action": attack | {"answers": {"critical": 100}}}, gm_only),
        ({"type": "act", "action": attack | {"dice": {"attack": [95]}}}, "dice"),
        ({"type": "act", "action": {"do": "adjust", "by": wulf, "hits": 999}}, gm_only),
        ({"type": "act", "action": {"do": "round"}}, gm_only),
        ({"type": "equip", "tokens": [wulf], "preset": "man_at_arms"}, gm_only),
        ({"type": "group", "actions": [attack]}, gm_only),
        ({"type": "undo"}, gm_only),
        ({"type": "view", "name": "gm"}, gm_only),
        ({"type": "view", "name": "state", "token": odo}, gm_only),
    ]
    before = game.server.snapshot()
    for number, (intent, why) in enumerate(tries):
        body = {"id": f"try-{number}", "intent": intent, "facts": {"round": 2}, **as_gm}
        reply = player.page.evaluate(LETTER, ["request", body])
        assert (reply["status"] in ("refused", "failed"), why in reply["text"]) == (True, True), (intent, reply)
    assert game.server.snapshot().documents == before.documents

    player.page.evaluate(LETTER, ["show", {"text": "Odo is dead."}])
    player.page.evaluate("game.socket.emit('module.estoc', { kind: 'writing', body: true, from: 'console' })")
    card = {"scene": id_of(field.map), "dice": [], "buttons": [{"id": "a", "label": "Press me", "users": []}]}
    forged = {"content": '<article class="estoc-card">Odo is dead.</article>', "flags": {"estoc": {"card": card}}}
    player.page.evaluate("async data => void await ChatMessage.create(data)", forged)
    expect(gm.chat).to_have_count(2)
    expect(gm.cards).to_have_count(1)
    expect(gm.chat.last.get_by_role("button")).to_have_count(0)
    assert other.do("go_prone", field.edda)["status"] == "done"
    expect(other.notifications).to_have_count(0)

    player.set("typeDice", True)
    assert player.do("attack", field.wulf, field.odo)["status"] == "done"


def test_hostile_names_and_labels_stay_text(play, generation):
    field = Battlefield(hitsPath="system.health.value")
    hero = field.fighter(HOSTILE, (15, 9), "viking_raider", owner=PLAYER1, facing="north")
    foe = field.fighter(HOSTILE, (15, 8), "frankish_warrior")
    bystander = field.fighter(HOSTILE, (18, 3))
    game = play(field)
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    assert gm.do("attack", foe, hero, modifier=-200, label=HOSTILE)["status"] == "done"
    player.do("attack", hero, bystander)
    player.open_panel(hero, foe)
    gm.tool("estoc-gm")

    shown = (player.cards.last, player.notifications.last, player.panel, player.window("reminder"), gm.window("gm"))
    for place in shown:
        expect(place).to_contain_text("<img src=x")
        assert HOSTILE in place.text_content().replace("\N{WORD JOINER}", "")
    for seat in (gm, player):
        expect(seat.page.locator('img[src="x"], .inline-roll, .content-link')).to_have_count(0)


def test_a_module_of_another_version_and_a_revoked_token_are_explained(lay, tmp_path):
    with FixedPortDaemon(tmp_path) as daemon:
        game = lay(Skirmish(), daemon).open()
        gm, version = game.gm, game.server.manifest["version"]
        game.server.manifest["version"] = "99.0.0"
        gm.load()
        gm.expect_state("refused")
        gm.indicator.click()
        expect(gm.window("connection")).to_contain_text("update Estoc on the GM’s computer")

        game.server.manifest["version"] = version
        gm.load()
        gm.expect_state("ready")
        with closing(Access(daemon.data)) as access:
            access.revoke(access.identify(gm.page.evaluate("game.settings.get('estoc', 'token')"), game.server.origin))
        gm.expect_state("unpaired")
        gm.indicator.click()
        expect(gm.window("connection")).to_contain_text("This browser is not paired")
