"""The usual names of tables and columns, in English, French and Spanish, and Estoc's own for each."""

import re
from typing import Literal, get_args

from bridge.files.cells import plain, words

Kind = Literal["attack", "critical", "fumble", "manoeuvre"]
KINDS: tuple[Kind, ...] = get_args(Kind)
LONGEST = 60

# These say what a file is rather than which table it holds.
FILLERS = re.compile(
    "tables?|tabla|attacks?|att?aque|special|crit(?:ical|ique|ico)?s?|fumbles?|maladresses?|pifias?|weapons?|arm[ae]s?"
    "|rmss|rmfrp|d[eu]?|des|a|la|of|en|es|fr"
)
# What books, spreadsheets and file managers add: "2.3 ", " (1)", " - Copy", " - Sheet1", and a heading before the name.
NUMBERING = re.compile(
    r"[0-9]+(?:\.[0-9]+)+|^[0-9]+[ _.-]|\([0-9]+\)|\b(?:cop(?:y|ie|ia)|(?:sheet|feuill?e?|hoja) ?[0-9]+)\b"
)
HEADING = re.compile(r".*(?: - |:)")

# A creature's attack comes in four sizes, each the largest cut short: that one stands for the attack.
ALIASES: dict[Kind, dict[str, str]] = {
    "attack": {
        "dagger": "dague, daga",
        "short_sword": "épée courte, espada corta",
        "broadsword": "épée large, espada ancha",
        "scimitar": "cimeterre, cimitarra",
        "falchion": "fauchon, alfanje",
        "estoc": "",
        "two_handed_sword": "2h sword, 2-handed sword, épée à deux mains, espadon, mandoble, espada a dos manos, "
        "espadón a dos manos",
        "handaxe": "hachette, hacha de mano",
        "battle_axe": "hache de bataille, hacha de batalla, hacha de combate",
        "club": "gourdin, garrote",
        "mace": "masse d'armes, maza",
        "war_hammer": "marteau de guerre, martillo de guerra",
        "war_mattock": "mattock, pioche de guerre, azadón de guerra, alabarda de guerra",
        "flail": "fléau, mayal, mangual",
        "whip": "fouet, látigo",
        "quarterstaff": "staff, bâton, bastón, bastón largo",
        "spear": "épieu, lanza",
        "polearm": "arme d'hast, arma de asta",
        "lance": "mounted lance, lance de cavalerie, lanza de caballería",
        "javelin": "javelot, javeline, jabalina",
        "sling": "fronde, honda",
        "short_bow": "arc court, arco corto",
        "composite_bow": "arc composite, arco compuesto",
        "long_bow": "arc long, arco largo",
        "light_crossbow": "arbalète légère, ballesta ligera",
        "heavy_crossbow": "arbalète lourde, ballesta pesada",
        "strikes": "strike, striking, martial arts strikes, martial arts striking, martial arts strikes grade 4",
        "sweeps": "sweeps and throws, martial arts sweeps, martial arts sweeps and throws, martial arts sweeps grade 4",
        "brawling": "brawl, brawling super large, bagarre, pelea",
        "bash": "ram butt bash knockdown, ram butt bash, knockdown, knockdown medium",
        "shield_bash": "coup de bouclier",
        "fall": "fall crush, fall crush super large, chute, caída",
        "kick": "ruade, coz",
        "trample": "trample stomp, trample stomp large, piétinement",
        "bite": "bite super large, morsure, mordisco",
        "claw": "claw talon, claw talon super large, griffe, garra",
        "beak": "beak pincher, beak pincher super large",
        "horn": "horn tusk, horn tusk super large",
        "stinger": "sting, stinger super large",
        "grapple": "grapple grasp envelop swallow, grapple super large",
        "tiny": "tiny super large",
        "ice_bolt": "éclair de glace, proyectil de hielo",
    },
    "critical": {
        "slash": "s, slashing, taille, tajo, corte",
        "puncture": "p, pierce, perforation, perforación, perforante",
        "krush": "k, crush, contusion, écrasement, aplastamiento",
        "unbalance": "u, unbalancing, déséquilibre, desequilibrio",
        "grapple": "g, grappling, lutte, presa",
        "strike": "strikes, striking, martial arts strikes, martial arts striking, frappe, golpes, "
        "artes marciales golpes",
        "sweep": "sweeps, sweeps and throws, martial arts sweeps, projection, barridos, artes marciales barridos",
        "subdual": "subdue, subduing, assommer, subyugación",
        "brawl": "brawling, bagarre, pelea",
        "tiny": "t, tiny animal, diminutos, ataques diminutos",
        "large": "large melee, large creature, large creatures, grandes créatures, criaturas grandes",
        "super_large": "super large melee, super large creature, super large creatures, huge creatures, "
        "très grandes créatures, criaturas enormes",
        "large_spell": "spell large",
        "super_large_spell": "spell super large",
        "heat": "chaleur, calor",
        "cold": "froid, frío",
        "impact": "impacto",
        "electricity": "électricité, electricidad",
    },
    "fumble": {
        "one_handed": "1h, 1he, 1-handed, one hand, une main, una mano",
        "two_handed": "2h, 2-handed, two hands, deux mains, dos manos",
        "polearm": "pa, polearms, hast, asta",
        "mounted": "mounted arms, monté, montado",
        "thrown": "th, thrown arms, jet, lancer, arrojadizas",
        "missile": "mis, missiles, bow, tir, proyectiles",
        "unarmed": "martial arts, ma strikes, brawling, mains nues, arts martiaux, sin armas, artes marciales",
    },
    "manoeuvre": {"moving": "moving manoeuvre, moving maneuver"},
}
DIFFICULTIES = {
    "routine": "rutina, rutinaria",
    "easy": "facile, fácil",
    "light": "légère, simple, ligera",
    "medium": "moyenne, moyen, media, medio, normal",
    "hard": "difficile, difícil",
    "very_hard": "très difficile, muy difícil",
    "extremely_hard": "extrêmement difficile, extremadamente difícil",
    "sheer_folly": "pure folie, locura completa",
    "absurd": "absurde, absurda, absurdo",
}
# Against large creatures, the columns are kinds of weapon, which some files still letter from A.
QUALITIES = {
    "large": ("normal", "magic", "mithril", "holy", "slaying"),
    "super_large": ("normal", "magic", "mithril", "holy", "slaying"),
    "large_spell": ("normal", "slaying"),
    "super_large_spell": ("normal", "slaying"),
}


