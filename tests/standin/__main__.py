"""Serve a small battlefield for a person to try: `python -m tests.standin`."""

import argparse
import contextlib
import threading
from pathlib import Path

from .server import BUILDS, Server
from .world import PLAYER1, PLAYER2, USERS, World


def battlefield():
    world = World()
    field = world.scene("The ford", spaces=(20, 18))

    def place(name, at, owner=None, **fields):
        actor = world.actor(name, owner=owner, system={"health": {"value": 80, "max": 80}})
        world.token(field, actor, at, linked=bool(owner), bar="health", disposition=1 if owner else -1, **fields)

    place("Mare", (4, 13), PLAYER1, width=2, height=2, rotation=180)
    place("Bayan", (6, 14), PLAYER1, rotation=180)
    place("Wulf", (11, 9), PLAYER2, rotation=180)
    place("Odo", (11, 8))
    place("Destrier", (5, 2), width=2, height=2)
    place("Lancer", (7, 3))
    place("Sentry", (17, 4), hidden=True)
    world.wall(field, (14, 2), (14, 7))
    world.wall(field, (14, 7), (16, 7), door=1)
    return world


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.standin", description=__doc__)
    parser.add_argument("--port", type=int, default=30000)
    parser.add_argument("--generation", type=int, choices=BUILDS, default=13)
    parser.add_argument("--module", type=Path, default=Path(__file__).parents[2] / "foundry-module")
    options = parser.parse_args()
    try:
        with Server(battlefield(), options.module, generation=options.generation, port=options.port) as server:
            for user, (name, _) in USERS.items():
                print(f"{name:<11} {server.origin}/game?user={user}")
            print("Add &lang=fr or &theme=light to an address. Ctrl+C stops the server.", flush=True)
            with contextlib.suppress(KeyboardInterrupt):
                threading.Event().wait()
    except OSError as error:
        parser.exit(1, f"The stand-in cannot start ({error}): check --module and --port.\n")


if __name__ == "__main__":
    main()
