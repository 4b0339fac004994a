/** Helpers that put text on the page. None reads it as markup, so that a name stays a name. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} [attributes] Those false or absent are left out
 * @param {...(Node | string | false | null | undefined)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) node.append(child);
  return node;
}

/**
 * The module's string `ESTOC.key`, as plain text.
 * @param {string} key
 * @param {Record<string, string | number>} [data]
 */
export const t = (key, data = {}) => game.i18n.format(`ESTOC.${key}`, data);

/**
 * Return the daemon's text in this user's language, if it has that one.
 * @param {string} text
 * @param {Record<string, string>} [translations]
 */
export const translated = (text, translations) => String(translations?.[game.i18n.lang.split("-")[0]] ?? text);

/**
 * Show plain text as a notification, which Foundry would read as HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {string} text
 * @param {{permanent?: boolean}} [options]
 */
export function notify(level, text, options = {}) {
  ui.notifications[level](foundry.utils.escapeHTML(text), options);
}

/** @param {unknown} error */
export const errorText = error => error instanceof Error ? error.message : String(error);
