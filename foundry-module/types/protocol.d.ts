// Generated from bridge/protocol. Do not edit: run `python -m scripts.protocol_types`.

import type { View } from "../module/views/description.js";

export type ProtocolVersion = 1;

export type PracticeScene = "EstocPractice000";

export type Remedy = "afresh" | "keep" | "rewind" | "update";

export type Intent = Sync | Look | Act | Group | Press | Answer | Cancel | Undo | Redo | Equip | Correct | Reread |
  Forget | Simulate | Export | Tracker | Overlay | UseTool | TurnDial | StopJob | SaveTool | DeleteTool | PlayNpcs |
  GiveOrders | BeginPractice | EndPractice | SwitchRules | BackUp | Restore | Examine | CopyReport | Upload |
  UploadPiece | ImportStep | RemoveTables | SettleDoubt | ExportRoster;

export type Shape = MapRing | MapArc | MapLine | MapMark | MapLabel;

export type Inbound = Pair | Hello | TakeOver | Settle | Request | Recall;

export type Outbound = Error | Paired | Standby | Elected | Mismatch | Welcome | Delivery | Reply | Show;

/** `action` is a scenario's step, with tokens' ids for fighters. */
export interface Act {
  type: "act";
  action: Record<string, unknown>;
}

export interface Answer {
  type: "answer";
  question: string;
  answer?: number | boolean | string | null;
}

/** The user who last changed an aspect of a token. `change` counts up, so that one made again is news. */
export interface Author {
  id: string;
  gm?: boolean;
  name?: string;
  change?: number;
}

/** The GM's: make a backup, beside the others in the data folder. */
export interface BackUp {
  type: "back_up";
}

/** What anyone may know of a fighter. `hits` is what is left and the most, or None if that is a secret. */
export interface Badge {
  band: "down" | "grave" | "grazed" | "hurt" | "unhurt" | "wounded";
  label: string;
  hits: [number, number] | null;
  mount: string | null;
  rider: string | null;
  number: number | null;
  translations: Record<string, string>;
}

/** The GM's: describe the practice scene, for the module to make. */
export interface BeginPractice {
  type: "begin_practice";
}

export interface Cancel {
  type: "cancel";
  question: string;
}

/** For GMs and these `users`. */
export interface ChatButton {
  id: string;
  label: string;
  users: string[];
  stale: boolean;
}

export interface ChatMessage {
  id: string;
  html: string;
  speaker: string | null;
  buttons: ChatButton[];
  dice: Die[];
  floats: FloatingText[];
}

/** The GM's: what those checks found, for the clipboard. */
export interface CopyReport {
  type: "copy_report";
}

/** The GM's word on what actors' items become. The form's values are by item: "" is nothing, None forgets. */
export interface Correct {
  type: "correct";
}

export interface DeleteTool {
  type: "delete_tool";
  name: string;
}

export interface Delivery {
  type: "delivery";
  seq: number;
  mark: string;
  scene: string | null;
  tokens: TokenState[];
  round: number | null;
  cards: ChatMessage[];
  revisions: Revision[];
  fight_round: number | null;
  turn: string | null;
}

export interface Die {
  sides: number;
  value: number;
}

/** A file for the sender's browser to save. */
export interface Download {
  name: string;
  content: string;
}

export interface Elected {
  type: "elected";
}

/** The GM's: forget all that is stored of the practice scene, which the module has deleted. */
export interface EndPractice {
  type: "end_practice";
}

/** Give tokens a sheet: the preset's, else the one they have, with the fields of `sheet` laid over it. */
export interface Equip {
  type: "equip";
  tokens: string[];
  preset?: string | null;
  sheet?: Record<string, unknown>;
  side?: string | null;
}

/** `id` and `user` name the request that failed, if that much could be read. */
export interface Error {
  type: "error";
  code: "bad_code" | "bad_token" | "behind" | "internal" | "malformed" | "no_facts" | "out_of_order" | "reused_id" |
    "storage" | "too_many" | "version";
  text: string;
  field: string | null;
  id: string | null;
  user: string | null;
}

/** The GM's: run the checks of `estoc doctor`. */
export interface Examine {
  type: "examine";
}

