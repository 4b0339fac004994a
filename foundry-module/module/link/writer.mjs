import { notify } from "../dom.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { writeMark, writesOf } from "../scene/delivery.mjs";
import { combatOf } from "../scene/measure.mjs";
import SceneReader from "../scene/scene-reader.mjs";
import { ID, saveSetting, setting } from "../settings.mjs";
import { askToOverwrite, askToRetry } from "../ui/prompts.mjs";
import { failure } from "./failure.mjs";
import { post } from "./relay.mjs";
import { NO_SCENE } from "./requests.mjs";

/** @import { Outbound, Recall, Reply, Request, Sync } from "../../types/protocol.js" */
/** @import { Failure } from "./failure.mjs" */

/**
 * @typedef {object} Job
 * @property {string} id
 * @property {User} user
 * @property {(outcome: Reply | Failure) => void} settle
 * @property {string} [scene]
 * @property {Pick<Request, "intent" | "values" | "language" | "real_dice">} [ask]  Without it, a recall
 * @property {boolean} [ifChanged]  Drop it if the scene has not changed
 * @property {number} [expires]  On the clock of Foundry's server
 * @property {number} [tries]
 * @property {import("../scene/scene-reader.mjs").Facts} [facts]  As sent
 */

const LARGEST_MESSAGE = 4 * 1024 * 1024;
const MOST_QUEUED = 30; // for one player
const TRIES = 3;
const LONGEST_NAME = 60; // in a notice

/**
 * Replace lone surrogates, which the daemon cannot read, as in a name cut in the middle of an emoji.
 * @param {string} json
 */
const wellFormed = json => json.replace(/\\(\\|ud[89a-f]..)/g, escape => escape.length > 2 ? "\ufffd" : escape);

/**
 * Return a message as JSON that the daemon can read.
 * @param {Request | Recall} message
 */
const encode = message => wellFormed(JSON.stringify(message));

const dragsKey = () => `${ID}.drags.${game.world.id}`;

/** The queue of the tab that the daemon welcomed. It does one thing at a time: measure, send, write. */
export default class Writer {
  /** @type {Outbound[]} */
  #inbox = [];

  /** @type {Job[]} */
  #queue = [];

  /** @type {Job | null} The one that the daemon has yet to answer. */
  #current = null;

  /** @type {Map<string, SceneReader>} */
  #readers = new Map();
  #stopper = new AbortController();
  #working = false;
  #pending;
  #welcome;
  #send;

  /**
   * @param {import("../../types/protocol.js").Welcome} welcome
   * @param {(text: string) => void} send
   */
  constructor(welcome, send) {
    this.#welcome = welcome;
    this.#pending = welcome.pending;
    this.#send = send;
    this.#resumeDrags();
    this.receive(welcome);
    for (const scene of game.scenes) if (scene === canvas.scene || combatOf(scene)) this.sync(scene, game.user);
  }

  /** The scenes that the daemon has heard of from this writer. */
  get scenes() {
    return game.scenes.filter(scene => this.#readers.has(scene.id));
  }

  /** Stop writing. What is left unwritten comes again to the next writer, and unanswered drags are kept for it. */
  stop() {
    this.#stopper.abort();
    const facts = this.#current?.facts;
    this.#readers.get(facts?.scene ?? "")?.startOver(facts);
    const drags = [...this.#readers].map(([scene, reader]) => [scene, reader.unsentDrags()]);
    sessionStorage.setItem(dragsKey(), JSON.stringify(drags));
  }

  /** Take up the drags that this tab's last writer had no answer to, even if the page has reloaded since. */
  #resumeDrags() {
    for (const [id, drags] of JSON.parse(sessionStorage.getItem(dragsKey()) ?? "[]")) {
      const scene = game.scenes.get(id);
      if (scene && drags.length) this.readerOf(scene).resume(drags);
    }
    sessionStorage.removeItem(dragsKey());
  }

  /** @param {Outbound} message */
  receive(message) {
    this.#inbox.push(message);
    this.#work();
  }

  /** @param {Job} job */
  enqueue(job) {
    if (!job.user.isGM && this.#queue.filter(({ user }) => user === job.user).length >= MOST_QUEUED) {
      return job.settle(failure("Request.Busy"));
    }
    this.#queue.push(job);
    this.#work();
  }

  /**
   * Tell the daemon what a user has changed in a scene, if anything.
   * @param {Scene} scene
   * @param {User} user
   */
  sync(scene, user) {
    if (scene.flags[ID]?.trial || this.#queue.some(job => job.ifChanged && job.scene === scene.id)) return;
    // First in line: the next request carries the change anyway, and should find it already played.
    this.#queue.unshift({
      id: foundry.utils.randomID(),
      user,
      scene: scene.id,
      ask: { intent: /** @satisfies {Sync} */ ({ type: "sync" }), language: user.isSelf ? game.i18n.lang : "" },
      ifChanged: true,
      settle(outcome) {
        if (outcome.status === "failed") return notify("error", outcome.text);
        const { text, open } = outcome;
        if (text || open) post("show", { scene: scene.id, text, open }, { users: [user.id] });
        post("refresh", null);
      }
    });
    // One update of several tokens fires a hook for each: measure when they have all been heard.
    queueMicrotask(() => this.#work());
  }

  /** @param {Scene} scene  One that is made again under its old id gets a new reader */
  readerOf(scene) {
    const known = this.#readers.get(scene.id);
    const reader = known?.scene === scene ? known : new SceneReader(scene, this.#welcome);
    if (!scene.flags[ID]?.trial) this.#readers.set(scene.id, reader);
    return reader;
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    while (!this.#stopper.signal.aborted) {
      const message = this.#inbox.shift();
      const job = message || this.#current || this.#pending ? undefined : this.#queue.shift();
      try {
        if (message) await this.#handle(message);
        else if (job) this.#begin(job);
        else break;
      } catch (error) {
        console.error(error);
        this.#startOver();
        job?.settle(failure("Request.Fault"));
      }
    }
    this.#working = false;
  }

  /** @param {Job} job */
  #begin(job) {
    const { id, user, ask } = job;
    if (!ask) return this.#transmit(job, encode({ type: "recall", id, user: user.id }));
    if (game.time.serverTime > (job.expires ?? Infinity)) return job.settle(failure("Request.Expired"));
    const scene = game.scenes.get(job.scene);
    if (!scene && job.scene !== NO_SCENE) return job.ifChanged || job.settle(failure("Request.NoScene"));

    const measured = scene && this.readerOf(scene).take();
    if (job.ifChanged && !measured?.news) return;
    job.facts = measured?.facts;
    const text = encode({
      type: "request",
      id,
      mark: setting("mark"),
      sender: { id: user.id, gm: user.isGM, name: user.name },
      settings: {
        reveal: setting("reveal"),
        approval: setting("approval"),
        real_dice: setting("realDice"),
        player_odds: setting("playerOdds"),
        player_sheets: setting("playerSheets"),
        npc_preview: setting("npcPreview")
      },
      facts: job.facts ?? { scene: NO_SCENE, full: true },
      ...ask
    });
    if (new Blob([text]).size <= LARGEST_MESSAGE) return this.#transmit(job, text);
    this.#startOver();
    job.settle(failure("Request.SceneTooLarge"));
  }

  /**
   * @param {Job} job
   * @param {string} text
   */
  #transmit(job, text) {
    this.#send(text);
    this.#current = job;
  }

