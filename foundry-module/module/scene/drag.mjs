/** Measures a drag: the way that it took, the terrain along it, and the grid on which it may be cut short. */

/** @import { Grid } from "../../types/protocol.js" */
/** @import { Point, Scale } from "./measure.mjs" */
/** @typedef {{to: Point, terrain: number}} Leg */

// Any other way (a macro, a paste, the token's own form) lets a GM simply put the token there.
const WALKED = ["dragging", "keyboard"];
const [EASIEST, HARDEST] = [0.1, 1000];

/** @type {(Grid["shape"] | null)[]} By Foundry's number for a type of grid. */
const SHAPES = [null, "square", "hex_rows", "hex_rows", "hex_columns", "hex_columns"];

/** @param {Waypoint} [waypoint] */
const terrainAt = waypoint => Math.min(Math.max(waypoint?.terrain?.difficulty ?? 1, EASIEST), HARDEST);

/**
 * Whether a GM means a move to be played by the rules: not with Unconstrained Movement, nor as a displacement.
 * @param {Movement} movement
 */
export function isWalked({ method, passed, constrainOptions }) {
  const displaced = passed.waypoints.some(({ action }) => action === "displace");
  return WALKED.includes(method) && !constrainOptions?.ignoreWalls && !displaced;
}

/**
 * The legs of a drag: one to each turning, and one to each change of terrain.
 * @param {TokenDocument} token
 * @param {Waypoint[]} waypoints
 * @param {Scale} scale
 * @returns {Leg[]}
 */
export function legsOf(token, waypoints, scale) {
  return waypoints
    .filter((waypoint, index) => !waypoint.intermediate || terrainAt(waypoint) !== terrainAt(waypoints[index + 1]))
    .map(waypoint => ({ to: scale.point(token.getCenterPoint(waypoint)), terrain: terrainAt(waypoint) }));
}

/**
 * A drag as a token's facts tell it. Open ground goes without saying.
 * @param {Leg[]} [legs]
 */
export function factsOf(legs) {
  const rough = legs?.some(({ terrain }) => terrain !== 1);
  return { path: legs?.map(({ to }) => to), terrain: rough ? legs?.map(({ terrain }) => terrain) : undefined };
}

/**
 * @param {Scene} scene
 * @param {Scale} scale
 * @returns {Grid | null}
 */
export function gridOf({ grid }, { space }) {
  const shape = SHAPES[grid.type];
  return shape ? { shape, size: space } : null;
}
