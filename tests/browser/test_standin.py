"""The stand-in behaves as Foundry does where a module could go wrong, and refuses what it does not imitate."""

import json
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from testkit.standin import GM, GM2, PLAYER1, PLAYER2, StandIn, WorldSetup

PROBE = Path(__file__).parents[2] / "testkit" / "standin" / "probe"
WORLD = WorldSetup()
FIELD = WORLD.scene(distance=5, units="ft")
HEALTH = {"health": {"value": 80, "max": 80}}
HERO = WORLD.actor("Bayan", owner=PLAYER1, system=HEALTH)
LEVY = WORLD.actor("Levy", system=HEALTH, items=[{"name": "Arrows", "system": {"quantity": 20}}])
BAYAN = WORLD.token(FIELD, HERO, (2, 2), linked=True, bar="health")
ODO = WORLD.token(FIELD, LEVY, (5, 2), name="Odo", bar="health")
WULF = WORLD.token(FIELD, LEVY, (7, 2), name="Wulf", delta={"system": {"health": {"max": 90}}})
WORLD.wall(FIELD, (4, 0), (4, 3), door=1)
NAMES = json.dumps({"bayan": BAYAN, "odo": ODO, "wulf": WULF, "hero": HERO, "levy": LEVY})


def run(seat, script):
    """Run statements in the page, with the world's documents at hand by name."""
    documents = f"Object.values({NAMES}).map(foundry.utils.fromUuidSync)"
    return seat.page.evaluate(f"async () => {{ const [bayan, odo, wulf, hero, levy] = {documents}; {script} }}")


def until(seat, condition):
    seat.page.wait_for_function(condition)


def hooks(seat):
    return run(seat, "return probe.hooks.splice(0)")


@pytest.fixture
def open_table(browser):
    with ExitStack() as stack:
        yield lambda module=PROBE, **options: stack.enter_context(StandIn(browser, WORLD, module, **options))


@pytest.fixture
def table(open_table):
    return open_table()


@pytest.fixture
def gm(table):
    return table.join(GM)


@pytest.fixture
def player(table, gm):
    seat = table.join(PLAYER1)
    until(gm, "probe.hooks.includes('userConnected')")
    return seat


def test_objects_merge_arrays_are_replaced_and_dots_nest(gm):
    hooks(gm)
    run(gm, "await odo.update({'flags.probe.a': {kept: 1, list: [1, 2]}})")
    run(gm, "await odo.update({'flags.probe.a': {list: [3], 'Scene.x': 2}})")
    assert run(gm, "return odo.flags.probe.a") == {"kept": 1, "list": [3], "Scene": {"x": 2}}
    assert run(gm, "return await odo.update({'flags.probe.a.kept': 1}) === undefined")
    assert hooks(gm) == ["updateToken", "updateToken"]


def test_an_unlinked_token_keeps_its_changes_to_itself(gm):
    run(
        gm,
        """await odo.actor.update({'system.health.value': 30});
        await odo.actor.items.getName('Arrows').update({'system.quantity': 19});
        await odo.actor.toggleStatusEffect('prone', {active: true});
        await levy.update({'system.health.value': 70});
        await bayan.actor.update({'system.health.value': 5});""",
    )
    state = "a => [a.system.health.value, a.system.health.max, a.items.contents[0].system.quantity, [...a.statuses]]"
    assert run(gm, f"return [odo.actor, wulf.actor, levy].map({state})") == [
        [30, 80, 19, ["prone"]],
        [70, 90, 20, []],
        [70, 80, 20, []],
    ]
    assert run(gm, "return [odo.actor.uuid, hero.system.health.value]") == [f"{ODO}.{LEVY}", 5]
    expect(gm.statuses(ODO)).to_have_attribute("data-status", "prone")
    expect(gm.token(ODO).locator("progress")).to_have_attribute("value", "30")


def test_the_tracker_is_shared_and_its_turn_follows_its_combatant(gm, player):
    assert hooks(player) == ["init", "i18nInit", "setup", "ready"]
    gm.add_combatants()
    gm.begin_combat()
    gm.next_round()
    until(player, "game.combats.active?.round === 2")
    assert hooks(player) == ["updateCombat"] * 2

    rank = """const combat = game.combats.active;
        await combat.updateEmbeddedDocuments('Combatant', combat.combatants.map(
            ({id, name}) => ({_id: id, initiative: %d * name.length})));
        return combat.combatant.name"""
    assert run(gm, rank % -1) == run(gm, rank % 1)
    expect(player.combatants).to_have_text(["Bayan5", "Wulf4", "Odo3"])
    gm.delete(WULF)
    gm.previous_round()
    until(player, "game.combats.active.round === 1")
    expect(player.combatants).to_have_text(["Bayan5", "Odo3"])
    gm.end_combat()
    expect(player.combatants).to_have_count(0)


