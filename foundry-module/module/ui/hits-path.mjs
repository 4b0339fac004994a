/** Tells the GM when the setting for actors' hits leads to no number, and which paths would. */
import { notify, t } from "../dom.mjs";
import { isRmss } from "../integrations/rmss.mjs";
import { setting } from "../settings.mjs";

const LIKELY = [/\bhp\b|hits|hitpoints|health|wounds|life/i, /\.(value|current)$/];
const MOST_ACTORS = 20;
const MOST_SUGGESTED = 3;

export function warnOfWrongHitsPath() {
  const path = setting("hitsPath").trim();
  const actors = game.actors.contents;
  if (!game.user.isGM || !path || isRmss() || !actors.length) return;
  if (actors.some(actor => typeof foundry.utils.getProperty(actor, path) === "number")) return;
  const held = new Set(actors.slice(0, MOST_ACTORS).flatMap(actor => numberPaths(actor.toObject().system, "system")));
  const words = path.toLowerCase().split(".");
  const likeness = (/** @type {string} */ other) => (
    2 * LIKELY.filter(sign => sign.test(other)).length
    + other.toLowerCase().split(".").filter(word => words.includes(word)).length
  );
  const paths = [...held].sort((a, b) => likeness(b) - likeness(a)).slice(0, MOST_SUGGESTED).join(", ");
  notify("warn", `${t("HitsPath.Wrong", { path })} ${paths ? t("HitsPath.Try", { paths }) : t("HitsPath.None")}`);
}

/**
 * @param {unknown} data
 * @param {string} path
 * @returns {string[]}
 */
function numberPaths(data, path) {
  if (typeof data === "number") return [path];
  if (!(data instanceof Object)) return [];
  return Object.entries(data).flatMap(([key, part]) => numberPaths(part, `${path}.${key}`));
}
