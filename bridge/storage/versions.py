"""Reading a stored value of any version: migrating it, then decoding it.

schemas/N.json describes all that version N stored, as JSON Schemas by name: a lower-case name is a kind of stored
value, and any other is a type nested in some. A migration finds its type by the schema of its own version, so it stays
right however the classes change later.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec import DecodeError, Raw, ValidationError, json

from bridge.storage.database import NewerData, UnknownField
from bridge.storage.migrations import MIGRATIONS, VERSION, Migration

T = TypeVar("T")
Schema = dict[str, Any]

SCHEMAS = Path(__file__).with_name("schemas")
REFERENCE = re.compile(r'"\$ref":"([^"]+)"')
UNKNOWN_FIELD = re.compile(r"Object contains unknown field (`[^`]*`)")


class Upgrade:
    """The migrations from one version to the next, applied wherever their types are nested, innermost first."""

    def __init__(self, schemas: dict[str, Schema], migrations: dict[str, Migration]) -> None:
        self._schemas, self._migrations = schemas, migrations
        nested = {name: set(REFERENCE.findall(json.encode(schema).decode())) for name, schema in schemas.items()}
        self.affected = set(migrations)  # the names that are migrated, or hold one that is
        while more := {name for name in nested.keys() - self.affected if nested[name] & self.affected}:
            self.affected |= more

    def apply(self, value: Any, name: str) -> Any:
        """Return a value of the kind or type of this name, as the next version would store it."""
        if value is None or name not in self.affected:
            return value
        value = self._walk(value, self._schemas[name])
        return self._migrations[name](value) if name in self._migrations else value

    def _walk(self, value: Any, schema: Schema) -> Any:
        if "$ref" in schema:
            return self.apply(value, schema["$ref"])
        if "discriminator" in schema and isinstance(value, dict):
            tags = schema["discriminator"]
            return self.apply(value, tags["mapping"].get(value.get(tags["propertyName"])))
        if "anyOf" in schema:
            shape = "object" if isinstance(value, dict) else "array" if isinstance(value, list) else "scalar"
            return self._walk(value, next((each for each in schema["anyOf"] if self._shape(each) == shape), {}))
        if isinstance(value, dict):
            fields: dict[str, Schema] = schema.get("properties", {})
            rest: Schema = schema.get("additionalProperties") or {}
            return {key: self._walk(part, fields.get(key, rest)) for key, part in value.items()}
        if isinstance(value, list):
            first, rest = dict(enumerate(schema.get("prefixItems", ()))), schema.get("items") or {}
            return [self._walk(part, first.get(index) or rest) for index, part in enumerate(value)]
        return value

    def _shape(self, schema: Schema) -> object:
        if "$ref" in schema:
            return self._shape(self._schemas[schema["$ref"]])
        return self._shape(schema["anyOf"][0]) if "anyOf" in schema else schema.get("type")


def schemas_of(version: int) -> dict[str, Schema]:
    return json.decode((SCHEMAS / f"{version}.json").read_bytes(), type=dict[str, Schema])


@cache
def upgrade_from(version: int) -> Upgrade:
    return Upgrade(schemas_of(version), MIGRATIONS[version])


def check_version(version: object, file: Path) -> None:
    """Raise `NewerData` for a version yet to come, and `DecodeError` for what is no version."""
    if not isinstance(version, int) or version < 1:
        raise DecodeError(f"{version!r} is no version")
    if version > VERSION:
        raise NewerData(file)


def migrated(value: Raw, kind: str, version: int, file: Path) -> Raw:
    """Return a value from `file` as it would be stored today. Raises `NewerData`, or `DecodeError` if it is damaged."""
    check_version(version, file)
    for upgrade in map(upgrade_from, range(version, VERSION)):
        if kind in upgrade.affected:
            try:
                value = Raw(json.encode(upgrade.apply(json.decode(value), kind)))
            except (AttributeError, LookupError, TypeError, ValueError) as error:
                raise DecodeError(f"it is no {kind} of version {version}") from error
    return value


def decoded(value: Raw | bytes, type: type[T], file: Path) -> T:
    """Decode an up-to-date value from `file`. Raises `UnknownField`, or `DecodeError` if it is damaged."""
    try:
        return json.decode(value, type=type)
    except ValidationError as error:
        if found := UNKNOWN_FIELD.match(str(error)):
            raise UnknownField(file, found[1]) from error
        raise
    except UnicodeDecodeError as error:
        raise DecodeError("it is not UTF-8") from error
