/** `canvas.interface`: what is drawn over the whole map, and the text that floats up from it. */
import { standIn, svg } from "./dom.mjs";
import { repainters, Text, textToSVG, toSVG } from "./graphics.mjs";
import { checkOptions, strict } from "./strict.mjs";

/** @import { Graphics } from "./graphics.mjs" */

const drawings = svg("svg", { class: "drawings" });
const floating = svg("svg", { class: "floating" });

/** @type {Graphics[]} */
const children = [];
let due = false;

function repaint() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    drawings.replaceChildren(...children.map(toSVG).filter(each => each !== false));
  });
}

/** Destroy all that was drawn, as a change of scene does, and return the empty layers. */
export function clearInterface() {
  for (const child of children.splice(0)) child.destroy();
  floating.replaceChildren();
  return [drawings, floating];
}

export const canvasInterface = strict("canvas.interface", {
  /** @param {Graphics} child */
  addChild(child) {
    children.push(child);
    repainters.set(child, repaint);
    repaint();
    return child;
  },

  /**
   * @param {{x: number, y: number}} origin
   * @param {string} content
   * @param {Omit<Text["style"], "fontWeight">} style
   */
  async createScrollingText({ x, y }, content, style) {
    checkOptions("createScrollingText", style, "anchor fontSize fill stroke strokeThickness");
    standIn.floated.push(content);
    const text = Object.assign(new Text(content, { ...style, fontWeight: "bold" }), { x, y });
    text.anchor.set(0.5, 1);
    const element = floating.appendChild(textToSVG(text));
    element.animate({ translate: ["0 0", "0 -120px"], opacity: [1, 1, 0] }, 2000).onfinish = () => element.remove();
  }
});
