"""`python -m testkit.fragile TRIGGER serve ...`: the real daemon, which fails where it is told to.

Write a stage in the file TRIGGER. The next time the daemon comes to it, it deletes the file and fails:

    before_commit    killed with a request resolved, and nothing journalled
    after_commit     killed with it journalled, and nothing sent
    after_delivery   killed with the delivery sent, and not the reply
    bug              an exception, once the request has changed the fight in memory
"""

import os
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec import Raw
from websockets.asyncio.server import ServerConnection

from bridge import cli
from bridge.play.state.world import World
from bridge.protocol.inbound import Request
from bridge.protocol.outbound import Delivery, Reply
from bridge.storage.journal import Journal

append, send, commit = Journal.append, ServerConnection.send, World.commit
trigger: Path


def reach(stage: str) -> None:
    with suppress(FileNotFoundError):
        if trigger.read_text().strip() == stage:
            trigger.unlink()
            if stage == "bug":
                raise RuntimeError("a bug, on purpose")
            os.kill(os.getpid(), signal.SIGKILL)


def fragile_append(*arguments: Any) -> None:
    reach("before_commit")
    append(*arguments)
    reach("after_commit")


async def fragile_send(socket: ServerConnection, frame: bytes, *, text: bool) -> None:
    await send(socket, frame, text=text)
    if frame.startswith(b'{"type":"delivery"'):
        reach("after_delivery")


def fragile_commit(world: World, request: Request, delivery: Delivery | None, reply: Reply | None) -> Raw | None:
    if delivery and reply:
        reach("bug")
    return commit(world, request, delivery, reply)


def main() -> None:
    global trigger
    trigger = Path(sys.argv.pop(1))
    for owner, method, fragile in (
        (Journal, "append", fragile_append),
        (ServerConnection, "send", fragile_send),
        (World, "commit", fragile_commit),
    ):
        setattr(owner, method, fragile)
    cli.main()


if __name__ == "__main__":  # not in the processes that it spawns
    main()