  /** @param {Outbound} message */
  async #handle(message) {
    switch (message.type) {
      case "welcome":
        return this.#write(async () => {
          const { statuses } = message;
          if (JSON.stringify(statuses) !== JSON.stringify(setting("statuses"))) await saveSetting("statuses", statuses);
        });
      case "delivery":
        return this.#deliver(message);
      case "show": {
        const { scene, users, gms, text, open, translations, only } = message;
        const audience = game.users.filter(user => users.includes(user.id) || (gms && user.isGM));
        return post("show", { scene, text, open, translations, only }, { users: audience.map(({ id }) => id) });
      }
      case "reply":
        return this.#finish()?.settle(message);
      case "error":
        return this.#onError(message);
    }
  }

  /** @param {import("../../types/protocol.js").Delivery} delivery */
  async #deliver(delivery) {
    this.#pending = Math.max(0, this.#pending - 1);
    const { signal } = this.#stopper;
    for (const write of writesOf(delivery, (...conflict) => askToOverwrite(...conflict, signal))) {
      await this.#write(write);
    }
    await this.#write(() => writeMark(delivery.mark));
    this.#readers.get(delivery.scene ?? "")?.outdate(delivery.tokens.map(({ id }) => id));
  }

  /**
   * Make a write, again if it fails, until the GM gives up on it: no write may hold up the fight for ever.
   * @param {() => Promise<unknown>} write
   */
  async #write(write) {
    const { signal } = this.#stopper;
    for (let tries = 1; !signal.aborted; tries++) {
      try {
        return void await write();
      } catch (error) {
        console.warn(error);
        if (tries % TRIES) await new Promise(resolve => setTimeout(resolve, 100));
        else if (!await askToRetry(error, signal)) return;
      }
    }
  }

  /** @param {import("../../types/protocol.js").Error} error */
  #onError({ code, text, field }) {
    const job = this.#finish();
    this.#startOver();
    if (!job) return notify("error", text);
    job.tries = (job.tries ?? 0) + 1;
    if ((code === "behind" || code === "no_facts") && job.tries < TRIES) {
      this.#readers.get(job.scene ?? "")?.startOver(job.facts);
      return void this.#queue.unshift(job);
    }
    const badFacts = code === "malformed" && field?.startsWith("facts.");
    const tokens = game.scenes.get(job.scene)?.tokens;
    // The map of a continent is past the limits, but nobody fights on it.
    if (badFacts && job.ifChanged && !tokens?.some(badgeOf)) return;
    const index = Number(field?.match(/^facts\.tokens\[(\d+)\]/)?.[1]);
    const culprit = tokens?.get(job.facts?.tokens[index]?.id ?? "");
    const words = culprit ? `${culprit.name.slice(0, LONGEST_NAME)} — ${text}` : text;
    // Only the GM can mend these, and their text may name a hidden token or files on the GM's computer.
    const forGM = (badFacts || code === "storage" || code === "internal") && !job.user.isGM && !job.ifChanged;
    if (forGM) notify("error", words);
    job.settle(forGM ? failure("Request.Fault") : { status: "failed", text: words });
  }

  #finish() {
    const job = this.#current;
    this.#current = null;
    return job;
  }

  #startOver() {
    for (const reader of this.#readers.values()) reader.startOver();
  }
}
