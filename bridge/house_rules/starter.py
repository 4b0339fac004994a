"""The starter house-rules file: every ruling at its default, and examples of gear, all commented out."""

from pathlib import Path

from bridge.errors import UserError
from bridge.files.data_dir import make_data_dir
from bridge.house_rules.library import FILE_NAME
from rules_core.book.built_in import data_text

HEAD = """\
# Your house rules. Remove the # before a line and change its value: whatever is left out keeps its default.
# A running daemon follows each save, and `estoc rules check` tells you what it makes of the file.
# The ids, such as POS-1, are those of the rules manual.
"""

GEAR = """\
# To change a built-in weapon, shield or preset, give its id and only the keys that change.

#[weapons.spear]
#length = 2.1

# To add one, give it a new id.

#[weapons.bardiche]
#name = { en = "Bardiche", fr = "Bardiche" }
#family = "halberds"
#length = 1.7
#hands = 2
#table = "battle_axe"
#critical = "slash"
#fumble = 6
#has = ["hook", "breaks_shields", "wooden"]

#[shields.adarga]
#name = "Adarga"
#family = "round_shields"
#length = 0.75
#table = "shield_bash"
#critical = "unbalance"
#fumble = 2
#melee_db = 15
#most_db = 35
#missile_db = 20
#shelter = 40

#[presets.town_watchman]
#name = { en = "Town watchman", fr = "Sergent du guet" }
#hits = 60
#armour = 6
#helmet = "open"
#weapon = "halberd"
#skills = { halberds = [6, 45], awareness = [5, 30], wrestling = [4, 25] }
"""


def starter() -> str:
    """The rulings' headings are left live, so that a line lands in its section as soon as it is uncommented."""
    rulings = data_text("rulings").splitlines()
    return "\n".join([HEAD, *(f"#{line}" if line[:1].isalpha() else line for line in rulings), "", GEAR])


def write_starter(data_dir: Path) -> Path:
    """Raises `UserError` rather than replace a file."""
    file = make_data_dir(data_dir) / FILE_NAME
    try:
        with file.open("x", encoding="utf-8") as stream:
            stream.write(starter())
    except FileExistsError:
        raise UserError(f"{file} already exists: edit it, or rename it to start afresh.") from None
    except OSError as error:
        raise UserError(f"Cannot write {file} ({error.strerror}): choose another folder with --data-dir.") from None
    return file
