"""`python -m tests.bridge.storage.keep_release`: put this release's journal and recording in fixtures/journals/.

Run it just before a release. Never touch the files of an earlier one: they stand for what users have stored.
"""

import json
import tempfile
from contextlib import closing
from pathlib import Path

from bridge.install import package
from bridge.storage import database, journal
from testkit.client import ANA, SWORDSMAN, Client
from testkit.process import ROOT, Daemon


def play(table):
    wrestler = SWORDSMAN | {"weapon": None, "skills": {"wrestling": [10, 100], "awareness": [10, 200]}}
    archer = {"weapon": "composite_bow", "skills": {"bows": [14, 80], "riding": [10, 45]}, "mount": "mare"}
    table.enlist("aude", 0, 0, 0, "franks", SWORDSMAN, owners=["ana"], actor="Actor.a", linked=True)
    table.enlist("wulf", 0, 1.5, 180, "danes", wrestler)
    table.enlist("mare", 30, 0, 270, "danes", {"horse": True, "hits": 150})
    table.enlist("bayan", 30, 0, 270, "danes", archer)
    table.next_round()
    first = table.documents()["states"]
    steps = (
        lambda: table.do("stance", "aude", "wulf", ANA, parry=20),
        lambda: table.throw("attack", "aude", "wulf", [90, 25], modifier=20, label="High ground"),
        lambda: table.do("shoot", "bayan", "aude", force=True),
        lambda: table.do("scene", light="dim"),
        table.next_round,
        lambda: table.do("grab", "wulf", "aude", force=True),
    )
    for step in steps:
        step()
    assert table.act("attack", "aude", "wulf", envelope={"real_dice": True}, force=True)["status"] == "waiting"
    return {"world": table.documents() | {"cards": {}}, "steps": len(steps), "first_states": first}


def main():
    kept = {kind: ROOT / f"fixtures/journals/{package.version()}.{kind}" for kind in ("sqlite", "json", "jsonl")}
    kept["sqlite"].parent.mkdir(parents=True, exist_ok=True)
    for file in kept.values():
        file.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        with (
            Daemon(Path(folder), "--seed", 1, "--record", kept["jsonl"]) as daemon,
            closing(Client(daemon, "kept")) as table,
        ):
            table.connect()
            kept["json"].write_text(json.dumps(play(table), indent=1) + "\n", encoding="utf-8")
        database.copy(daemon.data / journal.FILE, kept["sqlite"])


if __name__ == "__main__":
    main()
