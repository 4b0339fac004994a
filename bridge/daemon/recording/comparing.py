"""What a replay must repeat: statuses, dice, ledger values and states. Never HTML or prose."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec

from bridge.daemon.recording.lines import Left, Said

# By type of message, the fields that are compared. True is the whole of a field.
COMPARED: dict[str, dict[str, Any]] = {
    "reply": {"status": True, "rule": True, "open": {"name": True}},
    "error": {"code": True},
    "welcome": {"pending": True},
    "mismatch": {"choices": {"choice": True}},
    "show": {"users": True, "gms": True, "open": {"name": True}},
    "delivery": {
        "seq": True,
        "round": True,
        "tokens": {
            "id": True,
            "badge": dict.fromkeys(("band", "hits", "mount", "rider"), True),
            **dict.fromkeys(("statuses", "initiative", "defeated", "place", "hidden", "writes"), True),
        },
        "cards": {"dice": True, "buttons": {"users": True, "stale": True}},
        "revisions": {"struck": True, "buttons": {"stale": True}},
    },
}
LONGEST = 200  # characters of a value shown


def differences(recorded: Said | Left, replayed: Said | Left) -> list[str]:
    return list(compare("", gist(recorded), gist(replayed)))


def gist(line: Said | Left) -> dict[str, Any]:
    answers = [
        picked(answer | {"peer": peer}, {"peer": True, "type": True} | COMPARED.get(str(answer.get("type")), {}))
        for peer, answer in sorted(line.answers, key=lambda each: each[0])
    ]
    return (
        {"answers": answers} if isinstance(line, Left) else {"dice": line.dice, "steps": line.steps, "answers": answers}
    )


def picked(value: object, fields: object) -> object:
    if isinstance(value, list):
        return [picked(each, fields) for each in value]
    if not (isinstance(fields, dict) and isinstance(value, dict)):
        return value
    return {name: picked(value.get(name), inner) for name, inner in fields.items()}


def compare(path: str, then: object, now: object) -> Iterator[str]:
    if isinstance(then, dict) and isinstance(now, dict) and then.get("type") == now.get("type"):
        for key in then | now:
            yield from compare(f"{path}.{key}" if path else key, then.get(key), now.get(key))
    elif isinstance(then, list) and isinstance(now, list) and any(isinstance(each, dict) for each in then + now):
        for index, (old, new) in enumerate(zip_longest(then, now)):
            yield from compare(f"{path}[{index}]", old, new)
    elif then != now:
        yield f"{path}: recorded {shown(then)}, now {shown(now)}"


def shown(value: object) -> str:
    text = "nothing" if value is None else msgspec.json.encode(value).decode()
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"
