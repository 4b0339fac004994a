/** The map: the viewed scene, fitted to the window, and `canvas`. */
import { h, pageElement, svg } from "./dom.mjs";
import { Hooks } from "./hooks.mjs";
import { closeHUD } from "./hud.mjs";
import { canvasInterface, clearInterface } from "./interface.mjs";
import { gameSocket } from "./socket.mjs";
import { fromUuidSync } from "./store.mjs";
import { strict } from "./strict.mjs";
import { controlled, elements, setMembership, refresh, Token } from "./token.mjs";

export const board = pageElement("#board");
export const viewport = pageElement("#viewport");

/** @type {Scene | null} */
let viewed = null;
let zoom = 1;

export const canvas = strict("canvas", {
  get ready() { return Boolean(viewed); },
  get scene() { return viewed; },
  interface: canvasInterface,
  stage: strict("canvas.stage", { get scale() { return { x: zoom }; } }),
  /** @param {{x: number, y: number}} point */
  canvasCoordinatesFromClient({ x, y }) {
    const { left, top } = board.getBoundingClientRect();
    return { x: (x - left) / zoom, y: (y - top) / zoom };
  },
  tokens: strict("canvas.tokens", {
    get placeables() { return [...elements.keys()]; },
    get controlled() { return [...controlled]; },
    /** @param {string} id */
    get(id) { return this.placeables.find(token => token.id === id); }
  })
});

function fit() {
  if (!viewed) return;
  const { width, height, grid } = viewed;
  zoom = Math.min(viewport.clientWidth / width, viewport.clientHeight / height);
  board.style = `width:${width}px; height:${height}px; --scale:${zoom}; --space:${grid.size}px`;
  board.dataset.space = String(grid.size * zoom);
  Hooks.callAll("canvasPan", canvas, { scale: zoom });
}
addEventListener("resize", fit);

/** @param {TokenDocument} document */
export function drawToken(document) {
  if (document.parent !== viewed) return;
  const token = new Token(document);
  elements.set(token, board.appendChild(h("div", { "class": "token", "data-uuid": document.uuid })));
  refresh(token);
}

/** @param {Token} token */
export function eraseToken(token) {
  closeHUD();
  token.release();
  for (const user of game.users) setMembership(token, user.targets, false, "targetToken", user);
  for (const child of token.children) child.destroy();
  elements.get(token)?.remove();
  elements.delete(token);
}

/**
 * Show a scene on the map.
 * @param {Scene} scene
 */
export function view(scene) {
  canvas.tokens.placeables.forEach(eraseToken);
  viewed = scene;
  fit();

  /** @param {import("./scenes.mjs").Wall} wall */
  const line = ({ c: [x1, y1, x2, y2], door }) => svg("line", { x1, y1, x2, y2, class: door ? "door" : "wall" });
  board.replaceChildren(svg("svg", { class: "walls" }, ...scene.walls.map(line)), ...clearInterface());
  scene.tokens.contents.forEach(drawToken);
  renderNavigation();
  Hooks.callAll("canvasReady", canvas);
}

/**
 * Follow a scene's creation or deletion. Deleting the one in view leaves the map blank.
 * @param {Scene} scene
 */
export function onSceneChange(scene) {
  if (scene === viewed && !game.scenes.has(scene.id)) {
    canvas.tokens.placeables.forEach(eraseToken);
    viewed = null;
    board.replaceChildren(...clearInterface());
  }
  renderNavigation();
}

function renderNavigation() {
  pageElement("#scene-navigation").replaceChildren(...game.scenes.map(scene => h("button", {
    "data-uuid": scene.uuid,
    "aria-pressed": String(scene === viewed),
    "onclick": () => view(scene)
  }, `${scene.name} · ${scene.grid.distance} ${scene.grid.units}`)));
}

gameSocket.on("target", ({ uuid, targeted }, userId) => {
  const [user, token] = [game.users.get(userId), fromUuidSync(uuid)?.object];
  if (token && user && !user.isSelf) setMembership(token, user.targets, targeted, "targetToken", user);
});
