/** Send requests to the daemon from any tab, through the writing tab. */
import { t } from "../dom.mjs";
import { setting } from "../settings.mjs";
import { whyFailed } from "./failure.mjs";
import { addressOf, onRelayedFromGM, post } from "./relay.mjs";

/** @import { Intent, Reply, Request } from "../../types/protocol.js" */
/** @import { Failure } from "./failure.mjs" */

/** Stands for the scene in a request that is about none. The daemon is told of an empty one. */
export const NO_SCENE = "none";

const START_TIMEOUT = 10_000; // ms after which a request is no longer started, so that none fires by surprise
const REPLY_TIMEOUT = 15_000;

/** The tab that writes, as this one knows it. Fires "change" when it comes, goes or is replaced. */
export const service = new class extends EventTarget {
  /** @type {import("./relay.mjs").Tab | null} */
  writer = null;

  get available() {
    return this.writer !== null;
  }
}();

/** @type {Map<string, {answer: (reply: Reply | Failure) => void, abandon: () => void}>} */
const waiting = new Map();

/** @type {Set<string>} The ids of actions that were sent and never answered. */
const unanswered = new Set();

/** Ask the writing tab to announce itself. */
export const findWriter = () => post("who", null);

/** Return the text that says why no request can be served. */
export function whyUnavailable() {
  if (game.user.isGM) return t("Request.Offline");
  return game.users.activeGM ? t("Request.NoDaemon") : t("Request.NoGM");
}

/**
 * Send an intent to the daemon, and return its reply.
 * @param {string | null | undefined} scene
 * @param {Intent} intent
 * @param {{id?: string, values?: Request["values"]}} [form]  An id that is sent twice is applied once
 * @returns {Promise<Reply>} Rejects with a sentence for the user if the daemon gave no ruling
 */
export function request(scene, intent, { id = foundry.utils.randomID(), values = {} } = {}) {
  const { writer } = service;
  const onlyLooks = intent.type === "view" || intent.type === "overlay";
  const unserved = /** @param {string} why */ why => new Error(onlyLooks ? why : `${why} ${t("Request.NotDone")}`);
  if (!writer) return Promise.reject(unserved(whyUnavailable()));
  const ticket = foundry.utils.randomID();
  const timer = setTimeout(() => setWritingTab(null), REPLY_TIMEOUT);

  return new Promise((resolve, reject) => {
    waiting.set(ticket, {
      answer(reply) {
        if (reply.status !== "failed") return resolve(reply);
        reject(reply.key === "Request.NoDaemon" ? unserved(whyFailed(reply)) : new Error(whyFailed(reply)));
      },
      abandon() {
        if (!onlyLooks) unanswered.add(id);
        reject(new Error(onlyLooks ? whyUnavailable() : t("Request.InDoubt")));
      }
    });
    const own = { language: game.i18n.lang, realDice: setting("typeDice") };
    const expires = game.time.serverTime + START_TIMEOUT;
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
  if (!connected && user === service.writer?.user) setWritingTab(null);
  // A GM whose network came back has not reloaded, and so does not announce itself.
  if (connected && user.isGM) findWriter();
}

/** @param {import("./relay.mjs").Tab | null} writer */
function setWritingTab(writer) {
  if (writer?.tab === service.writer?.tab) return;
  service.writer = writer;
  for (const { abandon } of waiting.values()) abandon();
  waiting.clear();
  if (writer) {
    for (const id of unanswered) post("recall", { id }, addressOf(writer));
    unanswered.clear();
  }
  service.dispatchEvent(new Event("change"));
  if (!writer) findWriter();
}

onRelayedFromGM("writing", (writing, sender) => {
  if (writing || sender.tab === service.writer?.tab) setWritingTab(writing ? sender : null);
});

onRelayedFromGM("reply", ({ ticket, reply }) => {
  waiting.get(ticket)?.answer(reply);
  waiting.delete(ticket);
});
