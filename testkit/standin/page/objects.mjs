/** Reading, merging and freezing of plain objects. */
import { checkOptions } from "./strict.mjs";

/** @param {unknown} value */
export const isPlain = value => value instanceof Object && Object.getPrototypeOf(value) === Object.prototype;

/**
 * @param {Json | null | undefined} object
 * @param {string | null} path
 * @returns {any}
 */
export function getProperty(object, path) {
  if (!path || !object) return undefined;
  if (path in object) return object[path];
  return path.split(".").reduce((at, key) => at instanceof Object && key in at ? at[key] : undefined, object);
}

/**
 * @param {Json} original
 * @param {Json} [other]
 * @param {{inplace?: boolean}} [options]
 * @returns {Json}
 */
export function mergeObject(original, other = {}, options = {}) {
  const { inplace = true } = checkOptions("mergeObject", options, "inplace");
  const merged = inplace ? original : { ...original };
  for (const [path, given] of Object.entries(other)) {
    const [key, ...rest] = path.split(".");
    const value = rest.length ? { [rest.join(".")]: given } : given;
    merged[key] = isPlain(value) ? mergeObject(isPlain(merged[key]) ? merged[key] : {}, value, options) : value;
  }
  return merged;
}

/**
 * Freeze a value and all that it holds.
 * @template T
 * @param {T} value
 * @returns {T}
 */
export function frozen(value) {
  if (value instanceof Object && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/**
 * Return a value that must be there. Throw if it is not.
 * @template T
 * @param {T | null | undefined} value
 * @returns {T}
 */
export function required(value) {
  if (value === null || value === undefined) throw new TypeError(`A required value is ${value}`);
  return value;
}
