/** Users, and the actors that they own. */
import { Collection } from "./collection.mjs";
import { statusEffect } from "./config.mjs";
import { userId, world } from "./socket.mjs";
import { Document, sourceOf, write } from "./store.mjs";
import { fault, checkOptions } from "./strict.mjs";

/** @type {Record<string, number>} */
const LEVELS = { NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };
export const connected = new Set(world.active);

export class User extends Document {
  /** @type {Set<Token>} */
  #targets = new Set();
  get targets() { return this.#targets; }
  get active() { return connected.has(this.id); }
  get isGM() { return this.role >= 3; }
  get isSelf() { return this.id === userId; }

  /** @returns {boolean} */
  get isActiveGM() { return this === game.users.activeGM; }
  get character() { return game.actors.get(sourceOf(this).character) ?? null; }
}
User.define("User");

/** @extends {Collection<User>} */
export class Users extends Collection {
  get activeGM() { return this.find(user => user.active && user.isGM) ?? null; }
}

export class Item extends Document {
  /**
   * @param {Actor} actor
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  static async updateAll(actor, updates, options) {
    for (const update of updates) for (const path of Object.keys(update)) {
      if (!/^(_id|name|system|flags)\b/.test(path)) fault(`Item has no field ${path}`);
    }
    const items = Object.fromEntries(updates.map(update => [update._id, update]));
    const written = await write("update", "Actor", actor.parent, [{ _id: actor.id, items }], options, { quiet: true });
    return written.length ? updates.map(update => actor.items.get(update._id)) : [];
  }
}
Item.define("Item");

export class Actor extends Document {
  /**
   * @param {TokenDocument | null} parent
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  static async updateAll(parent, updates, options) {
    /** @param {Json} changes */
    const allowed = changes => options?.noHook
      || Hooks.call("preUpdateActor", parent?.actor ?? game.actors.get(changes._id), changes, options);
    return super.updateAll(parent, updates.filter(allowed), options);
  }

  get isToken() { return Boolean(this.parent); }
  get token() { return this.parent; }
  get isOwner() { return this.testUserPermission(game.user, "OWNER"); }
  get statuses() { return new Set(Object.keys(sourceOf(this).effects).filter(id => sourceOf(this).effects[id])); }

  get items() {
    return new Collection(() => Object.keys(sourceOf(this).items).map(id => (
      new Item(this, () => sourceOf(this).items[id])
    )));
  }

  /**
   * @param {User} user
   * @param {string | number} level
   */
  testUserPermission(user, level) {
    const needed = LEVELS[level] ?? (Number.isInteger(level) ? level : fault(`The permission ${level} is unknown`));
    return user.isGM || (this.ownership[user.id] ?? this.ownership.default) >= needed;
  }

  /**
   * Set or clear a status. An effect is a document of its own in Foundry, so this fires no `updateActor`.
   * @param {string} id
   * @param {{active?: boolean}} [options]
   */
  async toggleStatusEffect(id, options = {}) {
    const { active = !this.statuses.has(id) } = checkOptions("toggleStatusEffect", options, "active overlay");
    if (!statusEffect(id)) throw new Error(`Invalid status ID "${id}"`);
    if (active === this.statuses.has(id)) return active || undefined;
    if (active && !Hooks.call("preCreateActiveEffect", { statuses: new Set([id]) })) return undefined;
    await write("update", "Actor", this.parent, [{ _id: this.id, effects: { [id]: active } }], {}, { quiet: true });
    return active;
  }
}
Actor.define("Actor", ["effects"]);
