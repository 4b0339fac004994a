/** What anyone may know of a fighter, kept in its token's flag. Owners can edit flags, so it is only ever drawn. */
import { ID } from "../settings.mjs";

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
