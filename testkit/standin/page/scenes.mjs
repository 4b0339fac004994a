/** Scenes, their walls and tokens, and how a token moves. */
import { Actor } from "./actors.mjs";
import { view } from "./board.mjs";
import { Collection } from "./collection.mjs";
import { Hooks } from "./hooks.mjs";
import { frozen, mergeObject, required } from "./objects.mjs";
import { world } from "./socket.mjs";
import { collection, Document, sourceOf, write } from "./store.mjs";
import { fault, strict } from "./strict.mjs";

const SECRET = -2; // a token's disposition
const HEX_ROWS = [2, 3]; // grid types
const HEX_COLUMNS = [4, 5];

/** @param {number} hexes  Their extent from point to point, where each overlaps the next, in grid sizes */
const overlapping = hexes => (0.75 * hexes + 0.25) * 2 / Math.sqrt(3);

const POSITION = ["x", "y", "elevation", "width", "height"];
const ANIMATED = ["x", "y", "rotation"];
const ANIMATION_TIME = 150; // ms
const animating = new WeakMap();

/**
 * Start a token's animation, during which its document's fields lag behind its source.
 * @param {TokenDocument} token
 * @param {Json} changed
 * @param {() => void} arrived
 */
export function animate(token, changed, arrived) {
  if (!ANIMATED.some(key => key in changed)) return;
  const start = sourceOf(token);
  animating.set(token, start);
  setTimeout(() => {
    if (animating.get(token) === start) animating.delete(token);
    arrived();
  }, ANIMATION_TIME);
}

export class Scene extends Document {
  get grid() { return strict("grid", sourceOf(this).grid); }

  async view() { view(this); }

  /** There is no padding here. A scene made with no size has Foundry's. */
  get dimensions() {
    const { width = 4000, height = 3000 } = sourceOf(this);
    return strict("dimensions", { sceneX: 0, sceneY: 0, sceneWidth: width, sceneHeight: height });
  }

  /** @returns {Collection<TokenDocument>} */
  get tokens() { return collection(this, "Token", Collection); }

  /** @returns {Collection<Wall>} */
  get walls() { return collection(this, "Wall", Collection); }

  /**
   * Version 14's floors and ceilings, lowest first.
   * @param {{type: string}} filter  What they block
   */
  getSurfaces({ type }) {
    if (world.generation < 14) fault("Scene.getSurfaces is unknown");

    /** @type {Collection<Region>} */
    const regions = collection(this, "Region", Collection);
    return regions.contents.flatMap((region) => {
      const { behaviors, elevation: { bottom, top } } = sourceOf(region);
      return /** @type {Json[]} */ (behaviors)
        .filter(behavior => behavior.type === "defineSurface" && behavior.system[type])
        .flatMap(({ system: { placement } }) => (
          [...placement === "top" ? [] : [bottom ?? -Infinity], ...placement === "bottom" ? [] : [top ?? Infinity]]
        ))
        .map(elevation => strict("surface", { elevation, region }));
    }).sort((one, other) => one.elevation - other.elevation);
  }
}
Scene.define("Scene");

export class Wall extends Document {
  get levels() { return world.generation < 14 ? fault("Wall.levels is unknown") : new Set(sourceOf(this).levels); }
}
Wall.define("Wall");

/** Its shapes can only be polygons that do not cross. */
export class Region extends Document {
  get polygons() { return /** @type {Json[]} */ (sourceOf(this).shapes).map(({ points }) => ({ points })); }
}
Region.define("Region");

/**
 * @param {TokenDocument} token
 * @param {Json} changes
 * @param {string} method
 * @param {Json} options
 * @param {Json[]} waypoints  Those passed before the end
 */
function planMovement(token, changes, method, { constrainOptions = {} }, waypoints) {
  const origin = Object.fromEntries(POSITION.map(key => [key, token._source[key]]));
  const destination = Object.fromEntries(POSITION.map(key => [key, changes[key] ?? origin[key]]));
  if (POSITION.every(key => origin[key] === destination[key])) return null;
  return {
    origin,
    destination,
    method,
    constrainOptions,
    passed: { waypoints: [...waypoints, destination].map(each => ({ action: "walk", terrain: null, ...each })) },
    autoRotate: method !== "api" && game.settings.get("core", "tokenAutoRotate")
  };
}

