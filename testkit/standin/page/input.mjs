/** Mouse and keyboard on the map, and `game.keybindings`. */
import { closeWindows } from "./application.mjs";
import { board, viewport } from "./board.mjs";
import { gesture } from "./dom.mjs";
import { closeHUD, openHUD } from "./hud.mjs";
import { required } from "./objects.mjs";
import { updateTokens } from "./scenes.mjs";
import { fromUuidSync } from "./store.mjs";
import { fault, checkOptions, strict } from "./strict.mjs";
import { controlled, refresh } from "./token.mjs";

/** @typedef {{key: string, modifiers?: string[]}} Key */
/** @typedef {{name?: string, editable?: Key[], restricted?: boolean, onDown: Function}} Keybinding */

/**
 * Each arrow's step right, step down and rotation.
 * @type {Record<string, number[]>}
 */
const ARROWS = { ArrowDown: [0, 1, 0], ArrowLeft: [-1, 0, 90], ArrowUp: [0, -1, 180], ArrowRight: [1, 0, 270] };

/** @type {Keybinding[]} */
const bindings = [];
let bindable = true;

/** @type {MouseEvent | null} */
let grabbed = null;

/**
 * @param {EventTarget | null} element
 * @returns {Token | undefined}
 */
const tokenAt = element => element instanceof HTMLElement ? fromUuidSync(element.dataset.uuid)?.object : undefined;

/**
 * @param {Token | undefined} token
 * @param {MouseEvent | KeyboardEvent} event
 */
const toggleTarget = (token, event) => token?.setTarget(!game.user.targets.has(token), {
  releaseOthers: !event.shiftKey
});

/**
 * Update the selected tokens.
 * @param {(source: Json) => Json} changesFor
 * @param {string} [method]
 */
function change(changesFor, method) {
  const updates = [...controlled].map(token => ({ _id: token.id, ...changesFor(token.document._source) }));
  closeHUD();
  if (updates.length) gesture(() => updateTokens(required(canvas.scene), updates, {}, method));
}

/**
 * @param {number} right
 * @param {number} down
 * @param {string} method
 */
function move(right, down, method) {
  const { size } = required(canvas.scene).grid;
  if (right || down) change(({ x, y }) => ({ x: x + right * size, y: y + down * size }), method);
}

viewport.oncontextmenu = event => event.preventDefault();

viewport.onmousedown = (event) => {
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

/**
 * Return how many spaces right and down the mouse has dragged.
 * @param {MouseEvent} from
 * @param {MouseEvent} to
 */
const dragged = (from, to) => [to.clientX - from.clientX, to.clientY - from.clientY]
  .map(pixels => Math.round(pixels / Number(board.dataset.space)));

/**
 * Plan the selected tokens' drag, as Foundry's ruler does.
 * @param {number} right
 * @param {number} down
 */
function plan(right, down) {
  for (const token of controlled) {
    const [{ x, y }, { size }] = [token.document._source, token.document.parent.grid];
    const foundPath = [{ x, y }, { x: x + right * size, y: y + down * size }];
    token._plannedMovement = right || down ? { [game.user.id]: { foundPath } } : {};
    refresh(token);
  }
}

addEventListener("mousemove", (event) => {
  if (!grabbed) return;
  const [right, down] = dragged(grabbed, event);
  plan(right, down);
});

addEventListener("mouseup", (event) => {
  if (!grabbed) return;
  const [right, down] = dragged(grabbed, event);
  grabbed = null;
  plan(0, 0);
  move(right, down, "dragging");
});

addEventListener("keydown", (event) => {
  if (/** @type {Element} */ (event.target).matches("input, select, textarea, button:is(form *)")) return;
  const held = Object.entries({ Alt: event.altKey, Control: event.ctrlKey, Shift: event.shiftKey });

  /** @param {Key} binding */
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

export const closeKeybindings = () => void (bindable = false);

export const keybindings = strict("game.keybindings", {
  /**
   * @param {string} _namespace
   * @param {string} _action
   * @param {Keybinding} binding
   */
  register(_namespace, _action, binding) {
    if (!bindable) fault("Keybindings must be registered during init");
    bindings.push(checkOptions("A keybinding", binding, "name hint editable onDown restricted"));
  }
});
