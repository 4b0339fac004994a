/** Combats and their combatants. */
import { Collection } from "./collection.mjs";
import { collection, Document, sourceOf } from "./store.mjs";

export class Combatant extends Document {
  /**
   * When the order changes, the turn stays with the combatant who has it, and begins anew unless told not to.
   * @param {Combat} combat
   * @param {Json[]} updates
   * @param {Json} [options]
   */
  static async updateAll(combat, updates, options) {
    const { combatant } = combat;
    const updated = await super.updateAll(combat, updates, options);
    const moved = combatant && await combat.update({ turn: combat.turns.indexOf(combatant) }, options);
    if (moved && options?.turnEvents !== false) Hooks.callAll("combatTurnChange", combat);
    return updated;
  }

  get token() { return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null; }
  get actor() { return this.token?.actor ?? null; }
  get name() { return this.token?.name ?? "Unknown"; }
}
Combatant.define("Combatant");

export class Combat extends Document {
  get scene() { return game.scenes.get(sourceOf(this).scene) ?? null; }

  /** @returns {Collection<Combatant>} */
  get combatants() { return collection(this, "Combatant", Collection); }
  get started() { return this.round > 0; }
  get combatant() { return this.turn === null ? undefined : this.turns[this.turn]; }

  get turns() {
    /** @param {Combatant} combatant */
    const score = combatant => combatant.initiative ?? -Infinity;
    return this.combatants.contents.sort((a, b) => score(b) - score(a) || (a.tokenId > b.tokenId ? 1 : -1));
  }

  startCombat() { return this.update({ round: 1, turn: 0 }); }
  nextRound() { return this.update({ round: this.round + 1, turn: 0 }); }
  previousRound() { return this.update({ round: Math.max(this.round - 1, 0), turn: 0 }); }

  nextTurn() {
    const turn = (this.turn ?? 0) + 1;
    return turn < this.turns.length ? this.update({ turn }) : this.nextRound();
  }
}
Combat.define("Combat");

/** @extends {Collection<Combat>} */
export class Combats extends Collection {
  get active() { return this.find(combat => combat.active && [null, canvas.scene].includes(combat.scene)); }
}
