/** The installation check's trial of real reads and writes, on a temporary scene, actor and combat. */
import { t } from "../dom.mjs";
import { hitsPath, isRmss, RMSS_MOVEMENT } from "../integrations/rmss.mjs";
import { ID, saveSetting, setting } from "../settings.mjs";
import { createJournalEntry } from "../ui/keepsakes.mjs";
import { badgeOf } from "./badge.mjs";
import { writesOf } from "./delivery.mjs";
import SceneReader from "./scene-reader.mjs";

/**
 * @typedef {object} Report
 * @property {(name: string, works: () => unknown, meaning?: string) => Promise<void>} check  With what a failure means
 * @property {(text: string) => void} note  For what is worth knowing, but no fault
 */

/** @typedef {{scene: Scene, token: TokenDocument, combat: Combat}} TrialDocuments */
/** @typedef {import("../../types/protocol.js").TokenState} TokenState */

const HOOKS = `createToken updateToken preMoveToken moveToken updateActor createCombatant updateCombat
  createChatMessage renderChatMessageHTML createWall deleteCombat deleteScene`.split(/\s+/);
const trial = () => ({ name: "Estoc check", flags: { [ID]: { trial: true } } });

/** @param {Actor | null | undefined} actor */
function hitsOf(actor) {
  const held = actor && hitsPath() ? foundry.utils.getProperty(actor, hitsPath()) : null;
  // The rmss sheets keep some numbers as text.
  return typeof held === "number" || (isRmss() && held) ? Number(held) : NaN;
}

/**
 * Create the documents, try each kind of write, delete them, and report.
 * @param {Report} report
 */
export async function runTrial(report) {
  const { check } = report;
  const heard = new Set();
  const listeners = HOOKS.map(hook => Hooks.on(hook, () => void heard.add(hook)));
  const card = foundry.utils.randomID();
  const { viewed } = ui.combat;
  // One with no `onChange`: saving the port might hang up on the daemon.
  await check("game.settings", async () => await saveSetting("typeDice", setting("typeDice")) === setting("typeDice"));
  await check("rehearsal", async () => {
    const documents = await createDocuments();
    // Systems ask whether the combat in the GM's tracker has started. A fight in progress stays there.
    if (!viewed?.started) ui.combat.viewed = documents.combat;
    await tryDelivery(documents, card, report);
    await tryHits(documents, report);
    // The module's own moves skip `preMoveToken`. This one does not, and a pixel is within any movement rate.
    await tryMove(documents.token, report);
    return true;
  });
  await check("journal entry", async () => {
    const html = "<h2>Estoc</h2><p><strong>A</strong> b</p>";
    return (await createJournalEntry(trial(), html)).pages.contents[0].text.content === html;
  }, t("Check.NoJournal"));
  await check("saveDataToFile", () => typeof foundry.utils.saveDataToFile === "function", t("Check.NoDownload"));
  await check("clean-up", async () => {
    if (ui.combat.viewed?.flags[ID]?.trial) ui.combat.viewed = viewed;
    await game.messages.get(card)?.delete();
    // Also what an interrupted check has left.
    for (const kind of [game.combats, game.scenes, game.actors, game.journal]) {
      for (const document of kind.contents) if (document.flags[ID]?.trial) await document.delete();
    }
    return true;
  });
  if (isRmss()) report.note(t("Rmss.Capped"));
  for (const [index, hook] of HOOKS.entries()) {
    Hooks.off(hook, listeners[index]);
    await check(`hook ${hook}`, () => heard.has(hook));
  }
}

/**
 * Nudge a token, and see that the move tells what is read of a drag.
 * @param {TokenDocument} token
 * @param {Report} report
 */
async function tryMove(token, { check }) {
  /** @type {Movement[]} */
  const movements = [];
  const listener = Hooks.on("moveToken", (/** @type {unknown} */ _token, /** @type {Movement} */ movement) => {
    movements.push(movement);
  });
  await token.update({ x: token._source.x + 1 }).finally(() => Hooks.off("moveToken", listener));
  await check("terrain and kind of a move", () => movements.some(({ constrainOptions, passed }) => (
    constrainOptions && passed.waypoints.every(waypoint => "terrain" in waypoint && "action" in waypoint)
  )));
}

/** A copy of one of the world's actors, an NPC for choice: a blank one may have no hits to lose. */
function trialActor() {
  const actors = game.actors.filter(actor => Number.isFinite(hitsOf(actor)));
  const healthy = actors.filter(actor => hitsOf(actor) > 1);
  const model = healthy.find(({ type }) => type !== "character") ?? healthy[0] ?? actors[0];
  if (!model) return { type: game.documentTypes.Actor.find(name => name !== "base") };
  const { type, system, items } = model.toObject();
  return { type, system, items };
}

