/** This tab's Writer, if it has one, and the handlers that queue other tabs' requests on it. */
import { failure } from "./failure.mjs";
import { addressOf, onRelayed, post } from "./relay.mjs";

/** @import { Reply } from "../../types/protocol.js" */
/** @import { Failure } from "./failure.mjs" */
/** @import Writer from "./writer.mjs" */

const LONGEST_REQUEST = 256 * 1024; // characters: far from the size at which the daemon hangs up

/** @type {Writer | null} */
export let writer = null;

/**
 * Replace this tab's Writer, stopping the old one, and tell the other tabs.
 * @param {Writer | null} next
 */
export function setWriter(next) {
  if (next === writer) return;
  writer?.stop();
  if (writer) {
    writer = null;
    post("writing", false);
  }
  writer = next;
  if (writer) post("writing", true);
}

/** @param {unknown} id */
const isId = id => typeof id === "string" && id.length > 0 && id.length <= 200;

onRelayed("who", (_body, sender) => writer && post("writing", true, addressOf(sender)));

onRelayed("request", (body, sender) => {
  const { ticket, id, scene, intent, values, language, realDice, expires } = body ?? {};
  if (!isId(ticket)) return;
  const settle = /** @param {Reply | Failure} reply */ reply => post("reply", { ticket, reply }, addressOf(sender));
  if (!writer) return settle(failure("Request.NoDaemon"));
  if (!isId(id) || !Number.isFinite(expires)) return settle(failure("Request.Malformed"));
  if (JSON.stringify(body).length > LONGEST_REQUEST) return settle(failure("Request.TooLarge"));
  // Who asks, the settings and the scene's facts are never the message's to say.
  const { user } = sender;
  writer.enqueue({ id, user, scene, ask: { intent, values, language, real_dice: realDice }, expires, settle });
});

onRelayed("recall", (body, { user }) => {
  if (!isId(body?.id)) return;
  writer?.enqueue({
    id: body.id,
    user,
    settle: reply => post("recalled", reply, { users: [user.id] })
  });
});
