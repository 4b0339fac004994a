import { element } from "../dom.mjs";

/** @import * as nodes from "./description.js" */

const WIDTH = 120;
const HEIGHT = 44;

/** @param {nodes.Meter} meter */
export function drawMeter({ label, value, most, text, tone }) {
  const share = most > 0 ? Math.min(1, Math.max(0, value / most)) : 0;
  return element(
    "div",
    { "class": "ev-meter", "data-tone": tone },
    element("span", {}, label),
    element("b", {}, text),
    element("div", { "class": "ev-bar", "aria-hidden": "true" }, element("i", { style: `--share: ${share}` }))
  );
}

/** @param {nodes.Figures} figures */
export function drawFigures({ items }) {
  const figures = items.map(([label, value, tone]) => figure(label, value, tone));
  return element("div", { class: "ev-figures" }, ...figures);
}

/**
 * @param {string} label
 * @param {string | false} value
 * @param {string} tone
 */
const figure = (label, value, tone) => element("span", { "data-tone": tone }, `${label} `, element("b", {}, value));

/** @param {nodes.Shares} shares */
export function drawShares({ parts }) {
  const bars = parts.map(([title, share, tone]) =>
    element("i", { "data-tone": tone, title, "style": `--share: ${share}` }));
  return element("div", { "class": "ev-bar", "aria-hidden": "true" }, ...bars);
}

/**
 * @param {nodes.Chart} chart
 * @param {number} [cursor]  Where to mark the horizontal axis, and read each series.
 */
export function drawChart({ label, series }, cursor) {
  const points = series.flatMap(line => line.points);
  const right = Math.max(...points.map(([x]) => x), 1e-9);
  const top = Math.max(...points.map(([, y]) => y), 1e-9);
  const across = (/** @type {number} */ x) => (x / right * WIDTH).toFixed(1);
  const up = (/** @type {number} */ y) => (HEIGHT - y / top * HEIGHT).toFixed(1);
  const legend = series.map(({ label, points, tone }) =>
    figure(label, cursor !== undefined && points.length > 0 && reading(points, cursor), tone));
  return element(
    "figure",
    { class: "ev-chart" },
    svg(
      "svg",
      { "viewBox": `0 0 ${WIDTH} ${HEIGHT}`, "preserveAspectRatio": "none", "role": "img", "aria-label": label },
      svg("path", { class: "ev-axes", d: `M0 0V${HEIGHT}H${WIDTH}` }),
      ...series.map(({ points, tone }) =>
        svg("polyline", { "data-tone": tone, "points": points.map(([x, y]) => `${across(x)},${up(y)}`).join(" ") })),
      svg("path", { class: "ev-cursor", d: cursor === undefined ? "" : `M${across(cursor)} 0V${HEIGHT}` })
    ),
    element("figcaption", {}, element("span", { "data-tone": "quiet" }, label), ...legend)
  );
}

/** @param {nodes.Diagram} diagram */
export function drawDiagram({ label, width, height, paths, pins }) {
  const drawn = pins.map(({ x, y, text, tone, hint }) => svg(
    "g",
    { "data-tone": tone, "transform": `translate(${x} ${y})` },
    svg("title", {}, hint),
    svg("circle", { r: "8" }),
    svg("text", {}, text)
  ));
  const frame = { width: String(width), height: String(height), viewBox: `0 0 ${width} ${height}`, role: "img" };
  return element(
    "figure",
    { class: "ev-diagram" },
    svg("svg", { ...frame, "aria-label": label }, ...paths.map(d => svg("path", { d })), ...drawn),
    element("figcaption", { "data-tone": "quiet" }, label)
  );
}

/**
 * @param {[number, number][]} points  From left to right.
 * @param {number} x
 */
function reading(points, x) {
  const [x0, y0] = points.filter(([at]) => at <= x).at(-1) ?? points[0];
  const [x1, y1] = points.find(([at]) => at > x) ?? [x0, y0];
  const y = x1 === x0 ? y0 : y0 + (y1 - y0) * (x - x0) / (x1 - x0);
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return y.toLocaleString(document.documentElement.lang || undefined, digits);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Element | string)} children
 */
export function svg(tag, attributes, ...children) {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.append(...children);
  return shape;
}
