/** What a client does when the server tells of a change: store it, redraw, fire the hooks. */
import { connected } from "./actors.mjs";
import { drawToken, eraseToken, onSceneChange } from "./board.mjs";
import { renderMessage } from "./chat.mjs";
import { Hooks } from "./hooks.mjs";
import { renderPlayers } from "./hud.mjs";
import { animate } from "./scenes.mjs";
import { receivers } from "./socket.mjs";
import { fromUuidSync, storeDocument, remove } from "./store.mjs";
import { strict } from "./strict.mjs";
import { refresh } from "./token.mjs";
import { renderTracker } from "./tracker.mjs";

const HOOKED = ["Scene", "Token", "Wall", "Region", "Actor", "Combat", "Combatant", "ChatMessage"];

/**
 * @param {WriteAction} action
 * @param {any} document
 */
function redraw(action, document) {
  const kind = document.documentName;
  if (kind === "Scene") onSceneChange(document);
  if (kind === "Actor") canvas.tokens.placeables.filter(token => token.actor?.id === document.id).forEach(refresh);
  if (kind === "Token" && action === "create") drawToken(document);
  else if (kind === "Token" && document.object) (action === "delete" ? eraseToken : refresh)(document.object);
  if (kind === "Combat" || kind === "Combatant") renderTracker();
  if (kind === "ChatMessage") renderMessage(document);
}

/**
 * Foundry drops a deleted token's combatants, from the client of one GM.
 * @param {TokenDocument} token
 */
function dropCombatants(token) {
  for (const combat of game.combats) {
    const ids = combat.combatants.filter(({ tokenId }) => tokenId === token.id).map(({ id }) => id);
    // Two tabs of that GM both try, and one is too late.
    if (ids.length) combat.deleteEmbeddedDocuments("Combatant", ids).catch(console.warn);
  }
}

receivers.write = ({ action, kind, changes, options: { movements, quiet, ...options }, user }) => {
  const applied = /** @type {Json[]} */ (changes).map(({ uuid, stored, data, changed }) => {
    const known = fromUuidSync(uuid);
    if (kind === "Token" && action === "update" && known.object) animate(known, changed, () => redraw(action, known));
    if (action === "delete") remove(uuid);
    else storeDocument(stored, data);
    return { document: known ?? fromUuidSync(uuid), changed };
  });
  for (const { document, changed } of applied) {
    redraw(action, document);
    for (const [id, change] of Object.entries(quiet ? changed.items ?? {} : {})) {
      Hooks.callAll("updateItem", document.items.get(id), change, options, user);
    }
    if (quiet || !HOOKED.includes(kind)) continue;
    Hooks.callAll(action + kind, document, ...changed ? [changed] : [], options, user);
    const movement = movements?.[document.id];
    if (movement) Hooks.callAll("moveToken", document, strict("movement", movement), options, game.users.get(user));
    if (kind === "Token" && action === "delete" && game.user.isActiveGM) dropCombatants(document);
    if (kind === "Scene" && action === "delete" && user === game.user.id) {
      for (const combat of game.combats.filter(({ _source }) => _source.scene === document.id)) combat.delete();
    }
  }
};

receivers.presence = ({ user, active }) => {
  if (connected.has(user) === active) return;
  connected[active ? "add" : "delete"](user);
  renderPlayers();
  Hooks.callAll("userConnected", game.users.get(user), active);
};
