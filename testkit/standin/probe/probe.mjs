/** The least module that touches each part of the stand-in, and notes what it hears. */

/** @type {{hooks: string[], heard: unknown[], saved: Json | null}} */
const probe = { hooks: [], heard: [], saved: null };
Object.assign(globalThis, { probe });

const WATCHED = `init i18nInit setup ready updateCombat
  preMoveToken moveToken updateToken updateActor targetToken userConnected`;
for (const hook of WATCHED.split(/\s+/)) Hooks.on(hook, () => void probe.hooks.push(hook));

class Panel extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "probe",
    tag: "form",
    window: { title: "PROBE.Title" },
    position: { width: 260 },
    actions: { greet: () => ui.notifications.info(game.i18n.format("PROBE.Hello", { name: game.user.name })) },
    form: {
      /** @type {(event: Event, form: HTMLFormElement, data: {object: Json}) => unknown} */
      handler: (_event, _form, data) => probe.saved = data.object,
      closeOnSubmit: true
    }
  };

  async _renderHTML() {
    return `<input name="parry" type="number"><button type="button" data-action="greet">Greet</button>
      <button>Save</button>`;
  }

  /**
   * @param {string} html
   * @param {Element} content
   */
  _replaceHTML(html, content) { content.innerHTML = html; }
}
const openPanel = () => new Panel().render({ force: true });

Hooks.once("init", () => {
  game.settings.register("probe", "secret", { name: "Secret", scope: "client", config: true, default: "" });
  game.settings.register("probe", "shared", { name: "Shared", scope: "world", config: true, type: Number, default: 1 });
  game.keybindings.register("probe", "open", { name: "Open", editable: [{ key: "KeyP" }], onDown: openPanel });
  game.socket.on("module.probe", (data, sender) => probe.heard.push([data, sender]));
});

Hooks.on("getSceneControlButtons", (controls) => {
  controls.tokens.tools.probe = { name: "probe", title: "PROBE.Title", icon: "fa-gear", onChange: openPanel };
});

Hooks.on("renderTokenHUD", (hud, html) => html.querySelector(".col.right").append(hud.object.name));
