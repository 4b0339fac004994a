/** Measures a scene's walls and floors, and counts the changes to them so that they are measured only after one. */

/** @import { Floor, Wall } from "../../types/protocol.js" */
/** @import { Scale } from "./measure.mjs" */

const SIGHT = { none: 0, limited: 10, proximity: 30, distance: 40 };

/** @type {Wall["blocks_from"][]} By a wall's `dir`. */
const BLOCKS_FROM = ["both", "left", "right"];

/** The hooks after which some scene's walls or floors may differ. A floor is a region with a behaviour. */
export const WALL_HOOKS = ["Wall", "Region", "RegionBehavior"].flatMap(kind => (
  ["create", "update", "delete"].map(verb => verb + kind)
));

let changes = 0;

export function onWallChange() {
  changes += 1;
}

/**
 * A value that stays the same for as long as measuring the walls and floors again would give the same.
 * @param {Scale} scale
 */
export const wallsStamp = scale => [changes, scale.pixel, scale.unit].join();

/**
 * The walls that stop a blow or a glance. What is usual is left out of each, to keep a town's message small.
 * @param {Scene} scene
 * @param {Scale} scale
 * @returns {Wall[]}
 */
export function wallsOf(scene, scale) {
  return scene.walls
    .filter(wall => (wall.sight || wall.move) && !(wall.door && wall.ds === CONST.WALL_DOOR_STATES.OPEN))
    .map((wall) => {
      const { c, sight, move, dir } = wall;
      const threshold = scale.length(wall.threshold.sight ?? 0);
      return {
        a: scale.point({ x: c[0], y: c[1] }),
        b: scale.point({ x: c[2], y: c[3] }),
        ...sight === SIGHT.none && { opaque: false },
        ...!move && { solid: false },
        ...sight === SIGHT.limited && { terrain: true },
        ...sight === SIGHT.proximity && threshold > 0 && { clear_within: threshold },
        ...sight === SIGHT.distance && threshold > 0 && { clear_beyond: threshold },
        ...dir > 0 && { blocks_from: BLOCKS_FROM[dir] },
        ...game.release.generation >= 14 && wall.levels.size > 0 && { levels: [...wall.levels] }
      };
    });
}

/**
 * Version 14's surfaces that stop a glance or a body. One that stops both is told twice.
 * @param {Scene} scene
 * @param {Scale} scale
 * @returns {Floor[]}
 */
export function floorsOf(scene, scale) {
  if (game.release.generation < 14) return [];
  return ["sight", "move"].flatMap(type => (
    scene.getSurfaces({ type }).filter(({ elevation }) => Number.isFinite(elevation)).map(({ elevation, region }) => ({
      elevation: scale.length(elevation),
      outlines: region.polygons.map(({ points }) => (
        points.flatMap((x, index) => index % 2 ? [] : [scale.point({ x, y: points[index + 1] })])
      )),
      opaque: type === "sight",
      solid: type === "move"
    }))
  ));
}
