/** Scenes, their walls and tokens, and how a token moves. */
import { Actor } from "./actors.mjs";
import { Hooks } from "./hooks.mjs";
import { world } from "./socket.mjs";
import { collection, Document, sourceOf, write } from "./store.mjs";
import { fault, strict } from "./strict.mjs";
import { frozen, mergeObject } from "./utils.mjs";

const POSITION = ["x", "y", "elevation", "width", "height"];
const ANIMATED = ["x", "y", "rotation"];
const GLIDE = 150; // ms
const gliding = new WeakMap();

/** While a token is animated, its document's fields lag behind its source. */
export function glide(token, changed, arrived) {
  if (!ANIMATED.some(key => key in changed)) return;
  const start = sourceOf(token);
  gliding.set(token, start);
  setTimeout(() => {
    if (gliding.get(token) === start) gliding.delete(token);
    arrived();
  }, GLIDE);
}

export class Scene extends Document {
  get grid() { return strict("grid", sourceOf(this).grid); }
  get tokens() { return collection(this, "Token"); }
  get walls() { return collection(this, "Wall"); }
}
Scene.define("Scene");

class Wall extends Document {
  get levels() { return world.generation < 14 ? fault("Wall.levels is unknown") : new Set(sourceOf(this).levels); }
}
Wall.define("Wall");

function plan(token, changes, method) {
  const origin = Object.fromEntries(POSITION.map(key => [key, token._source[key]]));
  const destination = Object.fromEntries(POSITION.map(key => [key, changes[key] ?? origin[key]]));
  if (POSITION.every(key => origin[key] === destination[key])) return null;
  return {
    origin,
    destination,
    method,
    passed: { waypoints: [destination] },
    autoRotate: method !== "api" && game.settings.get("core", "tokenAutoRotate")
  };
}

/** A system's limits on a move: each takes the token, the destination and `constrainOptions`, and gives the end. */
export const constraints = [];

/** Version 13 reads a move's options under the token's id, version 14 at the top of the update's. */
function constrained(token, changes, options) {
  const { constrainOptions = {} } = (world.generation < 14 ? options.movement?.[token.id] : options) ?? {};
  if (!("x" in changes || "y" in changes)) return changes;
  const { x = token._source.x, y = token._source.y } = changes;
  return { ...changes, ...constraints.reduce((end, limit) => limit(token, end, constrainOptions), { x, y }) };
}

/**
 * Update tokens; a change of position is a movement, which `preMoveToken` may cancel or keep from turning.
 * `preUpdateToken` may cancel all of a token's update. `noHook` skips both.
 */
export function updateTokens(scene, updates, options = {}, method = "api") {
  const movements = {};
  const allows = (hook, ...parts) => options.noHook || Hooks.call(hook, ...parts, options);
  const allowed = updates.flatMap((asked) => {
    const token = scene.tokens.get(asked._id);
    if (!token) return [asked];
    const changes = constrained(token, asked, options);
    const movement = plan(token, changes, method);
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
  #synthetic = new Actor(this, () => frozen(mergeObject(sourceOf(this.baseActor), sourceOf(this).delta, {
    inplace: false
  })));

  static async updateAll(scene, updates, options) { return updateTokens(scene, updates, options); }

  get x() { return (gliding.get(this) ?? this._source).x; }
  get y() { return (gliding.get(this) ?? this._source).y; }
  get rotation() { return (gliding.get(this) ?? this._source).rotation; }
  get baseActor() { return game.actors.get(this.actorId); }
  get actor() { return this.baseActor ? (this.actorLink ? this.baseActor : this.#synthetic) : null; }
  get object() { return canvas.tokens.placeables.find(token => token.document === this) ?? null; }
  get isOwner() { return this.testUserPermission(game.user, "OWNER"); }

  testUserPermission(user, level) { return this.actor?.testUserPermission(user, level) ?? user.isGM; }

  getCenterPoint({ x = this.x, y = this.y, width = this.width, height = this.height } = {}) {
    const { size } = this.parent.grid;
    return { x: x + width * size / 2, y: y + height * size / 2 };
  }
}
TokenDocument.define("Token", ["delta", "level"]);
