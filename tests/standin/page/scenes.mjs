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

/** Update tokens; a change of position is a movement, which `preMoveToken` may cancel or keep from turning. */
export function updateTokens(scene, updates, options = {}, method = "api") {
  const movements = {};
  const allowed = updates.flatMap((changes) => {
    const token = scene.tokens.get(changes._id);
    const movement = token && plan(token, changes, method);
    if (!movement) return [changes];
    if (!Hooks.call("preMoveToken", token, strict("movement", movement), options)) return [];
    movements[token.id] = movement;
    if (!movement.autoRotate) return [changes];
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
