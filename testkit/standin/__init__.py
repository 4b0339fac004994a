"""A strict stand-in for Foundry VTT, on which the real module runs in Chromium. See docs/stand-in.md."""

from .server import Server
from .table import Table, launch
from .world import GM, GM2, PLAYER1, PLAYER2, World

__all__ = ["GM", "GM2", "PLAYER1", "PLAYER2", "Server", "Table", "World", "launch"]
