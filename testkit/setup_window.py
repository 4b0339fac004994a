"""A GM at the Setup window's import tabs, over the protocol."""

import base64
import json
import time
from collections.abc import Iterator
from pathlib import Path

from testkit.client import GM, Client, done
from testkit.json_types import JsonObject


def nodes(tree: object, kind: str | None = None) -> Iterator[JsonObject]:
    """Yield every JSON object in a view, or only its nodes of one kind."""
    if isinstance(tree, dict) and kind in (None, tree.get("node")):
        yield tree
    for part in tree.values() if isinstance(tree, dict) else tree if isinstance(tree, list) else ():
        yield from nodes(part, kind)


class SetupWindow:
    """Sends files, reads the window and presses its buttons."""

    def __init__(self, client: Client, data: Path) -> None:
        self.client, self.data = client, data
        self.state: JsonObject = {"folds": {"doubts": True, "imported": True}}

    def ask(self, intent: JsonObject, sender: JsonObject = GM, **values: object) -> JsonObject:
        request = self.client.request(intent, sender, facts={"scene": "none", "full": True}, values=values)
        return self.client.send(request)

    def begin(
        self, listing: object, what: str = "tables", source: str = "files", id: str = "u1", sender: JsonObject = GM
    ) -> JsonObject:
        self.state["tabs"] = {"setup": "tables" if what == "tables" else "characters"}
        return self.ask({"type": "upload", "what": what, "source": source, "id": id, "files": listing}, sender)

    def piece(
        self, data: bytes, offset: int = 0, what: str = "tables", id: str = "u1", sender: JsonObject = GM
    ) -> JsonObject:
        lines = [base64.b64encode(data[at : at + 750]).decode() for at in range(0, len(data), 750)]
        return self.ask({"type": "upload_piece", "what": what, "id": id, "offset": offset, "lines": lines}, sender)

    def send(self, files: dict[str, bytes], what: str = "tables", source: str = "files") -> None:
        done(self.begin([[name, len(data)] for name, data in files.items()], what, source))
        whole = b"".join(files.values())
        for offset in range(0, len(whole), 96_000):
            done(self.piece(whole[offset : offset + 96_000], offset, what))

    def view(self) -> object:
        return done(self.ask({"type": "view", "name": "setup", "state": self.state}))["view"]

    def shown(self, words: str) -> str:
        """Wait until the window says these words, and return all that it says."""
        deadline = time.monotonic() + 60
        while words not in (text := json.dumps(self.view(), ensure_ascii=False)):
            assert time.monotonic() < deadline, text
            time.sleep(0.05)
        return text

    def use(self, id: str, /, **values: object) -> JsonObject:
        """Press a button, or change a form."""
        intent = next(each["intent"] for each in nodes(self.view()) if each.get("id") == id and "intent" in each)
        return self.ask(intent, GM, **values)
