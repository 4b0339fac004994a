"""The real module on the stand-in, with the real daemon, and the clicks that users make in it."""

from pathlib import Path

from playwright.sync_api import expect

from testkit.browser.field import PREPARE
from testkit.standin import GM, StandIn
from testkit.standin.seat import Seat
from testkit.standin.world import id_of

MODULE = Path(__file__).parents[2] / "foundry-module"
SETTLE = """async () => {
  const { request } = await import("/modules/estoc/module/link/requests.mjs");
  do await request(canvas.scene.id, { type: "sync" });
  while (document.querySelector(".estoc-view [aria-busy]"));
}"""


class User(Seat):
    def __init__(self, *parts):
        super().__init__(*parts)
        self.indicator = self.page.locator("#estoc-indicator")
        self.cards = self.chat.locator(".estoc-card")
        self.panel = self.window("panel")

    def window(self, name):
        return self.page.locator(f"#estoc-{name}")

    def button(self, window, key):
        return self.window(window).locator(f'button[data-key="{key}"]')

    def close(self, *names):
        for name in names:
            self.window(name).locator("[data-action=close]").click()
            expect(self.window(name)).to_have_count(0)

    def icon(self, token, condition):
        return self.token(token).locator(f'[data-status="estoc-{condition}"]')

    def expect_state(self, state):
        expect(self.indicator).to_have_attribute("data-state", state)

    def try_now(self):
        """What the connection window's button does, to spare a test the wait before the next attempt."""
        self.page.evaluate("import('/modules/estoc/module/link/connection.mjs').then(m => m.connection.wake())")

    def expect_notice(self, text):
        expect(self.notifications.filter(has_text=text).first).to_be_visible()

    def open_panel(self, token, target=None):
        if target:
            self.target(target)
        self.open_hud(token).locator("[data-estoc=panel]").click()
        self.settle()
        return self.panel

    def act(self, token, verb, target=None, **fields):
        """Pick an action from the token's HUD, with these of its fields chosen by their labels."""
        self.open_panel(token, target)
        if fields:
            self.button("panel", f"fold/{verb}").click()
        for name, label in fields.items():
            self.panel.locator(f'[data-form="{verb}"] [name="{name}"]').select_option(label=label)
        self.button("panel", verb).click()
        self.settle()
        expect(self.panel.locator(".ev-problem")).to_be_hidden()

    def give_preset(self, token, preset):
        self.open_panel(token)
        self.button("panel", f"preset-{preset}").click()
        expect(self.button("panel", f"preset-{preset}")).to_have_count(0)
        self.close("panel")

    def type_dice(self, *dice):
        """Then leave any others to the daemon."""
        for die in dice:
            field = self.window("question").locator("[name=answer]")
            expect(field).to_have_value("")
            field.fill(str(die))
            field.press("Enter")
            self.settle()
        if self.window("question").count():
            self.button("question", "roll").click()
            self.settle()

    def api(self, method, *arguments):
        return self.page.evaluate(f"all => game.modules.get('estoc').api.{method}(...all)", list(arguments))

    def do(self, verb, by, target=None, **fields):
        """Act through the API for macros."""
        return self.api("act", {"do": verb, "by": id_of(by), "target": target and id_of(target), **fields})

    def roll(self, verb, by, target, *dice, **fields):
        """Act with these dice of the table's, then the daemon's. A player needs the setting `realDice`."""
        self.set("typeDice", True)
        assert self.do(verb, by, target, **fields)["status"] == "waiting"
        self.type_dice(*dice)
        self.set("typeDice", False)

    def set(self, key, value):
        self.page.evaluate("([key, value]) => game.settings.set('estoc', key, value)", [key, value])

    def settle(self):
        """Wait until all that this user has asked for so far is written, and has reached this page."""
        self.page.evaluate(SETTLE)


class Game(StandIn):
    """A field's world, and the daemon that its GM pairs with."""

    seat_class = User

    def __init__(self, browser, field, daemon, generation):
        super().__init__(browser, field, MODULE, generation=generation)
        self.field, self.daemon = field, daemon

    def open(self, **options):
        """Seat a paired GM, `gm`, and give the tokens their sheets."""
        self.gm = self.join(GM, **options)
        self.pair(self.gm, self.daemon)
        return self

    def pair(self, seat, daemon):
        if seat.window("connection").count():
            seat.close("connection")
        seat.page.evaluate(PREPARE, self.field.preparation(daemon, self.server.origin))

    def seat(self, user, **options):
        """Join, and wait until the writer has answered."""
        seat = self.join(user, **options)
        seat.expect_state("ready")
        return seat

    def begin(self):
        self.gm.add_combatants()
        self.gm.begin_combat()
        self.gm.settle()

    def read(self, uuid):
        return self.server.database.read(uuid)

    def badge(self, token):
        return self.read(token)["flags"]["estoc"]["badge"]

    def health(self, token):
        return self.server.database.actor_of(token)["system"]["health"]["value"]

    def round(self):
        (combat,) = self.server.database.all("Combat").values()
        return combat["round"]

    def edit_health(self, token, value):
        """As on the actor's sheet."""
        edit = "([uuid, value]) => foundry.utils.fromUuidSync(uuid).actor.update({ 'system.health.value': value })"
        self.gm.page.evaluate(f"async given => void await ({edit})(given)", [token, value])

    def initiatives(self):
        return {each["tokenId"]: each["initiative"] for each in self.server.database.all("Combatant").values()}
