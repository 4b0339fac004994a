"""A tool as it is saved, the ready-made ones, and the step that a tool stands for."""

from typing import Annotated, Literal

from msgspec import Meta

from bridge.text import Speaker
from rules_core.book.tables import Severity
from rules_core.state.value import Bonus, Count, Label, Length, Level, Value
from rules_core.state.wounds import Condition

ToolKind = Literal["attack", "critical", "fall", "effect", "resistance"]
ToolName = Annotated[str, Meta(max_length=60)]

MOST_TOOLS = 100
MODIFIERS = ("ob", "db", "all", "initiative", "resistance")
EFFECT = (*MODIFIERS, "hits", "condition", "rounds", "hours", "secret")
FIELDS: dict[ToolKind, tuple[str, ...]] = {
    "attack": ("table", "attack_ob", "critical"),
    "critical": ("severity", "critical"),
    "fall": ("fall",),
    "effect": EFFECT,
    "resistance": ("against", "level", *EFFECT),
}


class Tool(Value, frozen=True):
    """Something that the GM does to fighters, whoever they are. Its `kind` says which `FIELDS` count."""

    name: ToolName = ""
    kind: ToolKind = "attack"
    radius: Length = 0

    # A hazard (EFF-3).
    table: Label = "mace"
    attack_ob: Bonus = 0
    critical: Label = "krush"
    severity: Severity = "A"
    fall: Annotated[float, Meta(gt=0, le=1000)] = 3

    # A resistance roll (EFF-2).
    against: Label = ""
    level: Level = 1

    # An effect (EFF-1), or what befalls whoever fails to resist.
    ob: Bonus = 0
    db: Bonus = 0
    all: Bonus = 0
    initiative: Bonus = 0
    resistance: Bonus = 0
    hits: Count = 0
    condition: Condition | None = None
    rounds: Count = 0
    hours: Length = 0
    secret: bool = False

    @property
    def is_hazard(self) -> bool:
        return self.kind in ("attack", "critical", "fall")

    def step(self) -> dict[str, object]:
        """Return it as a scenario's step that names no fighter yet."""
        hazard = {"do": "hazard", "name": self.name}
        match self.kind:
            case "attack":
                return hazard | {"table": self.table, "ob": self.attack_ob, "critical": self.critical}
            case "critical":
                return hazard | {"severity": self.severity, "critical": self.critical}
            case "fall":
                return hazard | {"fall": self.fall}
            case "effect":
                return {"do": "effect", "name": self.name, **self.effect()}
            case "resistance":
                failure = {"effect": {"name": self.name, **effect}} if (effect := self.effect()) else {}
                return {"do": "resist", "kind": self.against, "level": self.level, **failure}

    def effect(self) -> dict[str, object]:
        """Return those of an effect's fields that are set."""
        given = {field: getattr(self, field) for field in EFFECT if field != "condition" and getattr(self, field)}
        return given | ({"add": [self.condition]} if self.condition else {})


def ready_made(voice: Speaker) -> list[Tool]:
    """Return what a world's toolbox holds until the GM first changes it."""
    say = voice.say
    return [
        Tool(say("toolbox.oil"), "attack", radius=1.5, table="fall", attack_ob=50, critical="heat"),
        Tool(say("toolbox.stone"), "attack", table="war_mattock", attack_ob=50),
        Tool(say("toolbox.poison"), "resistance", against="poison", level=5, all=-20, hits=2, rounds=10),
        Tool(say("toolbox.fall"), "fall", fall=3),
        Tool(say("toolbox.blessing"), "effect", ob=10, resistance=10, rounds=6),
    ]
