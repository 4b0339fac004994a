import { placeOf } from "../integrations/rideable.mjs";
import { roundAuthor, takeAuthors } from "../link/authors.mjs";
import { originalOf } from "./badge.mjs";
import { factsOf, gridOf, legsOf } from "./drag.mjs";
import { combatOf, DISPOSITIONS, extentOf, Scale } from "./measure.mjs";
import { isPractice, withoutTies } from "./practice-scene.mjs";
import { floorsOf, wallsOf, wallsStamp } from "./walls.mjs";

/** @import { Token as TokenFacts } from "../../types/protocol.js" */
/** @import { Leg } from "./drag.mjs" */
/** @typedef {Required<import("../../types/protocol.js").Facts>} Facts */
/** @typedef {{id: string, path: Leg[], x?: number, y?: number}} Drag  `x` and `y` are where it left its token */

const DISPOSITION_NAMES = /** @type {(keyof typeof DISPOSITIONS)[]} */ (Object.keys(DISPOSITIONS));
const NAMED_TO_ALL = [30, 50]; // the display modes "hovered by anyone" and "always for everyone"
const LONGEST_PATH = 1000;
const LONGEST_TEXT = 200;
const MOST_ITEMS = 500;

/**
 * Return a name or an actor's value, cut to size: a player could make it long enough to have its scene refused.
 * @template T
 * @param {T} value
 * @returns {T | string | null}
 */
function brief(value) {
  if (typeof value === "string") return value.slice(0, LONGEST_TEXT);
  return value && typeof value === "object" && JSON.stringify(value).length > 10 * LONGEST_TEXT ? null : value;
}

/** Measures one scene, and remembers what was sent so that only changes go to the daemon. */
export default class SceneReader {
  /** @type {Map<string, string> | null} By token id, the JSON last told. */
  #tokens = null;
  #walls = "";
  #wallsStamp = "";
  #clock = "";
  #turns = "";

  /** @type {Map<string, Leg[]>} */
  #paths = new Map();

  /** @type {Drag[]} Those of an earlier connection. */
  #resumed = [];
  #scene;
  #wanted;

  /**
   * @param {Scene} scene
   * @param {{paths: string[], item_types: string[], item_fields?: string[]}} wanted  What to read from actors
   */
  constructor(scene, wanted) {
    this.#scene = scene;
    this.#wanted = wanted;
  }

  get scene() {
    return this.#scene;
  }

  /**
   * Note the way that a user has dragged a token.
   * @param {TokenDocument} token
   * @param {Waypoint[]} waypoints
   */
  trace(token, waypoints) {
    const legs = legsOf(token, waypoints, new Scale(this.#scene));
    this.#paths.set(token.id, [...this.#paths.get(token.id) ?? [], ...legs].slice(-LONGEST_PATH));
  }

  /** @returns {Drag[]} */
  unsentDrags() {
    return [...this.#resumed, ...[...this.#paths].map(([id, path]) => {
      const { x, y } = this.#scene.tokens.get(id)?._source ?? {};
      return { id, path, x, y };
    })];
  }

  /**
   * Send these drags with the next facts, but for tokens that have moved since.
   * If the daemon did play one, its fighter is already there, and does not move again.
   * @param {Drag[]} drags
   */
  resume(drags) {
    this.#resumed = drags;
  }

  /**
   * The facts to send, which then count as told, and whether there is any news in them.
   * @returns {{facts: Facts, news: boolean}}
   */
  take() {
    const scene = this.#scene;
    const scale = new Scale(scene);
    const combat = combatOf(scene);
    const combatants = new Map(combat?.combatants.map(({ tokenId, hidden }) => [tokenId, hidden]));
    const fighting = new Set(game.combats.filter(({ started }) => started).flatMap(({ combatants }) => (
      combatants.map(({ token }) => token?.actorLink && token.actorId)
    )));
    for (const { id, path, x, y } of this.#resumed.splice(0)) {
      const at = scene.tokens.get(id)?._source;
      if (at && at.x === x && at.y === y) this.#paths.set(id, path);
    }
    const told = this.#tokens;
    const now = this.#tokens = new Map();

    /** @type {TokenFacts[]} */
    const tokens = [];
    for (const token of scene.tokens) {
      /** @type {TokenFacts} */
      const measured = {
        ...this.#measure(token, scale),
        combatant: combatants.has(token.id),
        hidden_in_tracker: combatants.get(token.id) ?? false,
        actor_in_combat: token.actorLink && fighting.has(token.actorId)
      };
      const facts = isPractice(scene) ? withoutTies(measured) : measured;
      const path = this.#paths.get(token.id);
      now.set(token.id, JSON.stringify(facts));
      if (path || now.get(token.id) !== told?.get(token.id)) {
        // A player who gives its token an NPC's actor no longer owns it.
        const authors = takeAuthors(token);
        const answerable = facts.owners?.length || authors.link?.gm === false;
        tokens.push({ ...facts, ...factsOf(path), authors: answerable ? authors : {} });
      }
    }
    this.#paths.clear();
    const gone = [...told?.keys() ?? []].filter(id => !now.has(id));

    const map = this.#takeMap(scale, !told);
    /** @type {Pick<Facts, "units" | "combat" | "round" | "turn">} */
    const clock = {
      units: scale.units,
      combat: combat?.started ? combat.id : null,
      round: combat?.round ?? 0,
      turn: combat?.combatant?.tokenId ?? null
    };
    const turns = this.#takeTurns(combat, !told);
    const oldClock = this.#clock;
    this.#clock = JSON.stringify(clock);
    const author = { round_author: combat ? roundAuthor(combat) : null };
    const sameMap = { walls: null, floors: [], grid: null, extent: null };
    return {
      facts: { scene: scene.id, full: !told, tokens, gone, ...map ?? sameMap, ...clock, ...author, turns },
      news: Boolean(map ?? turns) || tokens.length + gone.length > 0 || this.#clock !== oldClock
    };
  }

