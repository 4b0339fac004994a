/** Dialogs that the writer shows its GM in the middle of a delivery. */
import { element, errorText, t } from "../dom.mjs";

/**
 * @param {string} text
 * @param {[string, string]} labels  For yes and for no
 * @param {AbortSignal} signal  Closes the dialog
 * @returns {Promise<boolean | null>} Null if it was dismissed
 */
async function ask(text, [yes, no], signal) {
  if (signal.aborted) return null;
  const pressed = await foundry.applications.api.DialogV2.wait({
    classes: ["estoc-prompt"],
    window: { title: "Estoc" },
    position: { width: 420 },
    content: element("p", {}, text).outerHTML,
    buttons: [{ action: "yes", label: yes, default: true }, { action: "no", label: no }],
    render: (_event, dialog) => signal.addEventListener("abort", () => dialog.close(), { once: true })
  });
  return pressed === null ? null : pressed === "yes";
}

/**
 * @param {TokenDocument} token
 * @param {unknown} held
 * @param {import("../../types/protocol.js").Write} write
 * @param {AbortSignal} signal
 */
export async function askToOverwrite(token, held, { path, from, to }, signal) {
  const text = t("Prompt.Conflict", { name: token.name, path, held: String(held), from: String(from), to: String(to) });
  return await ask(text, [t("Prompt.Overwrite"), t("Prompt.Keep")], signal) ?? false;
}

/**
 * @param {unknown} error
 * @param {AbortSignal} signal
 */
export async function askToRetry(error, signal) {
  const text = t("Prompt.Failed", { error: errorText(error) });
  return await ask(text, [t("Prompt.Retry"), t("Prompt.Skip")], signal) ?? true;
}
