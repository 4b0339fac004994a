import Renderer from "./renderer.mjs";

/** A Foundry window that shows one of the daemon's views. */
export default class ViewWindow extends foundry.applications.api.ApplicationV2 {
  static DEFAULT_OPTIONS = { classes: ["estoc-window"], window: { resizable: true } };

  #renderer;
  #wanted = false;
  #width = 0;

  /** @param {import("./renderer.mjs").Source & {id: string, position?: {left?: number, top?: number}}} options */
  constructor({ id, position = {}, ...source }) {
    super({ id, position });
    this.#renderer = new Renderer(source, {
      show: view => this.#show(view),
      fit: () => this.setPosition({}),
      close: () => this.close()
    });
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

  /** @param {object} [options] */
  async close(options = {}) {
    this.#wanted = false;
    this.#renderer.forget();
    return super.close(options);
  }

  /** @param {import("./description.js").View} view */
  async #show({ title, width = 420 }) {
    if (!this.#wanted) return;
    // A width that the user has dragged stays until the view asks for another.
    const position = width === this.#width ? {} : { width };
    this.#width = width;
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
