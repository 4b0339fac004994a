"""The chronicle, from the report to a journal entry and a file."""

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import PLAYER1


class Ford(Battlefield):
    def __init__(self):
        super().__init__()
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
        self.odo = self.fighter("Odo", (15, 8), "peasant_levy", sheet={"hits": 1})


def test_the_gm_keeps_the_chronicle_and_a_player_downloads_it(play):
    game = play(field := Ford())
    gm, player = game.gm, game.seat(PLAYER1)
    game.begin()
    gm.do("attack", field.odo, field.wulf, modifier=60)
    gm.do("attack", field.wulf, field.odo, modifier=300, force=True)
    gm.end_combat()
    gm.button("aftermath", "report").click()
    for seat in (gm, player):
        seat.window("report").get_by_role("button", name="Chronicle").click()
        expect(seat.window("chronicle")).to_contain_text("Wulf holds the field.")

    gm.window("chronicle").get_by_role("button", name="Keep as a journal entry").click()
    expect(gm.page.get_by_text("The chronicle is in the journal")).to_be_visible()
    (entry,) = game.server.database.all("JournalEntry").values()
    assert entry["ownership"] == {"default": 2}
    assert "<h2>Round 1</h2>" in entry["pages"][0]["text"]["content"]

    with player.page.expect_download() as download:
        player.window("chronicle").get_by_role("button", name="Download as Markdown").click()
    assert download.value.suggested_filename.endswith(".md")
    assert download.value.path().read_text(encoding="utf-8").startswith("# Chronicle of the fight\n")
