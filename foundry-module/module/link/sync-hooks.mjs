/** Hook handlers that have the writing tab send users' changes to the daemon. */
import { byRideable } from "../integrations/rideable.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { isWalked } from "../scene/drag.mjs";
import { combatOf } from "../scene/measure.mjs";
import { ID } from "../settings.mjs";
import { writer } from "./writing-tab.mjs";

/** @typedef {Record<string, unknown>} Options */

/**
 * @param {Iterable<Scene>} scenes
 * @param {Options} options
 * @param {string} userId
 */
function sync(scenes, options, userId) {
  const user = game.users.get(userId) ?? game.user;
  if (options[ID] && user.isGM) return;
  for (const scene of scenes) writer?.sync(scene, user);
}

export function onViewScene() {
  if (canvas.scene) writer?.sync(canvas.scene, game.user);
}

/**
 * @param {TokenDocument} token
 * @param {Options} options
 * @param {string} userId
 */
export function onTokenChange(token, options, userId) {
  sync([token.parent], options, userId);
}

/**
 * Sync a token's update, except a move: that waits for its own hook, which knows the path.
 * @param {TokenDocument} token
 * @param {object} changed
 * @param {Options} options
 * @param {string} userId
 */
export function onUpdateToken(token, changed, options, userId) {
  if (!("x" in changed || "y" in changed)) onTokenChange(token, options, userId);
}

/**
 * @param {TokenDocument} token
 * @param {Movement} movement
 * @param {Options} options
 * @param {User} user
 */
export function onMoveToken(token, movement, options, user) {
  // What Rideable carries has not walked, but a horse that it moves for its rider has.
  const walked = byRideable(options) ? badgeOf(token)?.rider : !user.isGM || isWalked(movement);
  if (walked) writer?.readerOf(token.parent).trace(token, movement.passed.waypoints);
  onTokenChange(token, options, user.id);
}

/**
 * @param {Options} options
 * @param {string} userId
 */
export function onActorChange(options, userId) {
  if (writer) sync(writer.scenes, options, userId);
}

/**
 * @param {Options} options
 * @param {string} userId
 */
export function onCombatChange(options, userId) {
  if (writer) sync(new Set([...writer.scenes, ...game.scenes.filter(combatOf)]), options, userId);
}
