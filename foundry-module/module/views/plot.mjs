/** A chart of shares against a count. Its curves differ in dash and marker, so that it needs no colour. */
import { element } from "../dom.mjs";
import { svg } from "./figures.mjs";

/** @import * as nodes from "./description.js" */

const [WIDTH, HEIGHT] = [340, 200];
const [LEFT, RIGHT, TOP, BOTTOM] = [42, 334, 10, 166];
const MOST_TICKS = 12;
const APART = 4; // pixels between the curves' markers, so that their intervals do not hide one another
const CURVES = [
  { marker: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", shift: 0 },
  { marker: "M-4-3H4L0 4Z", shift: -APART },
  { marker: "M-4 3H4L0-4Z", shift: APART }
];
const STAR = "M0-9L2.6-3.2 8.6-2.8 4 1.4 5.3 7.3 0 4.2-5.3 7.3-4 1.4-8.6-2.8-2.6-3.2Z";

/** @param {nodes.Plot} plot */
export function drawPlot({ label, across, ticks, curves, limit, chosen }) {
  const counts = curves.flatMap(({ points }) => points).concat(chosen ?? []).map(({ x }) => x);
  const first = counts.length ? Math.min(...counts) : 1;
  const span = Math.max(first, ...counts) - first + 1;
  const left = (/** @type {number} */ x) => LEFT + (x - first + 0.5) / span * (RIGHT - LEFT);
  const top = (/** @type {number} */ y) => BOTTOM - y * (BOTTOM - TOP);
  const rule = (/** @type {number} */ y, /** @type {string} */ look) =>
    svg("path", { class: look, d: `M${LEFT} ${top(y)}H${RIGHT}` });

  /**
   * @param {nodes.PlotPoint} point
   * @param {string} marker
   * @param {number} shift
   */
  const mark = ({ x, y, low, high, hint }, marker, shift) => svg(
    "g",
    {},
    svg("title", {}, hint),
    svg("path", { class: "ev-interval", d: `M${left(x) + shift} ${top(low)}V${top(high)}` }),
    svg("path", { class: "ev-marker", d: marker, transform: `translate(${left(x) + shift} ${top(y)})` })
  );

  const step = Math.ceil(span / MOST_TICKS);
  const numbers = Array.from({ length: Math.ceil(span / step) }, (_, index) => first + index * step);
  const drawn = curves.map(({ points }, index) => {
    const { marker, shift } = CURVES[index];
    const line = svg("polyline", { points: points.map(({ x, y }) => `${left(x) + shift},${top(y)}`).join(" ") });
    return svg("g", { "data-curve": `${index}` }, line, ...points.map(point => mark(point, marker, shift)));
  });
  const picture = svg(
    "svg",
    { "viewBox": `0 0 ${WIDTH} ${HEIGHT}`, "role": "img", "aria-label": label },
    ...ticks.flatMap(([y, text]) => [rule(y, "ev-grid"), caption(LEFT - 5, top(y), text, "end")]),
    ...numbers.map(x => caption(left(x), BOTTOM + 14, `${x}`)),
    caption((LEFT + RIGHT) / 2, HEIGHT - 6, across),
    ...limit ? [rule(limit, "ev-limit")] : [],
    ...drawn,
    ...chosen ? [svg("g", { class: "ev-chosen" }, mark(chosen, STAR, 0))] : []
  );
  const key = element("figcaption", {}, ...curves.map(sample));
  return element("figure", { class: "ev-plot" }, element("b", {}, label), picture, key);
}

/**
 * @param {number} x
 * @param {number} y
 * @param {string} text
 */
const caption = (x, y, text, anchor = "middle") =>
  svg("text", { "x": `${x}`, "y": `${y}`, "text-anchor": anchor }, text);

/**
 * Return a curve's entry in the key.
 * @param {nodes.Curve} curve
 * @param {number} index
 */
function sample({ label }, index) {
  const marker = svg("path", { class: "ev-marker", d: CURVES[index].marker });
  const parts = [svg("polyline", { points: "-15,0 15,0" }), marker];
  return element("span", {}, svg("svg", { "viewBox": "-15 -5 30 10", "data-curve": `${index}` }, ...parts), label);
}