/** A fight's chronicle, to keep. The `whole` one is the GM's, and goes only to a file. `subject` is a report's. */
export interface Export {
  type: "export";
  to: "file" | "journal";
  whole?: boolean;
  subject?: string | null;
}

/** The GM's: make a roster with the form's options, or `download` the one that was made. */
export interface ExportRoster {
  type: "export_roster";
  download?: boolean;
}

/** Unless `full`, only the tokens and walls that differ from those last sent on this connection. */
export interface Facts {
  scene: string;
  full?: boolean;
  tokens?: Token[];
  gone?: string[];
  walls?: Wall[] | null;
  floors?: Floor[];
  grid?: Grid | null;
  extent?: [[number, number], [number, number]] | null;
  units?: "ft" | "m";
  combat?: string | null;
  round?: number;
  round_author?: Sender | null;
  turns?: string[] | null;
  turn?: string | null;
}

/** Words that rise from a token and fade. */
export interface FloatingText {
  token: string;
  text: string;
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
}

/** A floor, ceiling or roof. An outline within another is a hole in it. */
export interface Floor {
  elevation: number;
  outlines: [number, number][][];
  opaque?: boolean;
  solid?: boolean;
}

/** The GM's: forget the correction made at this spot of a table. */
export interface Forget {
  type: "forget";
  spot: Spot;
}

/** The GM's: change these `orders` of some tokens, or of a side. A form names each value `ORDER.token.ID`. */
export interface GiveOrders {
  type: "give_orders";
  tokens?: string[];
  side?: string | null;
  orders?: Record<string, string | number | boolean | null>;
}

/** `size` is the distance between the centres of two spaces that share a side. */
export interface Grid {
  shape: "hex_columns" | "hex_rows" | "square";
  size: number;
}

/** The GM's: these actions in order. A refused one is skipped, and one undo takes back the others. */
export interface Group {
  type: "group";
  actions: Record<string, unknown>[];
}

export interface Hello {
  type: "hello";
  protocol: number;
  version: string;
  token: string;
  world: string;
  mark?: string;
  language?: string;
  system?: string;
  system_version?: string;
  hits_path?: string;
  user?: string;
}

/** The GM's: read the upload of this `id` again with the form's options, import it as shown, or drop it. */
export interface ImportStep {
  type: "import_step";
  what: "roster" | "tables";
  id: string;
  step: "drop" | "import" | "read";
}

export interface Item {
  id: string;
  type: string;
  name: string;
  system?: Record<string, unknown>;
}

/** A text for the sender's tab to keep: a journal entry's HTML, a file's Markdown, or the clipboard's text. */
export interface Keepsake {
  to: "clipboard" | "file" | "journal";
  title: string;
  text: string;
}

export interface Labelled {
  choice: string;
  label: string;
}

/** The actor that a token shows, by its uuid, and whether it is `linked` to it. */
export interface Link {
  actor: string | null;
  linked: boolean;
}

/** A window. `state` is what its user has changed in its forms and not yet sent. */
export interface Look {
  type: "view";
  name: string;
  token?: string | null;
  target?: string | null;
  tokens?: string[];
  subject?: string | null;
  state?: Record<string, Record<string, string | number | boolean | null>>;
  at?: [number, number] | null;
  picks_point?: boolean;
}

/** The part of a ring that runs clockwise from the bearing `start`, through `sweep` degrees. */
export interface MapArc {
  shape: "arc";
  at: [number, number];
  radius: number;
  start: number;
  sweep: number;
  depth: number;
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
  stroke: "dashed" | "dotted" | "solid" | "thick";
  tokens: string[];
}

/** A few words, on one `side` of a point. They move farther that way to keep clear of earlier labels. */
export interface MapLabel {
  shape: "label";
  at: [number, number];
  text: string;
  side: "above" | "below";
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
  stroke: "dashed" | "dotted" | "solid" | "thick";
  tokens: string[];
}

/** A line through these points. */
export interface MapLine {
  shape: "line";
  points: [number, number][];
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
  stroke: "dashed" | "dotted" | "solid" | "thick";
  tokens: string[];
}

