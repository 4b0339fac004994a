import { world } from "./socket.mjs";
import { fault, strict } from "./strict.mjs";

const KNOWN = new RegExp(`^(${[
  "init|i18nInit|setup|ready|canvasReady|getSceneControlButtons|renderTokenHUD|renderChatMessageHTML|renderPlayers",
  "userConnected|preMoveToken|preUpdateToken|preUpdateActor|preCreateActiveEffect|combatTurnChange",
  "moveToken|targetToken|controlToken|refreshToken",
  "(create|update|delete)(Token|Wall|Actor|Item|Combat|Combatant|ChatMessage)",
  `${world.manifest.id}\\..+`
].join("|")})$`);

let entries = [];
let ids = 0;

const known = name => KNOWN.test(name) ? name : fault(`The hook ${name} is unknown`);
const listeners = name => entries.filter(entry => entry.name === name);

function add(name, callback, once) {
  entries.push({ name: known(name), callback, once, id: ++ids });
  return ids;
}

function run(entry, args) {
  if (entry.once) Hooks.off(entry.name, entry.id);
  try {
    return entry.callback(...args);
  } catch (error) {
    reportError(error);
  }
}

export const Hooks = strict("Hooks", {
  on: (name, callback) => add(name, callback, false),
  once: (name, callback) => add(name, callback, true),
  off(name, which) {
    entries = entries.filter(entry => entry.name !== name || ![entry.id, entry.callback].includes(which));
  },
  call: (name, ...args) => listeners(known(name)).every(entry => run(entry, args) !== false),
  callAll(name, ...args) {
    for (const entry of listeners(known(name))) run(entry, args);
    return true;
  }
});
