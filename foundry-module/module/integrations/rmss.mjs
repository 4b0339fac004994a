/** The RolemasterSS game system. In a started combat it refuses a user's drag past the actor's movement left. */
import { notify, t } from "../dom.mjs";
import { badgeOf } from "../scene/badge.mjs";
import { ID, setting } from "../settings.mjs";

export const RMSS_HITS = "system.attributes.hits.current";
export const RMSS_MOVEMENT = "system.attributes.movement_rate";

const TABLES = "systems/rmss/module/combat/tables";
const INDEXED = ["arms", "critical/en", "critical/es"];
const FUMBLES = ["en/weaponFumbleTable.json", "es/weaponFumbleTable.json"];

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

/**
 * Fetch the system's combat tables, found as the system finds them: by the index of each folder.
 * @returns {Promise<import("../ui/uploads.mjs").NamedFile[]>} Rejects with a sentence for the GM if it has none
 */
export async function rmssTables() {
  const [indexed, others] = await Promise.all([INDEXED.map(folder => `${folder}/index.json`), FUMBLES].map(fetchAll));
  const names = [];
  for (const { name, blob } of indexed) {
    for (const table of JSON.parse(await blob.text())) names.push(name.replace("index", () => table));
  }
  const tables = await fetchAll(names);
  const missing = names.filter(name => !tables.some(table => table.name === name));
  if (!tables.length) throw new Error(t("Rmss.NoTables"));
  if (missing.length) notify("warn", t("Rmss.MissingTables", { names: missing.join(", ") }), { permanent: true });
  return [...tables, ...others];
}

/**
 * Return those of the system's table files that it has.
 * @param {string[]} names
 */
async function fetchAll(names) {
  const found = await Promise.all(names.map(async (name) => {
    const path = name.split("/").map(encodeURIComponent).join("/");
    const response = await fetch(`${TABLES}/${path}`, { cache: "no-cache" });
    return response.ok ? [{ name, blob: await response.blob() }] : [];
  }));
  return found.flat();
}
