/** The part of Foundry's API that the module uses, and no more. The stand-in imitates the same part. */

interface Collection<T> extends Iterable<T> {
  contents: T[];
  get(id: string | null | undefined): T | undefined;
  has(id: string): boolean;
  find(test: (each: T) => unknown): T | undefined;
  filter(test: (each: T) => unknown): T[];
  some(test: (each: T) => unknown): boolean;
  map<U>(transform: (each: T) => U): U[];
}

interface FoundryDocument {
  id: string;
  uuid: string;
  name: string;
  flags: Record<string, any>;
  update(changes: object, options?: object): Promise<unknown>;
  delete(): Promise<unknown>;
  createEmbeddedDocuments(kind: "Token", data: object[], options?: object): Promise<TokenDocument[]>;
  createEmbeddedDocuments(kind: "Wall" | "Region" | "Combatant", data: object[]): Promise<unknown>;
  deleteEmbeddedDocuments(kind: "Combatant", ids: string[]): Promise<unknown>;
  updateEmbeddedDocuments(kind: "Token" | "Combatant", updates: object[], options?: object): Promise<unknown>;
}

interface Creatable<T> { create(data: object, options?: { keepId: boolean }): Promise<T> }

interface User extends FoundryDocument {
  active: boolean;
  isGM: boolean;
  isSelf: boolean;
  character: Actor | null;
  targets: Set<Token>;
}

/** An item or an effect. */
interface ActorPart { documentName: string; parent: Actor | ActorPart | null }

interface Actor extends FoundryDocument {
  documentName: string;
  type: string;
  statuses: Set<string>;
  toObject(): { type: string; system: object; items: object };
  items: Collection<FoundryDocument & { type: string; system: Record<string, unknown> }>;
  testUserPermission(user: User, level: "OWNER"): boolean;
  toggleStatusEffect(id: string, options: { active: boolean }): Promise<unknown>;
}

interface Scene extends FoundryDocument {
  active: boolean;
  view(): Promise<unknown>;
  grid: { type: number; size: number; distance: number; units: string };
  dimensions: { sceneX: number; sceneY: number; sceneWidth: number; sceneHeight: number };
  tokens: Collection<TokenDocument>;
  walls: Collection<WallDocument>;
  getSurfaces(filter: { type: string }): { elevation: number; region: { polygons: { points: number[] }[] } }[];
}

interface WallDocument {
  c: number[];
  move: number;
  sight: number;
  threshold: { sight: number | null };
  dir: number;
  door: number;
  ds: number;
  levels: Set<string>;
}

interface Waypoint { x: number; y: number; intermediate?: boolean; action?: string; terrain?: { difficulty: number } | null }
interface Movement {
  method: string;
  autoRotate: boolean;
  passed: { waypoints: Waypoint[] };
  constrainOptions?: { ignoreWalls?: boolean };
}

interface TokenDocument extends FoundryDocument {
  _source: { x: number; y: number; elevation: number; width: number; rotation: number; level: string };
  parent: Scene;
  object: Token | null;
  actor: Actor | null;
  actorId: string | null;
  actorLink: boolean;
  isOwner: boolean;
  isSecret: boolean;
  hidden: boolean;
  disposition: number;
  displayName: number;
  rotation: number;
  sort: number;
  getCenterPoint(at: Waypoint): { x: number; y: number };
}

interface Token {
  id: string;
  document: TokenDocument;
  w: number;
  h: number;
  visible: boolean;
  center: { x: number; y: number };
  /** By user, the drag in progress. Foundry does not document it as public. */
  _plannedMovement?: Record<string, { foundPath?: Waypoint[] } | undefined>;
  addChild(child: Graphics): Graphics;
}

interface Combat extends FoundryDocument {
  _source: { scene: string | null };
  scene: Scene | null;
  active: boolean;
  started: boolean;
  round: number;
  turn: number | null;
  combatants: Collection<Combatant>;
  turns: Combatant[];
  combatant: Combatant | undefined;
}

interface Combatant {
  id: string;
  token: TokenDocument | null;
  tokenId: string;
  sceneId: string;
  initiative: number | null;
  defeated: boolean;
  hidden: boolean;
}

interface JournalEntry extends FoundryDocument {
  pages: { contents: { text: { content: string } }[] };
}

interface ChatMessageDocument extends FoundryDocument {
  author: User | null;
  content: string;
  speaker: { token?: string | null };
  whisper: string[];
  visible: boolean;
}

interface Sprite { x: number; y: number; width: number; height: number; destroy(): void }

interface Graphics {
  children: Sprite[];
  addChild(child: Sprite): Sprite;
  removeChildren(): Sprite[];
  destroyed: boolean;
  clear(): Graphics;
  lineStyle(width: number, colour: number, alpha?: number): Graphics;
  moveTo(x: number, y: number): Graphics;
  lineTo(x: number, y: number): Graphics;
  beginFill(colour: number, alpha?: number): Graphics;
  endFill(): Graphics;
  drawCircle(x: number, y: number, radius: number): Graphics;
  drawPolygon(coordinates: number[]): Graphics;
  destroy(options?: { children: boolean }): void;
}

