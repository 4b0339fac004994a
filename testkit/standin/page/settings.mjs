/** `game.settings` and the window that edits them. */
import { ApplicationV2 } from "./application.mjs";
import { h } from "./dom.mjs";
import { query, receivers, request, world } from "./socket.mjs";
import { fault, checkOptions, strict } from "./strict.mjs";

const registered = new Map();
const menus = new Map();

/** @param {string} key */
const configOf = key => registered.get(key) ?? fault(`The setting ${key} is not registered`);

/** @param {string} key */
function read(key) {
  const { scope, type, default: initial } = configOf(key);
  const stored = scope === "world" ? world.settings[key] : JSON.parse(localStorage.getItem(key) ?? "null");
  const value = structuredClone(stored ?? initial);
  return [String, Number, Boolean].includes(type) && value !== undefined ? type(value) : value;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
async function save(key, value) {
  const { scope, onChange } = configOf(key);
  if (JSON.stringify(value) === JSON.stringify(read(key))) return value;
  if (scope === "world") {
    await request({ type: "setting", key, value });
  } else {
    localStorage.setItem(key, JSON.stringify(value));
    onChange?.(read(key));
  }
  return value;
}

receivers.setting = ({ key, value }) => {
  world.settings[key] = value;
  registered.get(key)?.onChange?.(read(key));
};

export const settings = strict("game.settings", {
  /**
   * @param {string} namespace
   * @param {string} key
   * @param {Json} config
   */
  register(namespace, key, config) {
    checkOptions("A setting", config, "name hint scope config type default choices range onChange requiresReload");
    if (!["client", "world"].includes(config.scope)) fault(`The setting scope ${config.scope} is unknown`);
    registered.set(`${namespace}.${key}`, config);
  },

  menus,

  /**
   * @param {string} namespace
   * @param {string} key
   * @param {Json} config
   */
  registerMenu(namespace, key, config) {
    checkOptions("A settings menu", config, "name label hint icon type restricted");
    if (!(config.type.prototype instanceof ApplicationV2)) fault("A settings menu's type must be an application");
    menus.set(`${namespace}.${key}`, config);
  },

  /** @type {(namespace: string, key: string) => any} */
  get: (namespace, key) => read(`${namespace}.${key}`),

  /** @type {(namespace: string, key: string, value: unknown) => Promise<unknown>} */
  set: (namespace, key, value) => save(`${namespace}.${key}`, value)
});

settings.register("core", "language", { scope: "client", default: query.get("lang") ?? "en" });
settings.register("core", "tokenAutoRotate", {
  name: "Automatic Token Rotation",
  scope: "world",
  config: true,
  type: Boolean,
  default: true
});

/**
 * @param {string} name
 * @param {Json} config
 */
function field(name, { type, choices, range }) {
  const value = read(name);
  if (type === Boolean) return h("input", { name, type: "checkbox", checked: value });
  if (!choices) return h("input", { name, value, type: type === Number ? "number" : "text", step: "any", ...range });
  return h("select", { name }, ...Object.entries(choices).map(([key, label]) => (
    h("option", { value: key, selected: key === String(value) }, game.i18n.localize(label))
  )));
}

/**
 * @param {Json} config
 * @param {HTMLElement} control
 */
function row({ name, hint }, control) {
  const label = h("label", {}, game.i18n.localize(name));
  const note = hint && h("p", { class: "hint" }, game.i18n.localize(hint));
  return h("div", { class: "form-group" }, label, h("div", { class: "form-fields" }, control), note);
}

/** @param {Json} config */
function menuButton({ label, type: Menu }) {
  const button = h("button", { type: "button" }, game.i18n.localize(label));
  button.onclick = () => new Menu().render({ force: true });
  return button;
}

export class SettingsWindow extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "settings-config",
    tag: "form",
    position: { width: 560 },
    window: { title: "Game Settings", contentClasses: ["standard-form"] },
    form: {
      closeOnSubmit: true,
      /** @type {(event: Event, form: HTMLFormElement, data: {object: Json}) => unknown} */
      handler: (_event, _form, { object }) => Promise.all(Object.entries(object).map(entry => save(...entry)))
    }
  };

  async _renderHTML() {
    const { isGM } = game.user;
    return [
      ...[...menus.values()].filter(({ restricted }) => isGM || !restricted).map(menu => row(menu, menuButton(menu))),
      ...[...registered].filter(([, { config, scope }]) => config && (isGM || scope === "client"))
        .map(([key, config]) => row(config, field(key, config))),
      h("footer", { class: "form-footer" }, h("button", { type: "submit" }, "Save Changes"))
    ];
  }

  /**
   * @param {HTMLElement[]} rows
   * @param {Element} content
   */
  _replaceHTML(rows, content) { content.replaceChildren(...rows); }
}
