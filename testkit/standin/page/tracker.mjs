/** The combat tracker. */
import { Combat } from "./combats.mjs";
import { gesture, h, pageElement } from "./dom.mjs";
import { required } from "./objects.mjs";
import { strict } from "./strict.mjs";

/** @type {Combat | null} */
let chosen = null;

/** `ui.combat`. The combat that it views is `game.combat`: the active one, unless this client chose another. */
export const tracker = strict("ui.combat", {
  /** @returns {Combat | null} */
  get viewed() { return game.combats.get(chosen?.id) ?? game.combats.active ?? null; },
  set viewed(combat) { chosen = combat; }
});

/** Add the scene's tokens to a combat that names no scene: a module must find it through the combatants. */
async function addTokens() {
  /** @type {Combat} */
  const combat = game.combats.active ?? await Combat.create({ active: true });
  const { tokens } = required(canvas.scene);
  const newcomers = tokens.filter(token => !combat.combatants.some(other => other.token === token));
  await combat.createEmbeddedDocuments("Combatant", newcomers.map(({ id, parent, actorId, hidden }) => (
    { tokenId: id, sceneId: parent.id, actorId, hidden }
  )));
}

export function renderTracker() {
  const combat = game.combats.active;

  /**
   * @param {string} action
   * @param {string} label
   * @param {() => unknown} act
   */
  const button = (action, label, act) => (
    h("button", { "type": "button", "data-action": action, "onclick": () => gesture(act) }, label)
  );

  /** @param {import("./combats.mjs").Combatant} combatant */
  const row = combatant => h(
    "li",
    { class: `combatant${combatant === combat?.combatant ? " active" : ""}` },
    h("span", { class: "name" }, combatant.name),
    h("span", { class: "token-initiative" }, String(combatant.initiative ?? ""))
  );

  /** @type {(action: "startCombat" | "previousRound" | "nextTurn" | "nextRound", label: string) => HTMLElement} */
  const step = (action, label) => button(action, label, () => combat?.[action]());
  const steps = combat?.started
    ? [step("previousRound", "◂ Round"), step("nextTurn", "Turn ▸"), step("nextRound", "Round ▸")]
    : [combat && step("startCombat", "Begin")];
  const end = combat && button("endCombat", "End", () => combat.delete());
  const title = combat?.started ? `Round ${combat.round}` : "No round under way";
  pageElement("#combat").replaceChildren(
    h("header", { class: "combat-tracker-header" }, h("strong", { class: "encounter-title" }, title)),
    h("ol", { class: "plain" }, ...combat?.turns.filter(({ hidden }) => game.user.isGM || !hidden).map(row) ?? []),
    h("nav", {}, ...game.user.isGM ? [button("addTokens", "Add all", addTokens), ...steps, end] : [])
  );
  Hooks.callAll("renderCombatTracker", tracker, pageElement("#combat"));
}
