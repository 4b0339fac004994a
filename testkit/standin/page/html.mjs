/** Escaping and cleaning of HTML. */
import { world } from "./socket.mjs";

/** @type {Record<string, string>} */
const ENTITIES = { "&": "&amp;", "<": "&lt;", ">": "&gt;", "\"": "&quot;", "'": "&#x27;" };

/** @param {unknown} text */
export const escapeHTML = text => String(text).replace(/[&<>"']/g, character => ENTITIES[character]);

/**
 * Remove the tags and attributes that the server does not allow.
 * @param {string} html
 */
export function cleanHTML(html) {
  const { body } = new DOMParser().parseFromString(`<body>${html}`, "text/html");

  /** @type {(list: string, name: string) => boolean} */
  const allowed = (list, name) => new RegExp(`^(${list})$`).test(name);
  for (const node of body.querySelectorAll("*")) {
    if (!allowed(world.allowed.tags, node.localName)) node.remove();
    for (const name of node.getAttributeNames()) {
      if (!allowed(world.allowed.attributes, name)) node.removeAttribute(name);
    }
  }
  return body.innerHTML;
}
