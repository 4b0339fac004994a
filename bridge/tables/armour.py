"""A critical's two outcomes: from "With leg greaves" or "Sin yelmo" to a piece of armour on the sheet."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bridge.files.cells import prose, words
from bridge.tables.findings import Draft
from rules_core.book.tables import Critical

CONDITION = re.compile(
    r"(?:(?:if|si)\s+)?(?:(without|w/o|no lleva|no tiene|no|sans|sin)|with|w/|avec|con|lleva|tiene)[-_\s]+([^,:(]+)",
    re.IGNORECASE,
)
PIECES = {
    "helmet": "helmet helm head casque heaume tete yelmo casco cabeza",
    "gorget": "gorget neck throat gorgerin cou gorge gorguera gorjal gola cuello garganta",
    "breastplate": "breastplate chest torso abdomen abdominal abdomenal stomach back cuirasse plastron poitrine torse "
    "ventre dos peto coraza pecho pectoral espalda",
    "vambraces": "vambraces vambrace bracers bracer arm arms forearm brassards bras brazales brazal brazo brazos "
    "antebrazo",
    "greaves": "greaves greave leg legs shin thigh greves jambieres jambe jambes cuisse grebas greba pierna piernas "
    "muslo espinilla",
    "shield": "shield bouclier escudo",
}
PIECE_OF = {word: piece for piece, usual in PIECES.items() for word in usual.split()}
FILLERS = re.compile(
    "armou?r|armure|armadura|protec(?:[tc]ion|tor)|an?|on|the|en|el|l[ao]?s?|d[eu]?|des|aux?|un[ae]?|que|proteja|su"
)


class Condition(NamedTuple):
    """`piece` is one of the sheet's, else the file's own words: those make the core ask the GM."""

    worn: bool
    piece: str


def condition(label: str) -> Condition | None:
    if (found := CONDITION.match(label)) is None:
        return None
    wording = prose(found[2].replace("-", " "))[:80].strip()
    pieces = {PIECE_OF.get(word) for word in words(wording) if not FILLERS.fullmatch(word)}
    if pieces == {"vambraces", "greaves"} and not re.search("leg|jambe|pierna|/", wording):  # "arm greaves"
        pieces = {"vambraces"}
    piece = pieces.pop() if len(pieces) == 1 and not wording.endswith("?") else None
    return Condition(found[1] is None, piece or wording.lower())


def alternatives(outcomes: Sequence[tuple[str, Critical]], otherwise: Critical, draft: Draft, place: str) -> Critical:
    """One entry from one or two labelled outcomes. `otherwise` stands for a side that is not given."""
    conditions = [condition(label) for label, _ in outcomes]
    if len(outcomes) == 1:
        if (only := conditions[0]) is None:
            return outcomes[0][1]
        draft.note("warning", place, f"finding.armour.only_{'with' if only.worn else 'without'}", piece=only.piece)
        conditions.append(Condition(not only.worn, only.piece))
        outcomes = [*outcomes, ("", otherwise)]

    one, other = conditions
    swapped = (one is not None and not one.worn) if one else (other is not None and other.worn)
    (_, armoured), (_, bare) = reversed(outcomes) if swapped else outcomes
    named = list(dict.fromkeys(each.piece for each in conditions if each))
    piece = " / ".join(named) or "armour"
    if len(named) != 1 or (one and other and one.worn == other.worn):
        piece += "?"
        draft.note("warning", place, "finding.armour.unpaired")
    elif piece not in PIECES:
        draft.note("warning", place, "finding.armour.unknown", piece=piece)
    return replace(bare, piece=piece, armoured=armoured)
