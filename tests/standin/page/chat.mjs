/** Chat messages and the log that shows them. */
import { Die, Roll } from "./dice.mjs";
import { h } from "./dom.mjs";
import { Hooks } from "./hooks.mjs";
import { Document, sourceOf } from "./store.mjs";
import { only } from "./strict.mjs";

const ENRICHED = /(\[\[.+?\]\]|@\w+\[[^\]]+\](?:\{[^}]+\})?)/;
const log = document.querySelector(".chat-log");

export class ChatMessage extends Document {
  static getSpeaker(options = {}) {
    const { token: given, alias } = only("getSpeaker", options, "token alias");
    const token = given && "document" in given ? given.document : given;
    const ids = { scene: token?.parent.id ?? null, token: token?.id ?? null, actor: token?.actorId ?? null };
    return { ...ids, alias: alias ?? token?.name ?? game.user.name };
  }

  get author() { return game.users.get(sourceOf(this).author); }
  get isAuthor() { return this.author === game.user; }
  get rolls() { return sourceOf(this).rolls.map(roll => Roll.fromTerms([new Die(roll.terms[0])])); }
  get visible() { return this.isContentVisible || this.isAuthor || this.rolls.length > 0; }

  get isContentVisible() {
    return !this.whisper.length || this.whisper.includes(game.user.id) || (this.isAuthor && !this.blind);
  }
}
ChatMessage.define("ChatMessage");

/** Foundry looks for its syntax in text nodes, so HTML entities do not disarm it. */
function enriched(className, html) {
  const root = Object.assign(h("div", { class: className }), { innerHTML: html });
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  const link = text => h("a", { class: text.startsWith("@") ? "content-link" : "inline-roll" }, text);
  for (const text of texts) text.replaceWith(...text.data.split(ENRICHED).map((part, i) => i % 2 ? link(part) : part));
  return root;
}

/** Draw, redraw or remove one message. */
export function renderMessage(message) {
  const old = log.querySelector(`[data-message-id="${message.id}"]`);
  if (!game.messages.has(message.id) || !message.visible) return old?.remove();
  const classes = `chat-message message flexcol${message.whisper.length ? " whisper" : ""}`;
  const sender = h("h4", { class: "message-sender" }, message.speaker.alias ?? message.author.name);
  const flavour = message.isContentVisible && message.flavor && enriched("flavor-text", message.flavor);
  const header = h("header", { class: "message-header flexrow" }, sender, flavour);
  const content = enriched("message-content", message.isContentVisible ? message.content : "???");
  const html = h("li", { "class": classes, "data-message-id": message.id }, header, content);
  Hooks.callAll("renderChatMessageHTML", message, html, {});
  if (old) return old.replaceWith(html);
  log.append(html);
  log.parentElement.scrollTop = log.scrollHeight;
}
