/** The map: the viewed scene, fitted to the window, and `canvas`. */
import { h, svg } from "./dom.mjs";
import { Hooks } from "./hooks.mjs";
import { closeHUD } from "./hud.mjs";
import { gameSocket } from "./socket.mjs";
import { fromUuidSync } from "./store.mjs";
import { strict } from "./strict.mjs";
import { controlled, elements, mark, refresh, Token } from "./token.mjs";

export const board = document.querySelector("#board");
let viewed = null;

export const canvas = strict("canvas", {
  get ready() { return Boolean(viewed); },
  get scene() { return viewed; },
  tokens: strict("canvas.tokens", {
    get placeables() { return [...elements.keys()]; },
    get controlled() { return [...controlled]; },
    get(id) { return this.placeables.find(token => token.id === id); }
  })
});

function fit() {
  if (!viewed) return;
  const { width, height, grid } = viewed;
  const scale = Math.min(board.parentElement.clientWidth / width, board.parentElement.clientHeight / height);
  board.style = `width:${width}px; height:${height}px; --scale:${scale}; --space:${grid.size}px`;
  board.dataset.space = grid.size * scale;
}
addEventListener("resize", fit);

export function drawToken(document) {
  if (document.parent !== viewed) return;
  const token = new Token(document);
  elements.set(token, board.appendChild(h("div", { "class": "token", "data-uuid": document.uuid })));
  refresh(token);
}

export function eraseToken(token) {
  closeHUD();
  token.release();
  for (const user of game.users) mark(token, user.targets, false, "targetToken", user);
  for (const child of token.children) child.destroy();
  elements.get(token).remove();
  elements.delete(token);
}

export function view(scene) {
  canvas.tokens.placeables.forEach(eraseToken);
  viewed = scene;
  fit();
  const line = ({ c: [x1, y1, x2, y2], door }) => svg("line", { x1, y1, x2, y2, class: door ? "door" : "wall" });
  board.replaceChildren(svg("svg", { class: "walls" }, ...scene.walls.map(line)));
  scene.tokens.contents.forEach(drawToken);
  document.querySelector("#scene-navigation").replaceChildren(...game.scenes.map(other => h("button", {
    "data-uuid": other.uuid,
    "aria-pressed": String(other === scene),
    "onclick": () => view(other)
  }, `${other.name} · ${other.grid.distance} ${other.grid.units}`)));
  Hooks.callAll("canvasReady", canvas);
}

gameSocket.on("target", ({ uuid, targeted }, userId) => {
  const [user, token] = [game.users.get(userId), fromUuidSync(uuid)?.object];
  if (token && !user.isSelf) mark(token, user.targets, targeted, "targetToken", user);
});
