/** This client's copy of the world, and the base class of its documents. */
import { frozen, required } from "./objects.mjs";
import { request, world } from "./socket.mjs";
import { fault, checkOptions, strictClass } from "./strict.mjs";

/** @import { Collection } from "./collection.mjs" */

/**
 * Document classes, by name.
 * @type {Record<string, typeof Document>}
 */
export const classes = {};

const OPTIONS = "keepId noHook turnEvents movement autoRotate showRuler constrainOptions RidingMovement";
const documents = new Map();
const children = new Map();
const sources = new WeakMap();

/**
 * Children belong to the parent itself, not to its UUID: a deleted one keeps them, and one made again has none.
 * @param {Document | null} parent
 * @param {string} kind
 * @returns {Set<any>}
 */
function childSet(parent, kind) {
  if (!children.has(parent)) children.set(parent, {});
  return children.get(parent)[kind] ??= new Set();
}

/** @param {Document} document */
const siblingsOf = ({ parent, documentName }) => childSet(parent, documentName);

/**
 * Return a document's stored data.
 * @param {Document} document
 * @returns {Json}
 */
export const sourceOf = document => sources.get(document)();

/**
 * @param {Document | null} parent
 * @param {string} kind
 */
export const childrenOf = (parent, kind) => [...childSet(parent, kind)];

/**
 * @param {string | undefined} uuid
 * @returns {any} The document, of the class that the UUID names, or null
 */
export function fromUuidSync(uuid) {
  if (!uuid || documents.has(uuid)) return documents.get(uuid) ?? null;
  const parts = uuid.split(".");
  const parent = fromUuidSync(parts.slice(0, -2).join("."));
  if (parts.at(-2) === "Item") return parent?.items.get(parts.at(-1)) ?? null;
  return parts.at(-2) === "Actor" ? parent?.actor ?? null : null;
}

/**
 * @param {string} uuid
 * @param {Json} data
 */
export function storeDocument(uuid, data) {
  const parts = uuid.split(".");
  const kind = required(parts.at(-2));
  const document = documents.get(uuid) ?? new classes[kind](fromUuidSync(parts.slice(0, -2).join(".")));
  sources.set(document, () => frozen(data));
  documents.set(uuid, document);
  siblingsOf(document).add(document);
}

/** @param {string} uuid */
export function remove(uuid) {
  const document = documents.get(uuid);
  if (document) siblingsOf(document).delete(document);
  for (const key of documents.keys()) if (key.startsWith(uuid)) documents.delete(key);
}

/**
 * Have the server create, update or delete documents, and return them.
 * `extras` are options of the stand-in's own, which a module may not give.
 * @param {WriteAction} action
 * @param {string} kind
 * @param {Document | null} parent
 * @param {Json[]} entries
 * @param {Json} [options]
 * @param {Json} [extras]
 * @returns {Promise<any[]>} Of the class that `kind` names
 */
export async function write(action, kind, parent, entries, options = {}, extras = {}) {
  checkOptions(`${action} ${kind}`, options, `${OPTIONS} ${world.manifest.id}`);
  if (!classes[kind]) fault(`The document ${kind} is unknown`);
  JSON.stringify(entries, (key, value) => /[-=]=/.test(key) ? fault(`The key ${key} is deprecated in v14`) : value);
  const before = new Map(childrenOf(parent, kind).map(document => [document.uuid, document]));
  const uuids = await request({
    type: "write",
    action,
    kind,
    parent: parent?.uuid ?? null,
    entries,
    options: { ...options, ...extras }
  });
  return uuids.map(uuid => before.get(uuid) ?? fromUuidSync(uuid));
}

/** @param {Document} document */
const classOf = document => /** @type {typeof Document} */ (document.constructor);

export class Document {
  static documentName = "";
  #parent;

  /**
   * @param {any} parent  A document or null; a subclass's `parent` says of which class
   * @param {() => Json} [source]
   */
  constructor(parent, source) {
    if (parent !== null && !(parent instanceof Document)) fault("Documents cannot be constructed");
    this.#parent = parent;
    sources.set(this, source);
  }

  /**
   * Expose the schema's fields, less those that the class wraps or hides.
   * @param {string} kind
   * @param {string[]} [hidden]
   */
  static define(kind, hidden = []) {
    classes[kind] = this;
    Object.defineProperty(this, "documentName", { value: kind });
    for (const field of ["_id", "flags", ...world.fields[kind]]) {
      if (Object.hasOwn(this.prototype, field) || hidden.includes(field)) continue;
      Object.defineProperty(this.prototype, field, {
        get() { return sourceOf(this)[field]; },
        set() { fault(`${kind}.${field} is changed by update, not by assignment`); }
      });
    }
  }

  /**
   * @param {Json} data
   * @param {Json} [options]
   */
  static async create(data, options) { return (await write("create", this.documentName, null, [data], options))[0]; }

  /**
   * @param {Document | null} parent
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  static updateAll(parent, updates, options) { return write("update", this.documentName, parent, updates, options); }

  get _source() { return sourceOf(this); }
  get id() { return this._id; }
  get parent() { return this.#parent; }
  get documentName() { return classOf(this).documentName; }

  /** @returns {string} */
  get uuid() { return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join("."); }

  toObject() { return structuredClone(sourceOf(this)); }

  /**
   * @param {Json} changes
   * @param {Json} [options]
   */
  async update(changes, options) {
    return (await classOf(this).updateAll(this.parent, [{ ...changes, _id: this.id }], options))[0];
  }

  /** @param {Json} [options] */
  async delete(options) {
    return (await write("delete", this.documentName, this.parent, [{ _id: this.id }], options))[0];
  }

  /**
   * @param {string} kind
   * @param {Json[]} data
   * @param {Json} [options]
   */
  createEmbeddedDocuments(kind, data, options) { return write("create", kind, this, data, options); }

  /**
   * @param {string} kind
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  updateEmbeddedDocuments(kind, updates, options) { return classes[kind].updateAll(this, updates, options); }

  /**
   * @param {string} kind
   * @param {string[]} ids
   * @param {Json} [options]
   */
  deleteEmbeddedDocuments(kind, ids, options) {
    return write("delete", kind, this, ids.map(_id => ({ _id })), options);
  }
}
strictClass(Document);

/**
 * A collection that follows the world as it changes.
 * @template {Collection<any>} C
 * @param {Document | null} parent
 * @param {string} kind
 * @param {new (...parts: ConstructorParameters<typeof Collection<any>>) => C} Class
 */
export function collection(parent, kind, Class) {
  const prefix = parent ? `${parent.uuid}.${kind}` : kind;
  return new Class(() => childrenOf(parent, kind), id => documents.get(`${prefix}.${id}`));
}