def essence(name: object) -> list[str]:
    return [word for word in words(name) if not FILLERS.fullmatch(word)]


def index(aliases: dict[str, str]) -> dict[str, str]:
    return {
        "".join(essence(alias)): name for name, usual in aliases.items() for alias in (name, *usual.split(",")) if alias
    }


INDEX = {kind: index(aliases) for kind, aliases in ALIASES.items()}
DIFFICULTY_INDEX = index(DIFFICULTIES | {"very_easy": "très facile, muy fácil"})


def usual_name(kind: Kind, name: object) -> str | None:
    return INDEX[kind].get("".join(essence(name)))


def usual_name_in(kind: Kind, title: str) -> str | None:
    """In the name of a file or sheet, or in a title: "Arms Law - Broadsword (1)" is the broadsword's."""
    bare = NUMBERING.sub("", plain(title)).rstrip(" -:")
    return usual_name(kind, title) or usual_name(kind, bare) or usual_name(kind, HEADING.sub("", bare))


def fumble_column(heading: object) -> str | None:
    """The one kind of weapon that a heading names among its other words, as in "polearms and spears"."""
    if name := usual_name("fumble", heading):
        return name
    said = essence(heading)
    if len(said) > 6:  # a sentence
        return None
    phrases = ("".join(said[at : at + length]) for length in (1, 2) for at in range(len(said)))
    named = {INDEX["fumble"][phrase] for phrase in phrases if phrase in INDEX["fumble"] and phrase != "jet"}
    return named.pop() if len(named) == 1 else None


def table_name(kind: Kind, name: object) -> str:
    """Estoc's name for a usual table, else the name itself made fit for a file."""
    return usual_name(kind, name) or "_".join(essence(name) or words(name))[:LONGEST] or "table"


def difficulty(name: object) -> str | None:
    return DIFFICULTY_INDEX.get("".join(essence(name)))
