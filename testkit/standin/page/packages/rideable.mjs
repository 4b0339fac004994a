/** How the Rideable module takes the key J, and seats and carries riders: off the middle, and a little higher. */

/** @param {TokenDocument} token */
const flags = token => token.flags.Rideable ?? {};
const RIDING = { RidingMovement: true };

/** @param {TokenDocument} mount */
function carry(mount) {
  const { x, y, elevation } = mount._source;
  const riders = mount.parent.tokens.filter(token => flags(token).RidingFlag && flags(token).mount === mount.id);
  return Promise.all(riders.map(rider => rider.update({ x: x + 50, y: y + 20, elevation: elevation + 1 }, RIDING)));
}

Object.defineProperty(game, "Rideable", {
  value: {
    /**
     * @param {TokenDocument[]} riders
     * @param {TokenDocument} mount
     */
    async Mount(riders, mount) {
      for (const rider of riders) await rider.update({ "flags.Rideable": { RidingFlag: true, mount: mount.id } });
      await carry(mount);
    },

    /** @param {TokenDocument[]} riders */
    UnMount: riders => Promise.all(riders.map(rider => rider.update({ "flags.Rideable.RidingFlag": false })))
  }
});

Hooks.once("init", () => game.keybindings.register("Rideable", "follow", {
  editable: [{ key: "KeyJ" }],
  onDown: () => Boolean(ui.notifications.info("Rideable: J"))
}));

Hooks.on("updateToken", (token, changed) => {
  if (game.user.isGM && ("x" in changed || "y" in changed)) carry(token);
});
