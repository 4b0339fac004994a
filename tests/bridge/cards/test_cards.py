import pytest
from msgspec.structs import replace

from bridge.cards import card_of, to_html
from bridge.cards.card import LedgerRow
from bridge.cards.compose import SETTERS, WEIGHTS
from bridge.text import LANGUAGES
from bridge.text.catalogue import catalogue
from bridge.visibility import Viewer
from bridge.visibility.report import UNANNOUNCED
from rules_core import VERBS, Rulebook
from rules_core.actions.action import Action
from rules_core.book.tables import Tables

DUEL = """
[fighters.wulf]
side = "saxons"
weapon = "arming_sword"
skills = { long_blades = [0, 60], blades = [1, 0], wrestling = [10, 60] }

[fighters.odo]
side = "franks"
at = [0, 1.5]
facing = 180
db = 20

[[steps]]
by = "wulf"
target = "odo"
"""


def test_a_ledger_adds_up_and_names_its_rules_and_table(played):
    card = card_of(*played(DUEL + 'do = "attack"\ndice = { attack = [97, 98, 12], critical = 20 }')[0])
    assert (card.who, card.whom, card.what, card.tone) == ("Wulf", "Odo", "Attack", "critical")
    assert card.ledgers[0].rows == (
        LedgerRow("d100 (97 + 98 + 12)", "207"),
        LedgerRow("Long blades", "+60", "SKL-1"),
        LedgerRow("Innate DB", "−20", "ATK-2"),
        LedgerRow("Cap on the total", "−97", "ATK-1"),
    )
    assert [ledger.notes for ledger in card.ledgers] == [
        ("Table: broadsword (built in).",),
        ("Table: slash (built in).",),
    ]
    assert card.summary == "Attack 207 → 150 · Critical 20"
    assert card.dice == ((100, 97), (100, 98), (100, 12), (100, 20))
    assert card.passages[1].quote


def test_a_subtracted_die_shows_its_sign_and_is_thrown_as_its_face(played):
    card = card_of(*played(DUEL + 'do = "manoeuvre"\ndice.manoeuvre = [3, 96, 10]')[0])
    assert card.ledgers[0].rows[0] == LedgerRow("d100 (3 − 96 − 10)", "−103")
    assert card.dice == ((100, 3), (100, 96), (100, 10))


def test_an_imported_table_is_named_by_its_file(played):
    own = replace(Rulebook.standard().tables.attack["broadsword"], source="swords.csv")
    book = Rulebook.build({}, Tables({"broadsword": own}, {}, {}, {}))
    card = card_of(*played(DUEL + 'do = "attack"\ndice.attack = 10', rulebook=book)[0])
    assert card.ledgers[0].notes == ("Table: broadsword (from swords.csv).",)


def test_the_gms_interventions_show(played):
    card = card_of(*played(DUEL + 'do = "grab"\nforce = true\nmodifier = 15\nlabel = "Uphill"')[0])
    assert card.rulings == ("The GM overrides a refusal (GRP-3)", "GM: Uphill +15")


def test_the_gms_changes_are_listed(played):
    card = card_of(*played(DUEL + 'do = "adjust"\nhits = 0\nadd = ["prone"]\nweapon = "dagger"')[0])
    assert card.passages[0].effects == ("Hits: 0", "+ Prone", "Weapon: Dagger")


def test_players_are_told_what_they_can_see_of_a_change_to_an_npc_and_only_once(played):
    step = played(DUEL + 'do = "adjust"\nhits = 7\nweapon = "dagger"')[0]
    action, done, gm, speaker = step
    card = card_of(action, done, Viewer(gm.fighters, players={"odo"}), speaker)
    assert card.passages[0].effects == ("Weapon: Dagger",)
    assert "changes Wulf" not in to_html(card)


def test_several_overrides_make_one_line(played):
    stunned = DUEL.replace("[0, 1.5]", "[0, 9]").replace("skills", 'conditions = ["stunned"]\nskills')
    (ruling,) = card_of(*played(stunned + 'do = "attack"\nforce = true')[0]).rulings
    assert ruling == "The GM overrides a refusal (WND-3, POS-1)"


@pytest.mark.parametrize(("die", "tone"), [(1, "fumble"), (10, "miss")])
def test_the_tone_is_that_of_the_result(played, die, tone):
    assert card_of(*played(DUEL + f'do = "attack"\nmodifier = -30\ndice.attack = {die}')[0]).tone == tone


def test_a_long_order_of_play_is_cut_short(played):
    crowd = "".join(f'[fighters.f{n}]\nside = "a"\nat = [{n}, 0]\n' for n in range(45))
    order = card_of(*played(crowd + '[[steps]]\ndo = "round"')[0]).order
    scores = [int(turn.value) for turn in order[:-1]]
    assert (len(scores), order[-1].label) == (40, "and 5 more")
    assert scores == sorted(scores, reverse=True)


def test_the_events_that_cards_single_out_exist():
    assert {f"event.{key}" for key in {*WEIGHTS, *SETTERS, *UNANNOUNCED}} <= catalogue("en").keys()


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_field_that_a_card_lists_has_a_name(language):
    fields = {field for verb in ("stance", "adjust", "scene") for field in VERBS[verb].__struct_fields__}
    fields = (fields | set(VERBS["attack"].gm_fields)) - {*Action.__struct_fields__, "add", "remove"}
    assert sorted({f"field.{field}" for field in fields} - catalogue(language).keys()) == []
