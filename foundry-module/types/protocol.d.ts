/** The messages of docs/protocol.md, as far as the module reads them. */
import type { View } from "../module/views/description.js";

export type Point = [number, number];
export type Intent = Record<string, unknown>;

export interface Place { x?: number; y?: number; facing?: number; elevation?: number; size?: number }
export interface Status { id: string; name: string; img: string }
export interface Look extends Intent { name: string; token?: string | null; target?: string | null; tokens?: string[] }

export interface Facts {
  scene: string;
  full: boolean;
  tokens: { id: string; hidden: boolean; place: Place; path?: Point[]; values: Record<string, unknown> }[];
  gone: string[];
  walls: { a: Point; b: Point; opaque: boolean; solid: boolean }[] | null;
  units: "m" | "ft";
  combat: string | null;
  round: number;
}

export interface Badge {
  band: string;
  label: string;
  hits: [number, number] | null;
  mount: string | null;
  rider: string | null;
}

export interface Write { path: string; from: unknown; to: unknown }

export interface TokenState {
  id: string;
  badge: Badge | null;
  statuses: string[];
  initiative: number | null;
  defeated: boolean;
  place: Place | null;
  hidden: boolean | null;
  writes: Write[];
}

export interface Button { id: string; label: string; users: string[]; stale: boolean }

export interface Card {
  id: string;
  html: string;
  speaker: string | null;
  buttons: Button[];
  dice: { sides: number; value: number }[];
}

export interface Delivery {
  mark: string;
  scene: string | null;
  tokens: TokenState[];
  round: number | null;
  cards: Card[];
  revisions: { id: string; struck: boolean; buttons: Button[] }[];
}

/** "failed" is the module's own, for a request on which the daemon gave no ruling. */
export interface Reply {
  status: "done" | "refused" | "waiting" | "unknown" | "failed";
  text: string;
  rule: string;
  view: View | null;
  open: Look | null;
}

export interface Welcome {
  type: "welcome";
  version: string;
  statuses: Status[];
  paths: string[];
  item_types: string[];
  item_fields: string[];
  pending: number;
}

export interface Failure { type: "error"; code: string; text: string }

export type Inbound =
  | Welcome
  | Failure
  | { type: "paired"; token: string }
  | { type: "standby"; writer: string }
  | { type: "elected" }
  | { type: "mismatch"; title: string; text: string; choices: { choice: string; label: string }[] }
  | { type: "show"; scene: string; users: string[]; gms: boolean; text: string; open: Look | null }
  | ({ type: "delivery" } & Delivery)
  | ({ type: "reply" } & Reply);
