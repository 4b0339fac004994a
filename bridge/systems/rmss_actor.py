"""An `rmss` actor, read as a sheet."""

import re
from collections.abc import Mapping
from typing import Any, Literal

import msgspec
from msgspec.structs import replace

from bridge.files.cells import metres, plain, prose, slug
from bridge.protocol.facts import Item, Token
from bridge.systems.adapter import Match, Standing
from bridge.systems.natural_attacks import KINDS, kind_of, natural_attack
from bridge.systems.ranks import ranks_for
from bridge.systems.rmss_weapons import is_natural, table_of, weapon_of
from bridge.systems.vocabulary import ABOLISHED, TWO_WEAPONS, Vocabulary, mentions
from bridge.tables.names import table_name
from bridge.text.speaker import FOOT
from rules_core.book.gear import CATEGORY_OF
from rules_core.book.reading import convert
from rules_core.state.sheet import MOST_ATTACKS, CreatureAttack, Sheet

HITS, MOST = "system.attributes.hits.current", "system.attributes.hits.max"
INITIATIVE, CODES = "system.attributes.initiative.value", "system.attributes.critical_codes"
SIZE, REDUCTION, IMMUNITY = f"{CODES}.critical_table", f"{CODES}.critical_procedure", f"{CODES}.stun_bleeding"
QUICKNESS, STRENGTH = "system.stats.quickness.stat_bonus", "system.stats.strength.stat_bonus"
CONSTITUTION, HEIGHT = "system.stats.constitution.temp", "system.role_traits.height"
ARMOUR = {
    part: f"system.armor_info.{part}"
    for part in ("armor_type", "total_db", "shield_bonus", "quickness_penalty", "adrenal_defense", "magic")
}
LEVEL, MOVE = "system.attributes.level.value", "system.attributes.movement_rate.value"  # the latter in feet
RESISTANCES = {
    kind: f"system.resistance_rolls.{kind}.total"
    for kind in (
        "channeling", "essence", "mentalism", "chann_ess", "chann_ment", "ess_ment", "arcane", "poison", "disease",
        "fear",
    )
}  # fmt: skip
PATHS = (
    HITS, MOST, INITIATIVE, SIZE, REDUCTION, IMMUNITY, QUICKNESS, STRENGTH, CONSTITUTION, HEIGHT, LEVEL, MOVE,
    *ARMOUR.values(), *RESISTANCES.values(),
)  # fmt: skip
ITEM_TYPES = ("skill", "skill_category", "weapon", "armor", "creature_attack")
ITEM_FIELDS = (
    "ranks", "total_bonus", "category", "categorySlug", "equipped", "quantity", "type", "fumble_range", "attack_table",
    "critical_type", "offensive_skill", "isNaturalWeapon", "isShield", "armorSlot", "at", "bonus", "order",
    "hands",
)  # fmt: skip

