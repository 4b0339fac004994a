/** The controls that open the windows: the token's HUD, the token tools and the keyboard. */
import { element, t, translated } from "../dom.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { ID } from "../settings.mjs";
import { playNpcs } from "./npcs.mjs";
import { openOnSelection } from "./windows.mjs";

// Rideable has G, H, J, M and N.
const K = { key: "KeyK" };
const SHIFT_K = { ...K, modifiers: ["Shift"] };
const SHIFT_L = { key: "KeyL", modifiers: ["Shift"] };

const PANEL = { name: "panel", label: "Controls.Panel", icon: "fa-solid fa-swords", keys: [K], gm: false };
const SHEET = { name: "sheet", label: "Controls.Sheet", icon: "fa-solid fa-scroll", keys: [], gm: false };
const GM = { name: "gm", label: "Controls.GM", icon: "fa-solid fa-crown", keys: [SHIFT_K], gm: true };
const TOOLBOX = { name: "toolbox", label: "Controls.Toolbox", icon: "fa-solid fa-toolbox", keys: [], gm: true };

/**
 * @param {{object: Token}} hud
 * @param {HTMLElement} html
 */
export function addHudButtons({ object: token }, html) {
  const badge = badgeOf(token.document);
  for (const { name, label, icon } of [PANEL, SHEET]) {
    const attributes = { "type": "button", "class": "control-icon", "data-estoc": name, "aria-label": t(label) };
    const button = element("button", { ...attributes, "data-tooltip": "" }, element("i", { class: icon, inert: true }));
    button.addEventListener("click", () => openOnSelection(name, token.id));
    html.querySelector(name === "panel" ? ".col.right" : ".col.left")?.append(button);
  }
  if (!badge) return;
  const hits = Array.isArray(badge.hits) && ` · ${badge.hits.join(" / ")}`;
  html.append(element("p", { class: "estoc-band" }, translated(badge.label, badge.translations), hits));
}

/** @param {{tokens: {tools: Record<string, object>}}} controls */
export function addTools({ tokens: { tools } }) {
  for (const { name, label, icon, gm } of [PANEL, GM, TOOLBOX]) {
    tools[`${ID}-${name}`] = {
      name: `${ID}-${name}`,
      order: Object.keys(tools).length + 1,
      title: `ESTOC.${label}`,
      icon,
      button: true,
      visible: !gm || game.user.isGM,
      onChange: () => openOnSelection(name)
    };
  }
}

export function registerKeys() {
  for (const { name, label, keys, gm } of [PANEL, SHEET, GM, TOOLBOX]) {
    game.keybindings.register(ID, name, {
      name: `ESTOC.${label}`,
      editable: keys,
      restricted: gm,
      onDown() {
        openOnSelection(name);
        return true;
      }
    });
  }
  game.keybindings.register(ID, "npcs", {
    name: "ESTOC.Controls.PlayNpcs",
    editable: [SHIFT_L],
    restricted: true,
    onDown() {
      playNpcs();
      return true;
    }
  });
}
