import { request } from "../link/requests.mjs";
import { Scale } from "../scene/measure.mjs";
import Painter from "./painter.mjs";

/** @import { Intent, Shape } from "../../types/protocol.js" */

const PAUSE = 200; // ms from an answer to the next request: a player is allowed 20 a second in all
const ABOVE_TOKENS = 900;

/** @param {string} id */
export function isShown(id) {
  const token = canvas.tokens.get(id);
  return Boolean(token?.visible && !token.document.isSecret);
}

/** Return new graphics on the map, which let clicks through. */
export function addGraphics() {
  const graphics = canvas.interface.addChild(new PIXI.Graphics());
  return Object.assign(graphics, { eventMode: "none", zIndex: ABOVE_TOKENS });
}

/** A layer of the map that shows the daemon's answer to one question, and never the answer to an earlier one. */
export default class ShapeLayer {
  /** @type {Intent | null} */
  #intent = null;

  /** @type {Shape[]} */
  #shapes = [];

  /** @type {Graphics | null} */
  #graphics = null;
  #question = "";
  #version = 0;
  #asking = false;
  #wordless = false;
  #look = "";

  /**
   * Show the answer to this intent, or nothing.
   * @param {Intent | null} intent
   * @param {object} [options]
   * @param {unknown} [options.about]  Anything else whose change makes the answer wrong at once
   * @param {boolean} [options.wordless]  Leave out its labels, to make room for another layer's
   */
  show(intent, { about, wordless = false } = {}) {
    this.#wordless = wordless;
    const question = JSON.stringify([intent, about, canvas.scene?.id]);
    if (question !== this.#question) {
      [this.#question, this.#intent, this.#shapes] = [question, intent, []];
      this.refresh();
    }
    this.#paint();
  }

  /**
   * Show shapes that came with another answer, such as a window's.
   * @param {Shape[]} [shapes]  With none, it paints the same ones at the present zoom
   */
  draw(shapes) {
    if (shapes) [this.#shapes, this.#look] = [shapes, ""];
    this.#paint();
  }

  /** Ask again, since the fight has changed. */
  async refresh() {
    this.#version++;
    if (this.#asking) return;
    this.#asking = true;
    for (let asked; this.#intent && asked !== this.#version;) {
      asked = this.#version;
      // The windows and the connection's light tell of a failure. The map only goes blank.
      const reply = await request(canvas.scene?.id, this.#intent).catch(() => null);
      if (asked === this.#version) {
        [this.#shapes, this.#look] = [reply?.shapes ?? [], ""];
        this.#paint();
      }
      await new Promise(resolve => setTimeout(resolve, PAUSE));
    }
    this.#asking = false;
  }

  #paint() {
    if (!canvas.ready || !canvas.scene) return;
    const shown = this.#shapes.map(({ shape, tokens }) => (
      tokens.every(isShown) && !(this.#wordless && shape === "label")
    ));
    const zoom = canvas.stage.scale.x;
    // This runs on every frame of an animation.
    const look = [zoom, ...shown].join();
    if (look === this.#look) return;
    this.#look = look;
    if (!this.#graphics || this.#graphics.destroyed) {
      if (!shown.length) return;
      this.#graphics = addGraphics();
    }
    for (const label of this.#graphics.clear().removeChildren()) label.destroy();
    const painter = new Painter(this.#graphics, 1 / new Scale(canvas.scene).pixel, zoom);
    for (const [index, shape] of this.#shapes.entries()) if (shown[index]) painter.paint(shape);
  }
}
