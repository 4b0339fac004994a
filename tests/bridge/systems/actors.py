"""The actors of fixtures/actors, as the module would report them."""

import json
from functools import reduce

from bridge.systems.rmss import Rmss
from tests.bridge.tables.command import FIXTURES


def actor(file):
    return json.loads((FIXTURES / f"actors/{file}.json").read_text(encoding="utf-8"))


def facts_of(actor):
    adapter = Rmss()
    values = {path: reduce(lambda at, key: (at or {}).get(key), path.split("."), actor) for path in adapter.paths}
    items = [
        {"id": item["_id"], "type": item["type"], "name": item["name"]}
        | {"system": {key: value for key, value in item["system"].items() if key in adapter.item_fields}}
        for item in actor["items"]
    ]
    return {"name": actor["name"], "values": values, "items": items}
