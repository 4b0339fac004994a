import { world } from "./socket.mjs";
import { only, strictClass } from "./strict.mjs";

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#x27;" };

export const isPlain = value => value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;
export const escapeHTML = text => String(text).replace(/[&<>"']/g, character => ENTITIES[character]);

export function randomID(length = 16) {
  return Array.from(crypto.getRandomValues(new Uint32Array(length)), n => LETTERS[n % LETTERS.length]).join("");
}

export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => at instanceof Object && key in at ? at[key] : undefined, object);
}

export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true } = only("mergeObject", options, "inplace");
  const merged = inplace ? original : { ...original };
  for (const [path, given] of Object.entries(other)) {
    const [key, ...rest] = path.split(".");
    const value = rest.length ? { [rest.join(".")]: given } : given;
    merged[key] = isPlain(value) ? mergeObject(isPlain(merged[key]) ? merged[key] : {}, value, options) : value;
  }
  return merged;
}

export function frozen(value) {
  if (value instanceof Object && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** The server's allow-list, as dialogs apply it. */
export function cleanHTML(html) {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, "text/html");
  const allowed = (list, name) => new RegExp(`^(${list})$`).test(name);
  for (const node of body.querySelectorAll("*")) {
    if (!allowed(world.allowed.tags, node.localName)) node.remove();
    for (const name of node.getAttributeNames()) {
      if (!allowed(world.allowed.attributes, name)) node.removeAttribute(name);
    }
  }
  return body.innerHTML;
}

/** Like Foundry's, it iterates over values, and is no array. */
export class Collection {
  #list;
  #byId;

  constructor(list, byId = id => this.find(document => document.id === id)) {
    this.#list = list;
    this.#byId = byId;
  }

  get contents() { return this.#list(); }
  get size() { return this.contents.length; }
  get(id) { return this.#byId(id); }
  has(id) { return Boolean(this.get(id)); }
  getName(name) { return this.find(document => document.name === name); }
  find(test) { return this.contents.find(test); }
  filter(test) { return this.contents.filter(test); }
  some(test) { return this.contents.some(test); }
  map(transform) { return this.contents.map(transform); }
  [Symbol.iterator]() { return this.contents.values(); }
}
strictClass(Collection);
