/** Asks the daemon whether a question waits for this user, who may have just reloaded or come to the scene. */
import { request, service } from "../link/requests.mjs";
import { writer } from "../link/writing-tab.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { setting } from "../settings.mjs";
import { openInTurn } from "./windows.mjs";

/** @type {import("../../types/protocol.js").Look} */
const QUESTION = { type: "view", name: "question" };

/** The writer, the scene and the choice of dice with which it was last asked. */
let askedWith = "";

/** The request also tells the daemon whether this user rolls real dice, before anyone attacks. */
export async function askWhatWaits() {
  const { scene } = canvas;
  if (!service.writer) askedWith = "";
  // The writing tab is shown the GM's questions when it is welcomed.
  if (writer || !service.writer || !scene?.tokens.some(badgeOf)) return;
  const now = [service.writer.tab, scene.id, setting("typeDice")].join();
  if (now === askedWith) return;
  askedWith = now;
  const reply = await request(scene.id, QUESTION).catch(() => null);
  if (reply?.status !== "done") askedWith = ""; // so it is asked again when the fight next changes
  else if (reply.view) await openInTurn(QUESTION, scene.id);
}
