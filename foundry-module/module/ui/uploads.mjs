/** Has the GM choose files, and sends them to the daemon in pieces, between which everyone else's requests pass. */
import { element } from "../dom.mjs";
import { rmssTables } from "../integrations/rmss.mjs";

/** @import { Intent, Upload } from "../../types/protocol.js" */
/** @typedef {{name: string, blob: Blob}} NamedFile */

const LINE = 750; // bytes, which in Base64 are the longest text of a request
const PIECE = 128 * LINE; // half of what another tab may relay

/**
 * @param {Upload} offer  As a button gives it
 * @param {(intent: Intent) => Promise<unknown>} send  Rejects if the daemon refuses
 */
export async function upload(offer, send) {
  const files = offer.source === "system" ? await rmssTables() : await choose(offer);
  if (!files) return;
  const id = foundry.utils.randomID();
  await send({ ...offer, id, files: files.map(({ name, blob }) => [name, blob.size]) });
  const whole = new Blob(files.map(({ blob }) => blob).filter(({ size }) => size <= (offer.most_bytes ?? 0)));
  // Neither a reload nor a file that was moved since it was chosen must leave half an upload in the window.
  const drop = () => send({ type: "import_step", what: offer.what, id, step: "drop" }).catch(() => null);
  addEventListener("pagehide", drop);
  try {
    for (let offset = 0; offset < whole.size; offset += PIECE) {
      const bytes = new Uint8Array(await whole.slice(offset, offset + PIECE).arrayBuffer());
      await send({ type: "upload_piece", what: offer.what, id, offset, lines: inBase64(bytes) });
    }
  } catch (error) {
    await drop();
    throw error;
  } finally {
    removeEventListener("pagehide", drop);
  }
}

/**
 * @param {Upload} offer
 * @returns {Promise<NamedFile[] | null>} Null if the GM gives up
 */
function choose({ source, suffixes = [] }) {
  const webkitdirectory = source === "folder";
  const multiple = source === "files";
  const input = element("input", { type: "file", accept: suffixes.join(), multiple, webkitdirectory });
  const wanted = /** @param {File} file */ ({ name }) => (
    !webkitdirectory || suffixes.some(suffix => name.toLowerCase().endsWith(suffix))
  );
  return new Promise((resolve) => {
    input.addEventListener("cancel", () => resolve(null));
    input.addEventListener("change", () => resolve(
      [...input.files ?? []].filter(wanted).map(file => ({ name: file.webkitRelativePath || file.name, blob: file }))
    ));
    input.click();
  });
}

/** @param {Uint8Array} bytes */
function inBase64(bytes) {
  return Array.from({ length: Math.ceil(bytes.length / LINE) }, (_, index) => (
    btoa(String.fromCharCode(...bytes.subarray(index * LINE, (index + 1) * LINE)))
  ));
}
