/** The writes that bring the world in line with a delivery. Each looks before it writes, so may be made again. */
import { unseatFallen } from "../integrations/rideable.mjs";
import { post } from "../link/relay.mjs";
import { ID, OWN, saveSetting, setting } from "../settings.mjs";
import { badgeOf } from "./badge.mjs";
import { combatOf, DISPOSITIONS, Scale } from "./measure.mjs";
import { isPractice } from "./practice-scene.mjs";

/** @typedef {import("../../types/protocol.js").Delivery} Delivery */
/** @typedef {import("../../types/protocol.js").TokenState} TokenState */
/** @typedef {import("../../types/protocol.js").Write} Write */
/** @typedef {(token: TokenDocument, held: unknown, write: Write) => Promise<boolean>} Overwrite */

/**
 * @param {Omit<Delivery, "type" | "seq" | "mark">} delivery
 * @param {Overwrite} overwrite  Asked when an actor holds neither a write's old value nor its new one
 * @returns {Generator<() => Promise<unknown>>} In the order in which to make them
 */
export function* writesOf(delivery, overwrite) {
  const scene = game.scenes.get(delivery.scene);
  if (scene) {
    yield () => unseatFallen(scene, delivery.tokens);
    yield () => writeTokens(scene, delivery.tokens);
    for (const { id, statuses, writes } of delivery.tokens) {
      yield () => writeStatuses(scene.tokens.get(id), statuses);
      for (const write of writes) yield () => writeActor(scene.tokens.get(id), write, overwrite);
    }
    yield () => writeCombatants(scene, delivery.tokens);
    yield () => writeClock(scene, delivery.round, delivery.fight_round);
    yield () => writeTurn(scene, delivery.turn, delivery.fight_round);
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
  const updates = states.flatMap(({ id, badge, place, size, hidden, disposition, link }) => {
    const token = scene.tokens.get(id);
    if (!token) return [];
    const mount = scene.tokens.get(badge?.mount);
    return {
      _id: id,
      [`flags.${ID}.badge`]: badge && { ...badge, token: id },
      ...place && scale.position(token, place, size),
      ...hidden !== null && { hidden },
      ...disposition && { disposition: DISPOSITIONS[disposition] },
      ...link && { actorId: link.actor?.split(".").at(-1) ?? null, actorLink: link.linked },
      ...mount && mount.sort >= token.sort && { sort: mount.sort + 1 }
    };
  });
  if (updates.length) await scene.updateEmbeddedDocuments("Token", updates, placing(updates.map(({ _id }) => _id)));
}

/**
 * The options of an update that nothing may stop, since the rules have already said where the tokens end up.
 * `noHook` gets past rmss's movement allowance, and `ignoreTokens` past dnd5e's blocking by creatures.
 * @param {string[]} ids
 */
function placing(ids) {
  const free = () => ({
    autoRotate: false,
    showRuler: false,
    constrainOptions: { ignoreWalls: true, ignoreCost: true, ignoreTokens: true }
  });
  const byToken = { movement: Object.fromEntries(ids.map(id => [id, free()])) };
  return { ...OWN, noHook: true, ...game.release.generation < 14 ? byToken : free() };
}

/**
 * Set a token's statuses as its actor's effects. Those refused (all, in pf2e) go in the badge.
 * So do a linked token's local ones, which would show on all its actor's tokens, in every scene.
 * So do all on the practice scene, which changes no actor.
 * @param {TokenDocument | undefined} token
 * @param {string[]} wanted
 */
async function writeStatuses(token, wanted) {
  if (!token) return;
  const actor = isPractice(token.parent) ? null : token.actor;
  for (const { id, local } of setting("statuses")) {
    const active = wanted.includes(id) && !(local && token.actorLink);
    if (actor && actor.statuses.has(id) !== active) await actor.toggleStatusEffect(id, { active });
  }
  const badge = badgeOf(token);
  const icons = wanted.filter(id => !actor?.statuses.has(id));
  if (badge && String(badge.icons ?? []) !== String(icons)) {
    await token.update({ [`flags.${ID}.badge.icons`]: icons }, { ...OWN, noHook: true });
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
    if (!state) return [];
    const { initiative, defeated } = state;
    const hidden = state.hidden_in_tracker ?? state.hidden ?? combatant.hidden;
    const same = initiative === combatant.initiative && defeated === combatant.defeated && hidden === combatant.hidden;
    return same ? [] : { _id: combatant.id, initiative, defeated, hidden };
  });
  // A new order is nobody's new turn, whose start would run the system's effects.
  if (updates?.length) await combat?.updateEmbeddedDocuments("Combatant", updates, { ...OWN, turnEvents: false });
}

/**
 * Set the combat's round.
 * When initiatives change, Foundry's turn follows its combatant down the list. So the first delivery of each round
 * puts it back at the top, and notes that in a flag.
 * @param {Scene} scene
 * @param {number | null} wanted
 * @param {number | null} fought  The delivery's round, which the tracker may have left while it was on its way
 */
async function writeClock(scene, wanted, fought) {
  const combat = combatOf(scene);
  if (!combat) return;
  const round = wanted ?? combat.round;
  if (wanted === null && round !== fought) return;
  if (round === combat.round && round === (combat.flags[ID]?.round ?? 0)) return;
  await combat.update({ round, turn: round ? 0 : null, [`flags.${ID}.round`]: round }, { ...OWN });
}

/**
 * Give a token the turn, unless the tracker has gone to another round meanwhile.
 * @param {Scene} scene
 * @param {string | null} token
 * @param {number | null} fought
 */
async function writeTurn(scene, token, fought) {
  const combat = combatOf(scene);
  if (!token || !combat || combat.round !== fought) return;
  const turn = combat.turns.findIndex(({ tokenId }) => tokenId === token);
  if (turn >= 0 && turn !== combat.turn) await combat.update({ turn }, { ...OWN });
}

/**
 * Post a card in the chat. It has no rolls attached, so the GM's private roll mode never applies to it.
 * @param {import("../../types/protocol.js").ChatMessage} card
 * @param {Scene | undefined} scene
 */
async function writeCard({ id, html, speaker, buttons, dice, floats }, scene) {
  if (game.messages.has(id)) return;
  const token = scene?.tokens.get(speaker);
  await ChatMessage.create({
    _id: id,
    content: html,
    speaker: token ? ChatMessage.getSpeaker({ token }) : { alias: "Estoc" },
    ...isPractice(scene) && { whisper: game.users.filter(user => user.isGM).map(user => user.id) },
    flags: { [ID]: { card: { scene: scene?.id ?? null, struck: false, buttons, dice } } }
  }, { keepId: true });
  if (scene && floats?.length) post("floats", { scene: scene.id, floats });
}
