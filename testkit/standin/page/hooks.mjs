/** `Hooks`, for the hooks that the stand-in fires and the module's own. */
import { world } from "./socket.mjs";
import { fault, strict } from "./strict.mjs";

/** @typedef {(...args: any[]) => unknown} Callback */
/** @typedef {{name: string, callback: Callback, once: boolean, id: number}} Entry */

const KNOWN = new RegExp(`^(${[
  "init|i18nInit|setup|ready|canvasReady|getSceneControlButtons|renderTokenHUD|renderChatMessageHTML|renderPlayers",
  "userConnected|preMoveToken|preUpdateToken|preUpdateActor|preCreateActiveEffect|combatTurnChange",
  "moveToken|targetToken|controlToken|refreshToken|canvasPan|renderCombatTracker",
  "(create|update|delete)(Scene|Token|Wall|Region|RegionBehavior|Actor|Item|ActiveEffect|Combat|Combatant|ChatMessage)",
  `${world.manifest.id}\\..+`
].join("|")})$`);

/** @type {Entry[]} */
let entries = [];
let ids = 0;

/** @param {string} name */
const known = name => KNOWN.test(name) ? name : fault(`The hook ${name} is unknown`);

/** @param {string} name */
const listeners = name => entries.filter(entry => entry.name === name);

/**
 * @param {string} name
 * @param {Callback} callback
 * @param {boolean} once
 */
function add(name, callback, once) {
  entries.push({ name: known(name), callback, once, id: ++ids });
  return ids;
}

/**
 * @param {Entry} entry
 * @param {unknown[]} args
 */
function run(entry, args) {
  if (entry.once) Hooks.off(entry.name, entry.id);
  try {
    return entry.callback(...args);
  } catch (error) {
    reportError(error);
  }
}

export const Hooks = strict("Hooks", {
  /** @type {(name: string, callback: Callback) => number} */
  on: (name, callback) => add(name, callback, false),

  /** @type {(name: string, callback: Callback) => number} */
  once: (name, callback) => add(name, callback, true),

  /**
   * @param {string} name
   * @param {number | Callback} which
   */
  off(name, which) {
    entries = entries.filter(entry => entry.name !== name || ![entry.id, entry.callback].includes(which));
  },

  /** @type {(name: string, ...args: unknown[]) => boolean} */
  call: (name, ...args) => listeners(known(name)).every(entry => run(entry, args) !== false),

  /**
   * @param {string} name
   * @param {...unknown} args
   */
  callAll(name, ...args) {
    for (const entry of listeners(known(name))) run(entry, args);
    return true;
  }
});
