/** The combat tracker. */
import { Combat } from "./combats.mjs";
import { gesture, h } from "./dom.mjs";
import { strict } from "./strict.mjs";

let chosen = null;

/** `ui.combat`. The combat that it views is `game.combat`: the active one, unless this client chose another. */
export const tracker = strict("ui.combat", {
  get viewed() { return game.combats.get(chosen?.id) ?? game.combats.active ?? null; },
  set viewed(combat) { chosen = combat; }
});

/** The combat is not linked to the scene: a module must find scenes through the combatants. */
async function addTokens() {
  const combat = game.combats.active ?? await Combat.create({ active: true });
  const newcomers = canvas.scene.tokens.filter(token => !combat.combatants.some(other => other.token === token));
  await combat.createEmbeddedDocuments("Combatant", newcomers.map(({ id, parent, actorId, hidden }) => (
    { tokenId: id, sceneId: parent.id, actorId, hidden }
  )));
}

export function renderTracker() {
  const combat = game.combats.active;
  const button = (action, label, act = () => combat[action]()) => (
    h("button", { "type": "button", "data-action": action, "onclick": () => gesture(act) }, label)
  );
  const row = combatant => h(
    "li",
    { class: `combatant${combatant === combat.combatant ? " active" : ""}` },
    h("span", { class: "name" }, combatant.name),
    h("span", { class: "token-initiative" }, String(combatant.initiative ?? ""))
  );
  const steps = combat?.started
    ? [button("previousRound", "◂ Round"), button("nextTurn", "Turn ▸"), button("nextRound", "Round ▸")]
    : [combat && button("startCombat", "Begin")];
  const end = combat && button("endCombat", "End", () => combat.delete());
  document.querySelector("#combat").replaceChildren(
    h("strong", { class: "encounter-title" }, combat?.started ? `Round ${combat.round}` : "No round under way"),
    h("ol", { class: "plain" }, ...combat?.turns.filter(({ hidden }) => game.user.isGM || !hidden).map(row) ?? []),
    h("nav", {}, ...game.user.isGM ? [button("addTokens", "Add all", addTokens), ...steps, end] : [])
  );
}
