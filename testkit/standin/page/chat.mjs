/** Chat messages and the log that shows them. */
import { h, pageElement } from "./dom.mjs";
import { Hooks } from "./hooks.mjs";
import { Document, sourceOf } from "./store.mjs";
import { checkOptions } from "./strict.mjs";

const ENRICHED = /(\[\[.+?\]\]|@\w+\[[^\]]+\](?:\{[^}]+\})?)/;
const log = pageElement(".chat-log");

export class ChatMessage extends Document {
  /** @param {{token?: Token | TokenDocument, alias?: string}} [options] */
  static getSpeaker(options = {}) {
    const { token: given, alias } = checkOptions("getSpeaker", options, "token alias");
    const token = given && "document" in given ? given.document : given;
    const ids = { scene: token?.parent.id ?? null, token: token?.id ?? null, actor: token?.actorId ?? null };
    return { ...ids, alias: alias ?? token?.name ?? game.user.name };
  }

  get author() { return game.users.get(sourceOf(this).author); }
  get visible() { return !sourceOf(this).whisper.length || sourceOf(this).whisper.includes(game.user.id); }
}
ChatMessage.define("ChatMessage");

/**
 * Turn inline rolls and links into anchors. Foundry reads text nodes, so HTML entities do not disarm them.
 * @param {string} className
 * @param {string} html
 */
function enriched(className, html) {
  const root = Object.assign(h("div", { class: className }), { innerHTML: html });
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(/** @type {Text} */ (walker.currentNode));

  /** @param {string} text */
  const link = text => h("a", { class: text.startsWith("@") ? "content-link" : "inline-roll" }, text);
  for (const text of texts) text.replaceWith(...text.data.split(ENRICHED).map((part, i) => i % 2 ? link(part) : part));
  return root;
}

/**
 * Draw, redraw or remove one message.
 * @param {ChatMessage} message
 */
export function renderMessage(message) {
  const old = log.querySelector(`[data-message-id="${message.id}"]`);
  if (!game.messages.has(message.id) || !message.visible) return old?.remove();
  const sender = h("h4", { class: "message-sender" }, message.speaker.alias ?? message.author?.name);
  const header = h("header", { class: "message-header flexrow" }, sender);
  const content = enriched("message-content", message.content);
  const html = h("li", { "class": "chat-message message flexcol", "data-message-id": message.id }, header, content);
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  if (old) return old.replaceWith(html);
  log.append(html);
  pageElement("#chat").scrollTop = log.scrollHeight;
}
