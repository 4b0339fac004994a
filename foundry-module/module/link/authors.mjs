/**
 * Who last changed each aspect of a token or its actor.
 * Foundry's server names the user in every hook, so every GM's tab keeps this record, whether or not it writes or the
 * daemon runs. It is never kept in a document, which the token's owner could edit.
 */
import { hitsPath } from "../integrations/rmss.mjs";
import { ID, setting } from "../settings.mjs";

/** @typedef {NonNullable<import("../../types/protocol.js").Token["authors"]>} Authors */
/** @typedef {{user: string, change: number, value: string, unsent: boolean}} Entry */

/** @type {Record<string, string[]>} By aspect, the token's fields. A new size moves its centre too. */
const FIELDS = {
  position: ["x", "y", "width", "height"],
  facing: ["rotation"],
  elevation: ["elevation", "level"],
  size: ["width"],
  hidden: ["hidden"],
  disposition: ["disposition"],
  link: ["actorId", "actorLink"]
};
const ACTOR_FIELDS = ["actorId", "actorLink", "delta"];
const SCALE_FIELDS = ["grid", "width", "height", "padding"];

/** @type {Map<string, Entry>} By aspect and document. */
let entries = new Map();

/** @typedef {[key: string, value: string]} Spot  An entry's key, and the value that it must have to be believed */

/**
 * @param {TokenDocument} token
 * @param {string} aspect
 * @returns {Spot}
 */
const ofToken = (token, aspect) => [
  `${aspect} ${token.uuid}`,
  String(FIELDS[aspect].map(field => foundry.utils.getProperty(token._source, field)))
];

/** @type {(actor: Actor) => Spot} */
const ofHits = actor => [`hits ${actor.uuid}`, String(hitsPath() && foundry.utils.getProperty(actor, hitsPath()))];

/** @type {(actor: Actor) => Spot} By id, which an unlinked token's actor shares with the one that it is built on. */
const ofSheet = actor => [`sheet ${actor.id}`, ""];

/**
 * @param {Spot} spot
 * @param {string} user
 */
function note([key, value], user) {
  if (game.user.isGM) entries.set(key, { user, value, change: (entries.get(key)?.change ?? 0) + 1, unsent: true });
}

/**
 * A sheet has many parts, so a GM's edit of one must not pass off a player's, not yet sent, of another.
 * @param {Actor} actor
 * @param {string} user
 */
function noteSheet(actor, user) {
  const last = entries.get(ofSheet(actor)[0]);
  if (!last?.unsent || game.users.get(last.user)?.isGM || !game.users.get(user)?.isGM) note(ofSheet(actor), user);
}

/**
 * @param {TokenDocument} token
 * @param {object} changed
 * @param {object} _options
 * @param {string} user
 */
export function onUpdateToken(token, changed, _options, user) {
  for (const [aspect, fields] of Object.entries(FIELDS)) {
    if (fields.some(field => field in changed)) note(ofToken(token, aspect), user);
  }
  if (token.actor && ACTOR_FIELDS.some(field => field in changed)) noteSheet(token.actor, user);
}

/**
 * @param {TokenDocument} token
 * @param {object} _options
 * @param {string} user
 */
export function onCreateToken(token, _options, user) {
  for (const aspect of Object.keys(FIELDS)) note(ofToken(token, aspect), user);
}

/**
 * A new scale gives every token another place and size in metres.
 * @param {Scene} scene
 * @param {object} changed
 * @param {object} options
 * @param {string} user
 */
export function onUpdateScene(scene, changed, options, user) {
  if (!SCALE_FIELDS.some(field => field in changed)) return;
  for (const token of scene.tokens) onCreateToken(token, options, user);
}

/**
 * @param {Actor} actor
 * @param {object} changed
 * @param {object} _options
 * @param {string} user
 */
export function onUpdateActor(actor, changed, _options, user) {
  if (hitsPath() && foundry.utils.getProperty(changed, hitsPath()) !== undefined) note(ofHits(actor), user);
  noteSheet(actor, user);
}

/**
 * Note a change of an actor's item or effect, or of an item's effect.
 * @param {ActorPart} part
 * @param {string} user
 */
export function onActorPartChange({ parent }, user) {
  if (parent?.documentName === "Actor") noteSheet(/** @type {Actor} */ (parent), user);
  else if (parent) onActorPartChange(/** @type {ActorPart} */ (parent), user);
}

/** @type {(combat: Combat) => Spot} */
const ofRound = combat => [`round ${combat.id}`, String(combat.round)];

/**
 * @param {Combat} combat
 * @param {object} changed
 * @param {object} _options
 * @param {string} user
 */
export function onUpdateCombat(combat, changed, _options, user) {
  if ("round" in changed) note(ofRound(combat), user);
}

/**
 * Return who set a combat's round, if that is known.
 * @param {Combat} combat
 */
export function roundAuthor(combat) {
  const [key, value] = ofRound(combat);
  const entry = entries.get(key);
  const user = entry?.value === value && game.users.get(entry.user);
  return user ? { id: user.id, gm: user.isGM, name: user.name } : null;
}

/**
 * Return the known authors of a token as it now is, which then count as sent.
 * An aspect that has changed unheard has none.
 * @param {TokenDocument} token
 * @returns {Authors}
 */
export function takeAuthors(token) {
  const spots = Object.keys(FIELDS).map(aspect => ofToken(token, aspect));
  if (token.actor) spots.push(ofHits(token.actor), ofSheet(token.actor));
  return Object.fromEntries(spots.flatMap(([key, value]) => {
    const entry = entries.get(key);
    const user = game.users.get(entry?.user);
    if (!entry || !user || entry.value !== value) return [];
    entry.unsent = false;
    return [[key.split(" ")[0], { id: user.id, gm: user.isGM, name: user.name, change: entry.change }]];
  }));
}

/** Carry the record over a reload of this tab, unless the fight has gone on without it. */
export function keepAcrossReloads() {
  const key = `${ID}.authors.${game.world.id}`;
  const kept = JSON.parse(sessionStorage.getItem(key) ?? "null");
  sessionStorage.removeItem(key);
  if (kept?.mark === setting("mark")) entries = new Map([...kept.entries, ...entries]);
  addEventListener("pagehide", () => {
    sessionStorage.setItem(key, JSON.stringify({ mark: setting("mark"), entries: [...entries] }));
  });
}
