/** `ui.notifications`. */
import { h, pageElement } from "./dom.mjs";
import { cleanHTML, escapeHTML } from "./html.mjs";
import { checkOptions, strict } from "./strict.mjs";

/**
 * Return a function that shows a message. It is read as cleaned HTML: only `format` arguments are escaped.
 * @param {string} level
 * @returns {(message: string, options?: Json) => {remove: () => void}}
 */
const notifier = level => (message, options = {}) => {
  const { localize, format, permanent } = checkOptions("A notification", options, "localize format permanent console");
  const escaped = Object.fromEntries(Object.entries(format ?? {}).map(([key, value]) => [key, escapeHTML(value)]));
  const element = h("li", { class: `notification ${level}` });
  element.innerHTML = cleanHTML(localize || format ? game.i18n.format(message, escaped) : message);
  pageElement("#notifications").append(element);
  if (!permanent) setTimeout(() => element.remove(), 5000);
  return strict("notification", { remove: () => element.remove() });
};

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  success: notifier("success"),
  warn: notifier("warning"),
  error: notifier("error"),

  /** @param {{remove: () => void}} notification */
  remove: notification => notification.remove()
});
