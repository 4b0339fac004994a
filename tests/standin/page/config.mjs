/** `CONFIG` and `CONST`. */
import { LEVELS } from "./actors.mjs";
import { world } from "./socket.mjs";
import { fault, strict } from "./strict.mjs";

const ICONS = {
  dead: "skull",
  unconscious: "unconscious",
  sleep: "sleep",
  stun: "daze",
  prone: "falling",
  restrain: "net",
  paralysis: "paralysis",
  blind: "blind",
  bleeding: "blood"
};
const effects = Object.entries(ICONS).map(([id, icon]) => ({ id, name: id, img: `icons/svg/${icon}.svg` }));

/** Version 14 keys the effects by id, and keeps `find` and `push` for older code. */
function keyed() {
  const byId = Object.fromEntries(effects.map(effect => [effect.id, effect]));
  const methods = {
    find: test => Object.values(byId).find(test),
    push: (...added) => added.forEach(effect => byId[effect.id] = effect)
  };
  return new Proxy(byId, {
    get(_, key) {
      if (Object.hasOwn(methods, key)) return methods[key];
      return key in [] && !(key in {}) ? fault(`CONFIG.statusEffects.${String(key)} is unknown in v14`) : byId[key];
    }
  });
}

export const CONFIG = strict("CONFIG", Object.freeze({ statusEffects: world.generation < 14 ? effects : keyed() }));

export const CONST = strict("CONST", Object.fromEntries(Object.entries({
  CHAT_MESSAGE_STYLES: { OTHER: 0, OOC: 1, IC: 2, EMOTE: 3 },
  DOCUMENT_OWNERSHIP_LEVELS: LEVELS,
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  WALL_DOOR_STATES: { CLOSED: 0, OPEN: 1, LOCKED: 2 }
}).map(([name, values]) => [name, strict(name, values)])));
