import { world } from "./socket.mjs";
import { report, strict } from "./strict.mjs";
import { getProperty, mergeObject } from "./utils.mjs";

const translations = {};
const lookUp = key => [getProperty(translations, key)].find(text => typeof text === "string");

function localize(key) {
  const text = lookUp(key);
  if (text === undefined && key.startsWith(`${world.manifest.id.toUpperCase()}.`)) report(`${key} has no translation`);
  return text ?? key;
}

export const i18n = strict("game.i18n", {
  get lang() { return game.settings.get("core", "language"); },
  has: key => lookUp(key) !== undefined,
  localize,
  format: (key, data = {}) => localize(key).replace(/\{([^}]+)\}/g, (_, name) => data[name])
});

/** English is the fallback of every language. */
export async function loadTranslations() {
  for (const wanted of new Set(["en", i18n.lang])) {
    for (const { lang, path } of world.manifest.languages ?? []) {
      if (lang !== wanted) continue;
      mergeObject(translations, await (await fetch(`/modules/${world.manifest.id}/${path}`)).json());
    }
  }
}
