"""The values that a sheet can hold, and the bounds on each."""

from collections.abc import Iterator
from typing import Any

from msgspec import inspect

from bridge.files.cells import quoted, whole
from bridge.roster.remarks import Fault
from rules_core.state.sheet import Sheet, Skill

Plain = dict[str, Any]  # a sheet as TOML gives it, with its `name`
Path = tuple[str, ...]

NUMBERED = {
    "attacks": "attack",
    "injuries": "injury",
}  # the lists whose entries have columns of their own, such as "attack 2 size"


def shapes(shape: inspect.Type, path: Path = ()) -> Iterator[tuple[Path, inspect.Type]]:
    """In a path, "*" stands for a weapon's id, a resistance's name, or a number in a list."""
    if isinstance(shape, inspect.UnionType):
        shape = next(each for each in shape.types if not isinstance(each, inspect.NoneType))
    if isinstance(shape, inspect.StructType):
        for field in shape.fields:
            yield from shapes(field.type, (*path, field.name)) if field.name != "skills" else ()
    elif isinstance(shape, inspect.DictType):
        yield from shapes(shape.value_type, (*path, "*"))
    elif isinstance(shape, inspect.VarTupleType) and isinstance(shape.item_type, inspect.StructType):
        yield from shapes(shape.item_type, (*path, "*"))
    else:
        yield path, shape


SHAPES: dict[Path, inspect.Type] = {("name",): inspect.StrType(), ("preset",): inspect.StrType()}
SHAPES |= shapes(inspect.type_info(Sheet))
RANKS, BONUS = (shape for _, shape in shapes(inspect.type_info(Skill)))


def shape_of(path: Path) -> inspect.Type | None:
    return SHAPES.get(path) or SHAPES.get((path[0], "*", *path[2:]))


def number_in(cell: object, shape: inspect.Type) -> int:
    """Raises `Fault`."""
    assert isinstance(shape, inspect.IntType)
    least, most = shape.ge or 0, shape.le or 0
    try:
        value = whole(cell)
    except ValueError:
        raise Fault("whole", text=quoted(cell)) from None
    if not least <= value <= most:
        raise Fault("range", text=value, least=least, most=most)
    return value
