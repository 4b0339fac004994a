"""One fighter, from what is typed in its cells to the fields of a sheet."""

import re
from collections.abc import Iterator, Mapping

import msgspec
from msgspec import inspect

from bridge.files.cells import YES, metres, plain, prose, quoted, slug, yes_or_no
from bridge.roster.arms import Arm, named_arm, parts, rated_arm
from bridge.roster.remarks import Fault, Remarks
from bridge.roster.shapes import BONUS, NUMBERED, RANKS, SHAPES, Path, Plain, number_in, shape_of
from bridge.roster.words import NONE, VALUES
from bridge.systems.natural_attacks import natural_attack
from bridge.systems.ranks import ranks_for
from bridge.systems.vocabulary import Vocabulary, mentions
from bridge.text.speaker import FOOT
from rules_core.book.rulebook import merged
from rules_core.state.sheet import Sheet, Skill

GEAR = ("weapon", "off_hand", "carried", "shield")
# What may be typed besides a sheet's own fields.
SHORTHANDS = ("ob", "missile_ob", "hits_left", "constitution_bonus", "constitution_stat", "move_ft")
MOST_STAT_BONUS, LEAST_STAT, MOST_OWN_BONUS = 35, 20, 30
USUAL_WEAPON, USUAL_LAUNCHER = "arming_sword", "short_bow"
AS_TYPED = ("name", "text", "text_fr", "dealer")  # words, unlike the ids in other cells
NO_ATTACK = re.compile(r"0 ?xx")


