import { t } from "../dom.mjs";
import { ID, saveSetting, setting } from "../settings.mjs";
import { setWriter, writer } from "./writing-tab.mjs";
import Writer from "./writer.mjs";

/** @import { Inbound, Outbound, Remedy } from "../../types/protocol.js" */
/** @typedef {"unpaired" | "connecting" | "unreachable" | "refused" | "standby" | "mismatch" | "writing"} State */

/** @type {import("../../types/protocol.js").ProtocolVersion} */
const PROTOCOL = 1;
const FIRST_DELAY = 250; // ms
const LONGEST_DELAY = 8000;
const ANSWER_TIMEOUT = 30_000; // the daemon answers at once, but the browser may first ask the GM's leave to connect

/** A GM's socket to the daemon, opened again for ever. Fires "change" with its state. */
class Connection extends EventTarget {
  /** @type {State} */
  state = "unpaired";

  /** @type {Outbound | null} The daemon's message that led to this state. */
  reason = null;

  /** @type {WebSocket | null} */
  #socket = null;

  /** @type {{code: string, resolve: (paired?: unknown) => void, reject: (error: Error) => void} | null} */
  #pairing = null;
  #failures = 0;
  #retry = 0;
  #watchdog = 0;

  constructor() {
    super();
    addEventListener("pagehide", () => setWriter(null));
  }

  get address() {
    return `127.0.0.1:${setting("port")}`;
  }

  /** Close the socket and connect again, with the current settings. */
  restart() {
    this.#disconnect();
    this.#failures = 0;
    if (!game.user.isGM) return;
    this.#enter(setting("token") ? "connecting" : "unpaired");
    this.#connect();
  }

  /** Reconnect at once: the daemon may be back, or another tab of this browser may have paired. */
  wake() {
    if (game.user.isGM && !this.#socket) this.#connect();
  }

  /** Reconnect after a mismatch, since the world's new mark may fit. */
  onMark() {
    if (this.state === "mismatch") this.restart();
  }

  /**
   * Trade the daemon's one-time code for a token.
   * @param {string} code
   * @returns {Promise<unknown>} Rejects with a sentence for the GM
   */
  pair(code) {
    this.#disconnect();
    return new Promise((resolve, reject) => {
      this.#pairing = { code, resolve, reject };
      this.#connect();
    });
  }

  takeOver() {
    this.#sendMessage({ type: "take_over" });
  }

  /** @param {Remedy} choice  One of the mismatch's */
  settle(choice) {
    this.#sendMessage({ type: "settle", choice });
  }

  #connect() {
    clearTimeout(this.#retry);
    if (!this.#pairing && !setting("token")) return this.#enter("unpaired");
    try {
      this.#socket = new WebSocket(`ws://${this.address}/`);
    } catch {
      return this.#onClose(); // a browser that forbids the socket, or a port that is not one
    }
    this.#socket.onopen = () => this.#sendGreeting();
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => this.#onClose();
    this.#expectAnswer();
  }

  #disconnect() {
    clearTimeout(this.#retry);
    clearTimeout(this.#watchdog);
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#pairing?.reject(new Error(t("Connection.Unreachable", { address: this.address })));
    this.#pairing = null;
    setWriter(null);
  }

  /** @param {Outbound} [refusal] */
  #onClose(refusal) {
    this.#disconnect();
    if (!setting("token")) return this.#enter("unpaired", refusal);
    const delay = Math.min(FIRST_DELAY * 2 ** this.#failures++, LONGEST_DELAY);
    this.#retry = setTimeout(() => this.wake(), delay * (1 + Math.random()) / 2);
    this.#enter(refusal ? "refused" : "unreachable", refusal);
  }

  #sendGreeting() {
    if (this.#pairing) return this.#sendMessage({ type: "pair", code: this.#pairing.code, label: game.user.name });
    this.#sendMessage({
      type: "hello",
      protocol: PROTOCOL,
      version: game.modules.get(ID).version,
      token: setting("token"),
      world: game.world.id,
      mark: setting("mark"),
      language: setting("language") || game.i18n.lang,
      system: game.system.id,
      system_version: game.system.version,
      hits_path: setting("hitsPath").trim(),
      user: game.user.name
    });
  }

  /** @param {Outbound} message */
  async #receive(message) {
    clearTimeout(this.#watchdog);
    switch (message.type) {
      case "paired":
        await saveSetting("token", message.token);
        this.#pairing?.resolve();
        this.#pairing = null;
        return this.#sendGreeting();
      case "elected":
        return this.#sendGreeting();
      case "standby":
      case "mismatch":
        setWriter(null);
        return this.#enter(message.type, message);
      case "welcome":
        this.#enter("writing", message);
        return setWriter(new Writer(message, text => this.#send(text)));
      case "reply":
        this.#failures = 0;
    }
    if (message.type !== "error") return writer?.receive(message);
    // A request that crossed a standby is out of order too, and needs no remedy.
    if (message.code === "out_of_order") return writer && this.#onClose();
    if (writer && message.code !== "bad_token") return writer.receive(message);
    await this.#onRefusal(message);
  }

  /** @param {import("../../types/protocol.js").Error} error */
  async #onRefusal(error) {
    this.#pairing?.reject(new Error(error.text));
    if (error.code === "bad_token") await saveSetting("token", "");
    this.#onClose(this.#pairing ? undefined : error);
  }

  /** @param {Inbound} message */
  #sendMessage(message) {
    this.#send(JSON.stringify(message));
  }

  /** @param {string} text */
  #send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(text);
    this.#expectAnswer();
  }

  #expectAnswer() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#onClose(), ANSWER_TIMEOUT);
  }

  /**
   * @param {State} state
   * @param {Outbound} [reason]
   */
  #enter(state, reason) {
    this.state = state;
    this.reason = reason ?? null;
    this.dispatchEvent(new Event("change"));
  }
}

export const connection = new Connection();
