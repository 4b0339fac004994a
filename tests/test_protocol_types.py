"""The module's TypeScript declarations keep up with bridge/protocol."""

from typing import Literal

import pytest
from msgspec import Struct, defstruct, field

from scripts.protocol_types import COMMAND, Declarations, generate


def test_the_committed_declarations_are_current():
    stale = [path.name for path, text in generate().items() if path.read_text(encoding="utf-8") != text]
    assert not stale, f"run: {COMMAND}"


class Step(Struct, omit_defaults=True):
    metres: float
    running: bool = False


class Walk(Struct, tag_field="type", tag="walk"):
    """A move on foot."""

    start: tuple[int, float] = field(name="from")
    steps: tuple[Step | None, ...] = ()
    pace: Literal["fast", "slow"] = "slow"


def test_a_struct_is_declared_as_it_is_encoded():
    assert Declarations({"Pace": Literal["fast", "slow"], "Move": Walk | None}).text().split("\n\n") == [
        'export type Pace = "fast" | "slow";',
        "export type Move = Walk | null;",
        "export interface Step {\n  metres: number;\n  running?: boolean;\n}",
        "/** A move on foot. */\nexport interface Walk {\n"
        '  type: "walk";\n  from: [number, number];\n  steps: (Step | null)[];\n  pace: Pace;\n}',
    ]


@pytest.mark.parametrize(
    ("kind", "problem"),
    [(complex, "No TypeScript is known"), (tuple[Step, defstruct("Step", [])], "Two structs are named Step")],
)
def test_a_type_that_would_be_declared_wrongly_is_refused(kind, problem):
    with pytest.raises(TypeError, match=problem):
        Declarations({"Thing": kind})
