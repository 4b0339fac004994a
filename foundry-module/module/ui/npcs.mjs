/** The GM's button that plays the NPCs, in the combat tracker and on a key. */
import { element, errorText, notify, t } from "../dom.mjs";
import { perform } from "./windows.mjs";

const PAUSE = 500; // ms after an answer, in which another press is the second half of a double one
let busy = false;

export async function playNpcs() {
  if (busy) return;
  busy = true;
  await perform(canvas.scene?.id, { type: "play_npcs" }).catch(error => notify("warn", errorText(error)));
  setTimeout(() => busy = false, PAUSE);
}

/**
 * Foundry may draw only a part of the tracker anew, and leave the header as it was.
 * @param {unknown} _tracker
 * @param {HTMLElement} html
 */
export function addTrackerButton(_tracker, html) {
  if (!game.user.isGM || html.querySelector(".estoc-play-npcs")) return;
  const icon = element("i", { class: "fa-solid fa-chess-knight", inert: true });
  const button = element("button", { type: "button", class: "estoc-play-npcs" }, icon, t("Controls.PlayNpcsButton"));
  button.addEventListener("click", playNpcs);
  html.querySelector(".combat-tracker-header")?.append(button);
}
