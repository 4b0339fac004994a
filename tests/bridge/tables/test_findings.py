"""Whatever the import says is a catalogue's message, with its arguments, so that it can be said in French."""

import ast
from pathlib import Path

from bridge.text.catalogue import ARGUMENT, catalogue

BRIDGE = Path(__file__).parents[3] / "bridge"


def messages():
    """The key and the arguments' names of each `Message(key, …)` and `draft.note(level, place, key, …)`."""
    for file in (*BRIDGE.glob("tables/**/*.py"), *BRIDGE.glob("files/*.py")):
        for call in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            name = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else ""
            key = call.args[0] if name == "Message" else call.args[2] if name == "note" and call.args[2:] else None
            if isinstance(key, ast.Constant):
                yield key.value, {each.arg for each in call.keywords}


def test_every_message_is_in_the_catalogue_and_is_given_its_arguments():
    known, said = catalogue("fr"), list(messages())
    assert len(said) > 50
    assert [key for key, _ in said if key not in known] == []
    lacking = {key for key, given in said if None not in given and dict(ARGUMENT.findall(known[key])).keys() - given}
    assert lacking == set()
