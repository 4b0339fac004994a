/** Journal entries, and saving a file. */
import { h } from "./dom.mjs";
import { Document, sourceOf } from "./store.mjs";

export class JournalEntry extends Document {
  /** Only `contents` of the collection, and only each page's data. */
  get pages() { return { contents: sourceOf(this).pages }; }
}
JournalEntry.define("JournalEntry");

/**
 * Have the browser download a file.
 * @param {string | Blob} data
 * @param {string} type
 * @param {string} filename
 */
export function saveDataToFile(data, type, filename) {
  h("a", { href: URL.createObjectURL(new Blob([data], { type })), download: filename }).click();
}
