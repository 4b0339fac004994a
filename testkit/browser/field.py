"""A stand-in world with one scene, and the sheets that its tokens are to have."""

from typing import Any

from testkit.json_types import JsonObject
from testkit.process import Daemon
from testkit.standin import PLAYER1, PLAYER2, WorldSetup
from testkit.standin.world import Point, id_of

ROTATIONS = {"south": 0, "west": 90, "north": 180, "east": 270}

# What a GM would do by hand, through the module's settings and its API for macros.
PREPARE = """async ({ port, token, outfits, riders }) => {
  const { api } = game.modules.get("estoc");
  const connected = new Promise(resolve => Hooks.on("estoc.connection", up => up && resolve()));
  await game.settings.set("estoc", "token", token);
  await game.settings.set("estoc", "port", port);
  if (!api.connected) await connected;
  if (canvas.scene?.tokens.some(token => token.flags.estoc)) return;
  const check = ({ status, text }) => { if (status !== "done") throw new Error(text); };
  for (const outfit of outfits) check(await api.equip(outfit));
  for (const [by, mount] of riders) check(await api.act({ do: "adjust", by, mount }));
}"""


class Battlefield(WorldSetup):
    """A world with one scene. `options` are the module's world settings.

    Put tokens right of the middle, where no window covers them.
    """

    def __init__(self, *, distance: float = 1.5, units: str = "m", **options: object) -> None:
        super().__init__(settings={f"estoc.{key}": value for key, value in options.items()})
        self.map = self.scene("The ford", distance=distance, units=units, spaces=(20, 16))
        self.outfits: list[JsonObject] = []
        self.riders: list[list[str]] = []

    def fighter(
        self,
        name: str,
        at: Point,
        preset: str | None = None,
        *,
        owner: str | None = None,
        facing: str = "south",
        sheet: JsonObject | None = None,
        hits: int = 80,
        **fields: Any,
    ) -> str:
        """Add an actor and its token. A player's is linked and friendly. With no preset it gets no sheet."""
        actor = self.actor(name, owner=owner, system={"health": {"value": hits, "max": hits}})
        usual: JsonObject = {"linked": bool(owner), "disposition": 1 if owner else -1, "rotation": ROTATIONS[facing]}
        token = self.token(self.map, actor, at, **usual | fields)
        if preset:
            self.outfits.append({"tokens": [id_of(token)], "preset": preset, "sheet": sheet or {}})
        return token

    def horse(self, name: str, at: Point, preset: str | None = None, *, rider: str | None = None, **fields: Any) -> str:
        token = self.fighter(name, at, preset, width=2, height=2, **fields)
        if rider:
            self.riders.append([id_of(rider), id_of(token)])
        return token

    def preparation(self, daemon: Daemon, origin: str) -> JsonObject:
        """Return the argument of `PREPARE`."""
        return {"port": daemon.port, "token": daemon.token_for(origin), "outfits": self.outfits, "riders": self.riders}


class Skirmish(Battlefield):
    """Two players' characters at arm's length from Odo, all of 200 hits, which their actors hold."""

    def __init__(self, **options: Any) -> None:
        super().__init__(hitsPath="system.health.value", **options)
        stout: JsonObject = {"hits": 200, "sheet": {"hits": 200}}
        self.wulf = self.fighter("Wulf", (15, 9), "viking_raider", owner=PLAYER1, facing="north", **stout)
        self.edda = self.fighter("Edda", (16, 8), "sword_and_buckler", owner=PLAYER2, facing="west", **stout)
        self.odo = self.fighter("Odo", (15, 8), "frankish_warrior", **stout)
