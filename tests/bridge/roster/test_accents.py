"""Accents in a file that is not Unicode are read right, or pointed out."""

import pytest

from bridge.files.reading import read_text
from bridge.roster.reading import Roster
from bridge.tables.sources import drafts_in
from bridge.text import Speaker
from rules_core.book.rulebook import Rulebook

NAMES = ["Aliénor", "Hélène", "Anaïs", "Benoît", "Éowyn", "Fëanor", "Søren", "D’Arcy", "María", "Ramón", "Björn"]


def saved(folder, name, encoding):
    file = folder / "party.csv"
    file.write_bytes(f"name,hits,at,db,weapon\n{name},60,5,10,broadsword\nGuard,50,9,5,spear\n".encode(encoding))
    return file


def imported(file):
    return Roster(file, Rulebook.standard(), Speaker("en"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_mac_roman_is_never_garbled_in_silence(tmp_path, name):
    assert "CSV UTF-8" in " ".join(imported(saved(tmp_path, name, "mac_roman")).remarks.notes)


@pytest.mark.parametrize(("encoding", "causes"), [("mac_roman", ["file.guessed_accents"]), ("utf-8", [])])
def test_a_table_says_when_its_accents_are_a_guess(tmp_path, encoding, causes):
    file = tmp_path / "slash.csv"
    file.write_bytes(("roll,A,B,C,D,E\n1-100" + ",Touché. +2 hits" * 5).encode(encoding))
    [(_, draft)] = drafts_in(file)
    assert [finding.text.key for finding in draft.findings] == causes


@pytest.mark.parametrize("name", NAMES)
def test_a_name_from_windows_comes_in(tmp_path, name):
    assert name in read_text(saved(tmp_path, name, "cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_taken_at_its_word(tmp_path, encoding):
    roster = imported(saved(tmp_path, "McÉwan", encoding))
    assert (list(roster.sheets), roster.remarks.notes) == (["McÉwan", "Guard"], [])
