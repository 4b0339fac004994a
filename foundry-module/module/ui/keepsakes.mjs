/** Keeps a text of the daemon's: as a journal entry that every player may read, as a file or on the clipboard. */
import { notify, t } from "../dom.mjs";

/** @import { Download, Keepsake } from "../../types/protocol.js" */

/** @param {Keepsake} keepsake */
export async function keep({ to, title, text }) {
  if (to === "clipboard") return game.clipboard.copyPlainText(text).then(() => notify("info", t("Keepsake.Copied")));
  const day = new Date().toLocaleDateString("sv"); // year first, so that names sort by date
  const name = `${title}, ${day}`;
  if (to === "file") return foundry.utils.saveDataToFile(text, "text/markdown", `${name}.md`);
  await createJournalEntry({ name }, text);
  notify("info", t("Keepsake.Kept", { name }));
}

/** @param {Download} file */
export function download({ name, content }) {
  const bytes = Uint8Array.from(atob(content), letter => letter.charCodeAt(0));
  foundry.utils.saveDataToFile(new Blob([bytes]), "application/octet-stream", name);
}

/**
 * @param {{name: string, flags?: object}} entry
 * @param {string} html  Its one page
 */
export function createJournalEntry(entry, html) {
  return CONFIG.JournalEntry.documentClass.create({
    ...entry,
    ownership: { default: CONST.DOCUMENT_OWNERSHIP_LEVELS.OBSERVER },
    pages: [{ name: entry.name, type: "text", text: { content: html } }]
  });
}
