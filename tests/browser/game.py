"""The real module on the stand-in, with the real daemon, and the clicks that users make in it."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.daemon import Daemon
from tests.browser.field import PREPARE
from tests.standin import GM, Table
from tests.standin.seat import Seat
from tests.standin.world import id_of

MODULE = Path(__file__).parents[2] / "foundry-module"
SETTLE = """async () => {
  const { request } = await import("/modules/estoc/module/link/requests.mjs");
  await request(canvas.scene.id, { type: "sync" });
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
        expect(self.indicator).to_have_attribute("data-state", state, timeout=15_000)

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
        for die in dice:
            field = self.window("question").locator("[name=answer]")
            expect(field).to_have_value("")
            field.fill(str(die))
            field.press("Enter")
            self.settle()

    def api(self, method, *arguments):
        return self.page.evaluate(f"all => game.modules.get('estoc').api.{method}(...all)", list(arguments))

    def do(self, verb, by, target=None, **fields):
        """Act through the API for macros."""
        return self.api("act", {"do": verb, "by": id_of(by), "target": target and id_of(target), **fields})

    def set(self, key, value):
        self.page.evaluate("([key, value]) => game.settings.set('estoc', key, value)", [key, value])

    def settle(self):
        """Wait until all that this user has asked for so far is written, and has reached this page."""
        self.page.evaluate(SETTLE)


class Game(Table):
    """Entering it starts the daemon and seats a paired GM, `gm`, whose tokens have the field's sheets."""

    seat_class = User

    def __init__(self, browser, field, folder, *, generation=13, options=("--seed", 1), paired=True, **gm):
        super().__init__(browser, field, MODULE, generation=generation)
        self.field, self.daemon = field, Daemon(folder, *options)
        self._paired, self._gm_options = paired, gm

    def __enter__(self):
        super().__enter__()
        try:
            self.daemon.start()
        except RuntimeError:
            super().__exit__()
            raise
        try:
            self.gm = self.join(GM, **self._gm_options)
            if self._paired:
                self.pair(self.gm)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            super().__exit__()
        finally:
            self.daemon.stop()

    def pair(self, seat):
        if seat.window("connection").count():
            seat.close("connection")
        seat.page.evaluate(PREPARE, self.field.preparation(self.daemon, self.server.origin))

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

    def initiatives(self):
        return {each["tokenId"]: each["initiative"] for each in self.server.database.all("Combatant").values()}
