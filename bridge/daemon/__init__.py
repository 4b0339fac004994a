"""The daemon, from the outside in.

- `running`: what is opened at the start, and watched between requests.
- `server`: sockets and HTTP, and nothing else.
- `conversation`: who is admitted, who writes, what is an error. It needs no socket.
- `world`: marks, and exactly-once requests.
- `serving`: one request. `reconcile` and `tracker` take in its facts, then its intent goes to `acting`, `pressing`,
  `history`, `enlisting` or `windows`; an `Exchange` gathers what comes of it.
- `fight`: one scene's state, over a `store` of values, over the `journal`.
"""
