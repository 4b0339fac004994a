import { element, t } from "../dom.mjs";
import Renderer from "./renderer.mjs";

/** A Foundry window that shows one of the daemon's views. */
export default class ViewWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["estoc-window"], window: { resizable: true } };

  #renderer;
  #onClosed;
  #wanted = false;
  #width = 0;
  #title = "";

  /** @type {Promise<unknown> | null} */
  #asking = null;

  /**
   * @param {import("./renderer.mjs").Source
   *   & {id: string, position?: {left?: number, top?: number}, onClosed?: () => unknown}} options
   */
  constructor({ id, position = {}, onClosed, ...source }) {
    super({ id, position });
    this.#onClosed = onClosed;
    this.#renderer = new Renderer(source, {
      show: view => this.#show(view),
      fit: () => this.setPosition({}),
      close: () => this.#closeNow()
    });
  }

  /** Whether it is open, or about to be. */
  get wanted() {
    return this.#wanted;
  }

  /** What is half written in it, if anything. */
  get unsavedWriting() {
    return this.#renderer.unsaved ? this.#renderer.writing : null;
  }

  /** @param {import("./renderer.mjs").Writing} writing */
  resume(writing) {
    this.#renderer.writing = writing;
  }

  async open() {
    this.#wanted = true;
    await this.#renderer.refresh();
    if (!this.rendered) return;
    if (this.minimized) await this.maximize();
    this.bringToFront();
    this.#renderer.focus();
  }

  /** Fetch the view again, if the window is open. Focus, scroll, folds and drafts are kept. */
  async refresh() {
    if (this.#wanted) await this.#renderer.refresh();
  }

  /** Refresh, forgetting the drafts: the window is now about something else. */
  async reset() {
    this.#renderer.forget();
    await this.refresh();
  }

  /** Whether the window may leave its subject: nothing is half written, or its user lets that go. */
  async mayLeave() {
    if (!this.#renderer.unsaved) return true;
    this.#asking ??= foundry.applications.api.DialogV2.wait({
      classes: ["estoc-unsaved"],
      window: { title: this.#title },
      position: { width: 420 },
      content: element("p", {}, t("Form.Unsaved", { title: this.#title })).outerHTML,
      buttons: [{ action: "keep", label: t("Form.Keep"), default: true }, { action: "drop", label: t("Form.Drop") }]
    }).finally(() => this.#asking = null);
    return await this.#asking === "drop";
  }

  /** @param {object} [options] */
  async close(options = {}) {
    return await this.mayLeave() ? this.#closeNow(options) : this;
  }

  /** @param {object} [options] */
  async #closeNow(options = {}) {
    this.#wanted = false;
    this.#renderer.forget();
    await super.close(options);
    this.#onClosed?.();
    return this;
  }

  /** @param {import("./description.js").View} view */
  async #show({ title, width = 420 }) {
    if (!this.#wanted) return;
    // A width that the user has dragged stays until the view asks for another.
    const position = width === this.#width ? {} : { width };
    this.#width = width;
    this.#title = title;
    await this.render({ force: !this.rendered, window: { title }, position });
  }

  async _renderHTML() {
    return this.#renderer.element;
  }

  /**
   * @param {HTMLElement} element
   * @param {HTMLElement} content
   */
  _replaceHTML(element, content) {
    if (element.parentElement !== content) content.replaceChildren(element);
  }
}
