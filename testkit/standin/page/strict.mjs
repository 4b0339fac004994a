/** Whatever the stand-in does not imitate throws, and fails the test even if the module catches it. */

export function report(message) {
  console.error(`Stand-in: ${message}\n${new Error().stack.split("\n").slice(2, 7).join("\n")}`);
}

export function fault(message) {
  report(message);
  throw new Error(message);
}

// `await` and JSON.stringify probe for these on any object.
const probed = key => typeof key === "symbol" || key === "then" || key === "toJSON";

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

export const strict = (name, object) => new Proxy(object, guard(name));

/** The guard ends the prototype chain, so that subclasses and private fields work as usual. */
export function strictClass(Class, options) {
  Object.setPrototypeOf(Class.prototype, new Proxy({}, guard(Class.name, options)));
  Object.setPrototypeOf(Class, new Proxy(() => {}, guard(Class.name, options)));
}

/** Check an options object against the space-separated names that are imitated. */
export function only(what, options, names) {
  const unknown = Object.keys(options ?? {}).find(key => !names.split(" ").includes(key));
  if (unknown) fault(`${what} has no option ${unknown}`);
  return options;
}
