/** Helpers for the stand-in's own interface. */

/** @typedef {Record<string, unknown>} Attributes  Those named `on...` are listeners */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * What the page object in seat.py reads.
 * @type {{gesture: Promise<unknown> | null, diceShown: number[][], floated: string[], clipboard: string | null}}
 */
export const standIn = { gesture: null, diceShown: [], floated: [], clipboard: null };

/**
 * Run a user's gesture, so that a test can wait for its writes.
 * @param {() => unknown} act
 */
export function gesture(act) {
  standIn.gesture = Promise.resolve().then(act).then(() => null, error => void ui.notifications.error(error.message));
}

/**
 * Return the page's element that matches a selector. Throw if there is none.
 * @param {string} selector
 */
export function pageElement(selector) {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * @template {Element} T
 * @param {T} node
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(node, { [name]: value });
    else if ((value ?? false) !== false) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * Create an HTML element.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * Create an SVG element.
 * @param {string} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Return a form's values as Foundry does: flat names, typed values, disabled fields left out.
 * @param {HTMLFormElement} form
 */
export function formValues(form) {
  /** @type {Json} */
  const values = {};
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
    if (!field.name || field.matches(":disabled, button, [type=radio]:not(:checked)")) continue;
    if (field.type === "checkbox") values[field.name] = field.checked;
    else if (!["number", "range"].includes(field.type)) values[field.name] = field.value;
    else values[field.name] = field.value === "" ? null : Number(field.value);
  }
  return values;
}
