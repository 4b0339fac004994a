/** How the RolemasterSS system treats moves, rounds, effects and new tokens. */
import { statusEffect } from "../config.mjs";
import { getProperty } from "../objects.mjs";

const MOVEMENT = "system.attributes.movement_rate";

/** @param {Actor} actor */
const allowance = actor => getProperty(actor, MOVEMENT);

// In a started combat a move is paid for from the actor's allowance, if it has one, or refused with all its update.
Hooks.on("preUpdateToken", ({ actor, parent: { grid }, _source: from }, changes) => {
  if (!game.combat?.started || !allowance(actor) || !("x" in changes || "y" in changes)) return true;
  const pixels = Math.max(...["x", "y"].map(axis => Math.abs((changes[axis] ?? from[axis]) - from[axis])));
  const cost = Math.round(pixels / grid.size) * grid.distance;
  const left = (allowance(actor).current ?? 0) - cost;
  if (left < 0) ui.notifications.error("rmss: too far");
  else if (cost) actor.update({ [`${MOVEMENT}.current`]: left });
  return left >= 0;
});

// A round refills the allowances, and trips on an effect that has the name of the system's own bleeding.
Hooks.on("updateCombat", (combat, changed) => {
  if (!("round" in changed)) return;
  ui.notifications.info("rmss: new round");
  for (const { actor } of combat.combatants) {
    if (!actor?.isOwner) continue;
    if (allowance(actor)) actor.update({ [`${MOVEMENT}.current`]: allowance(actor).value });
    if ([...actor.statuses].some(id => statusEffect(id)?.name === "Bleeding")) throw new Error("rmss: not its effect");
  }
});

Hooks.on("createToken", (token) => {
  if (token.actor?.type === "character" && !token.actorLink && token.isOwner) token.update({ actorLink: true });
});
