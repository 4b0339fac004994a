/** The token HUD, the players' list and the scene controls: where a module puts its buttons. */
import { gesture, h, pageElement } from "./dom.mjs";
import { Hooks } from "./hooks.mjs";
import { required } from "./objects.mjs";
import { checkOptions, strict } from "./strict.mjs";
import { elements } from "./token.mjs";

export const closeHUD = () => document.querySelector("#token-hud")?.remove();

/** @param {Token} token */
export function openHUD(token) {
  closeHUD();
  const { x, y, width, height } = required(elements.get(token)).getBoundingClientRect();
  const hide = () => gesture(() => token.document.update({ hidden: !token.document.hidden }));

  /** @type {(label: string, icon: string, onclick: () => unknown) => HTMLElement} */
  const button = (label, icon, onclick) => h("button", {
    "type": "button",
    "class": "control-icon",
    "aria-label": label,
    onclick
  }, h("i", { class: `fa-solid ${icon}` }));
  const style = `left:${x}px; top:${y}px; width:${width}px; height:${height}px`;
  const left = h("div", { class: "col left" }, button("Target", "fa-bullseye", () => token.setTarget()));
  const right = h("div", { class: "col right" }, game.user.isGM && button("Hide", "fa-eye", hide));
  const html = h("form", { id: "token-hud", class: "placeable-hud", style }, left, right);
  document.body.append(html);
  const hud = strict("TokenHUD", { object: token, document: token.document, close: async () => closeHUD() });
  Hooks.callAll("renderTokenHUD", hud, html, {}, {});
}

export function renderPlayers() {
  const html = pageElement("#players");
  html.replaceChildren(h("p", {}, game.users.filter(user => user.active).map(user => user.name).join(", ")));
  Hooks.callAll("renderPlayers", {}, html, {}, {});
}

export const controls = strict("controls", { tokens: strict("controls.tokens", { tools: {} }) });

export function renderControls() {
  const { tools } = controls.tokens;
  Hooks.callAll("getSceneControlButtons", controls);
  const shown = Object.values(tools).filter(tool => tool.visible !== false).sort((a, b) => a.order - b.order);
  pageElement("#scene-controls").replaceChildren(...shown.map((tool) => {
    checkOptions("A tool", tool, "name order title icon button visible onChange");
    const title = game.i18n.localize(tool.title);
    return h("button", {
      "class": `control ui-control tool icon ${tool.icon}`,
      "data-tool": tool.name,
      "aria-label": title,
      title,
      "onclick": (/** @type {Event} */ event) => tool.onChange(event, true)
    });
  }));
}
