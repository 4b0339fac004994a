import { Hooks } from "./hooks.mjs";
import { collection, Document, sourceOf, write } from "./store.mjs";
import { Collection } from "./utils.mjs";

class Combatant extends Document {
  get token() { return game.scenes.get(this.sceneId)?.tokens.get(this.tokenId) ?? null; }
  get actor() { return this.token?.actor ?? null; }
  get name() { return this.token?.name ?? "Unknown"; }
}
Combatant.define("Combatant");

export class Combat extends Document {
  get scene() { return game.scenes.get(sourceOf(this).scene) ?? null; }
  get combatants() { return collection(this, "Combatant"); }
  get started() { return this.round > 0; }
  get combatant() { return this.turns[this.turn]; }

  get turns() {
    const score = combatant => combatant.initiative ?? -Infinity;
    return this.combatants.contents.sort((a, b) => score(b) - score(a) || (a.tokenId > b.tokenId ? 1 : -1));
  }

  get current() {
    const { round, turn, combatant } = this;
    return { round, turn, combatantId: combatant?.id ?? null, tokenId: combatant?.tokenId ?? null };
  }

  async setInitiative(id, initiative) { await this.updateEmbeddedDocuments("Combatant", [{ _id: id, initiative }]); }

  startCombat() { return this.#step("combatStart", { round: 1, turn: 0 }); }
  nextRound() { return this.#step("combatRound", { round: this.round + 1, turn: 0 }, 1); }
  previousRound() { return this.#step("combatRound", { round: Math.max(this.round - 1, 0), turn: 0 }, -1); }

  nextTurn() {
    if (this.turn + 1 >= this.turns.length) return this.nextRound();
    return this.#step("combatTurn", { round: this.round, turn: this.turn + 1 }, 1);
  }

  async #step(hook, changes, direction) {
    Hooks.callAll(hook, this, changes, ...direction ? [{ direction }] : []);
    await write("update", "Combat", null, [{ ...changes, _id: this.id }], {}, { direction });
    return this;
  }
}
Combat.define("Combat");

export class Combats extends Collection {
  get active() { return this.find(combat => combat.active && [null, canvas.scene].includes(combat.scene)); }
}
