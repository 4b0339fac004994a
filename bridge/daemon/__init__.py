"""The daemon's process and its connections. Only this package imports asyncio and websockets.

- `running`: what is opened at the start, and watched between requests.
- `server`: sockets and HTTP, and nothing else.
- `conversation`: who is admitted, who writes, what is an error. It needs no socket, and hands requests to `play`.
"""
