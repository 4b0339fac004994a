"""Whatever a file or an actor holds, the answer is a result or a message."""

import csv
import io
import json
import os
import random
from contextlib import suppress

import msgspec
import pytest

from bridge.files.reading import BadFile
from bridge.protocol.facts import Token
from bridge.roster.reading import Roster
from bridge.systems.rmss import Rmss
from bridge.tables.export import spreadsheet_of
from bridge.tables.importing import import_files
from bridge.tables.report import report
from bridge.tables.store import imported_tables
from bridge.text import Speaker
from rules_core import Rulebook
from rules_core.book.reading import BadData
from tests.bridge.systems.actors import actor, facts_of
from tests.bridge.tables.command import FIXTURES

TRIES = int(os.environ.get("ESTOC_MANGLINGS", 12))
ODD = [
    None,
    True,
    -1,
    0,
    1.5,
    1e300,
    10**30,
    "",
    " ",
    "x",
    "<5",
    "0-0",
    "999+",
    "ask:",
    "with",
    "é" * 3000,
    [],
    [1],
    {},
    {"a": {}},
]
SAMPLES = sorted(
    file
    for folder in ("rolemaster-ss", "rolemaster-core", "typed")
    for file in (FIXTURES / "tables" / folder).rglob("*")
    if file.suffix in (".json", ".csv") and file.stem not in ("impact", "epee-large", "short-sword")
)


def mangle(document, dice):
    """Changes, moves or deletes one part, at any depth."""
    keys = list(document) if isinstance(document, dict) else range(len(document))
    if not keys:
        return
    key = dice.choice(keys)
    if isinstance(document[key], dict | list) and dice.random() < 0.85:
        mangle(document[key], dice)
    elif dice.random() < 0.25:
        del document[key]
    else:
        document[key] = json.loads(json.dumps(dice.choice([*ODD, document[dice.choice(keys)]])))


def mangled(file, dice):
    text = file.read_text(encoding="utf-8")
    document = json.loads(text) if file.suffix == ".json" else list(csv.reader(io.StringIO(text)))
    for _ in range(dice.randint(1, 4)):
        mangle(document, dice)
    if file.suffix == ".json":
        return json.dumps(document)
    written = io.StringIO()
    csv.writer(written).writerows(row if isinstance(row, list) else [row] for row in document)
    return written.getvalue()


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda file: file.name)
def test_a_mangled_table_is_left_out_or_can_be_read_back(estoc, sample):
    dice = random.Random(sample.name)
    for _ in range(TRIES):
        file = estoc.write(sample.name, mangled(sample, dice))
        outcomes = import_files([file], estoc.data, accept_unreadable=True)
        assert outcomes
        assert report(outcomes, Speaker("fr"))
        for draft in (outcome.draft for outcome in outcomes if outcome.status == "imported"):
            stored = getattr(imported_tables(estoc.data), draft.kind)[draft.name]
            assert spreadsheet_of(stored) == spreadsheet_of(draft.table)


def test_a_mangled_roster_gives_sheets_or_problems(estoc):
    dice = random.Random(1)
    for _ in range(10 * TRIES):
        with suppress(BadFile):
            roster = Roster(
                estoc.write("party.csv", mangled(FIXTURES / "actors/party.csv", dice)), Rulebook.standard(), Speaker()
            )
            assert roster.sheets or roster.remarks.problems


@pytest.mark.parametrize("file", ["character", "npc", "creature", "older-character"])
def test_a_mangled_actor_gives_a_usable_sheet_or_names_its_fault(file):
    dice, book = random.Random(file), Rulebook.standard()
    for _ in range(10 * TRIES):
        facts = facts_of(actor(file))
        for part in (facts["values"], *(item["system"] for item in facts["items"])):
            mangle(part, dice)
        token = msgspec.convert({"id": "t", "place": {}} | facts, Token)
        with suppress(BadData):
            if sheet := Rmss().sheet(token, None, book):
                book_accepts = all(map(book.knows_skill, sheet.skills)) and sheet.weapon in (None, *book.weapons)
                assert book_accepts, sheet
