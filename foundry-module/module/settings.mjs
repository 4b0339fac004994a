/** The module's settings. Every player can read those of the world, so the pairing token is this browser's. */

export const ID = "estoc";

/** The options of the module's own writes, by which its hooks know them. */
export const OWN = { [ID]: true };

const DEFAULTS = {
  language: "",
  approval: false,
  realDice: false,
  reveal: false,
  playerOdds: false,
  playerSheets: false,
  npcPreview: true,
  hitsPath: "",
  typeDice: false,
  overlay: true,
  port: 30017,
  token: "",
  mark: "",
  practiceOffered: false,
  statuses: /** @type {import("../types/protocol.js").Status[]} */ ([])
};

/** @typedef {typeof DEFAULTS} Settings */

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @returns {Settings[Key]}
 */
export const setting = key => game.settings.get(ID, key);

/**
 * @template {keyof Settings} Key
 * @param {Key} key
 * @param {Settings[Key]} value
 */
export const saveSetting = (key, value) => game.settings.set(ID, key, value);

/**
 * @param {Record<"hello" | "dice" | "hitsPath" | "windows" | "reveal" | "mark" | "statuses" | "overlay",
 *   () => void>} on  What each change does
 */
export function registerSettings(on) {
  const shown = /** @param {string} key */ key => (
    { config: true, name: `ESTOC.Settings.${key}.Name`, hint: `ESTOC.Settings.${key}.Hint` }
  );
  const languages = { "": "ESTOC.Settings.language.Own", "en": "English", "fr": "Français" };

  /** @type {Record<keyof Settings, object>} */
  const settings = {
    language: { ...shown("language"), choices: languages, onChange: on.hello },
    approval: { ...shown("approval"), onChange: on.windows },
    realDice: { ...shown("realDice"), onChange: on.windows },
    reveal: { ...shown("reveal"), onChange: on.reveal },
    playerOdds: { ...shown("playerOdds"), onChange: on.windows },
    playerSheets: { ...shown("playerSheets"), onChange: on.windows },
    npcPreview: shown("npcPreview"),
    hitsPath: { ...shown("hitsPath"), onChange: on.hitsPath },
    typeDice: { ...shown("typeDice"), scope: "client", onChange: on.dice },
    overlay: { ...shown("overlay"), scope: "client", onChange: on.overlay },
    port: { ...shown("port"), scope: "client", onChange: on.hello },
    token: { scope: "client" },
    mark: { onChange: on.mark },
    practiceOffered: {},
    statuses: { onChange: on.statuses }
  };
  for (const [key, options] of Object.entries(settings)) {
    const initial = DEFAULTS[/** @type {keyof Settings} */ (key)];
    game.settings.register(ID, key, { scope: "world", type: initial.constructor, default: initial, ...options });
  }
}
