/** Dice whose results are already known, and a recorder in place of Dice So Nice. */
import { standIn } from "./dom.mjs";
import { gameSocket, query } from "./socket.mjs";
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

async function showForRoll(roll, _user, synchronise = false, whisper = null, blind = false) {
  const recipients = whisper?.length ? { recipients: whisper.map(user => user.id ?? user) } : {};
  if (synchronise) gameSocket.emit("dice3d", results(roll), recipients);
  if (!blind) standIn.diceShown.push(results(roll));
  return !blind;
}

export const dice3d = query.has("dice3d") ? strict("game.dice3d", { showForRoll }) : undefined;
if (dice3d) gameSocket.on("dice3d", shown => standIn.diceShown.push(shown));
