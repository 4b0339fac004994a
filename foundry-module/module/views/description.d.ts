/** The daemon's description of a window (bridge/views/description.py). Defaults are left out of its JSON. */

export type Datum = string | number | boolean | null;
export type Values = Record<string, Datum>;
export type Drafts = Record<string, Values>;
export type Intent = Record<string, any>;
export type Tone = "plain" | "quiet" | "strong" | "good" | "warning" | "bad";

interface Field { name: string; label: string }

export interface Nodes {
  text: { text: string; tone?: Tone; hint?: string };
  tag: { text: string; tone?: Tone };
  meter: { label: string; value: number; most: number; text: string; tone?: Tone };
  figures: { items: [string, string, Tone][] };
  shares: { parts: [string, number, Tone][] };
  chart: { label: string; series: { label: string; points: [number, number][]; tone: Tone }[]; follows?: string };
  entry: Field & { value?: string; focus?: boolean; required?: boolean };
  number: Field & {
    value?: number; least?: number; most?: number; step?: number; placeholder?: string; focus?: boolean;
    required?: boolean;
  };
  slider: Field & { value: number; most: number; rest?: string; disabled?: boolean };
  check: Field & { value?: boolean };
  select: Field & { value: Datum; options: [Datum, string, string][]; disabled?: boolean };
  button: {
    id: string; label: string; intent?: Intent; note?: string; hint?: string; confirm?: string;
    primary?: boolean; closes?: boolean; repeats?: boolean; focus?: boolean;
  };
  table: { head: string[]; rows: Node[][] };
  box: { children: Node[]; layout?: string; title?: string };
  fold: { id: string; title: string; children: Node[]; head?: Node[] };
  tabs: { id: string; children: Nodes["fold"][] };
  form: { id: string; children: Node[]; live?: boolean; sparse?: boolean; intent?: Intent };
}

export type Node = { [Kind in keyof Nodes]: Nodes[Kind] & { node: Kind } }[keyof Nodes];
export interface View { title: string; children: Node[]; width?: number; focus?: boolean }
