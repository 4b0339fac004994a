/** The API for macros and other modules: `game.modules.get("estoc").api`. See docs/macros.md. */
import { notify } from "./dom.mjs";
import { service } from "./link/requests.mjs";
import { selection } from "./ui/selection.mjs";
import { openOnSelection, perform } from "./ui/windows.mjs";

/** @typedef {{status: "done" | "waiting" | "refused" | "failed", text: string, rule: string}} Result */
/** @typedef {{scene?: string}} Where  The scene's id, if it is not the one in view */

/**
 * @param {import("../types/protocol.js").Intent} intent
 * @param {Where} [where]
 * @returns {Promise<Result>}
 */
async function send(intent, where) {
  try {
    const { status, text, rule } = await perform(where?.scene ?? canvas.scene?.id, intent);
    return { status: status === "waiting" ? "waiting" : "done", text, rule };
  } catch (error) {
    const { message: text, rule } = /** @type {Error & {rule?: string}} */ (error);
    notify("warn", text);
    return { status: rule === undefined ? "failed" : "refused", text, rule: rule ?? "" };
  }
}

export default Object.freeze({
  get connected() {
    return service.available;
  },

  /**
   * @param {{do: string, by?: string, target?: string | null}} action  A scenario's step, with tokens' ids
   * @param {Where} [where]
   */
  act(action, where) {
    const { token, target } = selection();
    return send({ type: "act", action: { ...token && { by: token }, ...target && { target }, ...action } }, where);
  },

  /**
   * @param {Partial<import("../types/protocol.js").Equip>} outfit
   * @param {Where} [where]
   */
  equip: (outfit, where) => send({ tokens: selection().tokens, ...outfit, type: "equip" }, where),

  /**
   * @param {{preview?: boolean}} [options]  Whether the GM sees their intentions first, if not as the setting says
   * @param {Where} [where]
   */
  playNpcs: ({ preview } = {}, where) => send({ type: "play_npcs", preview }, where),

  /**
   * @param {{tokens?: string[], side?: string} & Record<string, any>} given  For whom, and the orders that change
   * @param {Where} [where]
   */
  giveOrders: ({ side, tokens = side ? [] : selection().tokens, ...orders } = {}, where) => (
    send({ type: "give_orders", tokens, side, orders }, where)
  ),

  /** @param {Where} [where] */
  undo: where => send({ type: "undo" }, where),

  /** @param {Where} [where] */
  redo: where => send({ type: "redo" }, where),

  /**
   * @param {"panel" | "sheet" | "gm" | "toolbox" | "npcs"} name
   * @param {{tool?: string}} [options]  The name of the tool to have in hand
   */
  open: (name = "panel", { tool } = {}) => openOnSelection(name, undefined, tool)
});
