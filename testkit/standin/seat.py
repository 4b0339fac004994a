"""One user's page, driven by real clicks and keys. Tokens are named by UUID."""

from playwright.sync_api import ConsoleMessage, Locator, Page, Response, expect

ARROWS = {"north": "ArrowUp", "east": "ArrowRight", "south": "ArrowDown", "west": "ArrowLeft"}
UNCOVERED_POINT = """token => {
  const box = token.getBoundingClientRect();
  const steps = [0.5, 0.3, 0.7, 0.1, 0.9];
  return steps.flatMap(x => steps.map(y => [box.x + x * box.width, box.y + y * box.height]))
    .find(point => document.elementFromPoint(...point) === token);
}"""


class Seat:
    """One user's page. It adds the page's errors to `errors`."""

    def __init__(self, page: Page, url: str, errors: list[str]) -> None:
        self.page = page
        self.url = url
        self.chat = page.locator("#chat .chat-message")
        self.combatants = page.locator("#combat .combatant")
        self.notifications = page.locator("#notifications .notification")
        self.hud = page.locator("#token-hud")

        def note_fault(message: ConsoleMessage) -> None:
            if message.text.startswith("Stand-in:"):
                errors.append(message.text)

        def note_missing_file(response: Response) -> None:
            if response.status == 404:
                errors.append(f"Not found: {response.url}")

        page.on("pageerror", lambda error: errors.append(error.stack or error.message))
        page.on("console", note_fault)
        page.on("response", note_missing_file)

    def load(self) -> None:
        """Open or reload the page, and wait until `ready` has fired."""
        self.page.goto(self.url)
        self.page.wait_for_selector("body[data-ready]")

    def token(self, uuid: str) -> Locator:
        return self.page.locator(f'#board .token[data-uuid="{uuid}"]')

    def statuses(self, uuid: str) -> Locator:
        """Return the token's status icons, each with `data-status`."""
        return self.token(uuid).locator("[data-status]")

    def select(self, first: str, *others: str) -> None:
        self.page.mouse.click(*self._point(first))
        self.page.keyboard.down("Shift")
        for uuid in others:
            self.page.mouse.click(*self._point(uuid))
        self.page.keyboard.up("Shift")

    def target(self, uuid: str) -> None:
        """Make this the only target."""
        if self.token(uuid).and_(self.page.locator(":not(.targeted)")).count():
            self.page.evaluate("document.activeElement.blur()")  # Keys typed in a form do not reach the map.
            self.page.mouse.move(*self._point(uuid))
            self.page.keyboard.press("t")
        expect(self.token(uuid)).to_contain_class("targeted")

    def open_hud(self, uuid: str) -> Locator:
        self.page.mouse.click(*self._point(uuid), button="right")
        expect(self.hud).to_be_visible()
        return self.hud

    def drag(self, uuid: str, right: float, down: float) -> None:
        """Drag by so many grid spaces."""
        self.start_drag(uuid, right, down)
        self.drop()

    def start_drag(self, uuid: str, right: float, down: float) -> None:
        """Drag, and keep the button down."""
        x, y = self._point(uuid)
        space = self.page.locator("#board").evaluate("board => Number(board.dataset.space)")
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + right * space, y + down * space, steps=2)

    def drop(self) -> None:
        self.page.mouse.up()
        self._settle()

    def turn(self, uuid: str, towards: str) -> None:
        self.select(uuid)
        self.page.keyboard.press(f"Shift+{ARROWS[towards]}")
        self._settle()

    def delete(self, uuid: str) -> None:
        self.select(uuid)
        self.page.keyboard.press("Delete")
        self._settle()

    def view(self, scene: str) -> None:
        self._press(f'#scene-navigation [data-uuid="{scene}"]')

    def tool(self, name: str) -> None:
        self._press(f'#scene-controls [data-tool="{name}"]')

    def add_combatants(self) -> None:
        self._press("#combat [data-action=addTokens]")

    def begin_combat(self) -> None:
        self._press("#combat [data-action=startCombat]")

    def next_round(self) -> None:
        self._press("#combat [data-action=nextRound]")

    def previous_round(self) -> None:
        self._press("#combat [data-action=previousRound]")

    def end_combat(self) -> None:
        self._press("#combat [data-action=endCombat]")

    def open_settings(self) -> Locator:
        self._press("#open-settings")
        return self.page.locator("#settings-config")

    def dice_shown(self) -> list[list[int]]:
        """Return what Dice So Nice would have shown here: a list of results for each roll."""
        shown: list[list[int]] = self.page.evaluate("standIn.diceShown")
        return shown

    def _point(self, uuid: str) -> tuple[float, float]:
        point = self.token(uuid).evaluate(UNCOVERED_POINT)
        assert point, f"{uuid} is wholly covered by a window or another token"
        return point[0], point[1]

    def _press(self, selector: str) -> None:
        self.page.locator(selector).click()
        self._settle()

    def _settle(self) -> None:
        """Wait until the gesture's own writes are saved; what the module does about them may come later."""
        self.page.evaluate("standIn.gesture")
