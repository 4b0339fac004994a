/** Dice whose results are already known, and a recorder in place of Dice So Nice. */
import { standIn } from "./dom.mjs";
import { query } from "./socket.mjs";
import { fault, only, strict, strictClass } from "./strict.mjs";

export class Die {
  number;
  faces;
  results;

  constructor(data) {
    Object.assign(this, only("Die", data, "number faces results"));
    const fair = ({ result, active }) => active && result >= 1 && result <= this.faces;
    if (this.results?.length !== (this.number ??= 1) || !this.results.every(fair)) {
      fault("A Die needs one active result, within its faces, for each of its number");
    }
  }
}
strictClass(Die);

export class Roll {
  terms;

  static fromTerms(terms) {
    if (terms.length !== 1 || !(terms[0] instanceof Die)) fault("Roll.fromTerms takes one Die");
    return Object.assign(new Roll(), { terms });
  }

  constructor(formula) { if (formula) fault("Formulas are not rolled: use Roll.fromTerms"); }
  get total() { return results(this).reduce((sum, result) => sum + result); }
}
strictClass(Roll);

const results = roll => roll.terms[0].results.map(({ result }) => result);

async function showForRoll(roll, _user, synchronise) {
  if (synchronise) fault("Dice are shown only on the client that asks");
  standIn.diceShown.push(results(roll));
  return true;
}

export const dice3d = query.has("dice3d") ? strict("game.dice3d", { showForRoll }) : undefined;
