/** Converts a scene's pixels (y down, rotation 0 south) to and from the daemon's metres (y and facing 0 north). */

/** @import { Place, Wall } from "../../types/protocol.js" */
/** @typedef {Wall["a"]} Point */

/** @type {[RegExp, number, "m" | "ft"][]} Each unit's names, its length in metres, and how to show distances. */
const UNITS = [
  [/^(m|mt|met(er|re|ro)s?|mètres?)$/, 1, "m"],
  [/^(ft|feet|foot|pi|pieds?|['′’])$/, 0.3048, "ft"],
  [/^(yds?|yards?|verges?)$/, 0.9144, "ft"],
  [/^(km|kilom[eè]t(er|re)s?)$/, 1000, "m"],
  [/^(mi|miles?)$/, 1609.344, "ft"]
];
export const DISPOSITIONS = { secret: -2, hostile: -1, neutral: 0, friendly: 1 };
const USUAL_SPACE = 1.5; // metres, for a grid that counts in squares, hexes or nothing
const HIGHEST = 1e6; // metres

/** @param {number} value */
const rounded = value => Math.round(value * 1e4) / 1e4;

export class Scale {
  /** @param {Scene} scene */
  constructor({ grid }) {
    const name = grid.units.trim().toLowerCase().replace(/\.$/, "");
    const [, unit = USUAL_SPACE / grid.distance, units = "m"] = UNITS.find(([names]) => names.test(name)) ?? [];
    this.units = units;
    this.unit = unit;
    this.space = unit * grid.distance;
    this.pixel = this.space / grid.size;
  }

  /**
   * @param {{x: number, y: number}} pixels
   * @returns {Point}
   */
  point({ x, y }) {
    return [rounded(x * this.pixel), rounded(-y * this.pixel)];
  }

  /** @param {number} distance  In the scene's units */
  length(distance) {
    return rounded(distance * this.unit);
  }

  /**
   * Return a token's place, from its source: the document's own fields lag during an animation.
   * @param {TokenDocument} token
   * @returns {Required<Place>}
   */
  place(token) {
    const { rotation, elevation, width } = token._source;
    const [x, y] = this.point(token.getCenterPoint(token._source));
    const facing = rounded((rotation + 180) % 360);
    const level = game.release.generation < 14 ? "" : token._source.level ?? "";
    // A player can type any height, and one past the daemon's limit would have the whole scene refused.
    const height = Math.max(-HIGHEST, Math.min(HIGHEST, this.length(elevation)));
    return { x, y, facing, elevation: height, size: rounded(width * this.space), level };
  }

  /**
   * The changes that put a token at a place.
   * @param {TokenDocument} token
   * @param {Place} place
   * @param {number | null} [size]  Its width and height in metres, if they are to change
   */
  position(token, { x = 0, y = 0, facing = 0, elevation = 0, level }, size) {
    const spaces = size && Math.round(size / this.space * 100) / 100;
    const extent = spaces ? { width: spaces, height: spaces } : {};
    const source = { ...token._source, ...extent };
    const centre = token.getCenterPoint(source);
    return {
      ...extent,
      ...level && { level },
      x: Math.round(source.x + x / this.pixel - centre.x),
      y: Math.round(source.y - y / this.pixel - centre.y),
      rotation: (facing % 360 + 540) % 360,
      elevation: Math.round(elevation / this.unit * 100) / 100
    };
  }
}

/**
 * The combat that is a scene's clock. One made in the tracker may name no scene, but its combatants do.
 * @param {Scene} scene
 */
export function combatOf(scene) {
  const combats = game.combats.filter(combat => (
    combat.scene === scene || combat.combatants.some(({ sceneId }) => sceneId === scene.id)
  ));
  const started = combats.filter(combat => combat.started);
  return started.find(combat => combat.active) ?? started[0] ?? combats.find(combat => combat.active) ?? combats[0];
}

/**
 * Return the south-western and north-eastern corners of a scene's picture, without its padding.
 * @param {Scene} scene
 * @param {Scale} scale
 * @returns {[Point, Point]}
 */
export function extentOf({ dimensions: { sceneX: x, sceneY: y, sceneWidth, sceneHeight } }, scale) {
  return [scale.point({ x, y: y + sceneHeight }), scale.point({ x: x + sceneWidth, y })];
}
