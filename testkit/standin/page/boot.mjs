/** Set up Foundry's globals, load the module and fire the start-up hooks. */
import { Users } from "./actors.mjs";
import { ApplicationV2 } from "./application.mjs";
import { canvas, view } from "./board.mjs";
import "./changes.mjs";
import { ChatMessage, renderMessage } from "./chat.mjs";
import { Collection } from "./collection.mjs";
import { Combats } from "./combats.mjs";
import { CONFIG, CONST } from "./config.mjs";
import { DialogV2 } from "./dialog.mjs";
import { dice3d, Die, Roll } from "./dice.mjs";
import { h, pageElement, standIn } from "./dom.mjs";
import { Graphics, loadTexture, Sprite, Text } from "./graphics.mjs";
import { Hooks } from "./hooks.mjs";
import { escapeHTML } from "./html.mjs";
import { controls, renderControls, renderPlayers } from "./hud.mjs";
import { i18n, loadTranslations } from "./i18n.mjs";
import { randomID } from "./ids.mjs";
import { keybindings, closeKeybindings } from "./input.mjs";
import { saveDataToFile } from "./journal.mjs";
import { notifications } from "./notifications.mjs";
import { getProperty, isPlain, required } from "./objects.mjs";
import { settings, SettingsWindow } from "./settings.mjs";
import { gameSocket, listen, query, userId, world } from "./socket.mjs";
import { collection, fromUuidSync, storeDocument } from "./store.mjs";
import { fault, strict } from "./strict.mjs";
import { renderTracker, tracker } from "./tracker.mjs";

const { manifest, generation, build } = world;
const { id, version, socket } = manifest;
const module = strict("module", { id, version, socket, active: true, api: undefined });
let loaded = false;

/**
 * @template T
 * @param {string} name
 * @param {T} value
 */
const onceLoaded = (name, value) => loaded ? value : fault(`game.${name} does not exist before the setup hook`);

/**
 * Make nested objects strict, at every level.
 * @template {object} T
 * @param {string} name
 * @param {T} members
 * @returns {T}
 */
const namespace = (name, members) => strict(name, /** @type {T} */ (Object.fromEntries(
  Object.entries(members).map(([key, value]) => [key, isPlain(value) ? namespace(`${name}.${key}`, value) : value])
)));

export const game = strict("game", {
  ready: false,
  release: strict("game.release", { generation, build, version: `${generation}.${build}` }),
  system: strict("game.system", { id: world.system, version: "1.0.0" }),
  world: strict("game.world", { id: world.id, title: world.id }),
  time: strict("game.time", { get serverTime() { return Date.now(); } }),
  documentTypes: strict("game.documentTypes", { Actor: ["base", "character"] }),
  clipboard: strict("game.clipboard", {
    /** @param {string} text */
    copyPlainText: async text => void (standIn.clipboard = text)
  }),
  modules: new Collection(() => [module]),

  /** @returns {User} */
  get user() { return required(this.users.get(userId)); },
  get users() { return onceLoaded("users", collection(null, "User", Users)); },

  /** @returns {Collection<Scene>} */
  get scenes() { return onceLoaded("scenes", collection(null, "Scene", Collection)); },

  /** @returns {Collection<Actor>} */
  get actors() { return onceLoaded("actors", collection(null, "Actor", Collection)); },
  get combats() { return onceLoaded("combats", collection(null, "Combat", Combats)); },
  get combat() { return tracker.viewed; },

  /** @returns {Collection<ChatMessage>} */
  get messages() { return onceLoaded("messages", collection(null, "ChatMessage", Collection)); },
  get journal() { return onceLoaded("journal", collection(null, "JournalEntry", Collection)); },
  settings,
  keybindings,
  i18n,
  socket: gameSocket,
  dice3d
});

export const ui = strict("ui", { notifications, combat: tracker, controls: strict("ui.controls", { controls }) });

export const foundry = namespace("foundry", {
  utils: { randomID, escapeHTML, getProperty, fromUuidSync, saveDataToFile },
  applications: { api: { ApplicationV2, DialogV2 } },
  canvas: { loadTexture },
  dice: { Roll, terms: { Die } }
});

Object.assign(globalThis, {
  game,
  canvas,
  Hooks,
  CONFIG,
  CONST,
  ChatMessage,
  standIn,
  ui,
  foundry,
  PIXI: strict("PIXI", { Graphics, Sprite, Text })
});

const folder = `/modules/${manifest.id}`;
document.body.classList.add(`system-${world.system}`, `theme-${query.get("theme") ?? "dark"}`);
document.documentElement.lang = i18n.lang;
await Promise.all((manifest.styles ?? []).map((/** @type {Json} */ style) => new Promise((settled) => {
  const rule = `@import "${folder}/${style.src ?? style}" layer(modules);`;
  document.head.append(h("style", { onload: settled, onerror: settled }, rule));
})));
for (const name of world.packages) await import(`./packages/${name.toLowerCase()}.mjs`);
for (const path of manifest.esmodules ?? []) await import(`${folder}/${path}`);

Hooks.callAll("init");
closeKeybindings();
await loadTranslations();
Hooks.callAll("i18nInit");
for (const [uuid, data] of Object.entries(world.documents)) storeDocument(uuid, data);
loaded = true;
Hooks.callAll("setup");

pageElement("#user-name").append(`${game.user.name} · stand-in v${generation}`);
pageElement("#open-settings").onclick = () => new SettingsWindow().render({ force: true });
renderControls();
renderPlayers();
game.messages.contents.forEach(renderMessage);
game.scenes.filter(scene => scene.active).forEach(view);
renderTracker();
listen();
game.ready = true;
Hooks.callAll("ready");
document.body.dataset.ready = "";
new Function(world.macro)();
