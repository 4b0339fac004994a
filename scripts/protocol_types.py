"""Write the module's TypeScript declarations from the structs of bridge/protocol: python -m scripts.protocol_types"""

import inspect
import json
import textwrap
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec import inspect as info

from bridge.protocol import PRACTICE_SCENE, PROTOCOL, description, inbound, intents, outbound, shapes

MODULE = Path(__file__).parents[1] / "foundry-module"
COMMAND = "python -m scripts.protocol_types"
HEADER = f"// Generated from bridge/protocol. Do not edit: run `{COMMAND}`."
WIDTH = 120

SCALARS: dict[type[info.Type], str] = {
    info.AnyType: "unknown",
    info.NoneType: "null",
    info.BoolType: "boolean",
    info.IntType: "number",
    info.FloatType: "number",
    info.StrType: "string",
    info.BytesType: "string",  # Base64
}


class Declarations:
    """One .d.ts file: these aliases, and an interface for each struct that they reach and that is not `imported`."""

    def __init__(self, aliases: dict[str, Any], imported: tuple[type[Struct], ...] = ()) -> None:
        self.imported = imported
        self.structs: dict[str, info.StructType] = {}
        self.alias_names: dict[str, str] = {}  # by definition, since Python's aliases do not know their names
        for name, kind in zip(aliases, info.multi_type_info(aliases.values()), strict=True):
            self.alias_names[self.expand(kind)] = name

    def text(self) -> str:
        blocks = [wrap(f"export type {name} = {meaning};", "  ") for meaning, name in self.alias_names.items()]
        interfaces: dict[str, str] = {}
        while unwritten := self.structs.keys() - interfaces.keys():  # writing one may reach others
            interfaces |= {name: self.interface(self.structs[name]) for name in unwritten}
        return "\n\n".join([*blocks, *(interfaces[name] for name in sorted(interfaces))])

    def interface(self, struct: info.StructType) -> str:
        """Declare a struct. A field is optional where its struct leaves defaults out of the JSON."""
        omits_defaults = issubclass(struct.cls, Struct) and struct.cls.__struct_config__.omit_defaults
        members = [f"{struct.tag_field}: {json.dumps(struct.tag)}"] if struct.tag_field else []
        for field in struct.fields:
            optional = "?" if omits_defaults and not field.required else ""
            members.append(f"{field.encode_name}{optional}: {self.name(field.type)}")
        summary = inspect.cleandoc(struct.cls.__doc__ or "").partition("\n\n")[0]
        comment = [wrap(f"/** {summary} */", " * ")] if summary else []
        body = (wrap(f"  {member};", "    ") for member in members)
        return "\n".join([*comment, f"export interface {struct.cls.__name__} {{", *body, "}"])

    def name(self, kind: info.Type) -> str:
        """Return a type's alias, or its definition if it has none."""
        definition = self.expand(kind)
        return self.alias_names.get(definition, definition)

    def expand(self, kind: info.Type) -> str:
        """Return a type's definition in TypeScript. Raise TypeError for one that has no translation yet."""
        match kind:
            case info.StructType(cls=cls, array_like=False):
                if cls not in self.imported and self.structs.setdefault(cls.__name__, kind).cls is not cls:
                    raise TypeError(f"Two structs are named {cls.__name__}.")
                return cls.__name__
            case info.Metadata():
                return self.expand(kind.type)
            case info.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case info.UnionType():
                return " | ".join(dict.fromkeys(map(self.name, kind.types)))
            case info.TupleType():
                return f"[{', '.join(map(self.name, kind.item_types))}]"
            case info.CollectionType():
                item = self.name(kind.item_type)
                return f"({item})[]" if " | " in item else f"{item}[]"
            case info.DictType():
                return f"Record<string, {self.name(kind.value_type)}>"
            case info.CustomType() if kind.cls is object:
                return "unknown"
        if type(kind) not in SCALARS:
            raise TypeError(f"No TypeScript is known for {kind}.")
        return SCALARS[type(kind)]


def wrap(line: str, indent: str) -> str:
    return textwrap.fill(line, WIDTH, subsequent_indent=indent, break_on_hyphens=False)


def generate() -> dict[Path, str]:
    """Return the text of each declaration file, by its path."""
    # An alias comes after those that it uses.
    names = ("Datum", "Values", "Drafts", "Intent", "Tone", "Layout", "Node")
    views = Declarations({name: getattr(description, name) for name in names})
    views.expand(info.type_info(description.View))
    messages = Declarations(
        {
            "Remedy": inbound.Remedy,
            "Intent": intents.Intent,
            "Shape": shapes.Shape,
            "Inbound": inbound.Inbound,
            "Outbound": outbound.Outbound,
        },
        imported=(description.View,),
    )
    files = {
        "module/views/description.d.ts": [views.text()],
        "types/protocol.d.ts": [
            'import type { View } from "../module/views/description.js";',
            f"export type ProtocolVersion = {PROTOCOL};",
            f'export type PracticeScene = "{PRACTICE_SCENE}";',
            messages.text(),
        ],
    }
    return {MODULE / path: "\n\n".join([HEADER, *blocks]) + "\n" for path, blocks in files.items()}


if __name__ == "__main__":
    for path, text in generate().items():
        path.write_text(text, encoding="utf-8", newline="\n")
