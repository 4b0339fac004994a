/** The link to the server, and `game.socket`. */
import { fault, only, strict } from "./strict.mjs";

export const query = new URLSearchParams(location.search);
export const userId = query.get("user") ?? "gamemaster000001";

const socket = new WebSocket(`ws://${location.host}/socket?user=${userId}`);
const { promise: welcomed, resolve: welcome } = Promise.withResolvers();
const { promise: listening, resolve: listen } = Promise.withResolvers();
const waiting = new Map();
const listeners = [];
let requests = 0;

/** What to do with each type of message from the server. */
export const receivers = {
  answer: message => waiting.get(message.id)(message),
  emit({ channel, data, user }) {
    for (const listener of listeners) if (listener.channel === channel) listener.callback(data, user);
  }
};

socket.onmessage = async ({ data }) => {
  const message = JSON.parse(data);
  if (message.type === "world") return welcome(message);
  await listening;
  receivers[message.type](message);
};

export const world = await welcomed;
export { listen };

/** Resolves to the UUIDs written, once this client has applied the change. */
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
  on: (channel, callback) => void listeners.push({ channel, callback }),
  emit(channel, data = null, options = {}) {
    socket.send(JSON.stringify({ type: "emit", channel, data, ...only("emit", options, "recipients") }));
  }
});
