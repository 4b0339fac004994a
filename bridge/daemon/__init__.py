"""The daemon's process and its connections. Only this package imports asyncio and websockets.

- `running`: starts and stops everything, and follows the data folder between requests.
- `server`: sockets and HTTP, and nothing else.
- `conversation`: dispatches messages and answers errors, with no socket. It hands requests to `play`.
- `admission`, `election`, `welcome`, `request_checks`: who is let in, which tab writes, and what a request must pass.
- `jobs`: long computations, in other processes.
"""
