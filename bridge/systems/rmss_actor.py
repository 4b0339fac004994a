"""An `rmss` actor, read as a sheet."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import msgspec

from bridge.daemon.adapter import Match, Standing
from bridge.files.cells import metres, plain, prose, slug
from bridge.protocol.facts import Item, Token
from bridge.systems.vocabulary import ABOLISHED, TWO_WEAPONS, Vocabulary, mentions
from bridge.tables.names import table_name
from rules_core.book.gear import CATEGORY_OF
from rules_core.book.reading import convert
from rules_core.state.sheet import Sheet

HITS, MOST = "system.attributes.hits.current", "system.attributes.hits.max"
INITIATIVE, SIZE = "system.attributes.initiative.value", "system.attributes.critical_codes.critical_table"
QUICKNESS, STRENGTH = "system.stats.quickness.stat_bonus", "system.stats.strength.stat_bonus"
CONSTITUTION, HEIGHT = "system.stats.constitution.temp", "system.role_traits.height"
ARMOUR = {
    part: f"system.armor_info.{part}"
    for part in ("armor_type", "total_db", "shield_bonus", "quickness_penalty", "adrenal_defense", "magic")
}
PATHS = (HITS, MOST, INITIATIVE, SIZE, QUICKNESS, STRENGTH, CONSTITUTION, HEIGHT, *ARMOUR.values())
ITEM_TYPES = ("skill", "skill_category", "weapon", "armor", "creature_attack")
ITEM_FIELDS = (
    "ranks", "total_bonus", "category", "categorySlug", "equipped", "quantity", "type", "fumble_range", "attack_table",
    "critical_type", "offensive_skill", "isNaturalWeapon", "isShield", "armorSlot", "at", "bonus", "order",
)  # fmt: skip

BY_TYPE = {"1he": "arming_sword", "1hc": "mace", "2h": "greatsword", "pa": "spear", "th": "javelin", "mis": "short_bow"}
ONE_HANDED = ("1he", "1hc")
SIZES = {"la": "large", "sl": "super_large"}
ATTACK_SIZES = {
    "super_large": "huge", "large": "large", "medium": "medium", "tiny": "small", "small": "small",
    "grade_1": "small", "grade_2": "medium", "grade_3": "large",
}  # fmt: skip
# For the cells that name no type.
WOUNDS = {
    "bite": "puncture", "horn": "puncture", "stinger": "puncture", "claw": "slash", "beak": "slash",
    "grapple": "grapple", "tiny": "tiny",
}  # fmt: skip
MOST_CARRIED = 20


def number(value: object) -> int | None:
    """Sheets keep some numbers as text, such as "+10"."""
    found = re.fullmatch(r"([-+]?[0-9]{1,9})(?:[.,][0-9]*)?", plain(value)) if type(value) is not int else None
    return value if type(value) is int else int(found[1]) if found else None


def fumble_range(value: object) -> int | None:
    """The last figure: 01-04 fumbles on 4 or less."""
    figures = re.findall(r"[0-9]+", prose(value)[:40])
    return int(figures[-1]) if figures and int(figures[-1]) < 100 else None


class Actor:
    """`matches` says what became of each of its items. A correction is a skill, a piece of gear, or "" for none."""

    def __init__(self, token: Token, vocabulary: Vocabulary, corrections: Mapping[str, str]) -> None:
        self.token, self.vocabulary, self.corrections = token, vocabulary, corrections
        self.rulebook = vocabulary.rulebook
        self.matches: list[Match] = []
        self.fields: dict[str, Any] = {}  # of the sheet
        self.skills: dict[str, tuple[int, int]] = {}
        self._read_shield()
        wielded_with = self._read_weapons()
        self._read_skills(wielded_with)
        self._read_attacks()
        self._read_body()

    def sheet(self, known: Sheet | None) -> Sheet:
        """What no actor says, such as the saddle, stays as it is `known`. Raises `BadData`."""
        at_first = Sheet(notable=self._figure(QUICKNESS) is not None, horse=mentions(self.token.name, "horse"))
        return convert(msgspec.to_builtins(known or at_first) | self.fields | {"skills": self.skills}, Sheet)

    def _figure(self, path: str) -> int | None:
        return number(self.token.values.get(path))

    def _items(self, *types: str) -> list[Item]:
        return [item for item in self.token.items if item.type in types]

    def _armour(self, slot: Literal["body", "helmet", "shield"]) -> list[Item]:
        """Only recent versions of the system say where a piece is worn, and they say "body" until told."""

        def slot_of(item: Item) -> str:
            if (told := plain(item.system.get("armorSlot"))) in ("helmet", "shield"):
                return told
            if item.system.get("isShield") or self.vocabulary.shields(item.name):
                return "shield"
            return "helmet" if mentions(item.name, "helmet") else "body"

        return [item for item in self._items("armor") if slot_of(item) == slot]

    def _match(
        self,
        kind: Literal["skill", "weapon", "shield", "attack"],
        item: Item,
        found: str,
        status: Standing,
        figures: str = "",
    ) -> str:
        """What the item becomes, once the GM's correction is heard; "" for nothing."""
        key, name = f"{kind}/{slug(item.name)[:100]}", prose(item.name)[:100]
        told, book = self.corrections.get(key), self.rulebook
        gear = book.weapons if kind == "weapon" else book.shields
        # A correction may name gear that the house rules have since lost.
        if told == "" or (told and (book.knows_skill(told) if kind == "skill" else told in gear)):
            found, status = told or "", "corrected"
        self.matches.append(Match(kind, key, name, figures, found, status))
        return found

    def _read_shield(self) -> None:
        shields = self._armour("shield")
        worn = []
        for item in shields:
            named = self.vocabulary.shields(item.name)
            shield = self._match(
                "shield", item, named[0] if named else "round_shield", "mapped" if named else "guessed"
            )
            worn += [shield] if shield and item.system.get("equipped") else []
        # With no shield among its items, a bonus typed on the sheet is all that tells of one.
        typed = not shields and self._figure(ARMOUR["shield_bonus"])
        self.fields["shield"] = worn[0] if worn else "round_shield" if typed else None

        if helmets := self._armour("helmet"):
            on = [item.name for item in helmets if item.system.get("equipped")]
            self.fields["helmet"] = "none" if not on else "closed" if mentions(on[0], "closed") else "open"

    def _read_weapons(self) -> dict[str, str]:
        """Gives the family of the weapon that each skill item is linked to."""
        weapons = self.rulebook.weapons
        ready, carried = list[str](), list[str]()
        own, wielded_with = dict[str, dict[str, object]](), dict[str, str]()
        for item in sorted(self._items("weapon"), key=lambda item: not item.system.get("equipped")):
            system = item.system
            table = table_name("attack", system["attack_table"]) if prose(system.get("attack_table")) else None
            if system.get("isNaturalWeapon") or not (key := self._match("weapon", item, *self._weapon(item, table))):
                continue
            weapon = weapons[key]
            thrown = weapon.thrown if system.get("type") == "th" else None
            wielded_with.setdefault(prose(system.get("offensive_skill")), thrown or weapon.family)
            critical = table_name("critical", system["critical_type"]) if prose(system.get("critical_type")) else None
            figures = {"fumble": fumble_range(system.get("fumble_range")), "table": table, "critical": critical}
            own.setdefault(
                key, {name: each for name, each in figures.items() if each not in (None, getattr(weapon, name))}
            )
            hands = sum(weapons[each].hands for each in ready) + weapon.hands + bool(ready and self.fields["shield"])
            in_hand = bool(system.get("equipped")) and hands <= 2
            ready += [key] * in_hand
            carried += [key] * min(MOST_CARRIED, max(1, number(system.get("quantity")) or 1) - in_hand)
        main, off, *_ = *ready, None, None
        own = {key: figures for key, figures in own.items() if figures}
        self.fields |= {"weapon": main, "off_hand": off, "carried": carried[:MOST_CARRIED], "own": own}
        return wielded_with

    def _weapon(self, item: Item, table: str | None) -> tuple[str, Standing]:
        """By its name, else by its table, else by its type. Rolemaster's long sword, unlike ours, takes one hand."""
        weapons, kind = self.rulebook.weapons, plain(item.system.get("type"))

        def called(name: str) -> list[str]:
            return [key for key in self.vocabulary.weapons(name) if weapons[key].hands == 1 or kind not in ONE_HANDED]

        if named := called(item.name):
            return next((key for key in named if weapons[key].table == table), named[0]), "mapped"
        alike = called(table or "") or [BY_TYPE.get(kind, "")]
        return alike[0], "guessed" if alike[0] else "unknown"

    def _read_skills(self, wielded_with: Mapping[str, str]) -> None:
        categories = {item.id: item.name for item in self._items("skill_category")}
        for item in self._items("skill_category", "skill"):
            level = max(0, number(item.system.get("ranks")) or 0), number(item.system.get("total_bonus")) or 0
            if item.type == "skill_category":
                skill = self.vocabulary.category(item.name)
            else:
                category = categories.get(prose(item.system.get("category"))) or prose(item.system.get("categorySlug"))
                found = self._skill(item, category, wielded_with.get(item.id))
                skill = self._match("skill", item, *found, f"{level[0]} / {level[1]:+}")
            # A skill also serves the weapon that is linked to it, which Estoc may file under another family.
            for each in (skill, wielded_with.get(item.id, skill)) if skill else ():
                self.skills[each] = max(self.skills.get(each, level), level, key=lambda level: level[::-1])

    def _skill(self, item: Item, category: str, wielded: str | None) -> tuple[str, Standing]:
        skill = self.vocabulary.skill(item.name, category)
        if skill == ABOLISHED:
            return "", "abolished"
        if skill == TWO_WEAPONS:
            pair = [self.rulebook.weapons[key].family for hand in ("weapon", "off_hand") if (key := self.fields[hand])]
            known = len(pair) == 2 and all(family in CATEGORY_OF for family in pair)
            return ("_and_".join(pair), "guessed") if known else ("", "unknown")
        if skill:
            return skill, "mapped"
        if guess := wielded or self.vocabulary.likely_skill(item.name, category):
            return guess, "guessed"
        return "", "unused" if category and not mentions(category, "martial") else "unknown"

    def _read_attacks(self) -> None:
        """A fighter has one natural attack: the first that the GM has not set aside."""
        natural = [item for item in self._items("weapon") if item.system.get("isNaturalWeapon")]
        attacks = sorted(self._items("creature_attack"), key=lambda item: number(item.system.get("order")) or 0)
        bonuses = {item.id: item.system.get("total_bonus") for item in self._items("skill")}
        self.fields["attack"] = None
        for item in attacks + natural:
            written = slug(item.system.get("attack_table"))
            table = table_name("attack", written) if written else ""
            by_skill = bonuses.get(prose(item.system.get("offensive_skill")))
            bonus = number(by_skill if item in natural else item.system.get("bonus")) or 0
            status: Standing = "unknown" if not table else "spare" if self.fields["attack"] else "mapped"
            if self._match("attack", item, table if status == "mapped" else "", status, f"{bonus:+}"):
                end = next((end for end in ATTACK_SIZES if written.endswith(f"_{end}")), "")
                size, tables = ATTACK_SIZES.get(end, "huge"), self.rulebook.tables.attack
                # Any size can be read on the attack's whole table, which its cap cuts short.
                if table not in tables and (whole := table_name("attack", written.removesuffix(f"_{end}"))) in tables:
                    table = whole
                armed = (weapon.critical for weapon in self.rulebook.weapons.values() if weapon.table == table)
                critical = WOUNDS.get(table.partition("_")[0]) or next(armed, "krush")
                self.fields["attack"] = {"table": table, "size": size, "critical": critical}
                self.skills["natural_attack"] = 0, bonus

    def _read_body(self) -> None:
        part = {name: self._figure(path) or 0 for name, path in ARMOUR.items()}
        if (quickness := self._figure(QUICKNESS)) is not None:
            # The stored total holds the shield and adrenal defence, and lacks racial Quickness.
            db = min(3 * quickness, max(0, 3 * quickness - abs(part["quickness_penalty"]))) + part["magic"]
        else:
            shield = self.rulebook.shields.get(self.fields["shield"])
            held = part["shield_bonus"] or (shield.melee_db if shield else 0)
            db = max(min(0, part["total_db"]), part["total_db"] - held - part["adrenal_defense"])
        worn = [number(item.system.get("at")) or 1 for item in self._armour("body") if item.system.get("equipped")]
        self.fields |= {
            "hits": self._figure(MOST),
            "armour": part["armor_type"] if part["armor_type"] > 1 else max([1, *worn]),
            "db": db,
            "quickness": (quickness or 0) + (self._figure(INITIATIVE) or 0),
            "strength": self._figure(STRENGTH) or 0,
            "constitution": self._figure(CONSTITUTION) or 0,
            "size": SIZES.get(plain(self.token.values.get(SIZE)), "normal"),
        }
        if height := metres(self.token.values.get(HEIGHT)):
            self.fields["height"] = height
