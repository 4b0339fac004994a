"""Typed values from plain data, with errors that name the key at fault and the nearest valid name."""

import difflib
from collections.abc import Iterable, Iterator
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec

T = TypeVar("T")


class BadData(ValueError):
    """Data that cannot be read. `path` is the dotted key at fault; it is empty when the fault is in the whole."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path}: {problem}" if path else problem)
        self.path, self.problem = path, problem

    def within(self, key: object) -> "BadData":
        return BadData(f"{key}.{self.path}" if self.path else str(key), self.problem)


def unknown(kind: str, name: object, known: Iterable[object], path: str = "") -> BadData:
    """The error for a name that is not among those known."""
    word = str(name)[:60]
    nearest = difflib.get_close_matches(word.lower(), [str(each) for each in known], n=1, cutoff=0)
    return BadData(path, f'unknown {kind} "{word}"' + (f'; did you mean "{nearest[0]}"?' if nearest else ""))


def convert(data: object, shape: type[T]) -> T:
    """`msgspec.convert`, raising `BadData`."""
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        # msgspec's own path leaves out the keys of mappings, which are what users name things by.
        raise _fault(data, shape) or BadData("", _problem(error)) from None


def _problem(error: msgspec.ValidationError) -> str:
    words = str(error).replace("`", "").replace("Object missing required field", "Missing the key")
    return words[0].lower() + words[1:]


def _fault(data: object, shape: Any) -> BadData | None:
    """The fault in one of the parts of `data`, or in a name, if that is where it lies."""
    shape = _bare(shape)
    if get_origin(shape) is Literal:
        return unknown("value", data, get_args(shape))
    try:
        for key, part, part_shape in _parts(data, shape):
            try:
                convert(part, part_shape)
            except BadData as error:
                return error.within(key)
    except BadData as error:
        return error
    return None


def _bare(shape: Any) -> Any:
    """Without its constraints, or its `| None`."""
    if get_origin(shape) is Annotated:
        return _bare(get_args(shape)[0])
    if get_origin(shape) in (Union, UnionType):
        kinds = [kind for kind in get_args(shape) if kind is not NoneType]
        return _bare(kinds[0]) if len(kinds) == 1 else shape
    return shape


def _parts(data: object, shape: Any) -> Iterator[tuple[object, object, Any]]:
    origin, args = get_origin(shape), get_args(shape)
    if isinstance(data, dict) and origin is dict:
        for key, part in data.items():
            if get_origin(args[0]) is Literal and key not in get_args(args[0]):
                raise unknown("key", key, get_args(args[0]), str(key))
            yield key, part, args[1]
    elif isinstance(data, dict) and origin is None and isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        fields = {field.encode_name: field.type for field in msgspec.structs.fields(shape)}
        for key, part in data.items():
            if key in fields:
                yield key, part, fields[key]
            elif key != shape.__struct_config__.tag_field:
                raise unknown("key", key, fields, str(key)[:60])
    elif isinstance(data, list) and (origin in (list, frozenset) or (origin is tuple and args[-1] is ...)):
        yield from ((index, part, args[0]) for index, part in enumerate(data, 1))
