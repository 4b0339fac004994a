"""A bad message gets a typed error, and changes nothing. ESTOC_LONG=1 fuzzes with 100,000 of them."""

import json
import os
import sqlite3
from collections import Counter
from contextlib import closing

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from websockets import ConnectionClosed

from bridge.install import package
from bridge.play.intents.view import WINDOWS
from rules_core import VERBS
from testkit.client import ANA, GM, Client, duel

INPUTS = 100_000 if os.environ.get("ESTOC_LONG") else 1000
BATCH = 25


@pytest.mark.parametrize(
    ("old", "new", "field"),
    [
        ('"request"', '"requets"', "type"),
        ('"gm": true', '"gm": "yes"', "sender.gm"),
        ('"mark"', '"mrak"', "mrak"),
        ('"round": 1', '"round": -1', "facts.round"),
        ('"x": 0', '"x": 1e300', "facts.tokens[0].place.x"),
        ('"x": 0', '"x": 1e999', "facts.tokens[0].place.x"),
        ('"x": 0', '"x": NaN', None),
        ('"act"', '"dance"', "intent.type"),
        ('"attack"', '"atack"', "do"),
        ('"modifier": 1', '"modifier": 1000000', "modifier"),
        ('"modifier": 1', '"modifier": ' + "[" * 40 + "]" * 40, "intent"),
        ('"modifier": 1', '"modifier": ' + "[" * 100_000 + "]" * 100_000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_error_names_the_field_and_the_connection_lives_on(fight, old, new, field):
    fight.put("aude", x=0)
    request = fight.request({"type": "act", "action": {"do": "attack", "by": "aude", "target": "wulf", "modifier": 1}})
    error = fight.send(json.dumps(request).replace(old, new, 1))
    assert (error["code"], error["field"]) == ("malformed", field)
    fight.do("attack", "aude", "wulf")


def test_only_a_message_over_4_mib_closes_the_connection(sit, shared_daemon):
    table = sit(shared_daemon)
    assert table.send(" " * 4 * 2**20)["code"] == "malformed"
    with pytest.raises(ConnectionClosed):
        table.send(" " * (4 * 2**20 + 1))
    assert table.connect()["type"] == "welcome"


WORDS = ["aude", "wulf", "mare", "", "spatha", "prone", "neck", "gallop", "dark", "gm", "panel", "\x00", "é" * 300]
atoms = st.sampled_from([None, True, False, 0, 1, -1, 50, 100, 2**64, 1e308, 0.5, [], {}, [0, 1], *WORDS])
junk = st.one_of(
    atoms,
    st.floats(),
    st.text(st.characters(), max_size=5),
    st.lists(atoms, max_size=3),
    st.dictionaries(st.sampled_from(WORDS), atoms, max_size=2),
)
fighters = st.sampled_from(WORDS[:4])
FIELDS = sorted({field for verb in VERBS.values() for field in verb.__struct_fields__})
FORM = [*FIELDS, "answer", "ranks.bows", "carried.0", "pieces.usual", "saddle.cantle", "joins.wulf", "target.wulf"]
forms = st.dictionaries(st.sampled_from(FORM), junk, max_size=2)


@st.composite
def actions(draw):
    verb = draw(st.sampled_from(list(VERBS)))
    fields = draw(st.dictionaries(st.sampled_from(VERBS[verb].__struct_fields__), atoms, max_size=1))
    return {"do": verb, "by": draw(fighters), "target": draw(fighters), "force": draw(st.booleans())} | fields


INTENTS = {
    "act": {"action": actions()},
    "group": {"actions": st.lists(actions(), max_size=2)},
    "view": {
        "name": st.sampled_from(list(WINDOWS)),
        "token": fighters,
        "target": fighters,
        "state": st.dictionaries(st.sampled_from(["tabs", "group", "sheet", "stance", "attack"]), forms, max_size=1),
    },
    "equip": {"tokens": st.lists(fighters, max_size=2), "sheet": forms},
    "press": {"button": st.just("$button"), "option": atoms},
    "answer": {"question": st.just("$question"), "answer": atoms},
    "cancel": {"question": st.just("$question")},
    "tracker": {"choice": st.sampled_from(["rewind", "advance", "restore", "renumber"])},
    **{type: {} for type in ("undo", "redo", "sync", "correct")},
}
OTHERS = ["hello", "pair", "take_over", "settle", "recall"]
kinds = st.sampled_from([*INTENTS, *["act"] * 10, "view", "view", "equip", *OTHERS, "bytes"])
mutations = st.lists(st.tuples(st.integers(0, 200), st.sampled_from(["set", "delete", "rename"]), junk), max_size=2)


@st.composite
def inputs(draw):
    """A request's envelope, another message's type, or bytes; and changes to make to it."""
    kind = draw(kinds)
    if kind not in INTENTS:
        return draw(st.binary(max_size=20)) if kind == "bytes" else kind, draw(mutations)
    intent = {"type": kind} | {name: draw(values) for name, values in INTENTS[kind].items()}
    envelope = {"intent": intent, "sender": draw(st.sampled_from([GM, GM, ANA])), "real_dice": draw(st.booleans())}
    return envelope | {"values": draw(forms) if draw(st.booleans()) else {}}, draw(mutations) if draw(
        st.booleans()
    ) else []


def spots(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(part, dict | list):
            yield from spots(part)


def frame_of(table, seed, changes, question):
    """A message that would be good at this moment, or at another, with these changes."""
    if isinstance(seed, bytes):
        return seed
    if isinstance(seed, dict):
        table.put("aude")
        message = table.request(**seed)
    else:
        hello = {"protocol": 1, "version": package.version(), "token": table.token, "world": table.world}
        known = {"hello": hello | {"mark": table.mark}, "pair": {"code": "AAAA"}, "settle": {"choice": "afresh"}}
        message = {"type": seed} | (known | {"recall": {"id": "r1", "user": "gm"}}).get(seed, {})
    button = next((each["id"] for each in table.last_card["buttons"]), "none")
    message = json.loads(json.dumps(message).replace("$button", button).replace("$question", question))
    for index, how, value in changes:
        if found := list(spots(message)):
            holder, key = found[index % len(found)]
            if how == "set":
                holder[key] = json.loads(json.dumps(value))
            elif how == "delete" or isinstance(holder, list):
                del holder[key]
            else:
                holder[str(value)] = holder.pop(key)
    return json.dumps(message)


def answers_to(table, frame):
    table.socket.send(frame)
    table.socket.send('{"type": "recall", "id": "the end", "user": "gm"}')
    while (answer := table.hear()).get("id") != "the end":
        yield answer


def test_no_input_brings_a_traceback_a_hang_or_a_change_with_its_error(daemon):
    ends = Counter()

    @settings(
        max_examples=INPUTS // BATCH + 1,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.lists(inputs(), min_size=BATCH, max_size=BATCH))
    def feed(batch):
        table.world, table.mark, table.round, table.combat, question = f"w{ends.total()}", "", 0, None, "none"
        table.tokens, table.cards, table.shows = {}, {}, []
        table.hello()
        table.enlist("mare", 1, 0, 0, "franks", {"horse": True})
        duel(table)
        for seed, changes in batch:
            frame, entries = frame_of(table, seed, changes, question), count()
            answers = list(answers_to(table, frame))
            assert answers, frame
            ends[answers[-1].get("code") or answers[-1].get("status") or answers[-1]["type"]] += 1
            if answers[-1]["type"] == "error":
                assert answers[-1]["code"] not in ("internal", "storage"), f"{frame}\n{daemon.log[-3000:]}"
                assert count() == entries, frame
            for answer in answers:
                question = (answer.get("open") or {}).get("subject") or question
                if answer["type"] == "delivery":
                    table.write(answer)
            if answers[-1]["type"] != "reply":
                table.hello()

    def count():
        return journal.execute("SELECT max(id) FROM entries").fetchone()

    with closing(Client(daemon)) as table, closing(sqlite3.connect(daemon.data / "journal.sqlite")) as journal:
        table.connect()
        feed()
    print(f"{ends.total()} inputs: {dict(ends)}")
    assert ends.total() >= INPUTS
    assert {"malformed", "out_of_order", "refused", "done"} <= ends.keys()
    assert "Traceback" not in daemon.log