class SheetDraft:
    """`put` each cell, then `finish`. `fields` may also be given values that need no reading."""

    def __init__(self, name: str, place: str, vocabulary: Vocabulary, remarks: Remarks) -> None:
        self.name, self.place, self.vocabulary, self.remarks = name, place, vocabulary, remarks
        self.rulebook = vocabulary.rulebook
        self.fields: Plain = {}
        self.faulty = False
        self._levels: dict[Path, list[int | None]] = {}  # ranks and bonus, by house skill and heading
        self._rated: list[tuple[Arm, bool]] = []  # each with whether it is a missile
        self._numbered: dict[str, dict[int, Plain]] = {}  # the entries of each list, by their numbers
        self._hits_left: int | None = None
        self._lists_carried = self._names_attack = False

    def put(self, path: Path, cell: object, place: str) -> None:
        try:
            self._read(path, cell)
        except Fault as fault:
            self.fail(fault, place)

    def fail(self, fault: Fault, place: str = "") -> None:
        self.faulty = True
        self.remarks.problem(place or self.place, fault)

    def finish(self, start: Sheet, *, update: bool = False) -> Plain:
        """The fields, laid over those of `start`. An `update` of a sheet infers nothing that the sheet has."""
        base: Plain = msgspec.to_builtins(start)
        for field, entries in self._numbered.items():
            self.fields[field] = [*self.fields.get(field, ()), *(entries[number] for number in sorted(entries))]
        if self._names_attack or "attacks" in self.fields:
            base = {field: value for field, value in base.items() if field not in ("attack", "attacks")}
        if update:
            base["hits"] = start.hits
            if not self._lists_carried and "carried" in self.fields:  # they came from a hand's cell
                added = [item for item in self.fields["carried"] if item not in start.carried]
                self.fields["carried"] = [*start.carried, *added]
        self.fields = merged(base, self.fields)
        earlier = start.skills if update else {}
        skills = self._skills(earlier)
        for skill, bonus in self._rated_skills():
            skills.setdefault(skill, [None, bonus])
        for skill, level in skills.items():
            if level[0] is None and skill in earlier:
                level[0] = earlier[skill].ranks
            elif level[0] is None and level[1] is not None:
                level[0] = ranks_for(level[1])
                self._note("ranks", f"{self.remarks.speaker.skill(skill)} {level[1]:+} → {level[0]}")
        if isinstance(given := self.fields.get("skills", {}), dict):
            self.fields["skills"] = given | skills
        if self._hits_left is not None:
            most = self.fields.setdefault("hits", self._hits_left)
            self.fields["hits_lost"] = max(0, most - self._hits_left)
            if self._hits_left > most:
                self.fail(Fault("hits_left", left=self._hits_left, most=most))
        # An empty name takes away what a preset gave.
        return self.fields | {key: None for key in ("weapon", "off_hand", "shield") if self.fields.get(key) == ""}

    def _note(self, key: str, detail: str = "") -> None:
        self.remarks.note(key, f"{self.name} ({detail})" if detail else self.name)

    def _read(self, path: Path, cell: object) -> None:
        match path:
            case ("skills", *_):
                self._read_skill(path, cell)
            case (field, number, part) if field in NUMBERED:
                self._numbered.setdefault(field, {}).setdefault(int(number), {})[part] = value_of(path, cell)
            case ("hits",) if both := re.fullmatch(r"(-?[0-9]+) ?(?:/|of|sur|de) ?([0-9]+)", plain(cell)):
                self._read(("hits",), both[2])
                self._read(("hits_left",), both[1])
            case ("hits_left",):
                self._hits_left = number_in(cell, inspect.IntType(ge=-1000, le=100_000))
            case ("ob" | "missile_ob" as field,):
                self._read_obs(cell, missile=field == "missile_ob")
            case ("constitution" | "constitution_bonus" | "constitution_stat" as field,):
                self._read_constitution(field, cell)
            case ("size",) if metres(cell):
                self._read(("height",), cell)
            case ("height",) if slug(cell) in VALUES["size"]:  # "taille" is both
                self._read_size(cell)
            case ("size",):
                self._read_size(cell)
            case ("move" | "move_ft" as field,):
                self.fields["move"] = metres_walked(cell, in_feet=field == "move_ft")
            case ("level",) if coded := re.fullmatch(r"([0-9]{1,3}) ?[a-h]", plain(cell)):  # a list's spread of levels
                self._read(path, coded[1])
            case ("injuries",):
                self.fields["injuries"] = [injury_in(text) for text in parts(cell, ";") if text != "0"]
            case ("resistances",):
                for text in parts(cell, ",;"):
                    if not (rated := re.fullmatch(r"(.*?[^\s:+-]):? ?([-+]?[0-9]+)", text)):
                        raise Fault("resistance", text=quoted(text))
                    name = VALUES["resistances"].get(slug(rated[1]), rated[1].lower())
                    self._read(("resistances", str(name)), rated[2])
            case ("immune",):
                self._read_immunities(cell)
            case (field,) if field in GEAR:
                self._read_gear(field, cell)
            case _:
                fields = self.fields
                for key in path[:-1]:
                    fields = fields.setdefault(key, {})
                fields[path[-1]] = value = value_of(path, cell)
                if path in (("quickness",), ("strength",)) and isinstance(value, int) and value > MOST_STAT_BONUS:
                    self._note("stat", f"{self.remarks.speaker.term('field', path[0])} {value}")

    def _read_skill(self, path: Path, cell: object) -> None:
        """The path ends in "0" for a column of ranks, and in "1" for one of bonuses."""
        level = self._levels.setdefault(path[1:3], [None, None])
        if len(path) == 4:
            level[int(path[3])] = number_in(cell, (RANKS, BONUS)[int(path[3])])
        elif both := re.fullmatch(r"([0-9]{1,4}) ?[/, ] ?([-+]?[0-9]{1,4})", plain(cell)):
            level[:] = number_in(both[1], RANKS), number_in(both[2], BONUS)
        else:
            level[1] = number_in(cell, BONUS)

    def _skills(self, earlier: Mapping[str, Skill]) -> dict[str, list[int | None]]:
        """Of several columns for one house skill, the highest bonus."""
        for (skill, heading), level in self._levels.items():
            ranks, bonus = level
            if bonus is None and skill in earlier:
                level[1] = earlier[skill].bonus
            elif bonus is None and ranks and not self.faulty:
                self.fail(Fault("no_bonus", text=quoted(heading)))
        known = [(level[1], level[0] or 0, key) for key, level in self._levels.items() if level[1] is not None]
        return {key[0]: self._levels[key] for *_, key in sorted(known)}

    def _read_constitution(self, field: str, cell: object) -> None:
        value = number_in(cell, BONUS)
        typed_as_bonus = field == "constitution" and (value < LEAST_STAT or plain(cell).startswith("+"))
        if value and (field == "constitution_bonus" or typed_as_bonus):
            bonus, value = value, min(100, 70 + 3 * value) if value > 0 else max(1, 30 + 3 * value)
            self._note("constitution", f"{bonus:+} → {value}")
        self.fields["constitution"] = number_in(value, SHAPES["constitution",])

    def _read_size(self, cell: object) -> None:
        """In "L/II" or "H/La", the code after the size alone says how criticals are taken."""
        size, _, code = prose(cell).partition("/")
        self.fields["size"] = value_of(("size",), size) if slug(size) in VALUES["size"] else value_of(("size",), cell)
        if slug(code) in VALUES["critical_reduction"]:
            self.fields["critical_reduction"] = value_of(("critical_reduction",), code)
            if self.fields["size"] not in ("tiny", "small"):  # these two do nothing to criticals
                self.fields["size"] = "normal"
        elif slug(code):
            self.fields["size"] = value_of(("size",), code)

    def _read_immunities(self, cell: object) -> None:
        self.fields["immune"] = []
        for name in parts(re.sub(r" (?:and|et|y|&) ", ",", prose(cell)), ",;+"):
            if slug(name) in VALUES["immune"]:
                self.fields["immune"].append(VALUES["immune"][slug(name)])
            else:
                self._note("immunity", quoted(name))

    def _read_gear(self, field: str, cell: object) -> None:
        """Of several weapons in a hand's cell, the first is in hand and the others are carried."""
        shield = field == "shield"
        self._lists_carried |= field == "carried"
        names = ["shield"] if shield and slug(cell) in YES else [] if plain(cell) == "0" else parts(cell)
        self.fields.setdefault(field, [] if field == "carried" else "")
        for name in names:
            arm = named_arm(name, self.vocabulary, shield=shield)
            if arm.loosely:
                self._note("gear", f"{quoted(name)} → {self.remarks.speaker.gear(arm.gear)}")
            if arm.own_bonus > MOST_OWN_BONUS and arm.ob is None and not shield:
                arm = arm._replace(own_bonus=0, ob=arm.own_bonus)
                self._note("ob_in_name", quoted(name))
            self._take(arm, field)
            if arm.ob is not None:
                self._rated.append((arm, False))

    def _take(self, arm: Arm, field: str) -> None:
        if arm.table:
            self._take_attack(arm.table)
        elif arm.gear and field != "carried" and not self.fields.get(field):
            self.fields[field] = arm.gear
        elif arm.gear and field != "shield":
            self.fields["carried"] = [*self.fields.get("carried", ()), arm.gear]
        if arm.gear and arm.own_bonus:
            self.fields.setdefault("own", {}).setdefault(arm.gear, {})["bonus"] = arm.own_bonus
            self._note("own_bonus", f"{self.remarks.speaker.gear(arm.gear)} {arm.own_bonus:+}")

    def _take_attack(self, table: str) -> None:
        attack, stands_in = natural_attack(table, self.rulebook)
        if self._names_attack:
            self.fields["attacks"] = [*self.fields.get("attacks", ()), msgspec.to_builtins(attack)]
        else:
            self.fields |= {"attack": msgspec.to_builtins(attack), "attacks": self.fields.get("attacks", [])}
        self._names_attack = True
        if stands_in:
            self.remarks.note("stand_in", f"{table} → {attack.table}")

    def _read_obs(self, cell: object, *, missile: bool) -> None:
        """An attack that is not known is a fault only if it is the first in melee."""
        cell = re.sub(r"(?<=[0-9])[.,]00?$", "", prose(cell))
        for at, text in enumerate(text for text in parts(cell) if not NO_ATTACK.fullmatch(text)):
            try:
                self._rated.append((rated_arm(text, self.vocabulary), missile))
            except Fault:
                if at == 0 and not missile:
                    raise Fault("ob", text=quoted(text)) from None
                self._note("attack", quoted(text))

    def _rated_skills(self) -> Iterator[tuple[str, int]]:
        """Each OB is the bonus of its weapon's skill. The weapons that only an OB names are taken up here."""
        bare = [0, 0]  # how many OBs without a name have gone before, in melee and with missiles
        for arm, missile in sorted(self._rated, key=lambda rated: rated[1]):
            held = self._weapons()
            if not arm.gear and not arm.table:
                fit = [key for key in held if not missile or self._flies(key)]
                fit.sort(key=lambda key: self.rulebook.weapons[key].launcher != missile)
                at, bare[missile] = bare[missile], bare[missile] + 1
                if at < len(fit):
                    arm = arm._replace(gear=fit[at])
                elif at or (missile and not arm.ob):
                    self._note("attack", str(arm.ob))
                    continue
                elif missile or not self._attacks():
                    arm = arm._replace(gear=USUAL_LAUNCHER if missile else USUAL_WEAPON)
                    self._note("no_weapon", self.remarks.speaker.gear(arm.gear))
            if arm.gear not in held and (arm.gear or (arm.table and not self._attack_on(arm.table))):
                # A beast fights with its first attack, and a weapon in its hand would come before that.
                self._take(arm, "carried" if self._attacks() else "weapon")
            assert arm.ob is not None
            if not arm.gear:
                attack = self._attack_on(arm.table) if arm.table else self._attacks()[0]
                if attack is self._attacks()[0]:
                    yield "natural_attack", arm.ob
                if attack and ("bonus" in attack or attack is not self._attacks()[0]):
                    attack["bonus"] = arm.ob
                continue
            weapon = self.rulebook.weapons[arm.gear]
            if missile and not self._flies(arm.gear):
                self._note("attack", f"{arm.ob} {self.remarks.speaker.gear(arm.gear)}")
            else:
                yield weapon.thrown or weapon.family if missile else weapon.family, arm.ob

    def _attacks(self) -> list[Plain]:
        """Return its natural attacks so far. What TOML gives in another shape is refused later, by name."""
        listed = self.fields.get("attacks")
        return [
            each
            for each in (self.fields.get("attack"), *(listed if isinstance(listed, list | tuple) else ()))
            if isinstance(each, dict)
        ]

    def _attack_on(self, table: str) -> Plain | None:
        """Return the natural attack that it already has of this table and size."""
        sought = natural_attack(table, self.rulebook)[0]
        return next(
            (
                each
                for each in self._attacks()
                if (each.get("table"), each.get("size", "medium")) == (sought.table, sought.size)
            ),
            None,
        )

    def _weapons(self) -> list[str]:
        named = self.fields.get("weapon"), self.fields.get("off_hand"), *self.fields.get("carried", ())
        return [key for key in named if key in self.rulebook.weapons]

    def _flies(self, key: str) -> bool:
        return bool(self.rulebook.weapons[key].launcher or self.rulebook.weapons[key].thrown)