/**
 * A system's limits on a move: each takes the token, the destination and `constrainOptions`, and gives the end.
 * @type {((token: TokenDocument, end: Position, options: Json) => Position)[]}
 */
export const constraints = [];

/**
 * Apply the system's limits to a move.
 * Version 13 reads a move's options under the token's id, version 14 at the top of the update's.
 * @param {TokenDocument} token
 * @param {Json} changes
 * @param {Json} options
 */
function constrained(token, changes, options) {
  const { constrainOptions = {} } = (world.generation < 14 ? options.movement?.[token.id] : options) ?? {};
  if (!("x" in changes || "y" in changes)) return changes;
  const { x = token._source.x, y = token._source.y } = changes;
  return { ...changes, ...constraints.reduce((end, limit) => limit(token, end, constrainOptions), { x, y }) };
}

/**
 * Update tokens; a change of position is a movement, which `preMoveToken` may cancel or keep from turning.
 * `preUpdateToken` may cancel all of a token's update. `noHook` skips both.
 * @param {Scene} scene
 * @param {Json[]} updates
 * @param {Json} [options]
 * @param {string} [method]
 * @param {Json[]} [waypoints]  Those that a drag passes before its end
 */
export function updateTokens(scene, updates, options = {}, method = "api", waypoints = []) {
  /** @type {Json} */
  const movements = {};

  /** @type {(hook: string, ...parts: unknown[]) => boolean} */
  const allows = (hook, ...parts) => options.noHook || Hooks.call(hook, ...parts, options);
  const allowed = updates.flatMap((asked) => {
    const token = scene.tokens.get(asked._id);
    if (!token) return [asked];
    const changes = constrained(token, asked, options);
    const movement = planMovement(token, changes, method, options, waypoints);
    if (movement && !allows("preMoveToken", token, strict("movement", movement))) return [];
    if (!allows("preUpdateToken", token, changes)) return [];
    if (movement) movements[token.id] = movement;
    if (!movement?.autoRotate) return [changes];
    const { origin, destination } = movement;
    return [{ ...changes, rotation: Math.atan2(origin.x - destination.x, destination.y - origin.y) * 180 / Math.PI }];
  });
  return write("update", "Token", scene, allowed, options, { movements });
}

export class TokenDocument extends Document {
  /** @returns {Scene} */
  get parent() { return super.parent; }

  /** @type {Actor} */
  #synthetic = new Actor(this, () => frozen(mergeObject(sourceOf(required(this.baseActor)), sourceOf(this).delta, {
    inplace: false
  })));

  /**
   * @param {Scene} scene
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  static async updateAll(scene, updates, options) { return updateTokens(scene, updates, options); }

  get x() { return (animating.get(this) ?? this._source).x; }
  get y() { return (animating.get(this) ?? this._source).y; }
  get rotation() { return (animating.get(this) ?? this._source).rotation; }

  /** @returns {Actor | undefined} */
  get baseActor() { return game.actors.get(this.actorId); }
  get actor() { return this.baseActor ? (this.actorLink ? this.baseActor : this.#synthetic) : null; }

  /** @returns {Token | null} */
  get object() { return canvas.tokens.placeables.find(token => token.document === this) ?? null; }
  get isOwner() { return this.testUserPermission(game.user, "OWNER"); }
  get isSecret() { return this.disposition === SECRET && !this.testUserPermission(game.user, "OBSERVER"); }

  /**
   * @param {User} user
   * @param {string | number} level
   */
  testUserPermission(user, level) { return this.actor?.testUserPermission(user, level) ?? user.isGM; }

  getCenterPoint({ x = this.x, y = this.y, width = this.width, height = this.height } = {}) {
    const { size, type } = this.parent.grid;
    const wide = HEX_COLUMNS.includes(type) ? overlapping(width) : width;
    const high = HEX_ROWS.includes(type) ? overlapping(height) : height;
    return { x: x + wide * size / 2, y: y + high * size / 2 };
  }
}
TokenDocument.define("Token", ["delta", "level"]);