/** A sign that points something out, so far around a place. */
export interface MapMark {
  shape: "mark";
  at: [number, number];
  radius: number;
  sign: "cross" | "diamond";
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
  stroke: "dashed" | "dotted" | "solid" | "thick";
  tokens: string[];
}

/** A circle. With a `depth`, it is shaded so far inwards. */
export interface MapRing {
  shape: "ring";
  at: [number, number];
  radius: number;
  depth: number;
  tone: "bad" | "good" | "plain" | "quiet" | "strong" | "warning";
  stroke: "dashed" | "dotted" | "solid" | "thick";
  tokens: string[];
}

export interface Mismatch {
  type: "mismatch";
  title: string;
  text: string;
  choices: Labelled[];
}

/** The rules to draw on the map for a token. With a `path`, what dragging it that way would come to. */
export interface Overlay {
  type: "overlay";
  token: string;
  target?: string | null;
  path?: [number, number][];
  terrain?: number[];
}

export interface Pair {
  type: "pair";
  code: string;
  label?: string;
}

export interface Paired {
  type: "paired";
  token: string;
}

export interface Place {
  x?: number;
  y?: number;
  facing?: number;
  elevation?: number;
  size?: number;
  level?: string;
}

/** `at` is its top left corner and `spaces` its width, in grid spaces. `icon` is a path in the module. */
export interface PlannedToken {
  id: string;
  name: string;
  icon: string;
  disposition: "friendly" | "hostile" | "neutral" | "secret";
  at: [number, number];
  spaces: number;
  facing: number;
}

/** The GM's: open the preview of the NPCs' turns, or play them if `preview`, or else the setting, is off. */
export interface PlayNpcs {
  type: "play_npcs";
  preview?: boolean | null;
  seen?: string | null;
  go_on?: boolean;
}

/** A card's button. `option` picks among those that the button's own window offered. */
export interface Press {
  type: "press";
  button: string;
  option?: number | null;
}

export interface Recall {
  type: "recall";
  id: string;
  user: string;
}

export interface Redo {
  type: "redo";
}

/** The GM's: remove an imported table, named KIND/NAME, or else all. The form's `force` overrules their needs. */
export interface RemoveTables {
  type: "remove_tables";
  table?: string | null;
}

export interface Reply {
  type: "reply";
  id: string;
  user: string;
  status: "done" | "refused" | "unknown" | "waiting";
  text: string;
  rule: string;
  view: View | null;
  open: Look | null;
  keepsake: Keepsake | null;
  shapes: Shape[];
  practice: ScenePlan | null;
  download: Download | null;
}

export interface Request {
  type: "request";
  id: string;
  sender: Sender;
  mark: string;
  facts: Facts;
  intent: Record<string, unknown>;
  values?: Record<string, unknown>;
  settings?: Settings;
  language?: string;
  real_dice?: boolean | null;
}

/** The GM's correction of the entry that a card's button names. The form's values are the effects that change. */
export interface Reread {
  type: "reread";
  button: string;
}

/** The GM's: check the backup of this name, then hang up on every world and put it in place. */
export interface Restore {
  type: "restore";
  name: string;
}

/** The new state of an earlier card. */
export interface Revision {
  id: string;
  struck: boolean;
  buttons: ChatButton[];
}

/** The GM's: keep the form's tool under its name. The toolbox then shows it, still `at` this point. */
export interface SaveTool {
  type: "save_tool";
  at?: [number, number] | null;
}

/** A scene for the module to make, so many `spaces` wide and high, each of `distance` `units`. */
export interface ScenePlan {
  name: string;
  spaces: [number, number];
  distance: number;
  units: string;
  tokens: PlannedToken[];
}

export interface Sender {
  id: string;
  gm?: boolean;
  name?: string;
}

export interface Settings {
  reveal?: boolean;
  approval?: boolean;
  real_dice?: boolean;
  player_odds?: boolean;
  player_sheets?: boolean;
  npc_preview?: boolean;
}

export interface Settle {
  type: "settle";
  choice: Remedy;
}

/** The GM's reading of a doubtful result: the form's `cell`, or the effects that differ from those suggested. */
export interface SettleDoubt {
  type: "settle_doubt";
  spot: Spot;
}