/** @returns {Promise<TrialDocuments>} */
async function createDocuments() {
  const actor = await CONFIG.Actor.documentClass.create({ ...trialActor(), ...trial() });
  // Less than the move that is tried.
  if (isRmss()) await actor.update({ [RMSS_MOVEMENT]: { value: 1, current: 1 } });
  const grid = { type: 1, size: 100, distance: 2, units: "m" };
  const scene = await CONFIG.Scene.documentClass.create({ ...trial(), navigation: false, grid });
  // Some systems would link a character's token themselves, a moment later.
  const link = { actorId: actor.id, actorLink: actor.type === "character" };
  const [token] = await scene.createEmbeddedDocuments("Token", [{ name: "Estoc", ...link, x: 0, y: 0 }]);
  const pane = { c: [0, 0, 200, 0], sight: 30, threshold: { sight: 3 }, dir: 1 };
  await scene.createEmbeddedDocuments("Wall", [{ c: [0, 100, 200, 100] }, pane]);
  if (game.release.generation >= 14) {
    await scene.createEmbeddedDocuments("Region", [{
      name: "Estoc",
      shapes: [{ type: "polygon", points: [0, 0, 100, 0, 100, 100] }],
      elevation: { bottom: 6, top: 9 },
      behaviors: [{ type: "defineSurface", system: { placement: "bottom", sight: true, move: true } }]
    }]);
  }
  // Born started: systems greet a new round with sounds and notices for the whole table.
  const combat = await CONFIG.Combat.documentClass.create({ flags: trial().flags, scene: scene.id, round: 1 });
  await combat.createEmbeddedDocuments("Combatant", [{ tokenId: token.id, sceneId: scene.id, actorId: actor.id }]);
  return { scene, token, combat };
}

/**
 * @param {TrialDocuments} documents
 * @param {Partial<TokenState>} changes
 * @param {Partial<import("../../types/protocol.js").Delivery>} [more]
 */
async function deliver({ scene, token }, changes, more) {
  /** @type {TokenState["badge"]} */
  const badge = { band: "hurt", label: "", hits: null, mount: null, rider: null, number: null, translations: {} };
  const state = { id: token.id, badge, statuses: [], initiative: 17, defeated: true, place: null, hidden: true };
  const untouched = { writes: [], size: null, disposition: null, link: null, hidden_in_tracker: null };
  const tokens = [{ ...state, ...untouched, ...changes }];
  const clock = { round: 1, fight_round: 1, turn: token.id };
  const delivery = { scene: scene.id, tokens, ...clock, cards: [], revisions: [], ...more };
  for (const write of writesOf(delivery, async () => false)) await write();
}

/**
 * @param {TrialDocuments} documents
 * @param {string} card  An id for the chat message
 * @param {Report} report
 */
async function tryDelivery(documents, card, { check, note }) {
  const { scene, token, combat } = documents;
  const status = setting("statuses")[0];
  const path = `flags.${ID}.hits`;
  const html = `<article class="estoc-card"><details><summary>Estoc</summary></details></article>`;
  await deliver(documents, {
    statuses: status ? [status.id] : [],
    place: { x: 5, y: -7, facing: 90, elevation: 1 },
    writes: [{ path, from: null, to: 42 }]
  }, {
    cards: [{ id: card, html, speaker: token.id, buttons: [], dice: [], floats: [] }],
    revisions: [{ id: card, struck: true, buttons: [] }]
  });

  const { facts } = new SceneReader(scene, { paths: [path], item_types: ["base"] }).take();
  const [{ place, values, hidden }] = facts.tokens;
  const [combatant] = combat.combatants;
  const message = game.messages.get(card);
  const arrived = [place.x, place.y, place.facing, place.elevation].join() === "5,-7,90,1";
  await check("move in a started combat", () => arrived && ui.combat.viewed?.started, t("Check.NoMove"));
  await check("token flags", () => hidden && badgeOf(token)?.band === "hurt");
  const walls = facts.walls?.map(wall => [wall.a, wall.b, wall.clear_within, wall.blocks_from].join(" ").trim());
  await check("walls", () => walls?.sort().join("; ") === "0,-2 4,-2; 0,0 4,0 3 left");
  if (game.release.generation >= 14) {
    const floors = facts.floors.filter(({ elevation, outlines }) => elevation === 6 && outlines[0].length === 3);
    await check("floors", () => floors.length === 2);
  }
  await check("scene.view", () => typeof scene.view === "function");
  await check("grid", () => facts.grid?.shape === "square" && facts.grid.size === 2);
  await check("scene's extent", () => facts.extent?.flat().every(Number.isFinite));
  await check("actor values", () => values?.[path] === 42);
  await check("tracker", () => (
    facts.round === 1 && combat.flags[ID].round === 1 && combatant.initiative === 17 && combatant.defeated
  ));
  await check("tracker's turn", () => facts.turn === token.id && facts.turns?.join() === token.id);
  await check("chat card", () => message?.content === html && message.flags[ID].card.struck && !message.whisper.length);
  await check("message.visible", () => message?.visible);

  // The daemon names the icons, so there are none before the first connection.
  if (!status) return note(t("Check.IconsUntried"));
  const drawn = badgeOf(token)?.icons?.includes(status.id);
  await check("status icon", async () => (
    (drawn || token.actor?.statuses.has(status.id)) && await foundry.canvas.loadTexture(status.img)
  ), t("Check.NoIcon"));
  if (drawn) note(t("Check.IconsDrawn"));
}

/**
 * @param {TrialDocuments} documents
 * @param {Report} report
 */
async function tryHits(documents, { check, note }) {
  const path = hitsPath();
  const { actor } = documents.token;
  const hits = hitsOf(actor);
  if (!path || !actor) return note(t("Check.NoHitsPath"));
  if (!Number.isFinite(hits)) return check("hits path", () => false, t("Check.NoHits", { path }));
  await check("hits path", async () => {
    const to = hits > 0 ? hits - 1 : 1;
    await deliver(documents, { writes: [{ path, from: foundry.utils.getProperty(actor, path), to }] });
    return hitsOf(documents.token.actor) === to;
  }, t("Check.HitsRefused", { path }));
}
