/** Set up Foundry's globals, load the module and fire the start-up hooks. */
import { Users } from "./actors.mjs";
import { ApplicationV2 } from "./application.mjs";
import { canvas, view } from "./board.mjs";
import "./changes.mjs";
import { ChatMessage, renderMessage } from "./chat.mjs";
import { Combats } from "./combats.mjs";
import { CONFIG, CONST } from "./config.mjs";
import { DialogV2 } from "./dialog.mjs";
import { dice3d, Die, Roll } from "./dice.mjs";
import { h, standIn } from "./dom.mjs";
import { Graphics, loadTexture, Sprite } from "./graphics.mjs";
import { Hooks } from "./hooks.mjs";
import { controls, renderControls, renderPlayers } from "./hud.mjs";
import { i18n, loadTranslations } from "./i18n.mjs";
import { keybindings, sealKeybindings } from "./input.mjs";
import { notifications } from "./notifications.mjs";
import { settings, SettingsWindow } from "./settings.mjs";
import { gameSocket, listen, query, userId, world } from "./socket.mjs";
import { collection, fromUuidSync, put } from "./store.mjs";
import { fault, strict } from "./strict.mjs";
import { renderTracker, tracker } from "./tracker.mjs";
import { Collection, escapeHTML, getProperty, isPlain, randomID } from "./utils.mjs";

const { manifest, generation, build } = world;
const { id, version, socket } = manifest;
const module = strict("module", { id, version, socket, active: true, api: undefined });
let loaded = false;

const onceLoaded = (name, value) => loaded ? value : fault(`game.${name} does not exist before the setup hook`);

const namespace = (name, members) => strict(name, Object.fromEntries(Object.entries(members).map(([key, value]) => (
  [key, isPlain(value) ? namespace(`${name}.${key}`, value) : value]
))));

const game = strict("game", {
  ready: false,
  release: strict("game.release", { generation, build, version: `${generation}.${build}` }),
  system: strict("game.system", { id: world.system, version: "1.0.0" }),
  world: strict("game.world", { id: world.id, title: world.id }),
  time: strict("game.time", { get serverTime() { return Date.now(); } }),
  documentTypes: strict("game.documentTypes", { Actor: ["base", "character"] }),
  clipboard: strict("game.clipboard", { copyPlainText: async text => void (standIn.clipboard = text) }),
  modules: new Collection(() => [module]),
  get user() { return this.users.get(userId); },
  get users() { return onceLoaded("users", collection(null, "User", Users)); },
  get scenes() { return onceLoaded("scenes", collection(null, "Scene")); },
  get actors() { return onceLoaded("actors", collection(null, "Actor")); },
  get combats() { return onceLoaded("combats", collection(null, "Combat", Combats)); },
  get combat() { return tracker.viewed; },
  get messages() { return onceLoaded("messages", collection(null, "ChatMessage")); },
  settings,
  keybindings,
  i18n,
  socket: gameSocket,
  dice3d
});

Object.assign(globalThis, {
  game,
  canvas,
  Hooks,
  CONFIG,
  CONST,
  ChatMessage,
  standIn,
  ui: strict("ui", { notifications, combat: tracker, controls: strict("ui.controls", { controls }) }),
  PIXI: strict("PIXI", { Graphics, Sprite }),
  foundry: namespace("foundry", {
    utils: { randomID, escapeHTML, getProperty, fromUuidSync },
    applications: { api: { ApplicationV2, DialogV2 } },
    canvas: { loadTexture },
    dice: { Roll, terms: { Die } }
  })
});

const folder = `/modules/${manifest.id}`;
document.body.classList.add(`system-${world.system}`, `theme-${query.get("theme") ?? "dark"}`);
document.documentElement.lang = i18n.lang;
await Promise.all((manifest.styles ?? []).map(style => new Promise((settled) => {
  const rule = `@import "${folder}/${style.src ?? style}" layer(modules);`;
  document.head.append(h("style", { onload: settled, onerror: settled }, rule));
})));
for (const name of world.packages) await import(`./packages/${name.toLowerCase()}.mjs`);
for (const path of manifest.esmodules ?? []) await import(`${folder}/${path}`);

Hooks.callAll("init");
sealKeybindings();
await loadTranslations();
Hooks.callAll("i18nInit");
for (const [uuid, data] of Object.entries(world.documents)) put(uuid, data);
loaded = true;
Hooks.callAll("setup");

document.querySelector("#user-name").append(`${game.user.name} · stand-in v${generation}`);
document.querySelector("#open-settings").onclick = () => new SettingsWindow().render({ force: true });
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
