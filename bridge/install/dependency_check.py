"""`estoc doctor`'s check that the gear and tables which sheets and fighters name are all there."""

from pathlib import Path

from bridge.errors import UserError
from bridge.house_rules.dependents import in_words, lacking, shared_ids
from bridge.house_rules.library import RulebookLoader
from bridge.text import Speaker


def check_dependencies(folder: Path) -> str:
    """Raises `UserError` with who lacks what."""
    loader, speaker = RulebookLoader(folder), Speaker()
    loader.rulebook()
    if loader.refused:
        return "Not checked until the rules and tables can be read."
    shared = shared_ids(loader, speaker)
    if missing := in_words(lacking(loader, folder), speaker):
        raise UserError(" ".join(missing + shared))
    return " ".join(["Every weapon, shield and table that is named is there.", *shared])
