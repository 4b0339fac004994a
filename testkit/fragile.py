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

from websockets.asyncio.server import ServerConnection

from bridge.cli import main
from bridge.play.state.world import World
from bridge.storage.journal import Journal

trigger = Path(sys.argv.pop(1))
append, send, commit = Journal.append, ServerConnection.send, World.commit


def reach(stage):
    with suppress(FileNotFoundError):
        if trigger.read_text().strip() == stage:
            trigger.unlink()
            if stage == "bug":
                raise RuntimeError("a bug, on purpose")
            os.kill(os.getpid(), signal.SIGKILL)


def fragile_append(*arguments):
    reach("before_commit")
    append(*arguments)
    reach("after_commit")


async def fragile_send(socket, frame, **options):
    await send(socket, frame, **options)
    if frame.startswith(b'{"type":"delivery"'):
        reach("after_delivery")


def fragile_commit(world, request, delivery, reply):
    if delivery and reply:
        reach("bug")
    return commit(world, request, delivery, reply)


Journal.append, ServerConnection.send, World.commit = fragile_append, fragile_send, fragile_commit
main()
