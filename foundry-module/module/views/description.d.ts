// Generated from bridge/protocol. Do not edit: run `python -m scripts.protocol_types`.

export type Datum = string | number | boolean | null;

export type Values = Record<string, Datum>;

export type Drafts = Record<string, Values>;

export type Intent = Record<string, unknown>;

export type Tone = "bad" | "good" | "plain" | "quiet" | "strong" | "warning";

export type Layout = "beside" | "card" | "chips" | "choices" | "columns" | "dial" | "fields" | "footer" | "gallery" |
  "histogram" | "row" | "run" | "stack" | "tight" | "tiles";

export type Node = Text | Tag | Meter | Figures | Shares | Chart | Diagram | TextField | Number | Slider | Check |
  Select | Button | Plot | Table | Box | Fold | Tabs | Form;

export interface Box {
  node: "box";
  children: Node[];
  layout?: Layout;
  title?: string;
}

/** Sends `intent` with the values of the form around it. Enter in a field presses the first button of its form. */
export interface Button {
  node: "button";
  id: string;
  label: string;
  intent?: Intent | null;
  note?: string;
  hint?: string;
  primary?: boolean;
  confirm?: string;
  closes?: boolean;
  repeats?: boolean;
  resets?: [string, string][];
  focus?: boolean;
}

/** A small line chart. A cursor follows the slider before it that `follows` names. */
export interface Chart {
  node: "chart";
  label: string;
  series: Series[];
  follows?: string;
}

export interface Check {
  node: "check";
  name: string;
  label: string;
  value?: boolean;
  disabled?: boolean;
}

export interface Curve {
  label: string;
  points: PlotPoint[];
}

/** A captioned drawing with pins on it. `paths` are SVG's, in a frame of `width` by `height` pixels. */
export interface Diagram {
  node: "diagram";
  label: string;
  width: number;
  height: number;
  paths: string[];
  pins: Pin[];
}

/** A line of small figures, each a label, a value and a tone. */
export interface Figures {
  node: "figures";
  items: [string, string, Tone][];
}

/** Its children show on demand. `head` stays in view, beside the control that unfolds them. */
export interface Fold {
  node: "fold";
  id: string;
  title: string;
  children: Node[];
  head?: Node[];
}

/** Changing a field sends `intent`, if there is one. If the form is `live`, it fetches the view again. */
export interface Form {
  node: "form";
  id: string;
  children: Node[];
  live?: boolean;
  sparse?: boolean;
  guarded?: boolean;
  paged?: boolean;
  carried?: Values;
  intent?: Intent | null;
}

export interface Meter {
  node: "meter";
  label: string;
  value: number;
  most: number;
  text: string;
  tone?: Tone;
}

/** Its value is None when it is left empty. */
export interface Number {
  node: "number";
  name: string;
  label: string;
  value?: number | null;
  least?: number | null;
  most?: number | null;
  step?: number;
  placeholder?: string;
  focus?: boolean;
  required?: boolean;
}

/** A disc on a diagram, with a character or two in it. */
export interface Pin {
  x: number;
  y: number;
  text: string;
  tone: Tone;
  hint: string;
}

/** A chart of up to three curves, with axes. A line marks the `limit`, and a star the `chosen` point. */
export interface Plot {
  node: "plot";
  label: string;
  across: string;
  ticks: [number, string][];
  curves: Curve[];
  limit?: number | null;
  chosen?: PlotPoint | null;
}

/** A share of 1 at the count `x`, with its interval. */
export interface PlotPoint {
  x: number;
  y: number;
  low: number;
  high: number;
  hint: string;
}

/** Each option is a value, its label, and a heading ("" for none). */
export interface Select {
  node: "select";
  name: string;
  label: string;
  value: Datum;
  options: [Datum, string, string][];
  disabled?: boolean;
}

export interface Series {
  label: string;
  points: [number, number][];
  tone: Tone;
}

/** A thin bar in parts, each a label, a share of 1 and a tone. */
export interface Shares {
  node: "shares";
  parts: [string, number, Tone][];
}

/** With `rest`, what is left of `most` is shown too. */
export interface Slider {
  node: "slider";
  name: string;
  label: string;
  value: number;
  most: number;
  rest?: string;
  disabled?: boolean;
}

/** A row of one cell spans the columns. */
export interface Table {
  node: "table";
  head: string[];
  rows: Node[][];
}

/** One fold at a time. The one chosen is the draft `id` of the form "tabs", so the others may be sent empty. */
export interface Tabs {
  node: "tabs";
  id: string;
  children: Fold[];
}

/** A short fact in a pill. */
export interface Tag {
  node: "tag";
  text: string;
  tone?: Tone;
}

export interface Text {
  node: "text";
  text: string;
  tone?: Tone;
  hint?: string;
}

/** A line of text. */
export interface TextField {
  node: "entry";
  name: string;
  label: string;
  value?: string;
  focus?: boolean;
  required?: boolean;
}

/** On opening, the keyboard goes to the node that asks for `focus`; with none, to the view if that asks. */
export interface View {
  title: string;
  children: Node[];
  width?: number;
  focus?: boolean;
}
