/** Paints the daemon's shapes. Lines and words keep their size on the screen, whatever the zoom. */
import { INK, TONES } from "./palette.mjs";

/** @import { MapArc, MapLabel, MapMark, MapRing, Shape } from "../../types/protocol.js" */
/** @typedef {[number, number]} Point */

// In pixels of the screen.
const WIDTHS = { solid: 2, dashed: 2, dotted: 2, thick: 5 };
const DASHES = { solid: null, thick: null, dashed: [9, 6], dotted: [2.5, 6] };
const [EDGE, FONT, LINE_HEIGHT] = [2, 13, 16];

const MOST_DASHES = 800; // to a line: a longer one has longer dashes
const DEGREES_A_SIDE = 2;
const SHADE = 0.16;

/**
 * @param {Point} at
 * @param {number} bearing
 * @param {number} metres
 * @returns {Point}
 */
function towards([x, y], bearing, metres) {
  const turn = bearing * Math.PI / 180;
  return [x + metres * Math.sin(turn), y + metres * Math.cos(turn)];
}

/**
 * @param {MapRing | MapArc} shape
 * @param {number} radius
 */
function curve(shape, radius) {
  const { start, sweep } = shape.shape === "arc" ? shape : { start: 0, sweep: 360 };
  const sides = Math.max(1, Math.ceil(sweep / DEGREES_A_SIDE));
  return Array.from({ length: sides + 1 }, (_, side) => towards(shape.at, start + sweep * side / sides, radius));
}

/** @param {MapMark} mark */
function sign({ at, radius, sign }) {
  const bearings = sign === "cross" ? [[45, 225], [135, 315]] : [[0, 90, 180, 270, 0]];
  return bearings.map(line => line.map(bearing => towards(at, bearing, radius)));
}

/**
 * Cut a line into dashes.
 * @param {Point[]} points
 * @param {number[]} pattern  The lengths of a dash and of a gap
 * @returns {Point[][]}
 */
function dashes(points, [dash, gap]) {
  const lengths = points.slice(1).map(([x, y], index) => Math.hypot(x - points[index][0], y - points[index][1]));
  const whole = lengths.reduce((sum, length) => sum + length, 0);
  const period = Math.max(dash + gap, whole / MOST_DASHES);
  let [leg, behind] = [0, 0];

  /**
   * @param {number} along  Never less than at the last call
   * @returns {Point}
   */
  function pointAt(along) {
    while (leg < lengths.length - 1 && along > behind + lengths[leg]) behind += lengths[leg++];
    const [[x, y], [toX, toY]] = [points[leg], points[leg + 1]];
    const share = Math.min(1, (along - behind) / (lengths[leg] || 1));
    return [x + (toX - x) * share, y + (toY - y) * share];
  }

  return Array.from({ length: Math.ceil(whole / period) }, (_, index) => (
    [pointAt(index * period), pointAt((index + dash / (dash + gap)) * period)]
  ));
}

export default class Painter {
  /** @type {{x: number, y: number, width: number}[]} The middle of each label so far. */
  #labels = [];
  #graphics;
  #metre;
  #dot;

  /**
   * @param {Graphics} graphics
   * @param {number} metre  Its length in pixels of the scene
   * @param {number} zoom
   */
  constructor(graphics, metre, zoom) {
    this.#graphics = graphics;
    this.#metre = metre;
    this.#dot = 1 / zoom;
  }

  /** @param {Shape} shape */
  paint(shape) {
    switch (shape.shape) {
      case "ring":
      case "arc":
        if (shape.depth) this.#shade(shape);
        return this.#stroke(shape, [curve(shape, shape.radius)]);
      case "line":
        return this.#stroke(shape, [shape.points]);
      case "mark":
        return this.#stroke(shape, sign(shape));
      case "label":
        return this.#write(shape);
    }
  }

  /**
   * @param {Point} point
   * @returns {Point}
   */
  #pixels = ([x, y]) => [x * this.#metre, -y * this.#metre];

  /** @param {MapRing | MapArc} shape */
  #shade(shape) {
    const outline = [...curve(shape, shape.radius), ...curve(shape, shape.radius - shape.depth).reverse()];
    this.#graphics.lineStyle(0, INK).beginFill(TONES[shape.tone], SHADE);
    this.#graphics.drawPolygon(outline.flatMap(this.#pixels)).endFill();
  }

  /**
   * @param {Shape} shape
   * @param {Point[][]} lines
   */
  #stroke({ tone, stroke }, lines) {
    const pattern = DASHES[stroke]?.map(length => length * this.#dot);
    const parts = lines.map(line => line.map(this.#pixels)).flatMap(line => pattern ? dashes(line, pattern) : [line]);
    const width = WIDTHS[stroke] * (tone === "quiet" ? 0.7 : 1);
    for (const [dots, colour, alpha] of [[width + EDGE, INK, 0.7], [width, TONES[tone], 1]]) {
      this.#graphics.lineStyle(dots * this.#dot, colour, alpha);
      for (const [first, ...rest] of parts) {
        this.#graphics.moveTo(...first);
        for (const point of rest) this.#graphics.lineTo(...point);
      }
    }
  }

  /** @param {MapLabel} label */
  #write({ at, text, side, tone }) {
    const fontWeight = tone === "quiet" ? "normal" : "bold";
    const style = { fontSize: FONT, fontWeight, fill: TONES[tone], stroke: INK, strokeThickness: 4, lineJoin: "round" };
    const words = new PIXI.Text(text, style);
    words.resolution = 2;
    words.anchor.set(0.5, 0.5);
    words.scale.set(this.#dot);
    const step = LINE_HEIGHT * this.#dot * (side === "above" ? -1 : 1);
    const [x, edge] = this.#pixels(at);
    const box = { x, y: edge + step / 2, width: words.width };
    const overlaps = /** @param {typeof box} other */ other => (
      Math.abs(other.x - x) < (other.width + box.width) / 2 && Math.abs(other.y - box.y) < Math.abs(step) * 0.99
    );
    while (this.#labels.some(overlaps)) box.y += step / 4;
    this.#labels.push(box);
    this.#graphics.addChild(Object.assign(words, { x, y: box.y }));
  }
}
