/** `CONFIG` and `CONST`. */
import { world } from "./socket.mjs";
import { classes } from "./store.mjs";
import { fault, strict } from "./strict.mjs";

/** @typedef {{id: string, name?: string, img?: string, showIcon?: number}} StatusEffect */

const effects = ["dead", "prone"].map(id => ({ id, name: id, img: `icons/svg/${id}.svg` }));

/** Version 14 keys the effects by id, and keeps `find` for older code. */
function keyed() {
  const byId = Object.fromEntries(effects.map(effect => [effect.id, effect]));
  /** @param {(effect: StatusEffect) => unknown} test */
  const find = test => Object.values(byId).find(test);
  return new Proxy(byId, {
    get(_, key) {
      if (key === "find") return find;
      if (key in [] && !(key in {})) fault(`CONFIG.statusEffects.${String(key)} is unknown in v14`);
      return Reflect.get(byId, key);
    }
  });
}

/** @type {StatusEffect[] | Record<string, StatusEffect>} */
let statusEffects = world.generation < 14 ? effects : keyed();

/** @param {Record<string, StatusEffect>} replacement */
export const replaceStatusEffects = replacement => void (statusEffects = replacement);

/** @param {string} id */
export const statusEffect = id => Object.values(statusEffects).find(effect => effect.id === id);

/** @param {string} kind */
const documentClass = kind => strict(`CONFIG.${kind}`, {
  get documentClass() { return classes[kind]; }
});

export const CONFIG = strict("CONFIG", Object.freeze({
  get statusEffects() { return statusEffects; },
  Actor: documentClass("Actor"),
  Scene: documentClass("Scene"),
  Combat: documentClass("Combat"),
  JournalEntry: documentClass("JournalEntry")
}));

export const CONST = strict("CONST", {
  TEXT_ANCHOR_POINTS: strict("TEXT_ANCHOR_POINTS", { TOP: 2 }),
  DOCUMENT_OWNERSHIP_LEVELS: strict("DOCUMENT_OWNERSHIP_LEVELS", { OBSERVER: 2 }),
  WALL_DOOR_STATES: strict("WALL_DOOR_STATES", { OPEN: 1 }),
  ...world.generation >= 14 && { ACTIVE_EFFECT_SHOW_ICON: strict("ACTIVE_EFFECT_SHOW_ICON", { ALWAYS: 2 }) }
});