declare class ApplicationV2 {
  constructor(options?: object);
  get rendered(): boolean;
  get minimized(): boolean;
  maximize(): Promise<void>;
  get element(): HTMLElement;
  render(options?: object): Promise<this>;
  close(options?: object): Promise<this>;
  setPosition(position: object): object;
  bringToFront(): void;
}

interface DialogOptions {
  classes: string[];
  window: { title: string };
  position: { width: number };
  content: string;
  buttons: { action: string; label: string; default?: boolean; callback?: () => unknown }[];
  render?: (event: Event, dialog: ApplicationV2) => void;
}

interface Module { id: string; version: string; active: boolean; socket: boolean; api: object }

declare const game: {
  release: { generation: number; version: string };
  system: { id: string; version: string };
  world: { id: string };
  time: { serverTime: number };
  documentTypes: { Actor: string[] };
  modules: { get(id: "estoc"): Module; filter(test: (each: Module) => unknown): Module[] };
  user: User;
  users: Collection<User> & { activeGM: User | null };
  actors: Collection<Actor>;
  scenes: Collection<Scene>;
  combats: Collection<Combat>;
  journal: Collection<JournalEntry>;
  messages: Collection<ChatMessageDocument>;
  i18n: { lang: string; format(key: string, data: object): string };
  clipboard: { copyPlainText(text: string): Promise<void> };
  keybindings: { register(namespace: string, action: string, binding: object): void };
  settings: {
    register(namespace: string, key: string, options: object): void;
    menus: Map<string, object>;
    registerMenu(namespace: string, key: string, options: object): void;
    get(namespace: string, key: string): any;
    set(namespace: string, key: string, value: unknown): Promise<unknown>;
  };
  socket: {
    connected: boolean;
    on(channel: string, listener: (data: any, userId: string) => void): void;
    emit(channel: string, data: object, options: { recipients?: string[] }): void;
  };
  Rideable?: { UnMount(tokens: TokenDocument[]): unknown };
  dice3d?: { showForRoll(roll: object, user: User | null, synchronise: boolean): Promise<boolean> };
};

declare const canvas: {
  ready: boolean;
  scene: Scene | null;
  stage: { scale: { x: number } };
  canvasCoordinatesFromClient(point: { x: number; y: number }): { x: number; y: number };
  tokens: { controlled: Token[]; placeables: Token[]; get(id: string | null): Token | undefined };
  interface: {
    addChild(child: Graphics): Graphics;
    createScrollingText(origin: { x: number; y: number }, text: string, style: object): Promise<unknown>;
  };
};

declare const ui: {
  notifications: Record<"info" | "warn" | "error", (html: string, options: object) => unknown>;
  combat: { viewed: Combat | null };
  controls: { controls: { tokens: { tools: Record<string, object> } } };
};

declare const Hooks: {
  on(hook: string, listener: (...parts: any[]) => unknown): number;
  once(hook: string, listener: () => unknown): number;
  off(hook: string, id: number): void;
  callAll(hook: string, ...parts: unknown[]): void;
};

declare const CONFIG: {
  /** An array in version 13; keyed by id from version 14. */
  statusEffects: { id: string }[] & Record<string, { id: string; showIcon?: number }>;
  Actor: { documentClass: Creatable<Actor> };
  Scene: { documentClass: Creatable<Scene> };
  Combat: { documentClass: Creatable<Combat> };
  JournalEntry: { documentClass: Creatable<JournalEntry> };
};

declare const CONST: {
  DOCUMENT_OWNERSHIP_LEVELS: { OBSERVER: number };
  WALL_DOOR_STATES: { OPEN: number };
  ACTIVE_EFFECT_SHOW_ICON: { ALWAYS: number };
  TEXT_ANCHOR_POINTS: { TOP: number };
};
declare const PIXI: {
  Graphics: new () => Graphics;
  Sprite: new (texture: unknown) => Sprite;
  Text: new (text: string, style: object) => Sprite & {
    resolution: number;
    anchor: { set(x: number, y: number): void };
    scale: { set(factor: number): void };
  };
};
declare const ChatMessage: Creatable<ChatMessageDocument> & { getSpeaker(of: { token: TokenDocument }): object };

declare const foundry: {
  utils: {
    randomID(): string;
    saveDataToFile(data: string | Blob, type: string, filename: string): void;
    escapeHTML(text: string): string;
    getProperty(object: object, path: string): unknown;
  };
  applications: {
    api: { ApplicationV2: typeof ApplicationV2; DialogV2: { wait(options: DialogOptions): Promise<unknown> } };
  };
  canvas: { loadTexture(path: string): Promise<object | null> };
  dice: {
    Roll: { fromTerms(terms: object[]): { total: number } };
    terms: { Die: new (data: object) => object };
  };
};