def test_dragging_turns_a_token_unless_the_mover_prevents_it(gm, player):
    hooks(gm), hooks(player)
    player.drag(BAYAN, 0, -1)
    until(gm, "probe.hooks.includes('moveToken')")
    assert hooks(player) == ["preMoveToken", "updateToken", "moveToken"]
    assert hooks(gm) == ["updateToken", "moveToken"]
    until(gm, f"foundry.utils.fromUuidSync('{BAYAN}').y === 100")
    assert run(gm, "return [bayan.x, bayan.rotation]") == [200, 180]

    player.turn(BAYAN, "west")
    run(player, "Hooks.once('preMoveToken', (_, movement) => { movement.autoRotate = false; })")
    player.drag(BAYAN, 1, 0)
    run(player, "Hooks.once('preMoveToken', () => false)")
    player.drag(BAYAN, 0, 3)
    assert run(player, "const {x, y, rotation} = bayan._source; return [x, y, rotation]") == [300, 100, 90]


def test_a_gliding_token_lags_behind_its_source(gm):
    assert run(gm, "await odo.update({x: 900}); return [odo.x, odo._source.x]") == [500, 900]


def test_selecting_targeting_and_the_hud(gm, player):
    player.select(BAYAN)
    player.target(WULF)
    player.token(ODO).dblclick(button="right")
    assert run(player, "return [...canvas.tokens.controlled, ...game.user.targets].map(t => t.name)") == [
        "Bayan",
        "Odo",
    ]
    until(gm, f"game.users.get('{PLAYER1}').targets.values().next().value?.name === 'Odo'")
    expect(player.hud).to_have_count(0)
    expect(player.open_hud(BAYAN).locator(".col.right")).to_have_text("Bayan")


def test_an_emit_names_its_sender_and_reaches_only_other_recipients(table, gm, player):
    other = table.join(PLAYER2)
    run(player, f"game.socket.emit('module.probe', 'whispered', {{recipients: ['{GM}']}})")
    run(player, "game.socket.emit('module.probe', 'shouted'); await bayan.update({rotation: 1})")
    until(gm, "probe.heard.length === 2")
    until(other, "probe.heard.length")
    assert run(gm, "return probe.heard") == [["whispered", PLAYER1], ["shouted", PLAYER1]]
    assert run(other, "return probe.heard") == [["shouted", PLAYER1]]
    assert run(player, "return probe.heard") == []


def test_emits_vanish_unless_the_manifest_asks_for_a_socket(open_table, tmp_path):
    manifest = shutil.copytree(PROBE, tmp_path / "probe") / "module.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"socket": False}))
    table = open_table(manifest.parent)
    gm, player = table.join(GM), table.join(PLAYER1)
    run(player, "game.socket.emit('module.probe', 1); await bayan.update({rotation: 1})")
    until(gm, "probe.hooks.includes('updateToken')")
    assert run(gm, "return probe.heard") == []


def test_a_player_writes_only_what_it_owns(gm, player):
    gm.add_combatants()
    until(player, "game.combats.active")
    for deed in [
        "odo.update({x: 0})",
        "odo.actor.update({name: 'x'})",
        "odo.actor.toggleStatusEffect('dead', {active: true})",
        "odo.delete()",
        "game.combats.active.update({active: false})",
        "game.settings.set('probe', 'shared', 2)",
        f"ChatMessage.create({{content: 'forged', author: '{GM}'}})",
    ]:
        with pytest.raises(Error, match="lacks permission"):
            run(player, f"await {deed}")
    assert run(player, "await bayan.actor.update({name: 'Khan'}); return hero.name") == "Khan"


def test_chat_is_sanitised_and_enriched(gm):
    kept = '<details class="a" data-x="1"><summary>b</summary></details>'
    unsafe = '<p onclick="x()">c &amp; d</p><script>x()</script><svg></svg><style>p {}</style>'
    created = f"return (await ChatMessage.create({{content: '{kept}{unsafe}'}})).content"
    assert run(gm, created) == f"{kept}<p>c &amp; d</p>"
    run(gm, "await ChatMessage.create({content: '&#91;[1d6]] @UUID[Actor.x]{y} [\\u2060[1d6]]'})")
    expect(gm.chat.locator(".inline-roll, .content-link")).to_have_text(["[[1d6]]", "@UUID[Actor.x]{y}"])


def test_a_message_keeps_its_id_only_on_request_and_only_once(gm):
    create = "return (await ChatMessage.create({_id: 'abcdefgh12345678', content: 'a'}, %s)).id"
    assert run(gm, create % "{}") != "abcdefgh12345678"
    assert run(gm, create % "{keepId: true}") == "abcdefgh12345678"
    with pytest.raises(Error, match="already exists"):
        run(gm, create % "{keepId: true}")
    run(gm, "const [a, b] = game.messages; await a.delete(); await b.update({content: 'b'})")
    expect(gm.chat.locator(".message-content")).to_have_text(["b"])


