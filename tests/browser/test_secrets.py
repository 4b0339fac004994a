"""All that Estoc sends to a player's browser is read, in fights that differ only in their secrets."""

import json
import re

from playwright.sync_api import expect

from testkit.browser.field import Battlefield
from testkit.standin import GM2, PLAYER1
from testkit.standin.world import id_of

RANDOM = re.compile(r"\b[A-Za-z0-9]{16}\b|\b\d+\.[0-9a-f]{12}\b|\b\d{13}\b")  # ids, marks and times


class Ambuscade(Battlefield):
    def __init__(self, lurker, hits, ob, db, awareness):
        super().__init__(realDice=True)
        # Awareness keeps its ranks, which enter initiative: the tracker shows that.
        skills = {"axes": [12, ob], "awareness": [9, awareness], "wrestling": [9, ob + 1], "stealth": [5, ob + 2]}
        self.awareness = awareness + 3
        sheet = {"hits": hits, "db": db, "skills": skills}
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
        self.odo = self.fighter("Odo", (15, 8), "frankish_warrior", sheet=sheet)
        self.lurker = self.fighter(lurker, (14, 10), "cutthroat", sheet=sheet, hidden=True, facing="north")


def fight(game):
    """Both blows miss whatever the numbers, for an outcome is no secret."""
    gm, player, field = game.gm, game.seat(PLAYER1), game.field
    game.begin()
    expect(player.window("reminder")).to_contain_text("Odo")
    player.open_panel(field.wulf, field.odo)
    gm.do("adjust", field.odo, awareness=field.awareness)
    player.roll("attack", field.wulf, field.odo, 10)
    gm.roll("attack", field.odo, field.wulf, 10)
    assert [gm.do(verb, field.lurker)["status"] for verb in ("drop", "go_prone")] == ["done", "done"]
    assert player.do("attack", field.wulf, field.lurker)["text"] == "That token is not on the scene."
    gm.next_round()
    gm.settle()
    assert gm.do("disengage", field.odo)["status"] == "done"
    player.settle()
    gm.end_combat()
    expect(player.window("report")).to_be_visible()
    player.settle()
    return player


def received(game):
    """Each distinct message, less what Foundry itself tells everyone: the world, and a changed document's rest."""
    known = {id_of(uuid) for uuid in game.field.documents}
    texts = set()
    for message in game.server.sent[PLAYER1]:
        if message["type"] == "world":
            flags = {uuid: document["flags"] for uuid, document in message["documents"].items()}
            message = {"flags": flags, "settings": message["settings"]}
        elif message["type"] == "write":
            message = [change.get("changed") or change.get("data") for change in message["changes"]]
        texts.add(RANDOM.sub(lambda id: id[0] if id[0] in known else "?", json.dumps(message, ensure_ascii=False)))
    return texts


def test_a_changed_secret_changes_nothing_that_a_player_receives(play):
    one, other = (
        play(Ambuscade("Grendel", hits=731, ob=43, db=87, awareness=613)),
        play(Ambuscade("Unferth", hits=419, ob=29, db=99, awareness=521)),
    )
    player = fight(one)
    fight(other)
    assert received(one) == received(other)

    second_gm = one.seat(GM2)  # whose windows come over the same socket
    second_gm.tool("estoc-gm")
    expect(second_gm.window("gm")).to_contain_text("Grendel")
    everything = "\n".join(received(one))
    assert "Wulf" in everything
    assert not re.search(r"Grendel|\b(731|613)\b", everything)

    one.gm.set("reveal", True)
    one.gm.roll("attack", one.field.odo, one.field.wulf, 10)
    expect(player.cards.last.locator(".estoc-line", has_text="Axes")).to_contain_text("+43")
    assert one.badge(one.field.odo)["hits"] == [731, 731]


class Masquerade(Battlefield):
    """Odo's name is withheld, as by Foundry's default; the spy's disposition is secret; a camp lies on another map."""

    def __init__(self):
        super().__init__(reveal=True)
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north")
        self.odo = self.fighter("Odo", (15, 8), "frankish_warrior", displayName=0)
        self.spy = self.fighter("Spy", (17, 9), "cutthroat", disposition=-2)
        self.lurker = self.fighter("Grendel", (14, 9), "cutthroat", hidden=True, facing="east")
        self.camp = self.scene("The camp")


def test_players_see_no_withheld_name_and_no_mark_on_a_secret_token(play):
    game = play(Masquerade())
    gm, player, field = game.gm, game.seat(PLAYER1), game.field
    expect(gm.token(field.spy).locator("polygon")).to_have_count(1)
    expect(player.token(field.odo).locator("polygon")).to_have_count(1)
    expect(player.token(field.spy).locator("polygon")).to_have_count(0)

    assert gm.do("go_prone", field.odo)["status"] == "done"
    expect(player.cards.last).to_contain_text("Foe 1")
    expect(player.cards.last).not_to_contain_text("Odo")
    expect(player.token(field.odo).locator("text")).to_have_text("1")
    expect(player.open_panel(field.wulf, field.odo)).to_contain_text("Foe 1")


def test_a_fighter_that_shows_itself_is_unhidden_in_the_tracker(play):
    game = play(Masquerade())
    gm, field = game.gm, game.field
    game.begin()
    gm.page.evaluate("""async () => {
      const combat = game.combats.contents[0];
      const foes = combat.combatants.filter(({ token }) => token.disposition < 0);
      await combat.updateEmbeddedDocuments("Combatant", foes.map(({ id }) => ({ _id: id, hidden: true })));
    }""")
    for foe in field.odo, field.lurker:
        assert gm.do("attack", foe, field.wulf, modifier=-500, force=True)["status"] == "done"
    gm.settle()
    hidden = [each["tokenId"] for each in game.server.database.all("Combatant").values() if each["hidden"]]
    assert (hidden, game.read(field.lurker)["hidden"]) == ([id_of(field.spy)], False)


def test_turning_reveal_off_takes_npcs_hits_off_a_scene_that_is_not_in_view(play):
    game = play(Masquerade())
    gm, field = game.gm, game.field
    assert game.badge(field.odo)["hits"]
    gm.view(field.camp)
    gm.set("reveal", False)
    gm.settle()
    assert game.badge(field.odo)["hits"] is None
    assert game.badge(field.wulf)["hits"]