  /**
   * The scene's tokens in the tracker's order, if that is to be told.
   * @param {Combat | null | undefined} combat
   * @param {boolean} full
   */
  #takeTurns(combat, full) {
    const turns = combat?.turns.map(({ tokenId }) => tokenId).filter(id => this.#scene.tokens.get(id)) ?? [];
    const before = this.#turns;
    this.#turns = turns.join();
    return full || this.#turns !== before ? turns : null;
  }

  /**
   * The walls, floors, grid and extent, if they are to be told.
   * @param {Scale} scale
   * @param {boolean} full
   */
  #takeMap(scale, full) {
    const grid = gridOf(this.#scene, scale);
    const extent = extentOf(this.#scene, scale);
    const stamp = `${wallsStamp(scale)} ${grid?.shape} ${extent}`;
    if (!full && this.#wallsStamp === stamp) return null;
    const map = { walls: wallsOf(this.#scene, scale), floors: floorsOf(this.#scene, scale), grid, extent };
    const before = this.#walls;
    [this.#walls, this.#wallsStamp] = [JSON.stringify(map), stamp];
    return full || this.#walls !== before ? map : null;
  }

  /**
   * Mark these tokens and the round as unsent: the daemon changed them, so even their old values are news.
   * @param {string[]} ids
   */
  outdate(ids) {
    for (const id of ids) if (this.#tokens?.has(id)) this.#tokens.set(id, "");
    this.#clock = "";
  }

  /**
   * Send everything next time, because the daemon did not take the last facts.
   * @param {Facts} [untold]  Those whose paths are still to be played
   */
  startOver(untold) {
    this.#tokens = null;
    for (const { id, path, terrain } of untold?.tokens ?? []) {
      const legs = path?.map((to, index) => ({ to, terrain: terrain?.[index] ?? 1 }));
      if (legs) this.#paths.set(id, [...legs, ...this.#paths.get(id) ?? []].slice(-LONGEST_PATH));
    }
  }

  /**
   * @param {TokenDocument} token
   * @param {Scale} scale
   * @returns {TokenFacts}
   */
  #measure(token, scale) {
    const { actor } = token;
    const { paths, item_types: types, item_fields: fields } = this.#wanted;
    const items = types.length ? actor?.items.filter(item => types.includes(item.type)).slice(0, MOST_ITEMS) : [];
    const read = (/** @type {string} */ path) => (actor ? brief(foundry.utils.getProperty(actor, path)) : undefined);
    return {
      id: token.id,
      name: token.name.slice(0, LONGEST_TEXT),
      name_shown: NAMED_TO_ALL.includes(token.displayName),
      hidden: token.hidden,
      place: placeOf(token, scale),
      owners: game.users.filter(user => !user.isGM && actor?.testUserPermission(user, "OWNER")).map(({ id }) => id),
      actor: actor?.uuid ?? null,
      linked: token.actorLink,
      disposition: DISPOSITION_NAMES.find(name => DISPOSITIONS[name] === token.disposition) ?? "neutral",
      copy_of: originalOf(token),
      values: Object.fromEntries(paths.map(path => [path, read(path)])),
      items: items?.map(({ id, type, name, system }) => ({
        id,
        type,
        name: name.slice(0, LONGEST_TEXT),
        system: fields ? Object.fromEntries(fields.map(field => [field, brief(system[field])])) : system
      })) ?? []
    };
  }
}
