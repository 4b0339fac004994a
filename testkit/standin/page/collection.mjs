import { strictClass } from "./strict.mjs";

/**
 * A live list of documents. Like Foundry's, it iterates over values, and is no array.
 * @template {{id: string, name?: string}} T
 */
export class Collection {
  #list;
  #byId;

  /**
   * @param {() => T[]} list
   * @param {(id: string | null | undefined) => T | undefined} [byId]
   */
  constructor(list, byId = id => this.find(document => document.id === id)) {
    this.#list = list;
    this.#byId = byId;
  }

  get contents() { return this.#list(); }
  get size() { return this.contents.length; }

  /** @param {string | null | undefined} id */
  get(id) { return this.#byId(id); }

  /** @param {string} id */
  has(id) { return Boolean(this.get(id)); }

  /** @param {string} name */
  getName(name) { return this.find(document => document.name === name); }

  /** @param {(each: T) => unknown} test */
  find(test) { return this.contents.find(test); }

  /** @param {(each: T) => unknown} test */
  filter(test) { return this.contents.filter(test); }

  /** @param {(each: T) => unknown} test */
  some(test) { return this.contents.some(test); }

  /**
   * @template U
   * @param {(each: T) => U} transform
   */
  map(transform) { return this.contents.map(transform); }
  [Symbol.iterator]() { return this.contents.values(); }
}
strictClass(Collection);
