/** What anyone may know of a fighter, kept in its token's flag. Owners can edit flags, so it is only ever drawn. */
import { ID, OWN, setting } from "../settings.mjs";

/**
 * @param {TokenDocument} token
 * @returns {(import("../../types/protocol.js").Badge & {token: string, icons?: string[]}) | null}
 */
const flagOf = token => token.flags[ID]?.badge ?? null;

/** @param {TokenDocument} token */
export const badgeOf = token => flagOf(token)?.token === token.id ? flagOf(token) : null;

/**
 * The id of the token that this one was copied from, flag and all.
 * @param {TokenDocument} token
 */
export function originalOf(token) {
  const id = flagOf(token)?.token;
  return typeof id === "string" && /^\w{16}$/.test(id) && id !== token.id ? id : null;
}

/** Take NPCs' hits off their tokens in every scene, unless they are revealed. The daemon knows only scenes in use. */
export async function concealHits() {
  if (!game.user.isGM || setting("reveal")) return;
  for (const scene of game.scenes) {
    const updates = scene.tokens
      .filter(token => Boolean(flagOf(token)?.hits) && !ownersOf(token).length)
      .map(token => ({ _id: token.id, [`flags.${ID}.badge.hits`]: null }));
    if (updates.length) await scene.updateEmbeddedDocuments("Token", updates, { ...OWN, noHook: true });
  }
}

/** @param {TokenDocument} token */
const ownersOf = ({ actor }) => game.users.filter(user => !user.isGM && actor?.testUserPermission(user, "OWNER"));
