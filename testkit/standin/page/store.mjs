/** This client's copy of the world, and the base class of its documents. */
import { request, world } from "./socket.mjs";
import { fault, only, strictClass } from "./strict.mjs";
import { Collection, frozen } from "./utils.mjs";

/** Document classes, by name. */
export const classes = {};

const OPTIONS = "keepId noHook turnEvents movement autoRotate showRuler constrainOptions RidingMovement";
const documents = new Map();
const children = new Map();
const sources = new WeakMap();

const shelf = key => children.get(key) ?? children.set(key, new Set()).get(key);
const shelfOf = uuid => shelf(uuid.slice(0, uuid.lastIndexOf(".")));

export const sourceOf = document => sources.get(document)();
export const childrenOf = (parent, kind) => [...shelf(parent ? `${parent.uuid}.${kind}` : kind)];

export function fromUuidSync(uuid) {
  if (!uuid || documents.has(uuid)) return documents.get(uuid) ?? null;
  const parts = uuid.split(".");
  const parent = fromUuidSync(parts.slice(0, -2).join("."));
  if (parts.at(-2) === "Item") return parent?.items.get(parts.at(-1)) ?? null;
  return parts.at(-2) === "Actor" ? parent?.actor ?? null : null;
}

export function put(uuid, data) {
  const parts = uuid.split(".");
  const document = documents.get(uuid) ?? new classes[parts.at(-2)](fromUuidSync(parts.slice(0, -2).join(".")));
  sources.set(document, () => frozen(data));
  documents.set(uuid, document);
  shelfOf(uuid).add(document);
}

export function remove(uuid) {
  shelfOf(uuid).delete(documents.get(uuid));
  for (const key of documents.keys()) if (key.startsWith(uuid)) documents.delete(key);
}

/** `extras` are options of the stand-in's own, which a module may not give. */
export async function write(action, kind, parent, entries, options = {}, extras = {}) {
  only(`${action} ${kind}`, options, `${OPTIONS} ${world.manifest.id}`);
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

export class Document {
  #parent;

  constructor(parent, source) {
    if (parent !== null && !(parent instanceof Document)) fault("Documents cannot be constructed");
    this.#parent = parent;
    sources.set(this, source);
  }

  /** Expose the schema's fields, less those that the class wraps or hides. */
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

  static async create(data, options) { return (await write("create", this.documentName, null, [data], options))[0]; }
  static updateAll(parent, updates, options) { return write("update", this.documentName, parent, updates, options); }

  get _source() { return sourceOf(this); }
  get id() { return this._id; }
  get parent() { return this.#parent; }
  get documentName() { return this.constructor.documentName; }
  get uuid() { return [this.parent?.uuid, this.documentName, this.id].filter(Boolean).join("."); }

  toObject() { return structuredClone(sourceOf(this)); }

  async update(changes, options) {
    return (await this.constructor.updateAll(this.parent, [{ ...changes, _id: this.id }], options))[0];
  }

  async delete(options) {
    return (await write("delete", this.documentName, this.parent, [{ _id: this.id }], options))[0];
  }

  createEmbeddedDocuments(kind, data, options) { return write("create", kind, this, data, options); }
  updateEmbeddedDocuments(kind, updates, options) { return classes[kind].updateAll(this, updates, options); }

  deleteEmbeddedDocuments(kind, ids, options) {
    return write("delete", kind, this, ids.map(_id => ({ _id })), options);
  }
}
strictClass(Document);

/** A collection that follows the world as it changes. */
export function collection(parent, kind, Class = Collection) {
  const prefix = parent ? `${parent.uuid}.${kind}` : kind;
  return new Class(() => childrenOf(parent, kind), id => documents.get(`${prefix}.${id}`));
}
