/** A token on the canvas, and its picture. */
import { statusEffect } from "./config.mjs";
import { h, svg } from "./dom.mjs";
import { repainters, toSVG } from "./graphics.mjs";
import { Hooks } from "./hooks.mjs";
import { getProperty } from "./objects.mjs";
import { checkOptions, strictClass } from "./strict.mjs";

/** @import { Graphics } from "./graphics.mjs" */

/**
 * The viewed scene's tokens, each with its element.
 * @type {Map<Token, HTMLElement>}
 */
export const elements = new Map();

/** @type {Set<Token>} */
export const controlled = new Set();

export class Token {
  document;

  /** @type {Graphics[]} */
  children = [];

  /** @type {Record<string, {foundPath: {x: number, y: number}[]}>} By user, the drag in progress. */
  _plannedMovement = {};

  /** @param {TokenDocument} document */
  constructor(document) { this.document = document; }
  get id() { return this.document.id; }
  get name() { return this.document.name; }
  get actor() { return this.document.actor; }
  get isOwner() { return this.document.isOwner; }
  get visible() { return game.user.isGM || !this.document.hidden; }
  get controlled() { return controlled.has(this); }
  get center() { return this.document.getCenterPoint(this.document._source); }
  get w() { return this.document.width * this.document.parent.grid.size; }
  get h() { return this.document.height * this.document.parent.grid.size; }

  /** @param {Graphics} child */
  addChild(child) {
    this.children.push(child);
    repainters.set(child, () => paint(this));
    queueMicrotask(() => paint(this));
    return child;
  }

  /** @param {{releaseOthers?: boolean}} [options] */
  control(options = {}) {
    const { releaseOthers = true } = checkOptions("control", options, "releaseOthers");
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (this.isOwner) setMembership(this, controlled, true, "controlToken");
    return this.controlled;
  }

  release() { setMembership(this, controlled, false, "controlToken"); }

  /**
   * @param {boolean} [targeted]
   * @param {{releaseOthers?: boolean}} [options]
   */
  setTarget(targeted = true, options = {}) {
    const { releaseOthers = true } = checkOptions("setTarget", options, "releaseOthers");
    const { targets } = game.user;
    for (const other of targets) if (releaseOthers && other !== this) other.setTarget(false, { releaseOthers: false });
    if (setMembership(this, targets, targeted, "targetToken", game.user)) {
      game.socket.emit("target", { uuid: this.document.uuid, targeted });
    }
  }
}
strictClass(Token);

/**
 * Add a token to a set or remove it, and fire a hook if that changed anything.
 * @param {Token} token
 * @param {Set<Token>} set
 * @param {boolean} member
 * @param {string} hook
 * @param {...unknown} leading
 */
export function setMembership(token, set, member, hook, ...leading) {
  if (set.has(token) === member) return false;
  set[member ? "add" : "delete"](token);
  Hooks.callAll(hook, ...leading, token, member);
  refresh(token);
  return true;
}

/** @param {Token} token */
export function refresh(token) {
  Hooks.callAll("refreshToken", token, {});
  paint(token);
}

/** @param {Token} token */
function paint(token) {
  const element = elements.get(token);
  if (!element) return;
  const { x, y, width, height, sort, hidden, disposition, bar1 } = token.document._source;
  const bar = getProperty(token.actor?.system, bar1.attribute);
  const icons = [...token.actor?.statuses ?? []]
    .map(id => statusEffect(id) ?? { id })
    .filter(({ showIcon }) => game.release.generation < 14 || showIcon === CONST.ACTIVE_EFFECT_SHOW_ICON?.ALWAYS)
    .map(({ id, img }) => h("img", { "data-status": id, "src": img }));
  const states = { controlled: token.controlled, targeted: game.user.targets.has(token), ghost: hidden };
  for (const [name, on] of Object.entries(states)) element.classList.toggle(name, on);
  element.hidden = !token.visible;
  element.dataset.disposition = disposition;
  element.style = `left:${x}px; top:${y}px; width:${token.w}px; height:${token.h}px;
    z-index:${Math.max(1, 100 + sort - Math.round(width * height))}`;
  element.replaceChildren(...[
    h("div", { class: "figure" }, [...token.name][0]),
    svg("svg", { class: "graphics" }, ...token.children.map(toSVG)),
    h("div", { class: "statuses" }, ...icons),
    bar?.max && h("progress", { value: Math.max(bar.value, 0), max: bar.max }),
    h("span", { class: "nameplate" }, token.name)
  ].filter(Boolean));
}
