"""Which table a file holds, from the names that the GM, the file, its sheet and its cells give it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bridge.files.cells import slug
from bridge.tables.names import Kind, table_name, usual_name_in

# In the name of a file, these show that it says nothing of which table is inside.
NAMELESS = re.compile(r"[0-9]|book|classeur|libro|sheet|feuille|hoja|page|scan|tabl|untitled|sans_titre|sin_titulo")
TITLE = re.compile("tabl|attack|ata?que|attaque|crit|fumble|maladresse|pifia")


class Named(NamedTuple):
    name: str
    guessed: bool = False


class Naming(NamedTuple):
    """`given` is the GM's --name. `own` is the file's name, or the sheet's in a workbook of several tables."""

    given: str | None
    own: str
    sheet: str = ""

    def choose(self, kind: Kind, declared: str = "", titles: Sequence[str] = ()) -> Named:
        """A usual name of its own beats what the table declares, which beats its sheet's name and its titles."""

        def usual(candidates: Iterable[str]) -> list[str]:
            return list(dict.fromkeys(filter(None, (usual_name_in(kind, each) for each in candidates))))

        # One letter names a type of critical in "critical-table-k", but cannot overrule what a table declares.
        own = usual([self.own] if len(self.own) > 1 or not declared else [])
        if name := self.given or next(iter(own), "") or declared.strip() or next(iter(usual([self.sheet])), ""):
            return Named(table_name(kind, name))
        titles = [title for title in titles if len(slug(title)) > 1 and usual([title])]
        if not titles:
            return Named(table_name(kind, self.own))
        # "Broadsword" above the header of katana.csv may only say what it was copied from.
        meant = NAMELESS.search(slug(self.own)) or TITLE.search(slug(titles[0])) or TITLE.search(slug(self.own))
        return Named(usual(titles)[0], guessed=len(usual(titles)) > 1 or not meant)

    def says(self, pattern: str, titles: Sequence[str]) -> bool:
        return any(re.search(pattern, slug(each)) for each in (self.own, self.sheet, *titles))
