/** `DialogV2`: a window of text and buttons. */
import { ApplicationV2 } from "./application.mjs";
import { h } from "./dom.mjs";
import { cleanHTML } from "./html.mjs";
import { required } from "./objects.mjs";
import { checkOptions } from "./strict.mjs";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = { id: "dialog-{id}", tag: "dialog", classes: ["dialog"], position: { width: 400 } };

  /** @param {Json} options */
  static wait(options) {
    checkOptions("DialogV2", options, "id classes window position content buttons modal rejectClose render");
    for (const button of options.buttons) checkOptions("A button", button, "action label icon class default callback");
    return new Promise((resolve, reject) => {
      const dismiss = () => options.rejectClose ? reject(new Error("The dialog was dismissed")) : resolve(null);
      new this({ ...options, resolve, dismiss }).render({ force: true });
    });
  }

  async _renderHTML() {
    const { content = "", resolve } = this.options;
    /** @type {Json[]} */
    const buttons = this.options.buttons;
    // An element is not cleaned, but only its markup is kept: listeners are lost.
    const innerHTML = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    /** @param {SubmitEvent} event */
    const onsubmit = async (event) => {
      event.preventDefault();
      const { action, callback } = required(buttons.find(({ action }) => action === event.submitter?.dataset.action));
      resolve(await callback?.(event, event.submitter, this) ?? action);
      this.close();
    };
    const body = Object.assign(h("div", { class: "dialog-content standard-form" }), { innerHTML });
    const footer = h("footer", { class: "form-footer" }, ...buttons.map(button => h("button", {
      "data-action": button.action,
      "class": button.class,
      "autofocus": button.default
    }, game.i18n.localize(button.label))));
    return h("form", { class: "dialog-form standard-form", onsubmit }, body, footer);
  }

  /**
   * @param {HTMLElement} form
   * @param {Element} content
   */
  _replaceHTML(form, content) { content.replaceChildren(form); }
  async _onRender() { this.options.render?.(new Event("render"), this); }
  _onClose() { this.options.dismiss(); }
}
