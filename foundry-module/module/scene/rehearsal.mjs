/** The module's real reads and writes, tried on a scene, an actor and a combat made for the purpose, then deleted. */
import { ID, saveSetting, setting } from "../settings.mjs";
import { badgeOf } from "./badge.mjs";
import { writesOf } from "./delivery.mjs";
import Survey from "./survey.mjs";

/** @typedef {(name: string, works: () => unknown) => Promise<void>} Check */

const HOOKS = `createToken updateToken preMoveToken moveToken updateActor createCombatant updateCombat
  createChatMessage renderChatMessageHTML deleteCombat`.split(/\s+/);
const trial = () => ({ name: "Estoc check", flags: { [ID]: { trial: true } } });

/** @param {Check} check */
export async function rehearse(check) {
  const heard = new Set();
  const listeners = HOOKS.map(hook => Hooks.on(hook, () => void heard.add(hook)));
  const card = foundry.utils.randomID();
  // One with no `onChange`: saving the port might hang up on the daemon.
  await check("game.settings", async () => await saveSetting("typeDice", setting("typeDice")) === setting("typeDice"));
  await check("rehearsal", async () => {
    await play(await build(), card, check);
    return true;
  });
  await check("clean-up", async () => {
    await game.messages.get(card)?.delete();
    // Also what an interrupted check has left.
    for (const kind of [game.combats, game.scenes, game.actors]) {
      for (const document of kind.contents) if (document.flags[ID]?.trial) await document.delete();
    }
    return true;
  });
  for (const [index, hook] of HOOKS.entries()) {
    Hooks.off(hook, listeners[index]);
    await check(`hook ${hook}`, () => heard.has(hook));
  }
}

async function build() {
  const type = game.documentTypes.Actor.find(name => name !== "base");
  const actor = await CONFIG.Actor.documentClass.create({ ...trial(), type });
  const grid = { size: 100, distance: 2, units: "m" };
  const scene = await CONFIG.Scene.documentClass.create({ ...trial(), navigation: false, grid });
  const [token] = await scene.createEmbeddedDocuments("Token", [{ name: "Estoc", actorId: actor.id, x: 0, y: 0 }]);
  await scene.createEmbeddedDocuments("Wall", [{ c: [0, 100, 200, 100] }]);
  const combat = await CONFIG.Combat.documentClass.create({ flags: trial().flags, scene: scene.id });
  await combat.createEmbeddedDocuments("Combatant", [{ tokenId: token.id, sceneId: scene.id, actorId: actor.id }]);
  return { scene, token, combat };
}

/**
 * @param {{scene: Scene, token: TokenDocument, combat: Combat}} stage
 * @param {string} card  An id for the chat message
 * @param {Check} check
 */
async function play({ scene, token, combat }, card, check) {
  const status = setting("statuses")[0]?.id;
  const path = `flags.${ID}.hits`;
  const html = `<article class="estoc-card"><details><summary>Estoc</summary></details></article>`;
  const state = {
    id: token.id,
    badge: { band: "hurt", label: "", hits: null, mount: null, rider: null },
    statuses: [status],
    initiative: 17,
    defeated: true,
    place: { x: 5, y: -7, facing: 90, elevation: 1 },
    hidden: true,
    writes: [{ path, from: null, to: 42 }]
  };
  const delivery = {
    scene: scene.id,
    tokens: [state],
    round: 2,
    cards: [{ id: card, html, speaker: token.id, buttons: [], dice: [] }],
    revisions: [{ id: card, struck: true, buttons: [] }]
  };
  for (const write of writesOf(delivery, async () => false)) await write();

  const { facts } = new Survey(scene, { paths: [path], item_types: ["base"] }).take();
  const [{ place, values, hidden }] = facts.tokens;
  const [combatant] = combat.combatants;
  const message = game.messages.get(card);
  await check("token place", () => [place.x, place.y, place.facing, place.elevation].join() === "5,-7,90,1");
  await check("token flags", () => hidden && badgeOf(token)?.band === "hurt");
  await check("walls", () => JSON.stringify(facts.walls) === `[{"a":[0,-2],"b":[4,-2],"opaque":true,"solid":true}]`);
  await check("actor values", () => values[path] === 42);
  // The daemon names the icons, so there are none before the first connection.
  if (status) await check("status icons", () => token.actor?.statuses.has(status));
  await check("tracker", () => facts.round === 2 && combatant.initiative === 17 && combatant.defeated);
  await check("chat card", () => message?.content === html && message.flags[ID].card.struck && !message.whisper.length);
}
