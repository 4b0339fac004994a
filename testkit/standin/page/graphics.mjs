/** Enough of PIXI 7's Graphics, Sprite and Text to draw a mark on a token, as SVG. */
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

/** For each Graphics on a token, what shows it anew. */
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

/** Drawn as if anchored at its bottom right. */
export class Text extends Sprite {
  text;
  style;
  anchor = { set: (/** @type {number[]} */ ...at) => String(at) === "1,1" || fault(`The anchor ${at} is not drawn`) };

  /**
   * @param {string} text
   * @param {{fontSize: number, fontWeight: string, fill: number, stroke: number, strokeThickness: number}} style
   */
  constructor(text, style) {
    super(null);
    this.text = text;
    this.style = style;
  }
}

/** @param {Text} given */
const textToSVG = ({ text, x, y, style }) => svg("text", {
  "x": x,
  "y": y - style.fontSize / 5,
  "text-anchor": "end",
  "paint-order": "stroke",
  "font-size": style.fontSize,
  "font-weight": style.fontWeight,
  "fill": colour(style.fill, 1),
  "stroke": colour(style.stroke, 1),
  "stroke-width": style.strokeThickness
}, text);

/** @param {Sprite} sprite */
const spriteToSVG = ({ texture, ...box }) => svg("image", { ...texture, ...box });

export class Graphics {
  destroyed = false;

  /** @type {Sprite[]} */
  children = [];
  #style = {};

  constructor() { this.clear(); }

  clear() {
    shapes.set(this, []);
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
  destroy() { this.destroyed = true; }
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
