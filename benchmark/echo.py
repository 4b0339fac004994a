"""The floor of an attack: a websocket server that commits each message to SQLite, as durably, and sends it back."""

import asyncio
import sqlite3
import sys

from websockets.asyncio.server import ServerConnection, serve


async def main(file: str) -> None:
    db = sqlite3.connect(file, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE messages (body BLOB)")

    async def echo(socket: ServerConnection) -> None:
        async for message in socket:
            db.execute("INSERT INTO messages VALUES (?)", (message,))
            await socket.send(message)

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(next(iter(server.sockets)).getsockname()[1], flush=True)
        await server.serve_forever()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
