/** The practice scene's documents. Its tokens have no actors, so no game system has a say in them. */
import { hitsPath } from "../integrations/rmss.mjs";
import { ID } from "../settings.mjs";
import { DISPOSITIONS } from "./measure.mjs";

/** @import { PracticeScene, ScenePlan, Token as TokenFacts } from "../../types/protocol.js" */

/** @type {PracticeScene} */
export const PRACTICE_SCENE = "EstocPractice000";
const SPACE = 100; // pixels
const ALWAYS_NAMED = 50;

/** @param {{id: string} | null | undefined} scene */
export const isPractice = scene => scene?.id === PRACTICE_SCENE;

/**
 * Return a token's facts with no actor, player or hits, so that nothing done to it here reaches the real character.
 * @param {TokenFacts} facts
 * @returns {TokenFacts}
 */
export function withoutTies(facts) {
  const values = Object.fromEntries(Object.entries(facts.values ?? {}).filter(([path]) => path !== hitsPath()));
  return { ...facts, actor: null, linked: false, actor_in_combat: false, owners: [], values };
}

/** @param {ScenePlan} plan */
export async function createPracticeScene({ name, spaces: [columns, rows], distance, units, tokens }) {
  const scene = await CONFIG.Scene.documentClass.create({
    _id: PRACTICE_SCENE,
    name,
    active: false,
    navigation: true,
    tokenVision: false,
    width: columns * SPACE,
    height: rows * SPACE,
    padding: 0,
    grid: { type: 1, size: SPACE, distance, units }
  }, { keepId: true });
  // Foundry activates a new scene if no other is active, and that is where players arrive.
  if (scene.active) await scene.update({ active: false });
  await scene.createEmbeddedDocuments("Token", tokens.map(token => ({
    _id: token.id,
    name: token.name,
    displayName: ALWAYS_NAMED,
    texture: { src: `modules/${ID}/${token.icon}` },
    disposition: DISPOSITIONS[token.disposition],
    x: token.at[0] * SPACE,
    y: token.at[1] * SPACE,
    width: token.spaces,
    height: token.spaces,
    rotation: (token.facing + 180) % 360
  })), { keepId: true });
  return scene;
}

/** Take its tokens out of the combats, and delete those with nobody else. Foundry deletes any linked to the scene. */
export async function deletePracticeCombats() {
  for (const combat of game.combats.filter(({ _source }) => _source.scene !== PRACTICE_SCENE)) {
    const ours = combat.combatants.filter(({ sceneId }) => sceneId === PRACTICE_SCENE).map(({ id }) => id);
    if (!ours.length) continue;
    if (ours.length === combat.combatants.contents.length) await combat.delete();
    else await combat.deleteEmbeddedDocuments("Combatant", ours);
  }
}

export async function deletePracticeCards() {
  const cards = game.messages.filter(({ flags }) => flags[ID]?.card?.scene === PRACTICE_SCENE);
  await Promise.all(cards.map(card => card.delete()));
}
