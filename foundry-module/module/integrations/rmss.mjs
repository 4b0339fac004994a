/** The RolemasterSS game system. In a started combat it refuses a user's drag past the actor's movement left. */
import { notify, t } from "../dom.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { ID, setting } from "../settings.mjs";

export const RMSS_HITS = "system.attributes.hits.current";
export const RMSS_MOVEMENT = "system.attributes.movement_rate";

/** @type {Set<string>} The combats of which this tab has spoken. */
const told = new Set();

export const isRmss = () => game.system.id === "rmss";

/** Where actors keep their hits, or "". */
export const hitsPath = () => isRmss() ? RMSS_HITS : setting("hitsPath").trim();

/**
 * Whether rmss lets an actor move no distance at all.
 * A blank rate counts as 0. An NPC whose sheet was never saved has no such field, and is not capped.
 * @param {Actor} actor
 */
function cannotMove(actor) {
  const read = /** @param {string} path */ path => foundry.utils.getProperty(actor, path);
  return read(RMSS_MOVEMENT) && !Number(read(`${RMSS_MOVEMENT}.value`));
}

/**
 * Tell the GM once in each combat, naming the fighters that cannot be dragged at all.
 * @param {Combat} combat
 */
export function warnOfCappedDrags(combat) {
  if (!isRmss() || !game.user.isGM || !combat.started || told.has(combat.id) || combat.flags[ID]?.trial) return;
  const fighters = combat.combatants.contents.flatMap(({ token }) => token && badgeOf(token) ? token : []);
  if (!fighters.length) return;
  told.add(combat.id);
  const rooted = fighters.filter(({ actor }) => actor && cannotMove(actor));
  const names = [...new Set(rooted.map(({ name }) => name))].join(", ");
  const text = names ? `${t("Rmss.Capped")} ${t("Rmss.NoRate", { names })}` : t("Rmss.Capped");
  notify(names ? "warn" : "info", text, { permanent: Boolean(names) });
}
