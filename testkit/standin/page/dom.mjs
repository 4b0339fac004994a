/** Helpers for the stand-in's own interface. */

/** What the page object in seat.py reads. */
export const standIn = { gesture: null, diceShown: [], clipboard: null };

/** Run a user's gesture, so that a test can wait for its writes. */
export function gesture(act) {
  standIn.gesture = Promise.resolve().then(act).then(() => null, error => void ui.notifications.error(error.message));
}

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node[name] = value;
    else if (![false, null, undefined].includes(value)) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.filter(Boolean));
  return node;
}

export const h = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** Like FormDataExtended: flat names, typed values, disabled fields left out. */
export function formValues(form) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.matches(":disabled, button, [type=radio]:not(:checked)")) continue;
    if (field.type === "checkbox") values[field.name] = field.checked;
    else if (!["number", "range"].includes(field.type)) values[field.name] = field.value;
    else values[field.name] = field.value === "" ? null : Number(field.value);
  }
  return values;
}
