/** Enough of PIXI 7's Graphics, Sprite and Text to draw on a token or on the map, as SVG. */
import { svg } from "./dom.mjs";
import { required } from "./objects.mjs";
import { fault, strictClass } from "./strict.mjs";

/**
 * @param {number} value
 * @param {number} alpha
 */
const colour = (value, alpha) => Number.isInteger(value)
  ? `rgb(${value >> 16} ${(value >> 8) & 255} ${value & 255} / ${alpha})`
  : fault(`The colour ${value} is not a number`);

/** @type {WeakMap<Graphics, [string, Json][]>} */
const shapes = new WeakMap();

/** For each Graphics on a token or on the map, what shows it anew. */
export const repainters = new WeakMap();

/** @param {string} href */
export const loadTexture = async href => (await fetch(href)).ok ? { href } : null;

export class Sprite {
  x = 0;
  y = 0;
  width = 0;
  height = 0;
  texture;

  /** @param {{href: string} | null} texture */
  constructor(texture) { this.texture = texture; }
  destroy() { this.texture = null; }
}
strictClass(Sprite);

const ruler = required(document.createElement("canvas").getContext("2d"));

export class Text extends Sprite {
  text;
  style;
  resolution = 1;
  anchor = { x: 0, y: 0, set(x = 0, y = 0) { Object.assign(this, { x, y }); } };
  scale = { x: 1, set: (/** @type {number} */ factor) => this.#resize(factor) };

  /**
   * @param {string} text
   * @param {{fontSize: number, fontWeight: string, fill: number, stroke: number, strokeThickness: number}} style
   */
  constructor(text, style) {
    super(null);
    this.text = text;
    this.style = style;
    this.#resize(1);
  }

  /** @param {number} factor */
  #resize(factor) {
    const { fontWeight, fontSize, strokeThickness } = this.style;
    ruler.font = `${fontWeight} ${fontSize}px Arial`;
    this.scale.x = factor;
    this.width = (ruler.measureText(this.text).width + strokeThickness) * factor;
    this.height = fontSize * 1.2 * factor;
  }
}

/** @param {Text} given */
export const textToSVG = ({ text, x, y, width, height, anchor, scale, style }) => svg("text", {
  "x": x + width * (0.5 - anchor.x),
  "y": y + height * (0.8 - anchor.y),
  "text-anchor": "middle",
  "paint-order": "stroke",
  "font-family": "Arial",
  "font-size": style.fontSize * scale.x,
  "font-weight": style.fontWeight,
  "fill": colour(style.fill, 1),
  "stroke": colour(style.stroke, 1),
  "stroke-linejoin": "round",
  "stroke-width": style.strokeThickness * scale.x
}, text);

/** @param {Sprite} sprite */
const spriteToSVG = ({ texture, ...box }) => svg("image", { ...texture, ...box });

export class Graphics {
  destroyed = false;
  eventMode = "auto";
  zIndex = 0;

  /** @type {Sprite[]} */
  children = [];
  #style = {};

  constructor() { this.clear(); }

  clear() {
    shapes.set(this, []);
    repainters.get(this)?.();
    return this.#restyle({ fill: "none", stroke: "none" });
  }

  /** @param {number} fill */
  beginFill(fill, alpha = 1) { return this.#restyle({ fill: colour(fill, alpha) }); }
  endFill() { return this.#restyle({ fill: "none" }); }

  /** @param {number} width */
  lineStyle(width, rgb = 0, a = 1) { return this.#restyle({ "stroke-width": width, "stroke": colour(rgb, a) }); }

  /**
   * @param {number} cx
   * @param {number} cy
   * @param {number} r
   */
  drawCircle(cx, cy, r) { return this.#draw("circle", { cx, cy, r }); }

  /** @param {...(number | number[])} coordinates */
  drawPolygon(...coordinates) { return this.#draw("polygon", { points: coordinates.flat() }); }

  /** @param {...number} point */
  moveTo(...point) { return this.#draw("polyline", { points: point }); }

  /** @param {...number} point */
  lineTo(...point) {
    const [tag, line] = required(shapes.get(this)).at(-1) ?? [];
    if (tag !== "polyline" || !point.every(Number.isFinite)) fault(`No line goes to ${point}`);
    line?.points.push(...point);
    return this;
  }

  destroy() {
    this.destroyed = true;
    repainters.get(this)?.();
  }

  removeChildren() { return this.children.splice(0); }

  /** @param {Sprite} sprite */
  addChild(sprite) {
    if (this.destroyed) fault("These Graphics were destroyed with their token");
    this.children.push(sprite);
    repainters.get(this)?.();
    return sprite;
  }

  /** @param {Record<string, string | number>} style */
  #restyle(style) {
    Object.assign(this.#style, style);
    return this;
  }

  /**
   * @param {string} tag
   * @param {object} attributes
   */
  #draw(tag, attributes) {
    if (this.destroyed) fault("These Graphics were destroyed with their token");
    required(shapes.get(this)).push([tag, { ...attributes, ...this.#style }]);
    return this;
  }
}
strictClass(Graphics);

/** @param {Graphics} graphics */
export const toSVG = graphics => !graphics.destroyed && svg(
  "g",
  {},
  ...required(shapes.get(graphics)).map(each => svg(...each)),
  ...graphics.children.map(child => child instanceof Text ? textToSVG(child) : spriteToSVG(child))
);
