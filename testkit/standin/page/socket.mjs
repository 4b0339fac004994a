/** The link to the server, and `game.socket`. */
import { fault, checkOptions, strict } from "./strict.mjs";

/** @typedef {(data: any, userId: string) => unknown} Listener */

export const query = new URLSearchParams(location.search);
export const userId = query.get("user") ?? "gamemaster000001";

const socket = new WebSocket(`ws://${location.host}/socket?user=${userId}`);
const { promise: welcomed, resolve: welcome } = Promise.withResolvers();
const { promise: listening, resolve: listen } = /** @type {PromiseWithResolvers<void>} */ (Promise.withResolvers());

/** @type {Map<number, (answer: Json) => void>} */
const waiting = new Map();

/** @type {{channel: string, callback: Listener}[]} */
const listeners = [];
let requests = 0;

/**
 * What to do with each type of message from the server.
 * @type {Record<string, (message: Json) => void>}
 */
export const receivers = {
  answer: message => waiting.get(message.id)?.(message),
  emit({ channel, data, user }) {
    for (const listener of listeners) if (listener.channel === channel) listener.callback(data, user);
  }
};

/** @param {MessageEvent<string>} event */
socket.onmessage = async ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "world") return welcome(message);
  await listening;
  receivers[message.type](message);
};

/**
 * The world, as the server sent it on connecting.
 * @type {Json}
 */
export const world = await welcomed;
export { listen };

/**
 * Send a change to the server.
 * Resolves to the UUIDs written, once this client has applied the change.
 * @param {Json} message
 * @returns {Promise<string[]>}
 */
export async function request(message) {
  const id = ++requests;
  socket.send(JSON.stringify({ ...message, id }));
  const answer = await new Promise(resolve => waiting.set(id, resolve));
  waiting.delete(id);
  if (answer.unknown) fault(answer.error);
  if (answer.error) throw new Error(answer.error);
  return answer.uuids;
}

export const gameSocket = strict("game.socket", {
  get connected() { return socket.readyState === WebSocket.OPEN; },

  /** @type {(channel: string, callback: Listener) => void} */
  on: (channel, callback) => void listeners.push({ channel, callback }),

  /**
   * @param {string} channel
   * @param {unknown} [data]
   * @param {{recipients?: string[]}} [options]
   */
  emit(channel, data = null, options = {}) {
    socket.send(JSON.stringify({ type: "emit", channel, data, ...checkOptions("emit", options, "recipients") }));
  }
});
