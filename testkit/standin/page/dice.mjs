/** Dice whose results are already known, and a recorder in place of Dice So Nice. */
import { standIn } from "./dom.mjs";
import { query } from "./socket.mjs";
import { fault, checkOptions, strict, strictClass } from "./strict.mjs";

export class Die {
  number;
  faces;
  results;

  /** @param {{number?: number, faces: number, results: {result: number, active: boolean}[]}} data */
  constructor(data) {
    const { number, faces, results } = checkOptions("Die", data, "number faces results");
    this.number = number ?? 1;
    this.faces = faces;
    this.results = results;
    const fair = results?.every(({ result, active }) => active && result >= 1 && result <= faces);
    if (!fair || results.length !== this.number) {
      fault("A Die needs one active result, within its faces, for each of its number");
    }
  }
}
strictClass(Die);

export class Roll {
  /** @type {Die[]} */
  terms = [];

  /** @param {Die[]} terms */
  static fromTerms(terms) {
    if (terms.length !== 1 || !(terms[0] instanceof Die)) fault("Roll.fromTerms takes one Die");
    return Object.assign(new Roll(), { terms });
  }

  /** @param {string} [formula] */
  constructor(formula) { if (formula) fault("Formulas are not rolled: use Roll.fromTerms"); }
  get total() { return results(this).reduce((sum, result) => sum + result); }
}
strictClass(Roll);

/**
 * @param {Roll} roll
 * @returns {number[]}
 */
const results = roll => roll.terms[0].results.map(({ result }) => result);

/**
 * @param {Roll} roll
 * @param {User} _user
 * @param {boolean} synchronise
 */
async function showForRoll(roll, _user, synchronise) {
  if (synchronise) fault("Dice are shown only on the client that asks");
  standIn.diceShown.push(results(roll));
  return true;
}

export const dice3d = query.has("dice3d") ? strict("game.dice3d", { showForRoll }) : undefined;
