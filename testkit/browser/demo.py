"""A battlefield on the stand-in, with a daemon of its own, for a person to try. Nothing is saved."""

import argparse
import contextlib
import json
import tempfile
import threading
import webbrowser
from pathlib import Path

from testkit.browser.daemon import FixedPortDaemon
from testkit.browser.field import PREPARE, Battlefield
from testkit.browser.game import MODULE
from testkit.standin import GM, PLAYER1, PLAYER2, GameServer
from testkit.standin.server import BUILDS
from testkit.standin.world import USERS

FIRST_STEPS = """
Keep the Gamemaster's page open: the others play through it. Add &lang=fr or &theme=light to an address.
In the tracker, press "Add all" and "Begin". Point at a foe and press T, right-click your token, and click the swords.
Ctrl+C stops."""


class Ford(Battlefield):
    """The demo's battlefield: riders, footmen, a hidden foe and a wall with a door."""

    def __init__(self) -> None:
        super().__init__()
        self.bayan = self.fighter("Bayan", (11.5, 13.5), "avar_horse_archer", owner=PLAYER1, facing="north")
        self.horse("Mare", (11, 13), "steppe_pony", rider=self.bayan, owner=PLAYER1, facing="north")
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER2, facing="north")
        self.odo = self.fighter("Odo", (15, 8), "frankish_warrior")
        self.hugh = self.fighter("Hugh", (11.5, 2.5), "norman_knight")
        self.horse("Destrier", (11, 2), "destrier", rider=self.hugh)
        self.levy = self.fighter("Levy", (16, 9), "peasant_levy", facing="west")
        self.fighter("Lurker", (19, 4), "cutthroat", hidden=True)
        self.wall(self.map, (17, 1), (17, 6))
        self.wall(self.map, (17, 6), (19, 6), door=1)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("--port", type=int, default=30001, help="the stand-in's; 0 for any that is free")
    parser.add_argument("--foundry", type=int, choices=BUILDS, default=13, help="the version to imitate")
    parser.add_argument("--no-browser", action="store_true", help="only print the addresses")
    options = parser.parse_args()
    ford = Ford()
    with contextlib.ExitStack() as stack, contextlib.suppress(KeyboardInterrupt):
        try:
            server = stack.enter_context(GameServer(ford, MODULE, generation=options.foundry, port=options.port))
        except (OSError, OverflowError):
            parser.exit(1, f"Port {options.port} cannot be used: choose another with --port.\n")
        daemon = stack.enter_context(FixedPortDaemon(Path(stack.enter_context(tempfile.TemporaryDirectory()))))
        preparation = json.dumps(ford.preparation(daemon, server.origin))
        ford.macro = f"({PREPARE})({preparation})"
        for user in (GM, PLAYER1, PLAYER2):
            print(f"{USERS[user][0]:<11} {server.origin}/game?user={user}")
        print(FIRST_STEPS, flush=True)
        if not options.no_browser:
            webbrowser.open(f"{server.origin}/game?user={GM}")
        threading.Event().wait()


if __name__ == "__main__":
    main()
