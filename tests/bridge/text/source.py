"""Finds the messages that the source asks for, with the arguments that it passes."""

import ast
from collections import defaultdict
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[3]

# For each call: the families of its key, and the key's position.
CALLS = {
    "Line": (("line",), 1),
    "adjust": (("line",), 1),
    "tell": (("event",), 1),
    "Event": (("event",), 1),
    "require": (("refusal", "remedy"), 2),
    "refusal": (("refusal", "remedy"), 1),
    "Refused": (("refusal", "remedy"), 1),
    "choose": (("choice",), 1),
    "Caption": (("caption",), 0),
    "Option": (("option",), 1),
    "Question": (("question",), 2),
}


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


@cache
def parsed(file):
    return ast.parse(file.read_text(encoding="utf-8"))


def calls(*folders):
    for folder in folders:
        for file in sorted((ROOT / folder).rglob("*.py")):
            for node in ast.walk(parsed(file)):
                if isinstance(node, ast.Call):
                    yield file, getattr(node.func, "attr", getattr(node.func, "id", "")), node


def arguments(call, file):
    """Given as keywords, in a dict, or in a dict that the file declares as `args: Args`."""
    named = {keyword.arg for keyword in call.keywords} - {"entry", "secret", "forcible"}
    dicts = [arg for arg in call.args if isinstance(arg, ast.Dict)]
    if any(ast.unparse(arg) == "args" for arg in call.args):
        assigned = (node for node in ast.walk(parsed(file)) if isinstance(node, ast.AnnAssign))
        dicts += [node.value for node in assigned if ast.unparse(node.target) == "args"]
    return named | {key.value for each in dicts for key in each.keys}


def core_messages():
    """By key, the arguments of each call that names it; then the places where a key is not a literal."""
    found, computed = defaultdict(list), []
    for file, name, call in calls("rules_core", "bridge/scenario"):
        families, position = CALLS.get(name, ((), 0))
        if not families or len(call.args) <= position:
            continue
        keys = literals(call.args[position])
        if not keys and not ast.unparse(call.args[position]).endswith("key"):
            computed.append(f"{file.name}: {ast.unparse(call)}")
        for family in families:
            for key in keys:
                found[f"{family}.{key}"].append({"detail"} if family == "line" else arguments(call, file))
    del found["line.skill"]  # labelled with the skill's own name
    return found, computed


def strings(folder, prefixes):
    """The keys with these prefixes that are written in full."""
    return {
        text for _, _, call in calls(folder) for arg in call.args for text in literals(arg) if text.startswith(prefixes)
    }


def said():
    """Each key that the bridge says in full, with the arguments given, unless they are passed on with `**`."""
    for _, name, call in calls("bridge"):
        given = {keyword.arg for keyword in call.keywords}
        for key in literals(call.args[0]) if name == "say" and isinstance(call.func, ast.Attribute) else ():
            yield key, None if None in given else given
