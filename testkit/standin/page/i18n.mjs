/** `game.i18n`, with the module's translations. */
import { getProperty, mergeObject } from "./objects.mjs";
import { world } from "./socket.mjs";
import { report, strict } from "./strict.mjs";

const translations = {};

/** @param {string} key */
const lookUp = key => [getProperty(translations, key)].find(text => typeof text === "string");

/** @param {string} key */
function localize(key) {
  const text = lookUp(key);
  if (text === undefined && key.startsWith(`${world.manifest.id.toUpperCase()}.`)) report(`${key} has no translation`);
  return text ?? key;
}

export const i18n = strict("game.i18n", {
  get lang() { return game.settings.get("core", "language"); },

  /** @param {string} key */
  has: key => lookUp(key) !== undefined,
  localize,

  /**
   * @param {string} key
   * @param {Json} [data]
   */
  format: (key, data = {}) => localize(key).replace(/\{([^}]+)\}/g, (_, name) => data[name])
});

/** Load the user's language over English, the fallback of every language. */
export async function loadTranslations() {
  for (const wanted of new Set(["en", i18n.lang])) {
    for (const { lang, path } of world.manifest.languages ?? []) {
      if (lang !== wanted) continue;
      mergeObject(translations, await (await fetch(`/modules/${world.manifest.id}/${path}`)).json());
    }
  }
}
