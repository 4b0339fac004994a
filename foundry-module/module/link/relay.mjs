/** Messages between browser tabs, over Foundry's socket. One user may have several tabs. */
import { ID } from "../settings.mjs";

/** @import { FloatingText, Intent, Reply, Request, Show } from "../../types/protocol.js" */
/** @import { Failure } from "./failure.mjs" */

/**
 * The body of each kind of message.
 * @typedef {object} Bodies
 * @property {null} who  Asks the writing tab to announce itself
 * @property {boolean} writing  Whether the sender is the writing tab
 * @property {{ticket: string, id: string, scene?: string | null, intent: Intent, values: Request["values"],
 *   expires: number, language: string, realDice: boolean}} request
 * @property {{ticket: string, reply: Reply | Failure}} reply
 * @property {{id: string}} recall  Asks what became of a request that was never answered
 * @property {Reply | Failure} recalled
 * @property {Pick<Show, "scene" | "text" | "open"> & Partial<Show>} show
 * @property {null} refresh
 * @property {{scene: string, floats: FloatingText[]}} floats
 */

/** @typedef {{user: User, tab: string}} Tab */
/** @typedef {{users?: string[], tab?: string}} Address  With neither, everyone */
/** @typedef {Address & {kind: string, body: any, from: string}} Relayed */

const CHANNEL = `module.${ID}`;
const TAB = foundry.utils.randomID();

/** @type {Map<string, (body: any, sender: Tab) => void>} */
const handlers = new Map();

/**
 * Handle a kind of message from anyone. Nothing in its body can be trusted.
 * @param {keyof Bodies} kind
 * @param {(body: any, sender: Tab) => void} handler
 */
export function onRelayed(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * Handle a kind of message, if a GM sent it.
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {(body: Bodies[Kind], sender: Tab) => void} handler
 */
export function onRelayedFromGM(kind, handler) {
  onRelayed(kind, (body, sender) => sender.user.isGM && handler(body, sender));
}

/**
 * @param {Tab} sender
 * @returns {Address}
 */
export const addressOf = ({ user, tab }) => ({ users: [user.id], tab });

/**
 * Send a message to those at the address, this tab included.
 * @template {keyof Bodies} Kind
 * @param {Kind} kind
 * @param {Bodies[Kind]} body
 * @param {Address} [address]
 */
export function post(kind, body, { users, tab } = {}) {
  if (users?.length === 0) return;
  const message = { kind, body, from: TAB, users, tab };
  if (tab !== TAB) game.socket.emit(CHANNEL, message, users ? { recipients: users } : {});
  open(message, game.user);
}

export function listen() {
  // The second argument comes from Foundry's server: it is the only word on who sent the message.
  game.socket.on(CHANNEL, (message, userId) => {
    const user = game.users.get(userId);
    if (user && typeof message?.from === "string" && message.from !== TAB) open(message, user);
  });
}

/**
 * @param {Relayed} message
 * @param {User} user
 */
function open({ kind, body, from, users, tab }, user) {
  const forMe = !users || (Array.isArray(users) && users.includes(game.user.id));
  if (forMe && (tab ?? TAB) === TAB) handlers.get(kind)?.(body, { user, tab: from });
}