SIZES = {"la": "large", "sl": "super_large"}
REDUCTIONS = {"i": 1, "ii": 2}
IMMUNITIES = {"stun": ["stun"], "bleeding": ["stun", "bleeding"]}  # the system's "bleeding" is labelled as both
BARE_HANDED = {"strikes": "strike", "sweeps": "wrestling", "brawling": "brawling"}  # skills, by attack table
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
        self.character = self._figure(QUICKNESS) is not None  # NPCs and creatures have no stats
        self.natural = [item for item in self._items("weapon") if is_natural(item, vocabulary)]
        self._read_shield()
        wielded_with = self._read_weapons()
        self._read_skills(wielded_with)
        self._read_attacks()
        self._read_body()
        self._read_level_and_move()

    def sheet(self, known: Sheet | None) -> Sheet:
        """What no actor says, such as the saddle, stays as it is `known`. Raises `BadData`."""
        armed = self.fields["weapon"] or self.fields["carried"]  # a "Horse archer" is no horse
        at_first = Sheet(notable=self.character, horse=mentions(self.token.name, "horse") and not armed)
        told = {kind: bonus for kind, path in RESISTANCES.items() if (bonus := self._figure(path)) is not None}
        resistances = {kind: bonus for kind, bonus in ((known or at_first).resistances | told).items() if bonus}
        fields = self.fields | {"skills": self.skills, "resistances": resistances}
        return convert(msgspec.to_builtins(known or at_first) | fields, Sheet)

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
            system, table = item.system, table_of(item)
            if item in self.natural:
                if skill := BARE_HANDED.get(kind_of(table or "")):
                    wielded_with.setdefault(prose(system.get("offensive_skill")), skill)
                continue
            if not (key := self._match("weapon", item, *weapon_of(item, self.vocabulary))):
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
        if main and weapons[main].hands == 2 and not self._armour("shield"):
            self.fields["shield"] = None  # a mere typed bonus cannot be unequipped, and would bar the weapon
        own = {key: figures for key, figures in own.items() if figures}
        self.fields |= {"weapon": main, "off_hand": off, "carried": carried[:MOST_CARRIED], "own": own}
        return wielded_with

    def _read_skills(self, wielded_with: Mapping[str, str]) -> None:
        categories = {item.id: item.name for item in self._items("skill_category")}
        for item in self._items("skill_category", "skill"):
            level = self._level(item)
            if item.type == "skill_category":
                skill = self.vocabulary.category(item.name)
            else:
                category = categories.get(prose(item.system.get("category"))) or prose(item.system.get("categorySlug"))
                found, status = self._skill(item, category, wielded_with.get(item.id))
                if status == "mapped" and level[0] and not number(item.system.get("ranks")):
                    status = "inferred"
                skill = self._match("skill", item, found, status, f"{level[0]} / {level[1]:+}")
            # A skill also serves the weapon that is linked to it, which Estoc may file under another family.
            for each in (skill, wielded_with.get(item.id, skill)) if skill else ():
                self.skills[each] = max(self.skills.get(each, level), level, key=lambda level: level[::-1])

    def _level(self, item: Item) -> tuple[int, int]:
        """Ranks and bonus. An NPC's sheet has no place to type ranks."""
        ranks, bonus = max(0, number(item.system.get("ranks")) or 0), number(item.system.get("total_bonus")) or 0
        return ranks if ranks or self.character or item.type != "skill" else ranks_for(bonus), bonus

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
        """All those that the GM has not set aside, in their order. The first gives the skill its ranks."""
        attacks = sorted(self._items("creature_attack"), key=lambda item: number(item.system.get("order")) or 0)
        skills = {item.id: item for item in self._items("skill")}
        taken: list[CreatureAttack] = []
        for item in attacks + self.natural:
            if skill := skills.get(prose(item.system.get("offensive_skill"))):
                level = self._level(skill)
            else:
                bonus = number(item.system.get("bonus")) or 0
                level = ranks_for(bonus), bonus
            written = prose(item.system.get("attack_table"))
            attack, stands_in = natural_attack(written or item.name, self.rulebook)
            table, figures = attack.table, f"{written}, {level[1]:+}".removeprefix(", ")
            status: Standing = "stand_in" if stands_in else "mapped"
            if not written and kind_of(item.name) not in KINDS:
                table, status = "", "unknown"
            elif len(taken) == MOST_ATTACKS:
                table, status = "", "spare"
            if self._match("attack", item, table, status, figures):
                if not taken:
                    self.skills["natural_attack"] = level
                taken.append(replace(attack, name=prose(item.name)[:100], bonus=level[1]))
            if kind_of(written) in ("trample", "kick"):  # MNT-9: a horse's hooves
                self.skills |= {hoof: level for hoof in ("trample", "kick") if hoof not in self.skills}
        self.fields |= {"attack": None, "attacks": msgspec.to_builtins(taken)}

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
            "critical_reduction": REDUCTIONS.get(plain(self.token.values.get(REDUCTION)), 0),
            "immune": IMMUNITIES.get(plain(self.token.values.get(IMMUNITY)), []),
            "hits_lost": 0,  # its current hits tell
        }
        if height := metres(self.token.values.get(HEIGHT)):
            self.fields["height"] = height

    def _read_level_and_move(self) -> None:
        """The system starts both at 0, which says nothing."""
        if level := self._figure(LEVEL):
            self.fields["level"] = level
        if feet := self._figure(MOVE):
            self.fields["move"] = round(feet * FOOT, 2)
