/** Letters between the tabs at the table, over Foundry's socket. One user may have several tabs. */
import { ID } from "../settings.mjs";

/** @typedef {{user: User, tab: string}} Seat */
/** @typedef {{users?: string[], tab?: string}} Address  With neither, everyone */
/** @typedef {Address & {kind: string, body: any, from: string}} Letter */

const CHANNEL = `module.${ID}`;
const TAB = foundry.utils.randomID();

/** @type {Map<string, (body: any, sender: Seat) => void>} */
const handlers = new Map();

/**
 * Handle a kind of letter from anyone. Nothing in its body can be trusted.
 * @param {string} kind
 * @param {(body: any, sender: Seat) => void} handler
 */
export function onLetter(kind, handler) {
  handlers.set(kind, handler);
}

/**
 * @param {string} kind
 * @param {(body: any, sender: Seat) => void} handler
 */
export function onLetterFromGM(kind, handler) {
  onLetter(kind, (body, sender) => sender.user.isGM && handler(body, sender));
}

/**
 * @param {Seat} seat
 * @returns {Address}
 */
export const addressOf = ({ user, tab }) => ({ users: [user.id], tab });

/**
 * Send a letter to those at the address, this tab included.
 * @param {string} kind
 * @param {unknown} body
 * @param {Address} [address]
 */
export function post(kind, body, { users, tab } = {}) {
  if (users?.length === 0) return;
  const letter = { kind, body, from: TAB, users, tab };
  if (tab !== TAB) game.socket.emit(CHANNEL, letter, users ? { recipients: users } : {});
  open(letter, game.user);
}

export function listen() {
  // The second argument comes from Foundry's server: it is the only word on who sent the letter.
  game.socket.on(CHANNEL, (letter, userId) => {
    const user = game.users.get(userId);
    if (user && typeof letter?.from === "string" && letter.from !== TAB) open(letter, user);
  });
}

/**
 * @param {Letter} letter
 * @param {User} user
 */
function open({ kind, body, from, users, tab }, user) {
  const forMe = !users || (Array.isArray(users) && users.includes(game.user.id));
  if (forMe && (tab ?? TAB) === TAB) handlers.get(kind)?.(body, { user, tab: from });
}
