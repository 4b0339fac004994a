/** The writes that bring the world in line with a delivery. Each looks before it writes, so may be made again. */
import { ID, OWN, saveSetting, setting } from "../settings.mjs";
import { combatOf, Scale } from "./measure.mjs";

/** @typedef {import("../../types/protocol.js").Delivery} Delivery */
/** @typedef {import("../../types/protocol.js").TokenState} TokenState */
/** @typedef {import("../../types/protocol.js").Write} Write */
/** @typedef {(token: TokenDocument, held: unknown, write: Write) => Promise<boolean>} Overwrite */

// The rules have already said where the token ends up.
const PLACING = { autoRotate: false, showRuler: false, constrainOptions: { ignoreWalls: true, ignoreCost: true } };

/**
 * @param {Omit<Delivery, "mark">} delivery
 * @param {Overwrite} overwrite  Asked when an actor holds neither a write's old value nor its new one
 * @returns {Generator<() => Promise<unknown>>} In the order in which to make them
 */
export function* writesOf(delivery, overwrite) {
  const scene = game.scenes.get(delivery.scene);
  if (scene) {
    yield () => writeTokens(scene, delivery.tokens);
    for (const { id, statuses, writes } of delivery.tokens) {
      yield () => writeStatuses(scene.tokens.get(id), statuses);
      for (const write of writes) yield () => writeActor(scene.tokens.get(id), write, overwrite);
    }
    yield () => writeCombatants(scene, delivery.tokens);
    yield () => writeClock(scene, delivery.round);
  }
  for (const card of delivery.cards) yield () => writeCard(card, scene);
  for (const { id, struck, buttons } of delivery.revisions) {
    yield async () => game.messages.get(id)?.update({ [`flags.${ID}.card`]: { struck, buttons } });
  }
}

/** @param {string} mark */
export async function writeMark(mark) {
  if (setting("mark") !== mark) await saveSetting("mark", mark);
}

/**
 * @param {Scene} scene
 * @param {TokenState[]} states
 */
async function writeTokens(scene, states) {
  const scale = new Scale(scene);
  const updates = states.flatMap(({ id, badge, place, hidden }) => {
    const token = scene.tokens.get(id);
    if (!token) return [];
    const mount = scene.tokens.get(badge?.mount);
    return {
      _id: id,
      [`flags.${ID}.badge`]: badge && { ...badge, token: id },
      ...place && scale.position(token, place),
      ...hidden !== null && { hidden },
      ...mount && mount.sort >= token.sort && { sort: mount.sort + 1 }
    };
  });
  if (updates.length) await scene.updateEmbeddedDocuments("Token", updates, structuredClone({ ...OWN, ...PLACING }));
}

/**
 * @param {TokenDocument | undefined} token
 * @param {string[]} wanted
 */
async function writeStatuses(token, wanted) {
  for (const { id } of setting("statuses")) {
    const actor = token?.actor;
    const active = wanted.includes(id);
    if (actor && actor.statuses.has(id) !== active) await actor.toggleStatusEffect(id, { active });
  }
}

/**
 * @param {TokenDocument | undefined} token
 * @param {Write} write
 * @param {Overwrite} overwrite
 */
async function writeActor(token, write, overwrite) {
  if (!token?.actor) return;
  const held = foundry.utils.getProperty(token.actor, write.path) ?? null;
  const holds = /** @param {unknown} value */ value => JSON.stringify(held) === JSON.stringify(value);
  if (holds(write.to)) return;
  if (holds(write.from) || await overwrite(token, held, write)) {
    await token.actor.update({ [write.path]: write.to }, { ...OWN });
  }
}

/**
 * @param {Scene} scene
 * @param {TokenState[]} states
 */
async function writeCombatants(scene, states) {
  const combat = combatOf(scene);
  const byToken = new Map(states.map(state => [state.id, state]));
  const updates = combat?.combatants.contents.flatMap((combatant) => {
    const state = combatant.sceneId === scene.id && byToken.get(combatant.tokenId);
    if (!state || (state.initiative === combatant.initiative && state.defeated === combatant.defeated)) return [];
    return { _id: combatant.id, initiative: state.initiative, defeated: state.defeated };
  });
  if (updates?.length) await combat?.updateEmbeddedDocuments("Combatant", updates, { ...OWN });
}

/**
 * When initiatives change, Foundry's turn follows its combatant down the list. So the first delivery of each round
 * puts it back at the top, and notes that in a flag.
 * @param {Scene} scene
 * @param {number | null} wanted
 */
async function writeClock(scene, wanted) {
  const combat = combatOf(scene);
  if (!combat) return;
  const round = wanted ?? combat.round;
  if (round === combat.round && round === (combat.flags[ID]?.round ?? 0)) return;
  await combat.update({ round, turn: round ? 0 : null, [`flags.${ID}.round`]: round }, { ...OWN });
}

/**
 * With no rolls attached, no version of Foundry applies the GM's private roll mode to it.
 * @param {import("../../types/protocol.js").Card} card
 * @param {Scene | undefined} scene
 */
async function writeCard({ id, html, speaker, buttons, dice }, scene) {
  if (game.messages.has(id)) return;
  const token = scene?.tokens.get(speaker);
  await ChatMessage.create({
    _id: id,
    content: html,
    speaker: token ? ChatMessage.getSpeaker({ token }) : { alias: "Estoc" },
    flags: { [ID]: { card: { scene: scene?.id ?? null, struck: false, buttons, dice } } }
  }, { keepId: true });
}
