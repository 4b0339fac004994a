"""The rules manual keeps up with the data, the source and the tests."""

import re
from pathlib import Path

from rules_core.book.built_in import data
from scripts.manual import BLOCK, CHAPTERS, INDEX, redrawn, reindexed, rulings, tables

ROOT = Path(__file__).parents[2]
TEXT = "".join(chapter.read_text(encoding="utf-8") for chapter in CHAPTERS)
ENTRIES = dict(re.findall(r"^## ([A-Z]{2,3}-\d+) .+\n((?:(?!#).*\n)+)", TEXT, re.M))
RULE_IDS = set(ENTRIES)


def found_in(pattern, *globs):
    texts = (file.read_text(encoding="utf-8") for glob in globs for file in ROOT.glob(glob))
    return [match for text in texts for match in re.findall(pattern, text)]


def test_its_tables_are_those_of_the_data():
    assert redrawn(TEXT) == TEXT, "run: python scripts/manual.py"
    assert sorted(block[2] for block in BLOCK.finditer(TEXT)) == sorted(tables())


def test_the_index_lists_every_chapter_and_id():
    index = INDEX.read_text(encoding="utf-8")
    assert reindexed(index) == index, "run: python scripts/manual.py"
    assert [chapter.name for chapter in CHAPTERS if f"(rules/{chapter.name})" not in index] == []
    assert set(re.findall(r"^- \[([A-Z]{2,3}-\d+) ", index, re.M)) == RULE_IDS


def test_every_ruling_is_listed_under_its_rule():
    listed = {key.strip("`") for rule, rows in rulings().items() for key, _, _ in rows if key in ENTRIES[rule]}
    for section, values in data("rulings").items():
        for key, value in values.items():
            assert f"{section}.{key}" in listed or {f"{section}.{key}.{part}" for part in value} <= listed


def test_every_entry_says_where_it_comes_from():
    origin = re.compile(r"\n\*\*(Base game|House rule|House rule, optional|Default ruling)\.\*\*")
    assert [rule for rule, entry in ENTRIES.items() if not origin.match(entry)] == []


def test_every_id_in_the_source_and_the_docs_has_an_entry():
    globs = ("rules_core/**/*.py", "rules_core/data/*.toml", "bridge/**/*.py", "bridge/**/*.toml", "docs/**/*.md")
    assert set(found_in(r"\b(?!UTF|SHA|ISO|CRC)[A-Z]{2,3}-\d{1,2}\b", *globs)) == RULE_IDS


def test_every_id_has_a_test_that_names_it():
    names = found_in(r"def (test_\w+)", "tests/rules_core/test_*.py")
    ids = (match for name in names for match in re.findall(r"(?:^test|_and)_([a-z]{2,3})_(\d+)(?=_)", name))
    assert RULE_IDS - {f"{chapter.upper()}-{number}" for chapter, number in ids} == set()
