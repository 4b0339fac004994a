/** Mouse and keyboard on the map, and `game.keybindings`. */
import { closeWindows } from "./application.mjs";
import { board } from "./board.mjs";
import { gesture } from "./dom.mjs";
import { closeHUD, openHUD } from "./hud.mjs";
import { updateTokens } from "./scenes.mjs";
import { fromUuidSync } from "./store.mjs";
import { fault, only, strict } from "./strict.mjs";
import { controlled } from "./token.mjs";

/** Each arrow's step right, step down and rotation. */
const ARROWS = { ArrowDown: [0, 1, 0], ArrowLeft: [-1, 0, 90], ArrowUp: [0, -1, 180], ArrowRight: [1, 0, 270] };
const bindings = [];
let bindable = true;
let grabbed = null;

const tokenAt = element => fromUuidSync(element?.dataset.uuid)?.object;
const toggleTarget = (token, event) => token?.setTarget(!game.user.targets.has(token), {
  releaseOthers: !event.shiftKey
});

function change(changesFor, method) {
  const updates = [...controlled].map(token => ({ _id: token.id, ...changesFor(token.document._source) }));
  closeHUD();
  if (updates.length) gesture(() => updateTokens(canvas.scene, updates, {}, method));
}

function move(right, down, method) {
  const { size } = canvas.scene.grid;
  if (right || down) change(({ x, y }) => ({ x: x + right * size, y: y + down * size }), method);
}

board.parentElement.oncontextmenu = event => event.preventDefault();

board.parentElement.onmousedown = (event) => {
  const token = tokenAt(event.target);
  closeHUD();
  if (event.button === 0) {
    if (!token) for (const other of controlled) other.release();
    else if (token.isOwner && token.control({ releaseOthers: !event.shiftKey })) grabbed = event;
  } else if (event.detail === 2) {
    toggleTarget(token, event);
  } else if (token?.isOwner) {
    token.control({ releaseOthers: !token.controlled });
    openHUD(token);
  }
};

addEventListener("mouseup", (event) => {
  const spaces = axis => Math.round((event[axis] - grabbed[axis]) / board.dataset.space);
  if (grabbed) move(spaces("clientX"), spaces("clientY"), "dragging");
  grabbed = null;
});

addEventListener("keydown", (event) => {
  if (event.target.matches("input, select, textarea, button:is(form *)")) return;
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey, Shift: event.shiftKey });
  const matches = ({ key, modifiers = [] }) => key === event.code
    && held.every(([name, down]) => down === modifiers.includes(name));
  for (const { editable = [], restricted, onDown } of bindings) {
    if (editable.some(matches) && (game.user.isGM || !restricted) && onDown({ event })) return event.preventDefault();
  }
  const [right, down, rotation] = ARROWS[event.code] ?? [];
  if (event.code in ARROWS) return event.shiftKey ? change(() => ({ rotation })) : move(right, down, "keyboard");
  if (event.code === "KeyT") toggleTarget(tokenAt(board.querySelector(".token:hover")), event);
  if (event.code === "Delete") gesture(() => Promise.all([...controlled].map(token => token.document.delete())));
  if (event.code === "Escape") closeWindows();
});

export const sealKeybindings = () => void (bindable = false);

export const keybindings = strict("game.keybindings", {
  register(_namespace, _action, binding) {
    if (!bindable) fault("Keybindings must be registered during init");
    bindings.push(only("A keybinding", binding, "name hint editable onDown restricted"));
  }
});
