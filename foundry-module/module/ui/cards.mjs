/** What each user's browser adds to a card: the buttons that this user may press, a strike-through, the dice. */
import { element, notify, t } from "../dom.mjs";
import { ID } from "../settings.mjs";
import { perform } from "./windows.mjs";

/** @typedef {import("../../types/protocol.js").ChatMessage} Card */

/**
 * Return a message's card, if a GM posted it: a player can post any flag, and so forge a button.
 * @param {ChatMessageDocument} message
 * @returns {(Pick<Card, "buttons" | "dice"> & {scene: string, struck: boolean}) | undefined}
 */
const cardOf = message => message.author?.isGM ? message.flags[ID]?.card : undefined;

/**
 * @param {ChatMessageDocument} message
 * @param {HTMLElement} html
 */
export function onRenderMessage(message, html) {
  const card = cardOf(message);
  const articles = html.querySelectorAll(".estoc-card");
  // Nor may what a player types look like a result.
  if (!card) return articles.forEach(forged => forged.classList.remove("estoc-card"));
  const [article] = articles;
  if (!article) return;
  if (card.struck) {
    article.classList.add("estoc-undone");
    return article.prepend(element("p", { class: "estoc-stamp" }, t("Card.Undone")));
  }
  const mine = card.buttons.filter(({ users }) => game.user.isGM || users.includes(game.user.id));
  if (!mine.length) return;
  article.append(element("div", { class: "estoc-buttons" }, ...mine.map(button => drawButton(button, card.scene))));
}

/**
 * @param {import("../../types/protocol.js").ChatButton} button
 * @param {string} scene
 */
function drawButton({ id, label, stale }, scene) {
  const button = element("button", { type: "button", disabled: stale, title: stale && t("Card.Stale") }, label);
  let requestId = foundry.utils.randomID();
  button.addEventListener("click", async () => {
    button.disabled = true;
    try {
      await perform(scene, { type: "press", button: id }, { id: requestId });
      requestId = foundry.utils.randomID(); // the GM may turn it down, and it may then be asked again
    } catch (error) {
      notify("warn", /** @type {Error} */ (error).message);
    }
    button.disabled = false;
  });
  return button;
}

/**
 * Show a new card's dice on this client, and fire the `estoc.card` hook.
 * @param {ChatMessageDocument} message
 */
export function onCreateMessage(message) {
  const card = cardOf(message);
  if (!card || !message.visible) return;
  const token = game.scenes.get(card.scene)?.tokens.get(message.speaker.token);
  const thrower = game.users.find(user => !user.isGM && token?.actor?.testUserPermission(user, "OWNER"));
  for (const { sides, value } of game.dice3d ? card.dice : []) {
    game.dice3d?.showForRoll(fixedRoll(sides, value), thrower ?? message.author, false);
  }
  Hooks.callAll("estoc.card", message);
}

/**
 * @param {number} faces
 * @param {number} result
 */
export function fixedRoll(faces, result) {
  const { Roll, terms } = foundry.dice;
  return Roll.fromTerms([new terms.Die({ number: 1, faces, results: [{ result, active: true }] })]);
}
