/** Whatever the stand-in does not imitate throws, and fails the test even if the module catches it. */

/**
 * Log an error, which fails the test.
 * @param {string} message
 */
export function report(message) {
  console.error(`Stand-in: ${message}\n${new Error().stack?.split("\n").slice(2, 7).join("\n")}`);
}

/**
 * Fail the test, and throw.
 * @param {string} message
 * @returns {never}
 */
export function fault(message) {
  report(message);
  throw new Error(message);
}

// `await` and JSON.stringify probe for these on any object.

/** @param {string | symbol} key */
const probed = key => typeof key === "symbol" || key === "then" || key === "toJSON";

/**
 * Return proxy traps that fault on an unknown member.
 * @param {string} name
 * @param {{extensible?: boolean}} [options]
 * @returns {ProxyHandler<any>}
 */
function guard(name, { extensible = false } = {}) {
  return {
    get: (target, key, self) => key in target || probed(key)
      ? Reflect.get(target, key, self)
      : fault(`${name}.${key} is unknown`),
    set: (target, key, value, self) => key in target || extensible
      ? Reflect.set(target, key, value, self)
      : fault(`${name}.${String(key)} cannot be set`)
  };
}

/**
 * Wrap an object so that the use of an unknown member faults.
 * @template {object} T
 * @param {string} name
 * @param {T} object
 * @returns {T}
 */
export const strict = (name, object) => new Proxy(object, guard(name));

/**
 * Make a class fault on unknown members.
 * The guard ends the prototype chain, so that subclasses and private fields work as usual.
 * @param {Function} Class
 * @param {{extensible?: boolean}} [options]
 */
export function strictClass(Class, options) {
  Object.setPrototypeOf(Class.prototype, new Proxy({}, guard(Class.name, options)));
  Object.setPrototypeOf(Class, new Proxy(() => {}, guard(Class.name, options)));
}

/**
 * Check an options object against the space-separated names that are imitated.
 * @template {object | undefined} T
 * @param {string} what
 * @param {T} options
 * @param {string} names
 */
export function checkOptions(what, options, names) {
  const unknown = Object.keys(options ?? {}).find(key => !names.split(" ").includes(key));
  if (unknown) fault(`${what} has no option ${unknown}`);
  return options;
}