def test_whispers_and_world_settings_reach_players_but_client_settings_do_not(table, gm, player):
    form = gm.open_settings()
    form.locator("[name='probe.secret']").fill("sesame")
    form.locator("[name='probe.shared']").fill("7")
    form.get_by_text("Save Changes").click()
    run(gm, f"await ChatMessage.create({{content: 'ambush', whisper: ['{GM}']}})")
    until(player, "game.messages.size === 1 && game.settings.get('probe', 'shared') === 7")
    received = json.dumps(table.server.sent[PLAYER1])
    assert "ambush" in received
    assert "sesame" not in received

    secret = "return [game.settings.get('probe', 'secret'), game.user.isActiveGM]"
    assert run(table.join(GM, beside=gm), secret) == ["sesame", True]
    assert run(table.join(GM2), secret) == ["", False]


def test_windows_dialogs_and_translations(table):
    gm = table.join(GM, lang="fr", theme="light")
    gm.tool("probe")
    panel = gm.page.locator("#probe")
    expect(panel.locator(".window-title")).to_have_text("Sonde")
    panel.get_by_text("Greet").click()
    expect(gm.notifications).to_have_text("Hello, Gamemaster")
    panel.locator("input").fill("40")
    panel.get_by_text("Save").click()
    expect(panel).to_have_count(0)
    assert run(gm, "return probe.saved") == {"parry": 40}
    gm.page.keyboard.press("p")
    expect(panel).to_be_visible()

    ask = """globalThis.answer = foundry.applications.api.DialogV2.wait(
        {content: '<input onclick="x()">', buttons: [{action: 'ok', label: 'Go'}]})"""
    for button, answer in [("ok", "ok"), ("close", None)]:
        run(gm, ask)
        gm.page.locator("dialog input").click()
        gm.page.locator(f"dialog [data-action={button}]").click()
        assert run(gm, "return answer") == answer


def test_versions_differ(open_table):
    v13, v14 = open_table(generation=13).join(GM), open_table(generation=14).join(GM)
    facts = "return [game.release.generation, Array.isArray(CONFIG.statusEffects), 'prone' in CONFIG.statusEffects]"
    assert run(v13, facts) == [13, True, False]
    assert run(v14, facts) == [14, False, True]


def test_what_is_not_imitated_throws_and_is_reported_even_if_caught(table, gm):
    for deed, name in {
        "game.packs": "game.packs",
        "foundry.utils.debounce": "debounce",
        "game.actors.length": "length",
        "odo.sheet": "sheet",
        "odo.sort = 1": "Token.sort",
        "odo.parent.grid.measurePath": "measurePath",
        "odo.object.mesh": "mesh",
        "ChatMessage.applyRollMode": "applyRollMode",
        "Hooks.on('userDisconnected', () => {})": "userDisconnected",
        "odo.update({colour: 1})": "colour",
        "odo.update({x: 1}, {teleport: true})": "teleport",
        "odo.update({'flags.probe.-=a': null})": "deprecated",
    }.items():
        assert run(gm, f"try {{ await ({deed}); }} catch {{ return true; }}"), deed
        [error] = table.take_errors()
        assert name in error.splitlines()[0]
    assert run(gm, "return game.i18n.localize('PROBE.Missing')") == "PROBE.Missing"
    assert "no translation" in table.take_errors()[0]


def test_an_error_in_a_page_fails_the_test(browser):
    with pytest.raises(AssertionError, match="broken hook"), StandIn(browser, WORLD, PROBE) as table:
        run(table.join(GM), "Hooks.on('probe.x', () => { throw Error('broken hook'); }); Hooks.callAll('probe.x')")


def test_writes_can_fail_or_stall_and_the_world_can_be_restored(table, gm):
    server = table.server
    backup = server.snapshot()
    server.fail_write(2)
    server.fail_write(3, applied=True)
    attempt = "return [await odo.update({x: %d}).then(() => 'saved', () => 'failed'), odo._source.x]"
    assert [run(gm, attempt % x) for x in (1, 2, 3)] == [["saved", 1], ["failed", 1], ["failed", 3]]

    stall = server.stall_write()
    run(gm, "odo.update({x: 4}).then(() => probe.saved = true)")
    stall.wait()
    assert server.database.read(ODO)["x"] == 3
    stall.release()
    until(gm, "probe.saved")
    assert server.database.read(ODO)["x"] == 4

    table.restore(backup)
    assert run(gm, "return [odo.x, odo.parent.walls.contents[0].c]") == [500, [400, 0, 400, 300]]
