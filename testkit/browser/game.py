"""The real module on the stand-in, with the real daemon, and the clicks that users make in it."""

import re
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Browser, Locator, Page, expect

from testkit.browser.field import PREPARE, Battlefield
from testkit.json_types import JsonObject
from testkit.process import Daemon
from testkit.standin import GM
from testkit.standin.seat import Seat
from testkit.standin.stand_in import BaseStandIn
from testkit.standin.world import id_of

MODULE = Path(__file__).parents[2] / "foundry-module"
SETTLE = """async () => {
  const { request } = await import("/modules/estoc/module/link/requests.mjs");
  do await request(canvas.scene.id, { type: "sync" });
  while (document.querySelector(".estoc-view [aria-busy]"));
}"""


class User(Seat):
    """One user's page, with the clicks of Estoc's own windows."""

    def __init__(self, page: Page, url: str, errors: list[str]) -> None:
        super().__init__(page, url, errors)
        self.indicator = self.page.locator("#estoc-indicator")
        self.cards = self.chat.locator(".estoc-card")
        self.panel = self.window("panel")
        self.drawings = self.page.locator("#board .drawings")

    def window(self, name: str) -> Locator:
        return self.page.locator(f"#estoc-{name}")

    def button(self, window: str, key: str) -> Locator:
        return self.window(window).locator(f'button[data-key="{key}"]')

    def close(self, *names: str) -> None:
        for name in names:
            self.window(name).locator("[data-action=close]").click()
            expect(self.window(name)).to_have_count(0)

    def icon(self, token: str, condition: str) -> Locator:
        """Return a token's icon, whether it is an effect of its actor or drawn with its marks."""
        return self.token(token).locator(f'[data-status="estoc-{condition}"], image[href$="/{condition}.svg"]')

    def expect_state(self, state: str) -> None:
        expect(self.indicator).to_have_attribute("data-state", state)

    def try_now(self) -> None:
        """Reconnect as the connection window's button does, to spare a test the wait before the next attempt."""
        self.page.evaluate("import('/modules/estoc/module/link/connection.mjs').then(m => m.connection.wake())")

    def expect_notice(self, text: str | re.Pattern[str]) -> None:
        expect(self.notifications.filter(has_text=text).first).to_be_visible()

    def open_panel(self, token: str, target: str | None = None) -> Locator:
        if target:
            self.target(target)
        self.open_hud(token).locator("[data-estoc=panel]").click()
        self.settle()
        return self.panel

    def act(self, token: str, verb: str, target: str | None = None, **fields: str) -> None:
        """Pick an action from the token's HUD, with these of its fields chosen by their labels."""
        self.open_panel(token, target)
        if fields:
            self.button("panel", f"fold/{verb}").click()
        for name, label in fields.items():
            self.panel.locator(f'[data-form="{verb}"] [name="{name}"]').select_option(label=label)
        self.button("panel", verb).click()
        self.settle()
        expect(self.panel.locator(".ev-problem")).to_be_hidden()

    def give_preset(self, token: str, preset: str) -> None:
        self.open_panel(token)
        self.button("panel", f"preset-{preset}").click()
        expect(self.button("panel", f"preset-{preset}")).to_have_count(0)
        self.close("panel")

    def type_dice(self, *dice: int) -> None:
        """Type these dice as they are asked for, then leave any others to the daemon."""
        expect(self.window("question")).to_be_visible()
        for die in dice:
            field = self.window("question").locator("[name=answer]")
            expect(field).to_have_value("")
            field.fill(str(die))
            field.press("Enter")
            self.settle()
        if self.window("question").count():
            self.button("question", "roll").click()
            self.settle()

    def api(self, method: str, *arguments: object) -> Any:
        """Call a method of the API for macros, and return its result."""
        return self.page.evaluate(f"all => game.modules.get('estoc').api.{method}(...all)", list(arguments))

    def do(self, verb: str, by: str, target: str | None = None, **fields: object) -> JsonObject:
        """Act through the API for macros."""
        reply: JsonObject = self.api("act", {"do": verb, "by": id_of(by), "target": target and id_of(target), **fields})
        return reply

    def roll(self, verb: str, by: str, target: str | None, *dice: int, **fields: object) -> None:
        """Act with these dice of the table's, then the daemon's. A player needs the setting `realDice`."""
        self.set("typeDice", True)
        assert self.do(verb, by, target, **fields)["status"] == "waiting"
        self.type_dice(*dice)
        self.set("typeDice", False)

    def set(self, key: str, value: object) -> None:
        self.page.evaluate("([key, value]) => game.settings.set('estoc', key, value)", [key, value])

    def settle(self) -> None:
        """Wait until all that this user has asked for so far is written, and has reached this page."""
        self.page.evaluate(SETTLE)


class Game(BaseStandIn[User]):
    """A field's world, and the daemon that its GM pairs with."""

    seat_class = User

    def __init__(self, browser: Browser, field: Battlefield, daemon: Daemon, generation: int) -> None:
        super().__init__(browser, field, MODULE, generation=generation)
        self.field, self.daemon = field, daemon

    def open(self, **options: Any) -> Self:
        """Seat a paired GM, `gm`, and give the tokens their sheets."""
        self.gm = self.join(GM, **options)
        self.pair(self.gm, self.daemon)
        return self

    def pair(self, seat: User, daemon: Daemon) -> None:
        if seat.window("connection").count():
            seat.close("connection")
        seat.page.evaluate(PREPARE, self.field.preparation(daemon, self.server.origin))

    def seat(self, user: str, **options: Any) -> User:
        """Join, and wait until the writer has answered."""
        seat = self.join(user, **options)
        seat.expect_state("ready")
        return seat

    def begin(self) -> None:
        self.gm.add_combatants()
        self.gm.begin_combat()
        self.gm.settle()

    def read(self, uuid: str) -> JsonObject:
        return self.server.database.read(uuid)

    def badge(self, token: str) -> JsonObject:
        badge: JsonObject = self.read(token)["flags"]["estoc"]["badge"]
        return badge

    def health(self, token: str) -> int:
        health: int = self.server.database.actor_of(token)["system"]["health"]["value"]
        return health

    def round(self) -> int:
        (combat,) = self.server.database.all("Combat").values()
        round: int = combat["round"]
        return round

    def edit_health(self, token: str, value: int) -> None:
        """Change an actor's health, as its sheet would."""
        edit = "([uuid, value]) => foundry.utils.fromUuidSync(uuid).actor.update({ 'system.health.value': value })"
        self.gm.page.evaluate(f"async given => void await ({edit})(given)", [token, value])

    def initiatives(self) -> dict[str, float | None]:
        return {each["tokenId"]: each["initiative"] for each in self.server.database.all("Combatant").values()}
