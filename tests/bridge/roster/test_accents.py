"""Accents in a file that is not Unicode are read right, refused or pointed out."""

import pytest

from bridge.files.reading import BadFile, read_text
from bridge.roster.reading import Roster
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
    try:
        roster = imported(saved(tmp_path, name, "mac_roman"))
    except BadFile as error:
        said = str(error)
    else:
        said = " ".join(roster.remarks.notes)
    assert "CSV UTF-8" in said


def test_a_plainly_garbled_file_is_refused_with_the_place(tmp_path):
    with pytest.raises(BadFile, match=r'"AliŽnor".*Mac Roman'):
        read_text(saved(tmp_path, "Aliénor", "mac_roman"))


@pytest.mark.parametrize("name", NAMES)
def test_a_name_from_windows_comes_in(tmp_path, name):
    assert name in read_text(saved(tmp_path, name, "cp1252"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_taken_at_its_word(tmp_path, encoding):
    roster = imported(saved(tmp_path, "McÉwan", encoding))
    assert (list(roster.sheets), roster.remarks.notes) == (["McÉwan", "Guard"], [])
