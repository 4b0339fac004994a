/** The RolemasterSS game system. In a started combat it refuses a user's drag past the actor's movement left. */
import { notify, t } from "../dom.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { ID } from "../settings.mjs";

export const RMSS_HITS = "system.attributes.hits.current";
const RATE = "system.attributes.movement_rate.value";

/** @type {Set<string>} The combats of which this tab has spoken. */
const told = new Set();

export const isRmss = () => game.system.id === "rmss";

/**
 * Tell the GM once in each combat, naming the fighters that cannot be dragged at all.
 * @param {Combat} combat
 */
export function tellOfCappedDrags(combat) {
  if (!isRmss() || !game.user.isGM || !combat.started || told.has(combat.id) || combat.flags[ID]?.trial) return;
  const fighters = combat.combatants.contents.flatMap(({ token }) => token && badgeOf(token) ? token : []);
  if (!fighters.length) return;
  told.add(combat.id);
  const rooted = fighters.filter(({ actor }) => actor && !Number(foundry.utils.getProperty(actor, RATE)));
  const names = [...new Set(rooted.map(({ name }) => name))].join(", ");
  const text = names ? `${t("Rmss.Capped")} ${t("Rmss.NoRate", { names })}` : t("Rmss.Capped");
  notify(names ? "warn" : "info", text, { permanent: Boolean(names) });
}
