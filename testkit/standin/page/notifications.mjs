import { h } from "./dom.mjs";
import { only, strict } from "./strict.mjs";
import { cleanHTML, escapeHTML } from "./utils.mjs";

/** The message is cleaned HTML, not text; only `format` arguments are escaped. */
const notifier = level => (message, options = {}) => {
  const { localize, format, permanent } = only("A notification", options, "localize format permanent console");
  const escaped = Object.fromEntries(Object.entries(format ?? {}).map(([key, value]) => [key, escapeHTML(value)]));
  const element = h("li", { class: `notification ${level}` });
  element.innerHTML = cleanHTML(localize || format ? game.i18n.format(message, escaped) : message);
  document.querySelector("#notifications").append(element);
  if (!permanent) setTimeout(() => element.remove(), 5000);
  return strict("notification", { remove: () => element.remove() });
};

export const notifications = strict("ui.notifications", {
  info: notifier("info"),
  success: notifier("success"),
  warn: notifier("warning"),
  error: notifier("error"),
  remove: notification => notification.remove()
});
