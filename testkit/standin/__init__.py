"""A strict stand-in for Foundry VTT, on which the real module runs in Chromium. See docs/stand-in.md."""

from .server import GameServer
from .stand_in import StandIn, launch
from .world import GM, GM2, PLAYER1, PLAYER2, WorldSetup

__all__ = ["GM", "GM2", "PLAYER1", "PLAYER2", "GameServer", "StandIn", "WorldSetup", "launch"]
