/** Numbers as people type them. A browser's own number field reads "1,8" as 18 or as 1.8, by its locale. */
import { t } from "../dom.mjs";

/** @import * as nodes from "./description.js" */

const WHOLE = /^[+-]?\d+$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)$/;

/** @param {string} text */
const plain = text => text.trim().replace("−", "-").replace(",", ".");

/**
 * Return the number typed, or null if there is none. "1,000" is no whole number: it may mean 1 or 1000.
 * @param {string} text
 * @param {nodes.Number} field
 */
export function readNumber(text, { step = 1 }) {
  const number = Number(plain(text));
  return (Number.isInteger(step) ? WHOLE : DECIMAL).test(plain(text)) && Number.isFinite(number) ? number : null;
}

/**
 * Return what is wrong with the text, in a sentence that names its field, or "".
 * @param {string} text
 * @param {nodes.Number} field
 */
export function numberProblem(text, field) {
  const { label, least, most, step = 1, required } = field;
  if (!text.trim()) return required ? t("Form.Empty", { label }) : "";
  const number = readNumber(text, field);
  if (number === null) return t(Number.isInteger(step) ? "Form.NotWhole" : "Form.NotNumber", { label });
  if (number < (least ?? -Infinity)) return t("Form.TooLow", { label, least: String(least) });
  return number > (most ?? Infinity) ? t("Form.TooHigh", { label, most: String(most) }) : "";
}

/**
 * Return the text after an arrow key.
 * @param {string} text
 * @param {nodes.Number} field
 * @param {number} steps
 */
export function stepped(text, field, steps) {
  const number = (readNumber(text, field) ?? 0) + steps * (field.step ?? 1);
  return String(Number(Math.min(field.most ?? Infinity, Math.max(field.least ?? -Infinity, number)).toFixed(6)));
}
