/** `CONFIG` and `CONST`. */
import { world } from "./socket.mjs";
import { classes } from "./store.mjs";
import { fault, strict } from "./strict.mjs";

const effects = ["dead", "prone"].map(id => ({ id, name: id, img: `icons/svg/${id}.svg` }));

/** Version 14 keys the effects by id, and keeps `find` for older code. */
function keyed() {
  const byId = Object.fromEntries(effects.map(effect => [effect.id, effect]));
  return new Proxy(byId, {
    get(_, key) {
      if (key === "find") return test => Object.values(byId).find(test);
      return key in [] && !(key in {}) ? fault(`CONFIG.statusEffects.${String(key)} is unknown in v14`) : byId[key];
    }
  });
}

let statusEffects = world.generation < 14 ? effects : keyed();

export const replaceStatusEffects = replacement => void (statusEffects = replacement);
export const statusEffect = id => Object.values(statusEffects).find(effect => effect.id === id);

const documentClass = kind => strict(`CONFIG.${kind}`, {
  get documentClass() { return classes[kind]; }
});

export const CONFIG = strict("CONFIG", Object.freeze({
  get statusEffects() { return statusEffects; },
  Actor: documentClass("Actor"),
  Scene: documentClass("Scene"),
  Combat: documentClass("Combat")
}));

export const CONST = strict("CONST", {
  WALL_DOOR_STATES: strict("WALL_DOOR_STATES", { OPEN: 1 }),
  ...world.generation >= 14 && { ACTIVE_EFFECT_SHOW_ICON: strict("ACTIVE_EFFECT_SHOW_ICON", { ALWAYS: 2 }) }
});