def value_of(path: Path, cell: object) -> object:
    """Raises `Fault`."""
    shape, word = shape_of(path), slug(cell)
    meant = VALUES.get(path[-1], {}).get(word, word) if len(path) == 1 else word
    if path[-1] in AS_TYPED:
        return prose(cell)
    if isinstance(shape, inspect.IntType):
        if path == ("armour",):
            cell = re.sub("^(?:at|ta) ?", "", plain(cell))
        return number_in(cell if meant == word else meant, shape)
    if isinstance(shape, inspect.BoolType):
        try:
            return yes_or_no(cell)
        except ValueError:
            raise Fault("yes_or_no", text=quoted(cell)) from None
    if isinstance(shape, inspect.FloatType):
        found = re.fullmatch(r"([0-9](?:[.,][0-9]+)?) ?m?|([0-9]{2}(?:[.,][0-9]+)?) ?m", plain(cell))
        if height := float((found[1] or found[2]).replace(",", ".")) if found else metres(cell):
            return height
        raise Fault("height", text=quoted(cell))
    if isinstance(shape, inspect.CollectionType):
        return [choice(slug(name), name, shape.item_type) for name in parts(cell)]
    if path == ("helmet",) and word not in VALUES["helmet"]:
        worn = "closed" if mentions(word, "closed") else "open" if mentions(word, "helmet") else word
        meant = "none" if word in (*NONE, "n", "0") else worn
    return choice(meant, cell, shape)


def injury_in(text: str) -> Plain:
    """An injury in a few words, and its penalty: "Broken rib -20". Raises `Fault`."""
    if not (found := re.fullmatch(r"(.*?)[ ,:(]*(-[0-9]{1,3})\)?", text)):
        raise Fault("injury", text=quoted(text))
    return {"text": found[1], "penalty": int(found[2])}


def metres_walked(cell: object, *, in_feet: bool) -> float:
    """A unit in the cell prevails over the heading's. Raises `Fault`."""
    found = re.fullmatch(r"([0-9]{1,4}(?:[.,][0-9]+)?) ?(?:(m)|(ft|feet|pieds|pies|['’]))?", plain(cell))
    if not found:
        raise Fault("move", text=quoted(cell))
    distance = float(found[1].replace(",", "."))
    return round(distance * FOOT, 2) if found[3] or (in_feet and not found[2]) else distance


def choice(word: str, cell: object, shape: inspect.Type | None) -> str:
    if isinstance(shape, inspect.LiteralType) and word not in shape.values:
        raise Fault("choice", text=quoted(cell), choices=", ".join(map(str, shape.values)))
    return word
