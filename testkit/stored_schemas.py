"""`python -m testkit.stored_schemas`: write the schemas of today's stored types, for a new version."""

import sys
from collections.abc import Mapping
from typing import Any

from msgspec import json

from bridge.play.state.kinds import JOURNAL_KINDS
from bridge.storage.migrations import VERSION
from bridge.storage.versions import SCHEMAS, Schema
from bridge.tables.corrections import Correction
from bridge.tables.packing import PACKED_TYPES
from rules_core.state.sheet import Sheet

# Every kind of stored value.
KINDS: dict[str, Any] = {
    **JOURNAL_KINDS,
    "roster": dict[str, Sheet],
    "table corrections": list[Correction],
    **{f"{place} {kind}": packed for place in ("imported", "recorded") for kind, packed in PACKED_TYPES.items()},
}


def schemas_for(kinds: Mapping[str, Any]) -> dict[str, Schema]:
    """Return the schemas of these kinds and of all the types in them, by name."""
    roots, types = json.schema_components(kinds.values(), ref_template="{name}")
    schemas = dict(zip(kinds, roots, strict=True)) | {
        name: {key: part for key, part in schema.items() if key not in ("title", "description")}
        for name, schema in types.items()
    }
    return json.decode(json.encode(schemas, order="sorted"), type=dict[str, Schema])


def as_file(schemas: Mapping[str, Schema]) -> bytes:
    """Return them as JSON with one line each, so that two versions can be compared."""
    return b"{\n%s\n}\n" % b",\n".join(json.encode(name) + b":" + json.encode(each) for name, each in schemas.items())


if __name__ == "__main__":
    file = SCHEMAS / f"{VERSION}.json"
    if file.exists():
        sys.exit(f"{file} exists: first add a version to MIGRATIONS, as docs/storage.md says.")
    file.write_bytes(as_file(schemas_for(KINDS)))
