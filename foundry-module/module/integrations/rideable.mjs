/** The Rideable module, which seats a rider's token where it likes on its mount, and carries it along. */
import { badgeOf } from "../scene/badge.mjs";

/** @param {TokenDocument} token */
const isSeated = token => Boolean(token.flags.Rideable?.RidingFlag);

/** @param {Record<string, unknown>} options  Those of a token's update */
export const byRideable = options => Boolean(options.RidingMovement);

/**
 * A token's place. Its seat is only a picture: a rider on its mount is where the mount is.
 * @param {TokenDocument} token
 * @param {import("../scene/measure.mjs").Scale} scale
 */
export function placeOf(token, scale) {
  const place = scale.place(token);
  const mount = isSeated(token) && token.parent.tokens.get(badgeOf(token)?.mount);
  if (!mount) return place;
  const { x, y, elevation, size } = scale.place(mount);
  return Math.hypot(place.x - x, place.y - y) <= size / 2 ? { ...place, x, y, elevation } : place;
}

/**
 * Take off their mounts the riders whom the rules have unhorsed, or Rideable would carry them on.
 * @param {Scene} scene
 * @param {import("../../types/protocol.js").TokenState[]} states
 */
export async function unseatFallen(scene, states) {
  const fallen = states.flatMap(({ id, badge }) => {
    const token = scene.tokens.get(id);
    return token && isSeated(token) && badgeOf(token)?.mount && !badge?.mount ? token : [];
  });
  if (fallen.length && "Rideable" in game) await game.Rideable?.UnMount(fallen);
}