/** For these `users`, and all GMs if `gms`: a notice, a window to open, or with neither a call to refresh. */
export interface Show {
  type: "show";
  scene: string;
  users: string[];
  gms: boolean;
  text: string;
  open: Look | null;
  translations: Record<string, string>;
  only: string;
}

/** The GM's: fight the encounter out many times, with the orders in the form's values. */
export interface Simulate {
  type: "simulate";
}

/** Where a result stands in an imported table: `column` is an AT, a severity or a difficulty. */
export interface Spot {
  kind: "attack" | "critical" | "fumble" | "manoeuvre";
  table: string;
  column: string;
  roll: number;
  armoured?: boolean;
}

export interface Standby {
  type: "standby";
  writer: string;
}

export interface Status {
  id: string;
  name: string;
  img: string;
  local: boolean;
}

/** The GM's: stop the background job that this window shows. It keeps what it has. */
export interface StopJob {
  type: "stop_job";
  window: string;
}

/** The GM's: turn on or off the optional rules in the form's values, and save that in the house rules. */
export interface SwitchRules {
  type: "switch_rules";
}

/** Nothing but the facts: a token has come, moved or gone, or the tracker has changed. */
export interface Sync {
  type: "sync";
}

export interface TakeOver {
  type: "take_over";
}

/** `values` and `items` are what the welcome asked to be read from its actor. */
export interface Token {
  id: string;
  place: Place;
  name?: string;
  hidden?: boolean;
  owners?: string[];
  actor?: string | null;
  linked?: boolean;
  disposition?: "friendly" | "hostile" | "neutral" | "secret";
  combatant?: boolean;
  hidden_in_tracker?: boolean;
  name_shown?: boolean;
  actor_in_combat?: boolean;
  copy_of?: string | null;
  path?: [number, number][];
  terrain?: number[];
  values?: Record<string, unknown>;
  items?: Item[];
  authors?: Record<string, Author> | null;
}

/** A token with no `badge` is no longer a fighter. From `place` on, a field of None is to be left alone. */
export interface TokenState {
  id: string;
  badge: Badge | null;
  statuses: string[];
  initiative: number | null;
  defeated: boolean;
  place: Place | null;
  hidden: boolean | null;
  writes: Write[];
  size: number | null;
  disposition: "friendly" | "hostile" | "neutral" | "secret" | null;
  link: Link | null;
  hidden_in_tracker: boolean | null;
}

/** The GM's answer when the tracker's round is neither the fight's nor the next. */
export interface Tracker {
  type: "tracker";
  choice: "advance" | "renumber" | "restore" | "rewind";
}

/** The GM's: find the strongest opposition for the form's `party` under its `risk`, with its orders. */
export interface TurnDial {
  type: "turn_dial";
}

export interface Undo {
  type: "undo";
}

/** The GM's: files to import are coming, each a name and a size. `id` names them in the intents that follow. */
export interface Upload {
  type: "upload";
  what: "roster" | "tables";
  source: "file" | "files" | "folder" | "system";
  suffixes?: string[];
  most_bytes?: number;
  id?: string;
  files?: [string, number][];
}

/** The GM's: the next bytes of an upload's files, laid end to end. `lines` are in Base64. */
export interface UploadPiece {
  type: "upload_piece";
  what: "roster" | "tables";
  id: string;
  offset: number;
  lines: string[];
}

/** The GM's: use the form's tool on those `shown`. An area is `at` a point, or else `around` a token. */
export interface UseTool {
  type: "use_tool";
  shown: string[];
  at?: [number, number] | null;
  around?: string | null;
}

/** A pane is solid but not opaque, a curtain opaque but not solid. Left and right are as seen from `a` to `b`. */
export interface Wall {
  a: [number, number];
  b: [number, number];
  opaque?: boolean;
  solid?: boolean;
  terrain?: boolean;
  clear_within?: number | null;
  clear_beyond?: number | null;
  blocks_from?: "both" | "left" | "right";
  levels?: string[];
}

export interface Welcome {
  type: "welcome";
  protocol: number;
  version: string;
  statuses: Status[];
  paths: string[];
  item_types: string[];
  item_fields: string[];
  pending: number;
}

export interface Write {
  path: string;
  from: unknown;
  to: unknown;
}
