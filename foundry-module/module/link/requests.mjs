/** Asking the daemon for something, from any tab, through the one that writes. */
import { t } from "../dom.mjs";
import { setting } from "../settings.mjs";
import { whyFailed } from "./failure.mjs";
import { addressOf, onLetterFromGM, post } from "./relay.mjs";

/** @typedef {import("../../types/protocol.js").Intent} Intent */
/** @typedef {import("../../types/protocol.js").Reply} Reply */

const SHELF_LIFE = 10_000; // ms after which a request is no longer started, so that none fires by surprise
const PATIENCE = 15_000;

/** Fires "change" when the writer comes, goes or is replaced. */
export const service = new class extends EventTarget {
  /** @type {import("./relay.mjs").Seat | null} */
  writer = null;

  get available() {
    return this.writer !== null;
  }
}();

/** @type {Map<string, {answer: (reply: Reply) => void, abandon: () => void}>} */
const waiting = new Map();

/** @type {Set<string>} The ids of actions that were sent and never answered. */
const inDoubt = new Set();

export const joinTable = () => post("who", null);

/** Why no request can be served. */
export function outage() {
  if (game.user.isGM) return t("Request.Offline");
  return game.users.activeGM ? t("Request.NoDaemon") : t("Request.NoGM");
}

/**
 * @param {string | null | undefined} scene
 * @param {Intent} intent
 * @param {{id?: string, values?: object}} [form]  An id that is sent twice is applied once
 * @returns {Promise<Reply>} Rejects with a sentence for the user if the daemon gave no ruling
 */
export function request(scene, intent, { id = foundry.utils.randomID(), values = {} } = {}) {
  const { writer } = service;
  if (!writer) return Promise.reject(new Error(outage()));
  const ticket = foundry.utils.randomID();
  const timer = setTimeout(() => setWriter(null), PATIENCE);

  return new Promise((resolve, reject) => {
    waiting.set(ticket, {
      answer: reply => reply.status === "failed" ? reject(new Error(whyFailed(reply))) : resolve(reply),
      abandon() {
        if (intent.type !== "view") inDoubt.add(id);
        reject(new Error(intent.type === "view" ? outage() : t("Request.InDoubt")));
      }
    });
    const own = { language: game.i18n.lang, realDice: setting("typeDice") };
    const expires = game.time.serverTime + SHELF_LIFE;
    post("request", { ticket, id, scene, intent, values, expires, ...own }, addressOf(writer));
  }).finally(() => {
    clearTimeout(timer);
    waiting.delete(ticket);
  });
}

/**
 * @param {User} user
 * @param {boolean} connected
 */
export function onUserConnected(user, connected) {
  if (!connected && user === service.writer?.user) setWriter(null);
  // A GM whose network came back has not reloaded, and so does not announce itself.
  if (connected && user.isGM) joinTable();
}

/** @param {import("./relay.mjs").Seat | null} writer */
function setWriter(writer) {
  if (writer?.tab === service.writer?.tab) return;
  service.writer = writer;
  for (const { abandon } of waiting.values()) abandon();
  waiting.clear();
  if (writer) {
    for (const id of inDoubt) post("recall", { id }, addressOf(writer));
    inDoubt.clear();
  }
  service.dispatchEvent(new Event("change"));
  if (!writer) joinTable();
}

onLetterFromGM("writing", (writing, sender) => {
  if (writing || sender.tab === service.writer?.tab) setWriter(writing ? sender : null);
});

onLetterFromGM("reply", ({ ticket, reply }) => {
  waiting.get(ticket)?.answer(reply);
  waiting.delete(ticket);
});
